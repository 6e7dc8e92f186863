"""Zipper lines, on which cells equally far from the middle have one sum."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Sum
from loshu.grid.markings import Cells, Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import LineRule, values_of


@dataclass(frozen=True)
class Zipper(LineRule):
    """Cells equally far from the middle have one sum. A middle cell holds that sum."""

    type = "zipper"

    def _teeth(self) -> list[Cells]:
        """Return the middle cell alone, if there is one, and then the pairs."""
        cells, half = self.cells, len(self.cells) // 2
        middle: list[Cells] = [(cells[half],)] * (len(cells) % 2)
        return middle + [(cells[at], cells[-1 - at]) for at in range(half)]

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        teeth = self._teeth()
        for first, second in combinations(teeth, 2):
            if len(first) == len(teeth[0]):  # a middle cell passes on all that is known of the sum
                yield Sum.of(frame.at(second), taken=frame.at(first))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return len({sum(values) for values in values_of(grid, *self._teeth())}) <= 1

    def phrase(self) -> str:
        return _("the zipper lines")

    def name(self) -> str:
        return self.named(_("the zipper line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        return _(
            "On a zipper line (Z), any two cells equally far from the middle have the same sum. "
            "A middle cell holds that sum."
        )

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, "#cdbdf5", tag="Z")
