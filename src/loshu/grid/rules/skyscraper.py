"""Skyscraper clues: how many of a line's buildings can be seen from one side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Self

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import OutsideRule, values_of
from loshu.grid.rules.sketch import Sketch


@lru_cache(maxsize=256)
def _machine(size: int, count: int) -> Machine:
    """A state is the tallest so far, how many have been seen, and how many have been passed."""

    def step(state: tuple[int, int, int], value: int) -> tuple[int, int, int] | None:
        tallest, seen, passed = max(state[0], value), state[1] + (value > state[0]), state[2] + 1
        # Heights differ, so the tallest is at least as tall as their number.
        is_possible = value != state[0] and seen <= count and passed <= tallest
        return (tallest, seen, passed) if is_possible else None

    return Machine.of(size, (0, 0, 0), step, lambda state: state[1] == count)


def _seen(heights: list[int]) -> int:
    return sum(height > max(heights[:at], default=0) for at, height in enumerate(heights))


@dataclass(frozen=True)
class Skyscraper(OutsideRule):
    """`count` of the values are larger than all those before them."""

    type, is_about_order = "skyscraper", True
    variant, invented = "skyscrapers", "thinned"

    count: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Automaton(frame.at(self.cells), _machine(frame.size, self.count))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(_seen(heights) == self.count for heights in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the skyscraper clues")

    def name(self) -> str:
        text = _("the skyscraper clue {count} at {cell} {in_line}")
        return text.format(count=self.count, in_line=self.where(), cell=self.cells[0])

    def sentence(self, frame: Frame) -> str:
        clue = _("A number in a square") if _is_framed(frame) else _("A number outside the grid")
        return _(
            "Each number is a building of that height, which hides lower ones behind it. {clue} "
            "says how many can be seen from that side."
        ).format(clue=clue)

    def insight(self, frame: Frame) -> str:
        if self.count == 1:
            return _("Only the tallest building can hide all the others.")
        text = _(
            "To see {count}, the first is at most {most}, and the {n} is {count} or more cells in."
        )
        most = frame.size + 1 - self.count
        return (
            text.format(count=self.count, most=most, n=frame.size) if 0 < most < frame.size else ""
        )

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        square: Literal["square"] | None = "square" if _is_framed(frame) else None
        yield markings.Outside(self.cells[0], self.step, str(self.count), square)

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        for line in sketch.frame.lines():
            for cells in (line, line[::-1]):
                yield cls(cells, _seen([sketch.solution[cell] for cell in cells]))


def _is_framed(frame: Frame) -> bool:
    """Return True if a bare number outside the grid would pass for a sandwich sum."""
    return any(rule.type == "sandwich" for rule in frame.rules)
