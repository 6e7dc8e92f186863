"""The negative constraint: every dot, or every X and V, is given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from loshu.core.cell import Cell
from loshu.core.messages import _
from loshu.grid.constraints import Constraint, Table
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import (
    Rule,
    values_of,
)


def _lacks(kind: str, a: int, b: int) -> bool:
    if kind == "xv":
        return a + b not in (5, 10)
    return abs(a - b) != 1 if kind == "difference" else 2 * min(a, b) != max(a, b)


@dataclass(frozen=True)
class Unmarked(Rule):
    """Side-by-side cells with no dot, or with no X or V, are not as such a mark would say."""

    type = "unmarked"

    not_: Literal["difference", "ratio", "xv"]

    def _pairs(self, frame: Frame, cells: Iterable[Cell]) -> list[tuple[Cell, Cell]]:
        types = ("xv",) if self.not_ == "xv" else ("difference", "ratio")
        marked = {tuple(sorted(r.named_cells())) for r in frame.rules if r.type in types}
        return [pair for pair in frame.pairs(cells) if pair not in marked]

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for pair in self._pairs(frame, frame.cells):
            yield Table.where(frame.at(pair), frame.size, _lacks, self.not_)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(_lacks(self.not_, a, b) for a, b in values_of(grid, *self._pairs(frame, grid)))

    def phrase(self) -> str:
        return _("the marks that are absent")

    def name(self) -> str:
        return {
            "difference": _("the rule that every white dot is given"),
            "ratio": _("the rule that every black dot is given"),
            "xv": _("the rule that every X and V is given"),
        }[self.not_]

    def sentence(self, frame: Frame) -> str:
        return {
            "difference": _("Side-by-side cells with no dot are not consecutive."),
            "ratio": _("Of side-by-side cells with no dot, neither is twice the other."),
            "xv": _("Side-by-side cells with no X or V add up to neither 5 nor 10."),
        }[self.not_]
