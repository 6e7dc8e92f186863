"""Further regions, such as the four windows of a Windoku."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Self

from loshu.core.cell import Cell
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Unit
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Frame, is_connected
from loshu.grid.rules.rule import CellsRule, UnitRule


@dataclass(frozen=True)
class ExtraRegion(CellsRule, UnitRule):
    """The cells hold each value once."""

    type, order = "extra-region", "any"
    variant = "windoku"

    def require_fit(self, frame: Frame) -> None:
        super().require_fit(frame)
        if len(self.cells) != frame.size:
            cause = _("{rule} needs {size} cells, not {n}")
            raise self.fault(cause, size=frame.size, n=len(self.cells))

    def units(self, frame: Frame) -> Iterator[Unit]:
        number = frame.each(ExtraRegion).index(self) + 1
        yield Unit("extra-region", number, frame.at(sorted(self.cells)))

    def phrase(self) -> str:
        return _("the extra regions")

    def name(self) -> str:
        return _("the extra region at {cell}").format(cell=min(self.cells))

    def sentence(self, frame: Frame) -> str:
        return _("Each grey region also holds every number once.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        regions = frame.each(ExtraRegion)
        others = {cell for region in regions if region != self for cell in region.cells}
        near = {cell for each in self.cells for cell in (each, *frame.neighbours(each))}
        is_plain = not near & others and is_connected(self.cells)
        tag = "" if is_plain else str(regions.index(self) + 1)
        return (markings.Patch(cell, tag=tag) for cell in self.cells)

    @classmethod
    def lay_out(cls, size: int, chance: Chance, is_crowded: bool) -> Iterator[Self]:
        if (side := math.isqrt(size)) ** 2 != size or size > 16:
            raise IllegalError(_("a windoku has size 4, 9 or 16, not {size}").format(size=size))
        for top, left in product(range(1, size - side, side + 1), repeat=2):
            yield cls(tuple(Cell(top + r, left + c) for r, c in product(range(side), repeat=2)))
