"""Inequality signs, as in Futoshiki."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import PairRule, values_of
from loshu.grid.rules.sketch import Sketch


@dataclass(frozen=True)
class Greater(PairRule):
    """The first of the two cells is the larger."""

    type, is_about_order = "greater", True
    variant, invented = "futoshiki", "thinned"

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Table.where(frame.at(self.cells), frame.size, operator.gt)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(a > b for a, b in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the inequality signs")

    def name(self) -> str:
        return self.named(_("the sign {first} > {second}"))

    def sentence(self, frame: Frame) -> str:
        return _("A sign between two cells points at the smaller number.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Chevron(*self.cells)

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        for pair in sketch.frame.pairs():
            if pair not in sketch.edges and sketch.chance.fraction() < 0.5:
                sketch.edges.add(pair)
                yield cls(tuple(sorted(pair, key=sketch.solution.__getitem__, reverse=True)))
