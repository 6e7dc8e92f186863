"""X-sums: the total of a line's first x values, where x is the first."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.partial_sums import Owed, paid
from loshu.grid.rules.rule import OutsideRule, values_of


@lru_cache(maxsize=256)
def _machine(size: int, total: int) -> Machine:
    """A state is the number of cells still to add, or -1 before the first, and what is owed."""

    def step(state: tuple[int, Owed], value: int) -> tuple[int, Owed] | None:
        if not state[0]:
            return state
        to_come = (value if state[0] < 0 else state[0]) - 1
        owed = paid(state[1], value, size)
        if not owed or not to_come * (to_come + 1) // 2 <= owed[0] <= to_come * size:
            return None
        return to_come, owed if to_come else (0, 0)

    return Machine.of(size, (-1, (total, 0)), step, lambda state: not state[0])


@dataclass(frozen=True)
class XSum(OutsideRule):
    """The first x values add up to `sum`, where x is the first of them."""

    type = "x-sum"

    sum: int

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Automaton(frame.at(self.cells), _machine(frame.size, self.sum))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(sum(values[: values[0]]) == self.sum for values in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the X-sums")

    def name(self) -> str:
        text = _("the X-sum of {sum} at {cell} {in_line}")
        return text.format(sum=self.sum, in_line=self.where(), cell=self.cells[0])

    def sentence(self, frame: Frame) -> str:
        return _(
            "A circled number outside the grid is the sum of the first X cells from that side, "
            "where X is the number in the first."
        )

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Outside(self.cells[0], self.step, str(self.sum), "circle")
