"""Fibonacci Nim: take at most twice what was last taken from that heap.

A heap's *limit* is the most that may be taken from it. Small heaps have Grundy values, from a
table. A single heap of any size is won exactly when its limit reaches the smallest term of its
Zeckendorf sum.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Self

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_FIBONACCI_VALUE_HEAP
from loshu.core.messages import _, some
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.moves import NimMove
from loshu.games.notation import letter, natural, read_number, shorten, split_list
from loshu.games.rules.heaps import HeapGame, Take

_SHOWN_TERMS = 12


def zeckendorf(number: int) -> list[int]:
    """Return the Fibonacci numbers, no two of them neighbours, that add up to it, largest first."""
    term, following = 1, 2
    while following <= number:
        term, following = following, term + following
    terms = []
    while number:
        if term <= number:
            terms.append(term)
            number -= term
        term, following = following - term, term
    return terms


@lru_cache
def _thresholds(size: int) -> list[list[int]]:
    """Return, for each heap below the size, the limits at which its value rises to 1, 2, 3...

    A larger limit only adds options, so the value never falls. It passes v at the least take that
    has left every value up to v. Taking k from heap n leaves heap m = n - k with the limit 2k, so
    each m gives each of its values to a run of heaps n, and the largest such m is the least take.
    """
    size = min(size, MAX_FIBONACCI_VALUE_HEAP + 1)
    thresholds: list[list[int]] = []
    nearest: list[array[int]] = []  # by value and heap: the largest m, or -1
    for heap in range(size):
        takes = []
        for sources in nearest:
            if sources[heap] < 0:
                break
            takes.append(heap - sources[heap])
        thresholds.append(list(accumulate(takes, max)))
        starts = [min(heap + (limit + 1) // 2, size) for limit in (1, *thresholds[heap])]
        for reached, (start, end) in enumerate(zip(starts, [*starts[1:], size], strict=True)):
            if reached == len(nearest):
                nearest.append(array("h", [-1]) * size)
            nearest[reached][start:end] = array("h", [heap]) * (end - start)
    return thresholds


class Fibonacci(HeapGame):
    """Fibonacci Nim. `max_take` is the limit on the next take, or a list of one for each heap.

    None means a fresh heap, from which all but one may be taken.

    >>> from loshu import games
    >>> print(*games.Fibonacci(20, max_take=4).winning_moves())
    Take 2 from heap A, leaving 18.
    """

    name = "fibonacci"
    rules = staticmethod(
        lambda: _(
            "The first move takes some but not all. Each later one takes at most twice the last."
        )
    )
    value_limit = (lambda: _("Fibonacci Nim")), MAX_FIBONACCI_VALUE_HEAP

    limits: tuple[int, ...]

    def __init__(
        self, *sizes: int | Iterable[int], max_take: int | Iterable[int | None] | None = None
    ) -> None:
        super().__init__(*sizes)
        given = list(max_take) if isinstance(max_take, Iterable) else [max_take] * len(self.sizes)
        if len(given) != len(self.sizes):
            cause = _("there are {n} heaps and {limits} limits")
            raise IllegalError(cause.format(n=len(self.sizes), limits=len(given)))
        limits = (
            max(size - 1, 0) if limit is None else min(natural(limit, _("the limit")), size)
            for size, limit in zip(self.sizes, given, strict=True)
        )
        self._set(limits=tuple(limits))

    @classmethod
    def read(cls, text: str) -> Self:
        """Read heaps, where `20:4` is a heap of 20 from which at most 4 may be taken."""
        sizes, limits = [], []
        for place, word in enumerate(split_list(text), 1):
            size, marked, limit = word.partition(":")
            sizes.append(read_number(size, _("heap {heap}").format(heap=letter(place))))
            limits.append(
                read_number(limit, _("the limit of heap {heap}").format(heap=letter(place)))
                if marked
                else None
            )
        return cls(sizes, max_take=limits)

    def _heaps(self) -> Iterator[tuple[int, int, int]]:
        """Yield each heap's number, size and limit."""
        return zip(range(1, len(self.sizes) + 1), self.sizes, self.limits, strict=True)

    def moves(self) -> Iterator[Take]:
        for heap, size, limit in self._heaps():
            yield from (Take(heap, size, size - count) for count in range(1, limit + 1))

    def moved(self, move: Take) -> Self:
        limits = list(self.limits)
        limits[move.heap - 1] = min(2 * move.taken, move.after)
        return super().moved(move)._with(limits=tuple(limits))

    def read_move(self, text: str) -> Take:
        move = self._take(*self._heap_and_count(text))
        if move.taken > (limit := self.limits[move.heap - 1]):
            text = _("At most {n} may be taken from heap {heap} now.")
            raise IllegalError(text.format(n=shorten(limit), heap=letter(move.heap)))
        return move

    def _table(self) -> list[list[int]]:
        return _thresholds(1 << max(self.sizes, default=0).bit_length())

    def nim_heaps(self, budget: Budget) -> list[int] | None:
        if max(self.sizes, default=0) > MAX_FIBONACCI_VALUE_HEAP:
            return None
        return list(map(bisect_right, map(self._table().__getitem__, self.sizes), self.limits))

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Take]:
        thresholds = self._table()
        for heap, size, limit in self._heaps():
            budget.deadline.check()
            wanted = bisect_right(thresholds[size], limit) ^ change
            for count in range(1, limit + 1):
                if bisect_right(thresholds[size - count], 2 * count) == wanted:
                    yield Take(heap, size, size - count)

    def formula_moves(self) -> list[Take]:
        if len(self.sizes) > 1:
            self.refuse_past_value_limit()
        # A winning take is the sum of the last terms, and leaves the next one out of reach.
        (size,), (limit,) = self.sizes, self.limits
        terms = zeckendorf(size)[::-1]
        return [
            Take(1, size, size - count)
            for count, following in zip(accumulate(terms), [*terms[1:], None], strict=False)
            if count <= limit and (following is None or following > 2 * count)
        ]

    def nim_move(self, move: Take) -> NimMove:
        thresholds = _thresholds(1 << move.before.bit_length())
        before = bisect_right(thresholds[move.before], self.limits[move.heap - 1])
        return NimMove(before, bisect_right(thresholds[move.after], 2 * move.taken))

    def components(self) -> list[Self]:
        heaps = self._heaps()
        return [self._with(sizes=(size,), limits=(limit,)) for _n, size, limit in heaps if size]

    def short_name(self) -> str:
        return " ".join(self.words())

    def own_rules(self) -> str:
        text = _("20:4 means a heap of 20, from which at most 4 may be taken.")
        return f"{self.rules()} {text}" if self.sizes[1:] else self.rules()

    def at_random(self, chance: Chance, growth: int) -> Self:
        sizes = super().at_random(chance, growth).sizes
        # Few fresh heaps are lost, so half are from the middle of a game.
        limits = (2 + 2 * chance.below(3) if chance.below(2) else size - 1 for size in sizes)
        return self._with(sizes=sizes, limits=tuple(map(min, sizes, limits)))

    def canonical(self) -> Self:
        live = sorted(pair for pair in zip(self.sizes, self.limits, strict=True) if pair[1])
        return self._with(sizes=tuple(s for s, _l in live), limits=tuple(n for _s, n in live))

    def words(self) -> list[str]:
        return [f"{size}:{limit}" for _heap, size, limit in self._heaps()] or ["0"]

    def status(self) -> Iterator[str]:
        if len(self.limits) == 1:
            yield _("At most {n} may be taken.").format(n=shorten(self.limits[0]))
        else:
            text = _("The most that may be taken, heap by heap: {limits}.")
            yield text.format(limits=some(self.limits, shorten))

    def theory(self) -> Iterator[str]:
        for size in self.sizes[: picture.MAX_ROWS]:
            if terms := zeckendorf(size):
                shown = [shorten(term) for term in terms[:1] + terms[1:][-_SHOWN_TERMS:]]
                shown[1:1] = ["..."] * (len(terms) > len(shown))
                text = _("Zeckendorf sum: {heap} = {terms}.")
                yield text.format(heap=shorten(size), terms=" + ".join(shown))
        if len(self.sizes) == 1:
            yield _("The player to move wins exactly when they may take the smallest term.")
        else:
            yield _("Each heap, with its limit, stands for a Nim heap: its Grundy value.")
