"""A grid's houses as bit sets, and the terms that the techniques use.

- A *cell* is its index, row by row from 0. A *set of cells* is an int, with bit i for cell i.
- A *value* runs from 1. A *mask* is a set of values, with bit v - 1 for value v.
- A *house*, or unit, holds every value once: a row, a column, a box, a region or a diagonal.
- A cell's *peers* can't have its value, as the other cells of its houses can't. It *sees* them.
- A *candidate* is a value that a cell may still hold, and a value's *places* are those cells.
"""

from array import array
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from loshu.core import bits
from loshu.core.cell import Cell, cell_at
from loshu.grid.constraints import Unit, set_of, values_in
from loshu.grid.geometry import Geometry
from loshu.steps.step import Candidate


class House(NamedTuple):
    """A unit, with its cells both as a set and as a tuple."""

    unit: Unit
    bits: int
    cells: tuple[int, ...]


members = lru_cache(maxsize=1 << 15)(bits.members)  # the techniques list the same sets many times


@lru_cache(maxsize=1 << 12)
def values_of(mask: int) -> tuple[int, ...]:
    """Return the values in a mask, in rising order."""
    return tuple(values_in(mask))


def bit(value: int) -> int:
    """Return the mask of one value."""
    return 1 << value - 1


class Layout:
    """The houses and peers of a geometry. `boxes` include regions, and `lines` diagonals."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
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
        self.peers = geometry.peers
        # The cells on which a variant's rules bear.
        self.ruled = set_of(cell for _rule, each in geometry.constraints for cell in each.cells)
        for house in self.houses:
            for cell in house.cells:
                self.houses_of[cell].append(house)

    def index(self, cell: Cell) -> int:
        return cell.row * self.size + cell.column

    def seeing(self, cells: int) -> int:
        """Return the set of cells that see every cell of this set."""
        common = self.everywhere
        for cell in members(cells):
            common &= self.peers[cell]
        return common

    def holding(self, cells: int) -> list[House]:
        """Return the houses that hold every cell of this set, which must not be empty."""
        houses = self.houses_of[cells.bit_length() - 1]
        return [house for house in houses if not cells & ~house.bits]

    @cached_property
    def packed(self) -> "array[int]":
        """The houses' cells end to end, as the native code takes them."""
        return array("H", chain.from_iterable(house.cells for house in self.houses))


layout_of = lru_cache(maxsize=16)(Layout)
