"""A geometry as bit sets. Bit i of a set of cells is cell i; bit v - 1 of a mask is value v."""

from array import array
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from loshu.core.cell import Cell, cell_at
from loshu.grid.geometry import Geometry, Unit, values_in
from loshu.steps.step import Candidate


class House(NamedTuple):
    """A unit, with its cells as a set too."""

    unit: Unit
    bits: int
    cells: tuple[int, ...]


@lru_cache(maxsize=1 << 15)
def members(bits: int) -> tuple[int, ...]:
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(found)


@lru_cache(maxsize=1 << 12)
def values_of(mask: int) -> tuple[int, ...]:
    return tuple(values_in(mask))


def bit(value: int) -> int:
    return 1 << value - 1


def set_of(cells: Iterable[int]) -> int:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits


class Layout:
    def __init__(self, geometry: Geometry) -> None:
        self.size = size = geometry.size
        houses = [House(unit, set_of(unit.cells), unit.cells) for unit in geometry.units]
        self.rows, self.columns, others = houses[:size], houses[size : 2 * size], houses[2 * size :]
        self.boxes = [house for house in others if house.unit.kind != "diagonal"]
        diagonals = [house for house in others if house.unit.kind == "diagonal"]
        self.lines = self.rows + self.columns + diagonals
        self.houses = self.boxes + self.lines
        self.cells: list[Cell] = [cell_at(index, size) for index in range(size * size)]
        self.candidates = [[Candidate(cell, v) for v in range(size + 1)] for cell in self.cells]
        self.everywhere = (1 << size * size) - 1
        self.houses_of: list[list[House]] = [[] for _cell in self.cells]
        self.peers = [0] * len(self.cells)
        for house in self.houses:
            for cell in house.cells:
                self.houses_of[cell].append(house)
                self.peers[cell] |= house.bits & ~(1 << cell)

    def index(self, cell: Cell) -> int:
        return cell.row * self.size + cell.column

    def seeing(self, cells: int) -> int:
        """The cells that share a unit with each of these."""
        common = self.everywhere
        for cell in members(cells):
            common &= self.peers[cell]
        return common

    def holding(self, cells: int) -> list[House]:
        """The houses that have all of these cells, of which there is at least one."""
        houses = self.houses_of[cells.bit_length() - 1]
        return [house for house in houses if not cells & ~house.bits]

    @cached_property
    def packed(self) -> "array[int]":
        return array("H", chain.from_iterable(house.cells for house in self.houses))


@lru_cache(maxsize=16)
def layout_of(geometry: Geometry) -> Layout:
    return Layout(geometry)
