"""Units: the sets of cells that must each hold every value once.

Here and in the solvers a cell is its index, row by row from 0, and a grid is `bytes`, with values
from 1 and 0 for empty. A mask has bit v - 1 set for each value v in it.
"""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from loshu.core.messages import _

UnitKind = Literal["row", "column", "box", "region", "diagonal"]


class Unit(NamedTuple):
    kind: UnitKind
    number: int  # from 1; diagonal 1 runs down from the top left
    cells: tuple[int, ...]

    def where(self) -> str:
        """Return a phrase such as "in row 3". It is translated whole, preposition and all."""
        if self.kind == "diagonal":
            return _("in the main diagonal") if self.number == 1 else _("in the antidiagonal")
        return {
            "row": _("in row {number}"),
            "column": _("in column {number}"),
            "box": _("in box {number}"),
            "region": _("in region {number}"),
        }[self.kind].format(number=self.number)


class Clash(NamedTuple):
    """Two cells of a unit that hold the same value."""

    first: int
    second: int
    unit: Unit


@dataclass(frozen=True)
class Geometry:
    """A grid's size and all its units: the rows, the columns, and then any others."""

    size: int
    units: tuple[Unit, ...]

    @classmethod
    def with_lines(cls, size: int, others: Iterable[Unit] = ()) -> "Geometry":
        """Return the geometry with rows, columns and these other units."""
        cells = range(size * size)
        rows = [Unit("row", r + 1, tuple(cells[r * size : (r + 1) * size])) for r in range(size)]
        columns = [Unit("column", c + 1, tuple(cells[c::size])) for c in range(size)]
        return cls(size, (*rows, *columns, *others))

    @cached_property
    def packed(self) -> "array[int]":
        """The units as the native search takes them."""
        return array("H", chain.from_iterable(unit.cells for unit in self.units))

    def clashes(self, grid: bytes) -> Iterator[Clash]:
        """Yield each repeat of a value within a unit."""
        for unit in self.units:
            seen: dict[int, int] = {}
            for cell in unit.cells:
                if grid[cell] and (first := seen.setdefault(grid[cell], cell)) != cell:
                    yield Clash(first, cell, unit)


def values_in(mask: int) -> list[int]:
    return [value for value in range(1, mask.bit_length() + 1) if mask >> value - 1 & 1]


def mask_of(values: Iterable[int]) -> int:
    return sum(1 << value - 1 for value in set(values))
