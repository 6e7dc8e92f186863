"""Calcudoku's cages, each with a target and an operator."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Self

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Automaton, Constraint, Machine, Sum, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import CellsRule, values_of
from loshu.grid.rules.sketch import Sketch

_SIGNS = {"+": "+", "*": "×", "-": "−", "/": "÷"}
_SPELLINGS = {"x": "*", "X": "*", "–": "-", ":": "/"} | {v: k for k, v in _SIGNS.items()}
_SIZES = (2, 2, 2, 2, 3), (2, 2, 2, 3), (2, 2, 3, 3, 4), (2, 3, 3, 4), (2, 3, 3, 4, 4)


def _result(sign: str, *values: int) -> float:
    if sign in "+*":
        return sum(values) if sign == "+" else math.prod(values)
    return max(values) - min(values) if sign == "-" else max(values) / min(values)


def _gives(sign: str, target: int, *values: int) -> bool:
    return _result(sign, *values) == target


@lru_cache(maxsize=256)
def _product(size: int, target: int) -> Machine:
    """A state is what the remaining cells must multiply to."""
    return Machine.of(
        size, target, lambda left, v: None if left % v else left // v, lambda left: left == 1
    )


@dataclass(frozen=True)
class Arithmetic(CellsRule):
    """The cells' sum or product is `target`, or the larger of two minus or over the smaller is."""

    type, order = "arithmetic", "any"
    variant, invented = "calcudoku", "recut"

    operator: Literal["+", "*", "-", "/"]
    target: int

    def __post_init__(self) -> None:
        vars(self)["operator"] = _SPELLINGS.get(str(self.operator), self.operator)
        super().__post_init__()
        if self.operator in "-/" and len(self.cells) != 2:
            cause = _("{rule} needs two cells for {operator}, not {n}")
            raise self.fault(cause, operator=self.operator, n=len(self.cells))

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        cells = frame.at(self.cells)
        if self.operator == "+":
            yield Sum.of(cells, self.target)
        elif len(cells) <= 2:
            yield Table.where(cells, frame.size, _gives, self.operator, self.target)
        else:
            is_possible = 0 < self.target <= frame.size ** len(cells)
            yield Automaton(cells, _product(frame.size, self.target if is_possible else 0))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(
            _result(self.operator, *each) == self.target for each in values_of(grid, self.cells)
        )

    def phrase(self) -> str:
        return _("the arithmetic cages")

    def name(self) -> str:
        return _("the cage {label} at {cell}").format(label=self._label(), cell=min(self.cells))

    def _label(self) -> str:
        return f"{self.target}{_SIGNS[self.operator] * (len(self.cells) > 1)}"

    def sentence(self, frame: Frame) -> str:
        return _(
            "The numbers in a cage give the result in its corner, by the sign beside it. For − and "
            "÷, start from the larger. A number may repeat in a cage."
        )

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        has_boxes = any(rule.type in ("boxes", "regions") for rule in frame.rules)
        yield markings.Outline(self.cells, self._label(), is_solid=not has_boxes)

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Self]:
        for cells in sketch.cages(_SIZES[sketch.hardness], lambda cage, cell: len(cage) < 4):
            values = [sketch.solution[cell] for cell in cells]
            signs: list[Literal["+", "*", "-", "/"]] = ["+"]
            if len(cells) > 1 and math.prod(values) < 10_000:
                signs.append("*")
            if len(cells) == 2:
                signs += ["-", "-"] if max(values) % min(values) else ["-", "/", "/", "/"]
            if sketch.hardness > 2:  # a sum says least
                signs += signs[:1] * (len(cells) - 1)
            sign = sketch.chance.choice(signs)
            yield cls(cells, sign, int(_result(sign, *values)))
