"""Anti-knight and anti-king: cells that are a chess move apart differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from loshu.core.chance import Chance
from loshu.core.messages import _
from loshu.grid.constraints import AllDifferent, Constraint
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import Rule


class _MoveApart(Rule):
    is_blind = True
    moves: ClassVar[tuple[tuple[int, int], ...]]  # only those that go forward in reading order

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        return (AllDifferent(frame.at(pair)) for pair in frame.pairs(steps=self.moves))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(grid[cell] != grid.get(other) for cell, other in frame.pairs(grid, self.moves))


@dataclass(frozen=True)
class AntiKnight(_MoveApart):
    """Cells that are a knight's move apart differ."""

    type = variant = "anti-knight"
    moves = (1, -2), (1, 2), (2, -1), (2, 1)

    def phrase(self) -> str:
        return _("the anti-knight rule")

    def sentence(self, frame: Frame) -> str:
        return _("Cells that are a knight's move apart hold different numbers.")

    @classmethod
    def lay_out(cls, size: int, chance: Chance, is_crowded: bool) -> Iterator[Self]:
        yield cls()


@dataclass(frozen=True)
class AntiKing(_MoveApart):
    """Cells that are a king's move apart differ."""

    type = "anti-king"
    moves = (1, -1), (1, 1)  # the rows and columns see to the others

    def phrase(self) -> str:
        return _("the anti-king rule")

    def sentence(self, frame: Frame) -> str:
        return _("Cells that touch at a corner hold different numbers.")
