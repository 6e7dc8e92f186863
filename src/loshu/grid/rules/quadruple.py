"""Circles that list some of the values of the four cells around them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import CellsRule, values_of


@lru_cache(maxsize=256)
def _machine(size: int, values: tuple[int, ...]) -> Machine:
    """A state is the values that are still to come."""

    def step(left: tuple[int, ...], value: int) -> tuple[int, ...]:
        at = left.index(value) if value in left else len(left)
        return left[:at] + left[at + 1 :]

    return Machine.of(size, values, step, lambda left: not left)


@dataclass(frozen=True)
class Quadruple(CellsRule):
    """The four cells hold all of `values`, and one that is listed twice, twice."""

    type, order = "quadruple", "any"
    least = most = 4

    values: tuple[int, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["values"] = tuple(sorted(self.values))

    def require_fit(self, frame: Frame) -> None:
        super().require_fit(frame)
        if len(self.values) > 4 or not all(1 <= value <= frame.size for value in self.values):
            cause = _("{rule} needs up to four `values`, each from 1 to {size}")
            raise self.fault(cause, size=frame.size)

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Automaton(frame.at(self.cells), _machine(frame.size, self.values))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        wanted = self.values
        return all(
            each.count(v) >= wanted.count(v) for each in values_of(grid, self.cells) for v in wanted
        )

    def phrase(self) -> str:
        return _("the quadruples")

    def name(self) -> str:
        text = _("the quadruple {values} at {cell}")
        return text.format(values="-".join(map(str, self.values)), cell=min(self.cells))

    def sentence(self, frame: Frame) -> str:
        return _("The numbers in a circle all appear in the four cells around it.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Corner(self.cells, self.values)
