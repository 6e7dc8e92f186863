"""Time limits, cancellation and progress."""

import copy
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from loshu.core.errors import IllegalError
from loshu.core.messages import _

_cancels: ContextVar[tuple[threading.Event, ...]] = ContextVar("cancels", default=())
_progress: ContextVar[Callable[[int], None] | None] = ContextVar("progress", default=None)
_news: ContextVar[Callable[[str], None] | None] = ContextVar("news", default=None)


class OutOfTime(Exception):
    """Raised in a search when its deadline passes. The verb catches it and answers `unknown`.

    Only `generate` lets it through, since an iterator has no such answer.
    """

    def __init__(self, cause: str = "") -> None:
        super().__init__(cause)


class Cancelled(BaseException):
    """Raised in work that is no longer wanted, such as a request whose client has left."""


class Deadline:
    """A time limit that starts when it is made. With None for `seconds` there is no limit.

    Long work calls `check` or `poll` often. Those also deliver cancellation and progress for any
    enclosing `watching` block.
    """

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            cause = _("a timeout is a number of seconds from 0 up, not {seconds}")
            raise IllegalError(cause.format(seconds=seconds))
        self._end = math.inf if seconds is None else time.monotonic() + seconds
        self._cancels = _cancels.get()
        self._progress, self._news = _progress.get(), _news.get()

    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def without_progress(self) -> "Deadline":
        """Return a copy that reports no progress, for a subtask whose counts would mislead."""
        quiet = copy.copy(self)
        quiet._progress = quiet._news = None
        return quiet

    def announce(self, sentence: str) -> None:
        """Tell the front end an early finding, before work that may be long."""
        if self._news:
            self._news(sentence)

    def poll(self, done: int = 0) -> None:
        """Report `done` as progress, and raise Cancelled if the work is no longer wanted."""
        if any(cancel.is_set() for cancel in (*self._cancels, *_cancels.get())):
            raise Cancelled
        if self._progress and done:
            self._progress(done)

    def check(self) -> None:
        """Raise OutOfTime if the time is up, or Cancelled if the work is no longer wanted."""
        self.poll()
        if not self.remaining():
            raise OutOfTime


class Renewable(Deadline):
    """A deadline that `renew` starts again, to limit the wait for each result."""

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
    """Let a front end cancel and observe the work inside the block.

    Setting `cancel` stops the work. `progress` gets its counts, and `news` its early findings.
    """
    cancels = _cancels.set((*_cancels.get(), cancel) if cancel else _cancels.get())
    observer = _progress.set(progress or _progress.get())
    listener = _news.set(news or _news.get())
    try:
        yield
    finally:
        _news.reset(listener)
        _progress.reset(observer)
        _cancels.reset(cancels)
