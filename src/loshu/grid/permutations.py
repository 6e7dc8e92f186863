"""Permutations of rows, columns and values. Each is a tuple that has each of 1 to n once."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _
from loshu.core.stored import whole
from loshu.grid.puzzle import Puzzle

T = TypeVar("T")
Permutation = tuple[int, ...]


def as_permutation(items: Iterable[int] | None, size: int, what: str) -> Permutation:
    """Check a permutation that a caller gave. None stands for the identity."""
    identity = range(1, size + 1)
    order = tuple(identity if items is None else (whole(item) or 0 for item in items))
    if sorted(order) != list(identity):
        cause = _("{what} must list each of 1 to {size} once")
        raise IllegalError(cause.format(what=what, size=size))
    return order


def as_relabelling(symbols: Iterable[object] | None, puzzle: Puzzle) -> Permutation:
    """Turn a list of what each of the puzzle's symbols becomes into a permutation of its values."""
    listed = puzzle.symbols if symbols is None else list(map(str, symbols))
    if sorted(listed) != sorted(puzzle.symbols):
        wanted = quoted(" ".join(puzzle.symbols), 60)
        cause = _("the new symbols must list each of {symbols} once")
        raise IllegalError(cause.format(symbols=wanted))
    return tuple(puzzle.symbols.index(symbol) + 1 for symbol in listed)


def permuted(items: Sequence[T], places: Iterable[int]) -> tuple[T, ...]:
    """Return the items at these places, which count from 1."""
    return tuple([items[place - 1] for place in places])


def inverted(order: Permutation) -> Permutation:
    """Return the permutation that undoes this one."""
    return tuple(order.index(place) + 1 for place in sorted(order))


def require_no_repeat(puzzle: Puzzle, fault: str) -> None:
    """Raise an error that opens with `fault`, unless every unit is part of a permutation."""
    if clash := next(puzzle.board.geometry.clashes(puzzle.board.givens), None):
        symbol = quoted(puzzle.symbol(puzzle.board.givens[clash.first]))
        unit = {
            "row": _("row {n}"),
            "column": _("column {n}"),
            "box": _("box {n}"),
            "region": _("region {n}"),
            "diagonal": _("diagonal {n}"),
            "extra-region": _("extra region {n}"),
            "group": _("group {n}"),
        }[clash.unit.kind].format(n=clash.unit.number)
        cause = _("{fault}: {unit} has {symbol} twice")
        raise IllegalError(cause.format(fault=fault, unit=unit, symbol=symbol))
