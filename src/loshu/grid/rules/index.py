"""Indexing cells, as in 1-5-9 Sudoku, each of which says where a value stands in its line."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

from loshu.core.cell import Cell
from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import EachCellRule


def _agree(place: int, own: int, pointer: int, target: int) -> bool:
    # A line has `own` in one place only, so the rule also holds backwards.
    return (pointer == place) == (target == own)


@dataclass(frozen=True)
class Index(EachCellRule):
    """Of `column`: if (r, c) holds x, then (r, x) holds c. Of `row`: then (x, c) holds r."""

    type, order = "index", None

    of: Literal["column", "row"]

    def _target(self, cell: Cell, value: int) -> tuple[Cell, int]:
        """Return the cell that this value points to, and what it must hold."""
        if self.of == "column":
            return Cell(cell.row, value - 1), cell.column + 1
        return Cell(value - 1, cell.column), cell.row + 1

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for cell, value in product(self.cells, range(1, frame.size + 1)):
            target, own = self._target(cell, value)
            if target != cell:
                yield Table.where(frame.at((cell, target)), frame.size, _agree, value, own)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        for cell in grid.keys() & self.cells:
            target, own = self._target(cell, grid[cell])
            line = (self._target(cell, value)[0] for value in range(1, frame.size + 1))
            if any((other == target) != (grid[other] == own) for other in line if other in grid):
                return False
        return True

    def phrase(self) -> str:
        return _("the indexing cells")

    def name(self) -> str:
        return (
            _("the cells that index columns")
            if self.of == "column"
            else _("the cells that index rows")
        )

    def sentence(self, frame: Frame) -> str:
        if self.of == "column":
            return _("A cell marked C says in which column its row has its own column's number.")
        return _("A cell marked R says in which row its column has its own row's number.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        return (markings.Patch(cell, tag=self.of[0].upper()) for cell in self.cells)
