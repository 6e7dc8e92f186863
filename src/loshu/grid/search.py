"""The usual way to solve: native propagation and search, then SAT where the search stalls."""

from collections.abc import Iterator

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.grid import sat
from loshu.grid.board import Board

# Dead ends in a row before clause learning takes over: about as long as SAT needs for a hard 25×25.
PATIENCE = 10_000
ENDLESS = 2**64 - 1


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Yield up to `limit` solutions."""
    _, finished, data = _native.grid_search(
        board.size, board.geometry.packed, board.masks(), limit, PATIENCE, True, deadline
    )
    cells = len(board.givens)
    found = [data[start : start + cells] for start in range(0, len(data), cells)]
    yield from found
    if not finished:
        yield from sat.solutions(board, limit - len(found), deadline, known=found)


def tally(board: Board, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """Count the solutions up to the limit. Return the count, and whether it finished in time."""
    count, finished, _ = _native.grid_search(
        board.size, board.geometry.packed, board.masks(), limit, ENDLESS, False, deadline
    )
    return count, finished
