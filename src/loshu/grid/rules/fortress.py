"""Cells that are smaller, or larger, than their neighbours."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from loshu.core.cell import Cell
from loshu.core.messages import _, some
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import CellsRule, values_of


class _Fortress(CellsRule):
    order, is_about_order = "any", True
    is_larger: ClassVar[bool]

    def _walls(self, frame: Frame) -> Iterator[tuple[Cell, Cell]]:
        """Yield each of its cells with each neighbour outside, the larger of the two first."""
        for cell in self.cells:
            for other in frame.neighbours(cell):
                if other not in self.cells:
                    yield (cell, other) if self.is_larger else (other, cell)

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for pair in self._walls(frame):
            yield Table.where(frame.at(pair), frame.size, operator.gt)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(a > b for a, b in values_of(grid, *self._walls(frame)))

    def sentence(self, frame: Frame) -> str:
        return _("A sign between two cells points at the smaller number.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield from map(markings.Patch, self.cells)
        yield from (markings.Chevron(*pair) for pair in self._walls(frame))


@dataclass(frozen=True)
class Minimum(_Fortress):
    """Each cell is smaller than every side-by-side neighbour that is not among `cells`."""

    type, is_larger = "minimum", False

    def phrase(self) -> str:
        return _("the minimum cells")

    def name(self) -> str:
        return _("the minimum in {cells}").format(cells=some(self.cells))


@dataclass(frozen=True)
class Maximum(_Fortress):
    """Each cell is larger than every side-by-side neighbour that is not among `cells`."""

    type, is_larger = "maximum", True

    def phrase(self) -> str:
        return _("the maximum cells")

    def name(self) -> str:
        return _("the maximum in {cells}").format(cells=some(self.cells))
