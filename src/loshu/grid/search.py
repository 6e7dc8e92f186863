"""The usual way to solve: native propagation and search, with clause learning."""

from collections.abc import Iterator

from loshu.core.deadline import Deadline, OutOfTime
from loshu.grid.board import Board

ENDLESS = 2**64 - 1


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Yield up to `limit` solutions."""
    _, finished, data = board.geometry.model.search(board.masks(), limit, True, deadline)
    cells = len(board.givens)
    yield from (data[start : start + cells] for start in range(0, len(data), cells))
    if not finished:
        raise OutOfTime


def tally(board: Board, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """Count the solutions up to the limit. Return the count, and whether it finished in time."""
    return board.geometry.model.search(board.masks(), limit, False, deadline)[:2]
