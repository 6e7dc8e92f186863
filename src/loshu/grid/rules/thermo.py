"""Thermometers, along which values rise from the bulb."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self

from loshu.core.cell import Cell
from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import AllDifferent, Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import KING_STEPS, SIDE_STEPS, Filled, Frame
from loshu.grid.rules.rule import LineRule
from loshu.grid.rules.sketch import Sketch


@lru_cache(maxsize=64)
def _rising(size: int, rise: int) -> Machine:
    """A state is the last value."""
    return Machine.of(size, 0, lambda last, v: v if v >= last + rise else None, lambda last: True)


@dataclass(frozen=True)
class Thermo(LineRule):
    """Values rise from the first cell or, if it is `slow`, never fall."""

    type = variant = "thermo"
    order, is_about_order = "fixed", True

    slow: bool = False

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Automaton(cells := frame.at(self.cells), _rising(frame.size, 0 if self.slow else 1))
        if not self.slow:
            yield AllDifferent(tuple(dict.fromkeys(cells)))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        values = [grid[cell] for cell in self.cells if cell in grid]
        return all(a <= b if self.slow else a < b for a, b in pairwise(values))

    def phrase(self) -> str:
        return _("the thermometers")

    def name(self) -> str:
        return self.named(_("the thermometer from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        if self.slow:
            return _("Along a thermometer with a hollow bulb, numbers rise or stay the same.")
        return _("Along a thermometer, numbers rise from the bulb.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, width=0.28, start="hollow-bulb" if self.slow else "bulb")

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        grid, size = sketch.solution, sketch.frame.size
        left = size * size * 2 // 5  # cells to cover

        def rises(path: list[Cell], cell: Cell) -> bool:
            return 0 < grid[cell] - grid[path[-1]] <= max(size // 3, 2)

        for attempt in range(20 * size * size):
            path = sketch.walk(6, rises, KING_STEPS if attempt % 4 == 3 else SIDE_STEPS)
            if len(path) >= max(5 - attempt // (3 * size * size), 3):
                sketch.free.difference_update(path)
                yield cls(path)
                if (left := left - len(path)) <= 0:
                    return
