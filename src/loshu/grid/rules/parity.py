"""Cells that are odd, or even."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from loshu.core.messages import _, some
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import EachCellRule, Rule
from loshu.grid.rules.sketch import Sketch


def _leaves(remainder: int, value: int) -> bool:
    return value % 2 == remainder


class _Parity(EachCellRule):
    order = "any"
    remainder: ClassVar[int]

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        for cell in frame.at(self.cells):
            yield Table.where((cell,), frame.size, _leaves, self.remainder)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(grid[cell] % 2 == self.remainder for cell in self.cells if cell in grid)

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        for cell in self.cells:
            yield markings.Patch(cell, "circle" if self.remainder else "square")


@dataclass(frozen=True)
class Odd(_Parity):
    """Each of the cells is odd."""

    type, remainder = "odd", 1
    variant = "odd-even"

    def phrase(self) -> str:
        return _("the odd cells")

    def name(self) -> str:
        return _("the odd mark in {cells}").format(cells=some(self.cells))

    def sentence(self, frame: Frame) -> str:
        return _("A cell with a grey circle is odd.")

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Rule]:
        cells = sketch.chance.shuffled(sorted(sketch.free))[: sketch.frame.size**2 // 3]
        sketch.free.difference_update(cells)
        for cell in sorted(cells):
            yield cls((cell,)) if sketch.solution[cell] % 2 else Even((cell,))


@dataclass(frozen=True)
class Even(_Parity):
    """Each of the cells is even."""

    type, remainder = "even", 0

    def phrase(self) -> str:
        return _("the even cells")

    def name(self) -> str:
        return _("the even mark in {cells}").format(cells=some(self.cells))

    def sentence(self, frame: Frame) -> str:
        return _("A cell with a grey square is even.")
