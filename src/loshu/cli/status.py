"""Exit statuses."""

from collections.abc import Iterable
from enum import IntEnum


class Status(IntEnum):
    ANSWERED = 0
    INVALID = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141  # what a shell reports for any program whose reader has left


_RANKS = (Status.ANSWERED, Status.INVALID, Status.OUT_OF_TIME, Status.BAD_INPUT)


def result_in(answer: object) -> object:
    """Return the result that an answer wraps, or else the answer itself."""
    return getattr(answer, "result", answer)


def status_of(answer: object) -> Status:
    """Return an answer's exit status, from its `timed_out` and `ok` where it has them."""
    if getattr(result_in(answer), "timed_out", False):
        return Status.OUT_OF_TIME
    return Status.ANSWERED if getattr(answer, "ok", True) else Status.INVALID


def worst(statuses: Iterable[Status]) -> Status:
    """Return the status of a batch: the most serious among its answers."""
    return max(statuses, key=_RANKS.index, default=Status.ANSWERED)
