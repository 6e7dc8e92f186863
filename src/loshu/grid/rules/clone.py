"""Two lists of cells with the same values."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Cells, Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import CellsRule, values_of


@dataclass(frozen=True)
class Clone(CellsRule):
    """`cells` and `copy` hold the same values, in order."""

    type, is_blind = "clone", True

    copy: Cells

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.copy) != len(self.cells):
            cause = _("{rule} has {n} `cells`, and {other} in its `copy`")
            raise self.fault(cause, n=len(self.cells), other=len(self.copy))

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for pair in zip(frame.at(self.cells), frame.at(self.copy), strict=True):
            yield Table.where(pair, frame.size, operator.eq)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(a == b for a, b in values_of(grid, *zip(self.cells, self.copy, strict=True)))

    def phrase(self) -> str:
        return _("the clones")

    def name(self) -> str:
        return _("the clone of {first} at {second}").format(
            first=self.cells[0], second=self.copy[0]
        )

    def sentence(self, frame: Frame) -> str:
        return _("Grey cells with the same small label hold the same number.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        clones = frame.each(Clone)
        before = sum(len(clone.cells) for clone in clones[: clones.index(self)])
        for number, pair in enumerate(zip(self.cells, self.copy, strict=True), before):
            tag = chr(ord("a") + number % 26) + "′" * (number // 26)
            yield from (markings.Patch(cell, tag=tag) for cell in pair)
