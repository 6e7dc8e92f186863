"""Sums in which values may repeat, such as a little killer's diagonals."""

from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.cell import Cell
from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Sum
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import KING_STEPS, Filled, Frame
from loshu.grid.rules.rule import CellsRule, values_of


@dataclass(frozen=True)
class Total(CellsRule):
    """The cells add up to `sum`. Values may repeat."""

    type, order = "total", "any"

    sum: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Sum.of(frame.at(self.cells), self.sum)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(sum(values) == self.sum for values in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the totals")

    def name(self) -> str:
        return _("the total of {sum} from {cell}").format(sum=self.sum, cell=self.cells[0])

    def sentence(self, frame: Frame) -> str:
        if self.diagonal_step(frame):
            return _(
                "A number with an arrow is the sum of that diagonal, where numbers may repeat."
            )
        return _("The cells marked Σ add up to that total, and numbers may repeat among them.")

    def diagonal_step(self, frame: Frame) -> tuple[int, int] | None:
        """Return the step from cell to cell, if they run along a diagonal from edge to edge."""
        (row, column), count = self.cells[0], len(self.cells)
        for down, across in KING_STEPS[4:]:
            before, *line, after = (
                Cell(row + n * down, column + n * across) for n in range(-1, count + 1)
            )
            if tuple(line) == self.cells and not frame.has(before) and not frame.has(after):
                return down, across
        return None

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        if step := self.diagonal_step(frame):
            yield markings.Outside(self.cells[0], step, str(self.sum))
        elif len(self.cells) == 2 and self.cells[0] in frame.neighbours(self.cells[1]):
            yield markings.Between(self.cells, f"Σ{self.sum}")
        else:
            yield markings.Outline(self.cells, f"Σ{self.sum}")
