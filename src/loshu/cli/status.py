"""Exit statuses."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Protocol


class Status(IntEnum):
    ANSWERED = 0
    INVALID = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141  # what a shell reports for any program whose reader has left


_RANKS = (Status.ANSWERED, Status.INVALID, Status.OUT_OF_TIME, Status.BAD_INPUT)


class Timed(Protocol):
    @property
    def timed_out(self) -> bool: ...


def of_timed(answer: Timed) -> Status:
    return Status.OUT_OF_TIME if answer.timed_out else Status.ANSWERED


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=_RANKS.index, default=Status.ANSWERED)
