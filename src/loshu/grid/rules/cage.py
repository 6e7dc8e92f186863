"""Killer cages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import AllDifferent, Constraint, Sum
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import CellsRule, has_repeat, values_of
from loshu.grid.rules.sketch import Sketch

# The sizes to draw from, by hardness. Larger cages have more combinations.
_SIZES = (2, 2, 2, 2, 3), (2, 2, 2, 3, 3, 4), (2, 2, 3, 3, 4), (2, 2, 3, 3, 4, 5), (3, 3, 4, 4, 5)


@dataclass(frozen=True)
class Cage(CellsRule):
    """No value repeats in the cells, and they add up to `sum` if there is one."""

    type, order = "cage", "any"
    variant, invented = "killer", "recut"

    sum: int | None = None

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield AllDifferent(cells := frame.at(self.cells))
        if self.sum is not None:
            yield Sum(cells, (1,) * len(cells), self.sum)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        sums = map(sum, values_of(grid, self.cells))
        return not has_repeat(grid, self.cells) and all(self.sum in (None, each) for each in sums)

    def phrase(self) -> str:
        return _("the cages")

    def name(self) -> str:
        text = _("the cage at {cell}") if self.sum is None else _("the cage of {sum} at {cell}")
        return text.format(sum=self.sum, cell=min(self.cells))

    def sentence(self, frame: Frame) -> str:
        return _("The numbers in a cage differ, and add up to any total in its corner.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Outline(self.cells, "" if self.sum is None else str(self.sum))

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        grid = sketch.solution
        for cells in sketch.cages(
            _SIZES[sketch.hardness], lambda cage, cell: not has_repeat(grid, [*cage, cell])
        ):
            yield cls(cells, sum(grid[cell] for cell in cells))
