"""Time limits, cancellation and progress."""

import copy
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from loshu.core.errors import IllegalError

_cancels: ContextVar[tuple[threading.Event, ...]] = ContextVar("cancels", default=())
_progress: ContextVar[Callable[[int], None] | None] = ContextVar("progress", default=None)
_news: ContextVar[Callable[[str], None] | None] = ContextVar("news", default=None)


class OutOfTime(Exception):
    """Unwinds a search to the verb that set the deadline, which then answers `unknown`."""


class Cancelled(BaseException):
    """Unwinds work whose answer nobody waits for any more."""


class Deadline:
    """A time limit that starts now. It obeys the `watching` blocks around its creation and use."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise IllegalError(f"a timeout is a number of seconds from 0 up, not {seconds}")
        self._end = math.inf if seconds is None else time.monotonic() + seconds
        self._cancels = _cancels.get()
        self._progress, self._news = _progress.get(), _news.get()

    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def without_progress(self) -> "Deadline":
        """For a part of the work, whose own progress would mean nothing to the user."""
        quiet = copy.copy(self)
        quiet._progress = quiet._news = None
        return quiet

    def announce(self, sentence: str) -> None:
        """Tells a front end what is known already, ahead of work that may be long."""
        if self._news:
            self._news(sentence)

    def poll(self, done: int = 0) -> None:
        """Reports progress, and raises Cancelled if the work is no longer wanted."""
        if any(cancel.is_set() for cancel in (*self._cancels, *_cancels.get())):
            raise Cancelled
        if self._progress and done:
            self._progress(done)

    def check(self) -> None:
        self.poll()
        if not self.remaining():
            raise OutOfTime


class Renewable(Deadline):
    """A limit on the wait for each result, and not on the whole work."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    def renew(self) -> None:
        self._end = time.monotonic() + self.seconds


@contextmanager
def watching(
    *,
    cancel: threading.Event | None = None,
    progress: Callable[[int], None] | None = None,
    news: Callable[[str], None] | None = None,
) -> Iterator[None]:
    """Lets a front end stop and observe the work inside, without an argument on every verb."""
    cancels = _cancels.set((*_cancels.get(), cancel) if cancel else _cancels.get())
    observer = _progress.set(progress or _progress.get())
    listener = _news.set(news or _news.get())
    try:
        yield
    finally:
        _news.reset(listener)
        _progress.reset(observer)
        _cancels.reset(cancels)
