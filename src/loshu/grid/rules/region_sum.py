"""Lines that the boxes cut into stretches of equal sum."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Sum
from loshu.grid.markings import Cells, Marking
from loshu.grid.rules.boxes import Boxes
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.regions import Regions
from loshu.grid.rules.rule import LineRule, values_of


@dataclass(frozen=True)
class RegionSum(LineRule):
    """Each stretch of the line inside one box or region has the same sum."""

    type = "region-sum"

    def require_fit(self, frame: Frame) -> None:
        super().require_fit(frame)
        if len(_partitions(frame)) != 1:
            raise self.fault(_("{rule} needs one set of boxes or of regions"))

    def _stretches(self, frame: Frame) -> list[Cells]:
        (partition,) = _partitions(frame)
        return [tuple(cells) for _label, cells in groupby(self.cells, partition.label)]

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for first, second in combinations(self._stretches(frame), 2):
            yield Sum.of(frame.at(first), taken=frame.at(second))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return len({sum(values) for values in values_of(grid, *self._stretches(frame))}) <= 1

    def phrase(self) -> str:
        return _("the region sum lines")

    def name(self) -> str:
        return self.named(_("the region sum line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        return _("The boxes cut a region sum line (S) into stretches that all have the same sum.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, "#8fd3f4", tag="S")


def _partitions(frame: Frame) -> list[Boxes | Regions]:
    return [*frame.each(Boxes), *frame.each(Regions)]
