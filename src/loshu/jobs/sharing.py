"""Shares work that is mostly Python with helper processes, once it has proved long enough.

The caller's thread begins alone, just as one job would. If the work lasts, the caller only takes
the results, and three threads take over:

- The *feeder* reads the items, so that results flow while a pipe keeps it waiting.
- The *worker* is this process's job. It pauses while the caller is busy, to spare the GIL.
- The *dealer* starts a helper for each other job, and keeps each supplied with a *hand* of items,
  which is a few hundredths of a second of work.
"""

from __future__ import annotations

import atexit
import contextvars
import heapq
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from loshu.core.deadline import watching
from loshu.core.messages import in_this_language

if TYPE_CHECKING:
    from loshu.jobs.helpers import Helper, Report

T = TypeVar("T")
R = TypeVar("R")

_SHORT_JOB = 0.08  # seconds, within which a process could not even start
_HAND_SECONDS = 0.06  # enough for a helper to go on working between its reports
_LARGEST_HAND = 256
_HANDS_AHEAD = 4  # for each job
_SECONDS_AHEAD = 2  # for each job, of results that wait behind a slow item. It bounds the memory.
_WIND_DOWN_SECONDS = 5
_WAKE_SECONDS = 0.02  # at which the caller looks for the worker's results, and for Ctrl-C


def run_with_helpers(
    work: Callable[[T], R],
    items: Iterable[T],
    jobs: int,
    check: Callable[[], None] = lambda: None,
    portable: Any = None,
) -> Generator[R, None, None]:
    """Yield each item's result in order, as `run_shards` does, from up to `jobs` processes.

    Helpers get a pickle of `work`, or else of `portable`, which must unpickle as the same function.
    If that, the items or the results can't be pickled, this process does all the work.
    """
    if jobs == 1 or not sys.executable or hasattr(sys, "frozen"):  # which has no interpreter
        yield from (work(item) for item in items)
        return
    with closing(_Sharing(work, in_this_language(portable or work), items, jobs)) as sharing:
        yield from sharing.results(check)


class _Done(NamedTuple):
    result: Any
    error: BaseException | None
    seconds: float


