"""Wythoff's game: take from one of two heaps, or the same number from both."""

import re
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import isqrt
from typing import NamedTuple, Self

from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_WYTHOFF_VALUE_HEAP
from loshu.core.messages import _
from loshu.games.budget import Budget
from loshu.games.moves import Change, NimMove
from loshu.games.notation import letter, move_numbers
from loshu.games.rules.heaps import HeapGame
from loshu.games.values import mex


class QueenMove(NamedTuple):
    """The two heaps before and after a move, which as coordinates move like a chess queen."""

    before: tuple[int, ...]
    after: tuple[int, ...]

    def _taken(self) -> tuple[int, int]:
        """Return the heap, or 0 for both, and the number taken."""
        first, second = (a - b for a, b in zip(self.before, self.after, strict=True))
        return (0, first) if first == second else (1, first) if first else (2, second)

    def __str__(self) -> str:
        heap, count = self._taken()
        if heap:
            text = _("Take {n} from heap {heap}, leaving {after}.")
            return text.format(n=count, heap=letter(heap), after=self.after[heap - 1])
        text = _("Take {n} from both heaps, leaving {first} and {second}.")
        return text.format(n=count, first=self.after[0], second=self.after[1])

    def changes(self) -> list[Change]:
        pairs = enumerate(zip(self.before, self.after, strict=True), 1)
        return [Change(heap, str(a), str(b)) for heap, (a, b) in pairs if a != b]

    def typed(self) -> str:
        heap, count = self._taken()
        return f"{heap or 'both'} {count}"


def _golden(index: int) -> int:
    """Return the index times the golden ratio, rounded down."""
    return (index + isqrt(5 * index * index)) // 2


def _partner(heap: int) -> int:
    """Return the other heap of the one lost pair, (_golden(k), _golden(k) + k), that has `heap`."""
    index = _golden(heap) - heap + 1  # one more than the heap over the golden ratio
    return heap + index if _golden(index) == heap else index - 1


@lru_cache(maxsize=4)
def _values(rows: int, columns: int) -> "list[array[int]]":
    """Return the Grundy values of all pairs of heaps below these sizes."""
    table = []
    above, diagonal = [0] * columns, [0] * (rows + columns)  # the values seen, as bits
    for first in range(rows):
        row, beside = array("H"), 0
        for second in range(columns):
            row.append(value := mex(beside | above[second] | diagonal[second - first]))
            bit = 1 << value
            beside |= bit
            above[second] |= bit
            diagonal[second - first] |= bit
        table.append(row)
    return table


class Wythoff(HeapGame):
    """Wythoff's game, with two heaps of the given sizes.

    >>> from loshu import games
    >>> print(games.Wythoff(3, 5).outcome())
    loss
    """

    name = "wythoff"
    rules = staticmethod(
        lambda: _("Take any number from one of two heaps, or the same number from both.")
    )
    value_limit = (lambda: _("Wythoff's game")), MAX_WYTHOFF_VALUE_HEAP

    def __init__(self, *sizes: int | Iterable[int]) -> None:
        super().__init__(*sizes)
        if len(self.sizes) != 2:
            raise IllegalError(_("Wythoff's game has two heaps, not {n}").format(n=len(self.sizes)))

    def moves(self) -> Iterator[QueenMove]:
        a, b = self.sizes
        for count in range(1, max(a, b) + 1):
            options = (a - count, b), (a, b - count), (a - count, b - count)
            yield from (QueenMove(self.sizes, after) for after in options if min(after) >= 0)

    def moved(self, move: QueenMove) -> Self:
        return self._with(sizes=move.after)

    def read_move(self, text: str) -> QueenMove:
        rest, both = re.subn(r"(?i)^\s*take\b(?=.*both)|\b(from )?(both|ambas)\b", "", text)
        if both:
            heaps, (count,) = [1, 2], move_numbers(rest, (1,), self.move_help())
        else:
            heap, count = self._heap_and_count(text)
            heaps = [heap]
        after = list(self.sizes)
        for heap in heaps:
            after[heap - 1] = self._take(heap, count).after
        return QueenMove(self.sizes, tuple(after))

    def move_help(self) -> str:
        return _("Type A, B or both, then how many to take: both 3.")

    def _table(self) -> "list[array[int]]":
        bounds = (min(1 << size.bit_length(), MAX_WYTHOFF_VALUE_HEAP + 1) for size in self.sizes)
        return _values(*bounds)

    def nim_heaps(self, budget: Budget) -> list[int] | None:
        a, b = self.sizes
        return [self._table()[a][b]] if max(a, b) <= MAX_WYTHOFF_VALUE_HEAP else None

    def nim_move(self, move: QueenMove) -> NimMove:
        table = self._table()
        return NimMove(*(table[a][b] for a, b in move))

    def formula_moves(self) -> list[QueenMove]:
        """Move to a lost pair. Each heap is in just one of them, and so is each difference."""
        a, b = self.sizes
        excess = min(a, b) - _golden(abs(a - b))
        options = (_partner(b), b), (a, _partner(a)), (a - excess, b - excess)
        return [QueenMove(self.sizes, after) for after in options if sum(after) < a + b]

    def heap_names(self) -> list[str]:
        return [_("the position")]

    def short_name(self) -> str:
        return "({}, {})".format(*self.sizes)

    def small_cases(self) -> Iterator[Self]:
        small, large = sorted(self.sizes)
        return (
            self._with(sizes=(a, b)) for b in range(large + 1) for a in range(min(b, small) + 1)
        )

    def canonical(self) -> Self:
        return self._with(sizes=tuple(sorted(self.sizes)))

    def theory(self) -> Iterator[str]:
        yield _(
            "The position is lost exactly when the smaller heap is the heaps' difference times "
            "the golden ratio, rounded down."
        )
