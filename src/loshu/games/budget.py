"""Limits on the time and memory that one question about a game may take."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, LimitError
from loshu.core.limits import BYTES_A_STATE, MAX_STATES, MB, MOVES_A_STATE
from loshu.core.messages import _, grouped

MOVES_BETWEEN_CHECKS = 2048


class Budget:
    """A deadline, and a limit on the positions that a search may hold."""

    def __init__(self, timeout: float | None = None, max_states: int = MAX_STATES) -> None:
        if max_states < 1:
            cause = _("the state limit must be at least 1, not {limit}")
            raise IllegalError(cause.format(limit=max_states))
        self.deadline, self.max_states = Deadline(timeout), max_states
        self._most_bytes = BYTES_A_STATE * max(max_states, MAX_STATES)
        self.last_search: object = None  # kept for the next move of a game

    def check_memory(self, states: int, memory: int) -> None:
        """Raise if a search holds too many positions, or too many bytes of growing ones."""
        if states > self.max_states:
            raise _too_large(_("{n} positions").format(n=grouped(self.max_states)))
        if memory > self._most_bytes:
            raise _too_large(_("{n} MB of positions").format(n=grouped(self._most_bytes // MB)))

    def check_work(self, states: int, moves: int) -> None:
        """Report progress, and raise if a search has tried too many moves or is out of time."""
        if moves > MOVES_A_STATE * self.max_states:
            raise _too_large(_("{n} moves").format(n=grouped(MOVES_A_STATE * self.max_states)))
        self.deadline.poll(states)
        self.deadline.check()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which takes two thirds of the time to list a million moves."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _too_large(amount: str) -> LimitError:
    cause = _(
        "the game is too large: the search passed the limit of {amount}; check that play ends, "
        "try a smaller position, or raise --max-states (max_states of `solve`)"
    )
    return LimitError(cause.format(amount=amount))
