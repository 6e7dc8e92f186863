"""Lines that read the same both ways."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import LineRule, values_of


@dataclass(frozen=True)
class Palindrome(LineRule):
    """The cells read the same both ways."""

    type, is_blind = "palindrome", True

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        cells = frame.at(self.cells)
        for at in range(len(cells) // 2):
            yield Table.where((cells[at], cells[-1 - at]), frame.size, operator.eq)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        opposite = zip(self.cells, reversed(self.cells), strict=True)
        return all(a == b for a, b in values_of(grid, *opposite))

    def phrase(self) -> str:
        return _("the palindromes")

    def name(self) -> str:
        return self.named(_("the palindrome from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        return _("A palindrome line (P) reads the same both ways.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, tag="P")
