"""Sandwich sums: the total between the least and the greatest value of a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from loshu.core.messages import _, ngettext
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.partial_sums import Owed, paid
from loshu.grid.rules.rule import OutsideRule, values_of
from loshu.grid.rules.sketch import Sketch


@lru_cache(maxsize=256)
def _machine(size: int, total: int) -> Machine:
    """A state is the first crust, or 0 before it and -1 after the second, and what is owed."""

    def step(state: tuple[int, Owed], value: int) -> tuple[int, Owed] | None:
        crust, owed = state
        if value not in (1, size):
            rest = paid(owed, value, size) if crust > 0 else owed
            return (crust, rest) if rest else None
        if not crust:
            return value, owed
        return (-1, (0, 0)) if crust not in (-1, value) and not owed[0] else None

    return Machine.of(size, (0, (total, 0)), step, lambda state: state[0] < 0)


@dataclass(frozen=True)
class Sandwich(OutsideRule):
    """The values between the line's 1 and its greatest value add up to `sum`."""

    type = variant = "sandwich"
    order, least = "reversible", 2

    sum: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        is_possible = self.sum < frame.size**2
        yield Automaton(frame.at(self.cells), _machine(frame.size, self.sum if is_possible else -1))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        for values in values_of(grid, self.cells):
            crusts = [at for at, value in enumerate(values) if value in (1, frame.size)]
            return len(crusts) == 2 and sum(values[crusts[0] + 1 : crusts[1]]) == self.sum
        return True

    def phrase(self) -> str:
        return _("the sandwich sums")

    def name(self) -> str:
        return _("the sandwich of {sum} {in_line}").format(sum=self.sum, in_line=self.where())

    def sentence(self, frame: Frame) -> str:
        text = _("A number outside the grid is the sum between the 1 and the {n} of that line.")
        return text.format(n=frame.size)

    def insight(self, frame: Frame) -> str:
        inner = range(2, frame.size)
        counts = [
            count
            for count in range(len(inner) + 1)
            if sum(inner[:count]) <= self.sum <= sum(inner[len(inner) - count :])
        ]
        if not self.sum:
            return _("A sum of 0 puts the 1 beside the {n}.").format(n=frame.size)
        text = ngettext(
            "A sum of {sum} takes {count} cell between the 1 and the {n}.",
            "A sum of {sum} takes {count} cells between the 1 and the {n}.",
            max(counts, default=0),
        )
        count = "–".join(map(str, sorted({*counts[:1], *counts[-1:]})))
        return text.format(sum=self.sum, count=count, n=frame.size) if counts else ""

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Outside(self.cells[0], self.step, str(self.sum))

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        lines = sketch.frame.lines()
        if sketch.hardness == 4:  # with every line's sum, few are extreme
            lines = sorted(sketch.chance.shuffled(lines)[: len(lines) * 2 // 3])
        for line in lines:
            values = [sketch.solution[cell] for cell in line]
            first, second = sorted(map(values.index, (1, len(line))))
            yield cls(line, sum(values[first + 1 : second]))
