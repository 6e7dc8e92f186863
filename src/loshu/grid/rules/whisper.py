"""Whisper lines, on which neighbours differ widely."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import LineRule, values_of


def _are_apart(difference: int, a: int, b: int) -> bool:
    return abs(a - b) >= difference


@dataclass(frozen=True)
class Whisper(LineRule):
    """Neighbours on the line differ by at least `difference`."""

    type = "whisper"

    difference: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for pair in pairwise(frame.at(self.cells)):
            yield Table.where(pair, frame.size, _are_apart, self.difference)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(abs(a - b) >= self.difference for a, b in values_of(grid, *pairwise(self.cells)))

    def phrase(self) -> str:
        return _("the whisper lines")

    def name(self) -> str:
        return self.named(_("the whisper line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        text = _("Neighbours on a whisper line (W{n}) differ by at least {n}.")
        return text.format(n=self.difference)

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        is_german = self.difference == (frame.size + 1) // 2
        colour = "#8fdf8f" if is_german else "#ffc46b"
        yield markings.Track(self.cells, colour, tag=f"W{self.difference}")
