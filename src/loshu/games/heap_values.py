"""The Grundy values of a heap rule, from the native kernel, and the proof of their period.

The values of many octal games repeat in the end. Guy and Smith showed that a period which holds for
long enough holds for ever. So the values are computed in stages, each a quarter longer than the
last, until they reach the heap that is wanted or prove a period, which then answers any heap.
"""

import threading
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_SEQUENCE_HEAPS
from loshu.core.messages import _, grouped
from loshu.games.heap_rule import HeapRule
from loshu.games.notation import shorten

# How long to look for a period, in the kernel's steps, so that the answer is the same anywhere.
# The slowest that we know to be in reach, that of 0.354, takes about half of it.
_PERIOD_SEARCH_STEPS = 12 * 10**9
_SPLITS_AT_ONCE = 1 << 16


class Period(NamedTuple):
    length: int
    start: int  # the last exception plus one


def heaps_to_prove(period: Period, rule: HeapRule) -> int:
    """Return the Guy-Smith bound: how many values prove the period. No split leaves heap 0."""
    return 2 * max(period.start, 1) + 2 * period.length + rule.longest_take


def proved_period(values: "array[int]", rule: HeapRule) -> Period | None:
    """Return the least period, if these values prove one. The theorem excludes unequal splits."""
    half = (len(values) - rule.longest_take) // 2
    if rule.unequal or half < 2:
        return None
    # Under a proved period, all from `half` on occurs again a period earlier. Backwards, that is a
    # search for a prefix, which takes linear time.
    backwards, width = values[::-1].tobytes(), values.itemsize
    tail, offset = memoryview(backwards)[: width * (len(values) - half)], 0
    while (offset := backwards.find(tail, offset + 1)) > 0 and offset % width:
        pass
    if offset < 0:
        return None
    length = offset // width
    start = bisect_left(
        range(half),
        True,
        key=lambda start: backwards.startswith(
            memoryview(backwards)[offset : width * (len(values) - start)]
        ),
    )
    period = Period(length, start)
    return period if heaps_to_prove(period, rule) <= len(values) else None


class HeapValues:
    """The values of one rule that are known so far, indexed by heap. Threads may share it."""

    def __init__(self, rule: HeapRule) -> None:
        self.rule = rule
        self.values = array("H")
        self.period: Period | None = None
        self._steps = 0
        self._lock = threading.Lock()

    def __getitem__(self, heap: int) -> int:
        if heap >= len(self.values) and self.period:
            heap = self.period.start + (heap - self.period.start) % self.period.length
        return self.values[heap]

    def reach(self, heap: int, deadline: Deadline) -> None:
        """Compute values until that of `heap` is known, directly or from a period."""
        needs_period = heap >= MAX_SEQUENCE_HEAPS
        while not self.period and len(self.values) <= heap:
            is_spent = self._steps > _PERIOD_SEARCH_STEPS or len(self.values) == MAX_SEQUENCE_HEAPS
            if needs_period and (is_spent or self.rule.unequal):
                cause = (
                    _("a heap of {heap} is over the limit of {most}, and no period is proved")
                    if self.rule.unequal
                    else _(
                        "a heap of {heap} is over the limit of {most}, "
                        "and no period is proved by the first {n}"
                    )
                )
                most, tried = grouped(MAX_SEQUENCE_HEAPS - 1), grouped(len(self.values))
                raise LimitError(cause.format(heap=shorten(heap), most=most, n=tried))
            if self._lock.acquire(timeout=0.05):
                try:
                    self._grow(min(heap + 1, MAX_SEQUENCE_HEAPS), deadline)
                finally:
                    self._lock.release()
            if not self.period and len(self.values) <= heap:
                deadline.check()

    def splits(self, rest: int, most: int, value: int, deadline: Deadline) -> Iterator[int]:
        """Yield the smaller part, up to `most`, of each split of `rest` that has that value."""
        if value >> 8 * (width := self.values.itemsize):
            return
        wanted = array("H", [value]).tobytes()
        for first in range(1, most + 1, _SPLITS_AT_ONCE):
            deadline.check()
            count = min(_SPLITS_AT_ONCE, most + 1 - first)
            small, large = self.run(first, count), self.run(rest - first - count + 1, count)
            large.reverse()
            # Two long integers do all the XORs in one step.
            sums, at = (int.from_bytes(small) ^ int.from_bytes(large)).to_bytes(width * count), -1
            while (at := sums.find(wanted, at + 1)) >= 0:
                if not at % width:
                    yield first + at // width

    def run(self, first: int, count: int) -> "array[int]":
        """Return the values of `count` heaps from `first` on, or as many as are known."""
        run = self.values[first : first + count]
        if len(run) < count and self.period:
            length, start = self.period
            cycle = self.values[start : start + length] * (count // length + 2)
            at = (first + len(run) - start) % length
            run += cycle[at : at + count - len(run)]
        return run

    def _grow(self, goal: int, deadline: Deadline) -> None:
        """Compute one more stage, for which the kernel chooses its sparse space anew."""
        rule, known = self.rule, len(self.values)
        size = max(known, min(known + known // 4 + 64, goal))
        values = self.values + array("H", [0]) * (size - known)
        takes = rule.leaving_none, rule.leaving_one, rule.leaving_two
        filled, steps = _native.games_fill_values(*takes, rule.unequal, values, known, deadline)
        if filled < size and deadline.remaining():
            cause = _("the value of a heap of {heap} is over the limit of 65,535")
            raise LimitError(cause.format(heap=grouped(filled)))
        del values[filled:]
        self._steps += steps
        self.values, self.period = values, proved_period(values, rule)


@lru_cache(maxsize=8)
def values_of(rule: HeapRule) -> HeapValues:
    """Return the rule's values, which are kept from one question to the next."""
    return HeapValues(rule)
