"""Kropki dots: white for a difference, and black for a ratio."""

from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import PairRule, Rule, values_of
from loshu.grid.rules.sketch import Sketch
from loshu.grid.rules.unmarked import Unmarked


def _differ_by(difference: int, a: int, b: int) -> bool:
    return abs(a - b) == difference


def _have_ratio(ratio: int, a: int, b: int) -> bool:
    return a == ratio * b or b == ratio * a


@dataclass(frozen=True)
class Difference(PairRule):
    """The two cells differ by `value`."""

    type, order = "difference", "any"
    variant, invented = "kropki", "thinned"

    value: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Table.where(frame.at(self.cells), frame.size, _differ_by, self.value)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(max(pair) - min(pair) == self.value for pair in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the white dots")

    def name(self) -> str:
        return self.named(_("the white dot between {first} and {second}"))

    def sentence(self, frame: Frame) -> str:
        if self.value == 1:
            return _("Cells with a white dot between them are consecutive.")
        return _("Cells with a numbered white dot between them differ by that number.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Between(self.cells, "" if self.value == 1 else str(self.value), "white")

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Rule]:
        is_whole = sketch.is_alone and sketch.hardness < 2  # with every dot given, few are hard
        for pair in sketch.frame.pairs():
            dots = [cls(pair, 1), Ratio(pair, 2)]
            true = [dot for dot in dots if dot.holds(sketch.solution, sketch.frame)]
            if true and pair not in sketch.edges:
                sketch.edges.add(pair)
                yield sketch.chance.choice(true)
        if is_whole:
            yield from (Unmarked("difference"), Unmarked("ratio"))


@dataclass(frozen=True)
class Ratio(PairRule):
    """One of the two cells is `value` times the other."""

    type, order, invented = "ratio", "any", "thinned"

    value: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Table.where(frame.at(self.cells), frame.size, _have_ratio, self.value)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(max(pair) == self.value * min(pair) for pair in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the black dots")

    def name(self) -> str:
        return self.named(_("the black dot between {first} and {second}"))

    def sentence(self, frame: Frame) -> str:
        if self.value == 2:
            return _("Of two cells with a black dot between them, one is twice the other.")
        return _("A number in a black dot says how many times larger one cell is than the other.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Between(self.cells, "" if self.value == 2 else str(self.value), "black")
