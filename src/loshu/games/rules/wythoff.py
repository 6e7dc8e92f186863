"""Wythoff's game: take from one of two heaps, or the same number from both."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import NamedTuple, Self

from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_WYTHOFF_VALUE_HEAP
from loshu.core.messages import _
from loshu.games import words
from loshu.games.budget import Budget
from loshu.games.move import Change, NimMove
from loshu.games.position import Analysis
from loshu.games.retrograde import Outcome
from loshu.games.rules.heaps import HeapGame
from loshu.games.values import mex


class Shrink(NamedTuple):
    before: tuple[int, ...]
    after: tuple[int, ...]

    def _taken(self) -> tuple[int, int]:
        """The heap, or 0 for both, and the number taken."""
        first, second = (a - b for a, b in zip(self.before, self.after, strict=True))
        return (0, first) if first == second else (1, first) if first else (2, second)

    def __str__(self) -> str:
        heap, count = self._taken()
        if heap:
            text = _("Take {n} from heap {heap}, leaving {after}.")
            return text.format(n=count, heap=heap, after=self.after[heap - 1])
        text = _("Take {n} from both heaps, leaving {first} and {second}.")
        return text.format(n=count, first=self.after[0], second=self.after[1])

    def changes(self) -> list[Change]:
        pairs = enumerate(zip(self.before, self.after, strict=True), 1)
        return [Change(heap, str(a), str(b)) for heap, (a, b) in pairs if a != b]

    def typed(self) -> str:
        heap, count = self._taken()
        return f"{heap or 'both'} {count}"


def _lower(index: int) -> int:
    """The index times the golden ratio, rounded down."""
    return (index + isqrt(5 * index * index)) // 2


def _partner(heap: int) -> int:
    """Each number is in just one lost pair, (_lower(k), _lower(k) + k)."""
    index = _lower(heap) - heap + 1  # one more than the heap over the golden ratio
    return heap + index if _lower(index) == heap else index - 1


@lru_cache(maxsize=4)
def _values(rows: int, columns: int) -> "list[array[int]]":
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


@dataclass(frozen=True, init=False, repr=False)
class Wythoff(HeapGame):
    """`Wythoff(3, 5)`."""

    name = "wythoff"
    valued_up_to = "Wythoff's game", MAX_WYTHOFF_VALUE_HEAP

    def __init__(self, *sizes: int | Iterable[int]) -> None:
        super().__init__(*sizes)
        if len(self.sizes) != 2:
            raise IllegalError(f"Wythoff's game has two heaps, not {len(self.sizes)}")

    def moves(self) -> Iterator[Shrink]:
        a, b = self.sizes
        for count in range(1, max(a, b) + 1):
            options = (a - count, b), (a, b - count), (a - count, b - count)
            yield from (Shrink(self.sizes, after) for after in options if min(after) >= 0)

    def moved(self, move: Shrink) -> Self:
        return self._with(sizes=move.after)

    def read_move(self, text: str) -> Shrink:
        rest, both = re.subn(r"(?i)^\s*take\b(?=.*both)|\b(from )?(b|both|ambas)\b", "", text)
        if both:
            heaps, (count,) = [1, 2], words.in_move(rest, (1,), self.move_form())
        else:
            heap, count = self._heap_and_count(text)
            heaps = [heap]
        after = list(self.sizes)
        for heap in heaps:
            after[heap - 1] = self._take(heap, count).after
        return Shrink(self.sizes, tuple(after))

    def move_form(self) -> str:
        return _("Type 1, 2 or both, then how many to take: both 3.")

    def _table(self) -> "list[array[int]]":
        bounds = (min(1 << size.bit_length(), MAX_WYTHOFF_VALUE_HEAP + 1) for size in self.sizes)
        return _values(*bounds)

    def nim_heaps(self, budget: Budget) -> list[int] | None:
        a, b = self.sizes
        return [self._table()[a][b]] if max(a, b) <= MAX_WYTHOFF_VALUE_HEAP else None

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Shrink]:
        for move in self.moves():
            before, after = self.nim_move(move, budget)
            if before ^ after == change:
                yield move

    def nim_move(self, move: Shrink, budget: Budget) -> NimMove:
        table = self._table()
        return NimMove(*(table[a][b] for a, b in move))

    def analyse(self, misere: bool, budget: Budget) -> Analysis:
        if misere or self.nim_heaps(budget) is not None:
            return super().analyse(misere, budget)
        moves = self.golden_moves()
        return Analysis(Outcome.WIN if moves else Outcome.LOSS, moves)

    def golden_moves(self) -> list[Shrink]:
        """The winning moves, without values. Each difference, too, is in just one lost pair."""
        a, b = self.sizes
        excess = min(a, b) - _lower(abs(a - b))
        options = (_partner(b), b), (a, _partner(a)), (a - excess, b - excess)
        return [Shrink(self.sizes, after) for after in options if sum(after) < a + b]

    def canonical(self) -> Self:
        return self._with(sizes=tuple(sorted(self.sizes)))

    def remarks(self, budget: Budget) -> Iterator[str]:
        yield _(
            "The position is lost exactly when the smaller heap is the heaps' difference times "
            "the golden ratio, rounded down."
        )
