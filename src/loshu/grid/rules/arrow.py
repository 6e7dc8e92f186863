"""Arrows, which add up to the number in their bulb."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from loshu.core.cell import Cell
from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine, Sum
from loshu.grid.markings import Cells, Marking
from loshu.grid.rules.frame import KING_STEPS, Filled, Frame
from loshu.grid.rules.rule import Rule, values_of
from loshu.grid.rules.sketch import Sketch


@lru_cache(maxsize=64)
def _machine(size: int, digits: int, most: int) -> Machine:
    """A state is how many of the bulb's cells are still to come, and the sum that is owed."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        to_come, owed = state
        owed = int(f"{owed}{value}") if to_come else owed - value
        return (max(to_come - 1, 0), owed) if 0 <= owed <= most else None

    return Machine.of(size, (digits, 0), step, lambda state: state == (0, 0))


@dataclass(frozen=True)
class Arrow(Rule):
    """The `cells` add up to the digits of the `bulb`, read in order as one number."""

    type = variant = "arrow"
    order = "any"

    bulb: Cells
    cells: Cells

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cells or not 1 <= len(self.bulb) <= 4:
            raise self.fault(_("{rule} needs a `bulb` of one to four cells, and some `cells`"))

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        bulb, cells = frame.at(self.bulb), frame.at(self.cells)
        if frame.size > 9 and len(bulb) > 1:  # a value of two digits shifts those before it
            yield Automaton(bulb + cells, _machine(frame.size, len(bulb), frame.size * len(cells)))
        else:
            digits = [(cell, -(10**place)) for place, cell in enumerate(reversed(bulb))]
            yield Sum.weighted([(cell, 1) for cell in cells] + digits, 0)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        both = zip(values_of(grid, self.bulb), values_of(grid, self.cells), strict=False)
        return all(int("".join(map(str, bulb))) == sum(shaft) for bulb, shaft in both)

    def phrase(self) -> str:
        return _("the arrows")

    def name(self) -> str:
        return _("the arrow from {first} to {last}").format(first=self.bulb[0], last=self.cells[-1])

    def sentence(self, frame: Frame) -> str:
        if len(self.bulb) > 1:
            return _(
                "The numbers on an arrow add up to the digits in its oval, read as one number."
            )
        return _("The numbers on an arrow add up to the one in its circle.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        start = min(self.bulb, key=lambda cell: math.dist(cell, self.cells[0]))
        yield markings.Track((start, *self.cells), "#8a8f96", 0.05, end="head")
        yield markings.Pill(self.bulb)

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        grid, size = sketch.solution, sketch.frame.size

        def fits(path: list[Cell], cell: Cell) -> bool:
            owed = grid[path[0]] - sum(grid[each] for each in (*path[1:], cell))
            return owed >= (len(path) == 1)

        count = 0
        for attempt in range(40 * size * size):
            bulb, *shaft = sketch.walk(5, fits, KING_STEPS) or [Cell(0, 0)]
            is_long_enough = len(shaft) > 1 + (attempt < 4 * size * size)
            if is_long_enough and sum(grid[cell] for cell in shaft) == grid[bulb]:
                sketch.free.difference_update([bulb, *shaft])
                yield cls((bulb,), tuple(shaft))
                if (count := count + 1) >= size * size // 8:
                    return
