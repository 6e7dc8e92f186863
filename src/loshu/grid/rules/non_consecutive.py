"""The rule that no side-by-side cells are consecutive."""

from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid.constraints import Constraint, Table
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import Rule, values_of


def _are_apart(a: int, b: int) -> bool:
    return abs(a - b) != 1


@dataclass(frozen=True)
class NonConsecutive(Rule):
    """No side-by-side cells are consecutive."""

    type = "non-consecutive"

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        return (Table.where(frame.at(pair), frame.size, _are_apart) for pair in frame.pairs())

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(a not in (b - 1, b + 1) for a, b in values_of(grid, *frame.pairs(grid)))

    def phrase(self) -> str:
        return _("the non-consecutive rule")

    def sentence(self, frame: Frame) -> str:
        return _("Side-by-side cells are never consecutive.")
