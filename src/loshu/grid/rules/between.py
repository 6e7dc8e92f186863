"""Between lines, whose values lie between those of their ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import LineRule, values_of


@lru_cache(maxsize=16)
def _machine(size: int) -> Machine:
    """The automaton reads the two ends first. A state is the ends so far, in rising order."""

    def step(ends: tuple[int, ...], value: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return tuple(sorted((*ends, value)))
        return ends if ends[0] < value < ends[1] else None

    return Machine.of(size, tuple[int, ...](), step, lambda ends: True)


@dataclass(frozen=True)
class Between(LineRule):
    """The inner values lie strictly between those of the two ends."""

    type, is_about_order = "between", True

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        first, *inner, last = frame.at(self.cells)
        yield Automaton((first, last, *inner), _machine(frame.size))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        triples = ((self.cells[0], cell, self.cells[-1]) for cell in self.cells[1:-1])
        return all(a < b < c or a > b > c for a, b, c in values_of(grid, *triples))

    def phrase(self) -> str:
        return _("the between lines")

    def name(self) -> str:
        return self.named(_("the between line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        return _("The numbers on a line that joins two circles lie strictly between theirs.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, "#a9aeb5", 0.08, start="circle", end="circle")
