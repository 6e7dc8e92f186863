"""Renban lines, which hold consecutive values in any order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import AllDifferent, Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import LineRule, has_repeat, values_of


@lru_cache(maxsize=64)
def _within(size: int, span: int) -> Machine:
    """A state is the least and the greatest value so far."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        least, greatest = min(state[0], value), max(state[1], value)
        return (least, greatest) if greatest - least < span else None

    return Machine.of(size, (size, 1), step, lambda state: True)


@dataclass(frozen=True)
class Renban(LineRule):
    """The cells hold consecutive values, once each, in any order."""

    type, order, least = "renban", "any", 1

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield AllDifferent(cells := frame.at(dict.fromkeys(self.cells)))
        yield Automaton(cells, _within(frame.size, len(cells)))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        cells = set(self.cells)
        runs = (max(values) - min(values) + 1 for values in values_of(grid, cells))
        return not has_repeat(grid, cells) and all(run == len(cells) for run in runs)

    def phrase(self) -> str:
        return _("the renban lines")

    def name(self) -> str:
        return self.named(_("the renban line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        return _("A renban line (R) holds consecutive numbers, once each, in any order.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, "#efb3ef", tag="R")
