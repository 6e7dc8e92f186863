"""The usual way to solve any board: the native engine, in `native/grid/`."""

from collections.abc import Iterator

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.grid.board import Board
from loshu.grid.processor import kernel_name

ENDLESS = 2**64 - 1


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Yield up to `limit` solutions."""
    _, finished, data = _search(board, limit, True, deadline)
    cells = len(board.givens)
    yield from (data[start : start + cells] for start in range(0, len(data), cells))
    if not finished:
        raise OutOfTime


def tally(board: Board, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """Count the solutions up to the limit. Return the count, and whether it finished in time."""
    return _search(board, limit, False, deadline)[:2]


def _search(board: Board, limit: int, keep: bool, deadline: Deadline) -> tuple[int, bool, bytes]:
    solver = board.geometry.solver
    return _native.grid_search(kernel_name(), solver, board.masks(), limit, keep, deadline)
