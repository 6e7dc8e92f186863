"""Disjoint groups: the cells at the same place in their boxes."""

from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid.constraints import Unit
from loshu.grid.rules.boxes import Boxes
from loshu.grid.rules.frame import Frame
from loshu.grid.rules.rule import UnitRule


@dataclass(frozen=True)
class DisjointGroups(UnitRule):
    """Cells at the same place in their boxes differ."""

    type = "disjoint-groups"

    def require_fit(self, frame: Frame) -> None:
        if len(frame.each(Boxes)) != 1:
            raise self.fault(_("{rule} needs one set of rectangular boxes"))

    def units(self, frame: Frame) -> Iterator[Unit]:
        boxes = (box.cells for box in frame.each(Boxes)[0].units(frame))
        for place, cells in enumerate(zip(*boxes, strict=True), 1):
            yield Unit("group", place, tuple(sorted(cells)))

    def phrase(self) -> str:
        return _("the disjoint groups")

    def sentence(self, frame: Frame) -> str:
        return _("Cells at the same place in their boxes hold different numbers.")
