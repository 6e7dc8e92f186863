"""The few constraints that every rule is made of. Solvers and techniques know only these.

Here a cell is its index, so a constraint knows nothing of the grid's shape. Values run from 1, and
a *mask* has bit v - 1 set for each value v in it.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, Self, TypeVar

from loshu.core.errors import LimitError
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_RULE_CASES
from loshu.core.messages import _, grouped

S = TypeVar("S", bound=Hashable)

UnitKind = Literal["row", "column", "box", "region", "diagonal", "extra-region", "group"]


class Unit(NamedTuple):
    """Cells that hold every value once."""

    kind: UnitKind
    number: int  # from 1; diagonal 1 runs down from the top left
    cells: tuple[int, ...]

    def where(self) -> str:
        """Return a phrase such as "in row 3". It is translated whole, preposition and all."""
        if self.kind == "diagonal":
            return _("in the main diagonal") if self.number == 1 else _("in the antidiagonal")
        return {
            "row": _("in row {number}"),
            "column": _("in column {number}"),
            "box": _("in box {number}"),
            "region": _("in region {number}"),
            "extra-region": _("in extra region {number}"),
            "group": _("at place {number} of the boxes"),
        }[self.kind].format(number=self.number)


def too_many_cases(rule: str, most: int = MAX_RULE_CASES) -> LimitError:
    cause = _("{rule} has over {most} cases, which is the limit")
    return LimitError(cause.format(rule=rule, most=grouped(most)))


class AllDifferent(NamedTuple):
    """No value is in two of the cells."""

    cells: tuple[int, ...]


class Sum(NamedTuple):
    """The cells' values, each times its weight, add up to `total`. No cell is listed twice."""

    cells: tuple[int, ...]
    weights: tuple[int, ...]
    total: int

    @classmethod
    def of(cls, added: Iterable[int], total: int = 0, taken: Iterable[int] = ()) -> Self:
        """Return the constraint that the cells `added`, less those `taken`, make the total."""
        return cls.weighted([(cell, 1) for cell in added] + [(cell, -1) for cell in taken], total)

    @classmethod
    def weighted(cls, terms: Iterable[tuple[int, int]], total: int) -> Self:
        """Return the constraint for these cells and weights. A cell may come more than once."""
        weights: dict[int, int] = {}
        for cell, weight in terms:
            weights[cell] = weights.get(cell, 0) + weight
        return cls(tuple(weights), tuple(weights.values()), total)


@frozen(eq=False)
class Machine:
    """A finite automaton that reads values. It starts in state 0."""

    size: int
    moves: "array[int]"  # at state * size + value - 1, the next state, or -1 to reject
    accepting: bytes

    @classmethod
    def of(
        cls, size: int, start: S, step: Callable[[S, int], S | None], accepts: Callable[[S], bool]
    ) -> Self:
        """Number the states that `step` can reach. It returns the next state, or None to reject."""
        states, numbers, moves = [start], {start: 0}, array("i")
        for state in states:
            for value in range(1, size + 1):
                following = step(state, value)
                if following is not None and following not in numbers:
                    numbers[following] = len(states)
                    states.append(following)
                moves.append(-1 if following is None else numbers[following])
            if 2 * len(states) > MAX_RULE_CASES:  # it reads two cells at least
                raise too_many_cases(_("a rule"))
        return cls(size, moves, bytes(map(accepts, states)))


class Automaton(NamedTuple):
    """The cells' values, in order, are a word that the machine accepts."""

    cells: tuple[int, ...]
    machine: Machine

    def is_too_large(self) -> bool:
        return len(self.cells) * len(self.machine.accepting) > MAX_RULE_CASES


class Table(NamedTuple):
    """The cells' values, in order, are one of the tuples."""

    cells: tuple[int, ...]
    tuples: frozenset[tuple[int, ...]]

    @classmethod
    def where(
        cls, cells: tuple[int, ...], size: int, test: Callable[..., object], *first: Hashable
    ) -> Self:
        """Return the table of the values for which `test(*first, *values)` is true."""
        return cls(cells, _tuples(size, len(cells), test, first))


Constraint = AllDifferent | Sum | Table | Automaton


@lru_cache(maxsize=1024)
def _tuples(
    size: int, length: int, test: Callable[..., object], first: tuple[Hashable, ...]
) -> frozenset[tuple[int, ...]]:
    every = product(range(1, size + 1), repeat=length)
    return frozenset(values for values in every if test(*first, *values))


def machine_of(constraint: Table | Automaton, size: int) -> Machine:
    """Return a machine that accepts just what the constraint allows."""
    if isinstance(constraint, Automaton):
        return constraint.machine
    return _trie(constraint.tuples, size)


@lru_cache(maxsize=1024)
def _trie(tuples: frozenset[tuple[int, ...]], size: int) -> Machine:
    """Return the smallest machine for the tuples. A state is the set of endings still possible."""

    def step(endings: frozenset[tuple[int, ...]], value: int) -> frozenset[tuple[int, ...]] | None:
        return frozenset(each[1:] for each in endings if each and each[0] == value) or None

    return Machine.of(size, tuples, step, lambda endings: () in endings)


def values_in(mask: int) -> list[int]:
    return [value for value in range(1, mask.bit_length() + 1) if mask >> value - 1 & 1]


def mask_of(values: Iterable[int]) -> int:
    return sum(1 << value - 1 for value in set(values))


def set_of(cells: Iterable[int]) -> int:
    """Return the set of these cells, as an int with bit i for cell i."""
    found = 0
    for cell in cells:
        found |= 1 << cell
    return found