class _Sharing(Generic[T, R]):
    """The state that the threads share, which `_changed` guards. Items are numbered from 0."""

    def __init__(
        self, work: Callable[[T], R], portable: object, items: Iterable[T], jobs: int
    ) -> None:
        self._work, self._portable, self._items, self._jobs = work, portable, iter(items), jobs
        self._modules = set(sys.modules)
        self._changed, self._closed = threading.Condition(), threading.Event()
        self._reading = threading.Lock()  # which the feeder takes for good
        self._waiting: list[tuple[int, T]] = []  # a heap
        self._done: dict[int, _Done] = {}
        self._worker: threading.Thread | None = None
        self._helpers: list[Helper] = []
        self._hands: dict[Helper, dict[int, T]] = {}  # of the helpers that are ready
        self._stuck: set[Helper] = set()  # those that are on a slow item
        self._read = self._next = self._started = 0
        self._is_all_read = self._is_caller_idle = False
        self._held_seconds = self._recent_items = self._recent_seconds = 0.0

    def results(self, check: Callable[[], None]) -> Generator[R, None, None]:
        with watching(cancel=self._closed):
            _in_thread(self._feed)
        while self._reading.acquire(blocking=False):
            try:
                item = next(self._items)
                self._read = self._next = self._next + 1
            except StopIteration:
                return
            finally:
                self._reading.release()
            yield self._work(item)
        while ready := self._await_results(check):
            for done in ready:
                if done.error:
                    raise done.error
                yield done.result

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        for helper in self._helpers:
            helper.kill()
        atexit.unregister(self.close)
        if self._worker and self._worker is not threading.current_thread():
            self._worker.join(_WIND_DOWN_SECONDS)

    def _await_results(self, check: Callable[[], None]) -> list[_Done]:
        """Return the results that come next, or none at the end."""
        ready = []
        with self._changed:
            self._is_caller_idle = True
            while self._next not in self._done:
                if self._is_all_read and self._next == self._read:
                    break
                check()
                self._changed.notify_all()
                self._changed.wait(_WAKE_SECONDS)
            self._is_caller_idle = False
            while self._next in self._done:
                ready.append(self._done.pop(self._next))
                self._next += 1
            self._held_seconds -= sum(done.seconds for done in ready)
        return ready

    def _finish(self, number: int, done: _Done) -> None:
        self._done[number] = done
        self._held_seconds += done.seconds
        weight = 1 - 1 / (4 * self._hand_size())  # so the mean is of the last few hands
        self._recent_items = weight * self._recent_items + 1
        self._recent_seconds = weight * self._recent_seconds + done.seconds

    def _hand_size(self) -> int:
        size = _HAND_SECONDS * self._recent_items / (self._recent_seconds or 1)
        if self._is_all_read:  # so that all jobs end together
            size = min(size, len(self._waiting) / self._jobs)
        return min(1 + int(size), _LARGEST_HAND)

    def _wait_for(self, is_due: Callable[[], object]) -> bool:
        """Wait until something is due. Return False if the job has ended."""
        self._changed.wait_for(lambda: self._closed.is_set() or is_due())
        return not self._closed.is_set()

    def _feed(self) -> None:
        if self._closed.wait(_SHORT_JOB):
            return
        self._reading.acquire()
        _in_thread(self._deal)
        self._worker = _in_thread(self._work_here)
        atexit.register(self.close)  # a kernel must not be running as the interpreter ends
        try:
            for item in self._items:
                with self._changed:
                    heapq.heappush(self._waiting, (self._read, item))
                    self._read += 1
                    # Waking the others for each of many quick items would cost more than the work.
                    if len(self._waiting) == 1 + self._hand_size() // 2:
                        self._changed.notify_all()
                    if not self._wait_for(self._has_room):
                        return
        except BaseException as error:
            with self._changed:
                self._done[self._read] = _Done(None, error, 0)
        with self._changed:
            self._is_all_read = True
            self._changed.notify_all()

    def _has_room(self) -> bool:
        hands = self._hand_size() * (len(self._hands) + 1)
        if len(self._waiting) > hands:
            return False
        if self._read - self._next < _HANDS_AHEAD * hands:
            return True
        # Further ahead only past a slow item, and not for a caller who may never ask for more.
        return self._next not in self._done and self._held_seconds < _SECONDS_AHEAD * self._jobs

    def _work_here(self) -> None:
        def is_due() -> bool:
            return bool(self._waiting) and self._is_caller_idle and not self._hungry()

        while True:
            with self._changed:
                if not self._wait_for(is_due):
                    return
                number, item = heapq.heappop(self._waiting)
            start, result, error = time.perf_counter(), None, None
            try:
                result = self._work(item)
            except BaseException as raised:
                error = raised
            with self._changed:
                self._finish(number, _Done(result, error, time.perf_counter() - start))
                if self._hand_size() == 1 or not self._waiting:
                    self._changed.notify_all()

    def _deal(self) -> None:
        while True:
            with self._changed:
                if not self._wait_for(lambda: self._hungry() or self._needs_helper()):
                    return
                while self._needs_helper():
                    self._started += 1
                    _in_thread(self._tend)
                deals = [(each, self._fill_hand(each)) for each in self._hungry() if self._waiting]
                self._changed.notify_all()
            for helper, items in deals:
                try:
                    helper.send(items)
                except Exception:
                    helper.kill()

    def _needs_helper(self) -> bool:
        """Helpers double in number while work is waiting, so that a brief job starts few."""
        most = min(self._jobs - 1, 2 * len(self._hands) + 1)
        return self._started < min(most, sum(map(bool, self._hands.values())) + len(self._waiting))

    def _hungry(self) -> list[Helper]:
        """Return the helpers whose hands are half empty, the emptiest first, if there is work."""
        half = self._hand_size() // 2
        able = (each for each in self._hands if each not in self._stuck)
        hungry = (each for each in able if self._waiting and len(self._hands[each]) <= half)
        return sorted(hungry, key=lambda each: len(self._hands[each]))

    def _fill_hand(self, helper: Helper) -> list[tuple[int, T]]:
        hand = self._hands[helper]
        count = min(max(self._hand_size() - len(hand), 1), len(self._waiting))
        hand.update(items := [heapq.heappop(self._waiting) for _ in range(count)])
        return items

    def _tend(self) -> None:
        """Start a helper and take its reports. If it fails, its items go back to wait."""
        from loshu.jobs.helpers import Helper

        helper = None
        with suppress(Exception), closing(helper := Helper()):
            self._helpers.append(helper)
            # What the work has imported here, it would otherwise import in the middle of a hand.
            modules = [m for m in sys.modules.keys() - self._modules if m.startswith("loshu.")]
            if not self._closed.is_set():
                helper.send((self._portable, modules))
                for report in helper.reports():
                    with self._changed:
                        self._take_report(helper, report)
                        self._changed.notify_all()
        with self._changed:
            for numbered in self._hands.pop(helper, {}).items() if helper else ():
                heapq.heappush(self._waiting, numbered)
            self._changed.notify_all()

    def _take_report(self, helper: Helper, report: Report) -> None:
        hand = self._hands.setdefault(helper, {})
        for number, result, error, seconds in report.done:
            del hand[number]
            self._finish(number, _Done(result, error, seconds))
        for number in report.declined:
            heapq.heappush(self._waiting, (number, hand.pop(number)))
        (self._stuck.add if report.declined and hand else self._stuck.discard)(helper)


def _in_thread(task: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=contextvars.copy_context().run, args=[task], daemon=True)
    thread.start()
    return thread
