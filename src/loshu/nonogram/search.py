"""Finding solutions: line logic, probing and search, then clause learning where search stalls."""

from collections.abc import Iterator

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.nonogram import switching
from loshu.nonogram.board import Board

ENDLESS = 2**63
MAX_VARIABLES = 2_000_000  # of a formula: under a gigabyte
TURN = 15_000  # the dead ends that clause learning gets between fresh searches


def patience(board: Board) -> int:
    """Return the search's effort before learning starts: about 0.2 seconds for a small grid.

    It is counted in runs solved and not in time, so that every machine finds the same solutions.
    """
    return max(12_000_000, 8_000 * board.width * board.height)


def solutions(board: Board, limit: int, deadline: Deadline, known: bytes = b"") -> Iterator[bytes]:
    """Yield up to `limit` solutions, 1 or 2. `known` is a solution, which comes first."""
    if board.unequal_totals():  # which neither search nor clause learning would notice
        return
    found, finished = ([known], False) if known else briefly(board, limit, deadline)
    if not (found or finished):
        found = _last_resort(board, b"", deadline)
    yield from found
    if not finished and 0 < len(found) < limit:
        yield from _another(board, found[0], deadline)


def briefly(board: Board, limit: int, deadline: Deadline) -> tuple[list[bytes], bool]:
    """Search with limited patience. Return the solutions found, and whether the search ended."""
    return _native.nonogram_search(board, b"", limit, patience(board), deadline)


def tally(board: Board, known: bytes, enough: int, deadline: Deadline) -> tuple[int, bool]:
    """Count solutions, and say whether that ended in time. It may stop at `enough`, unless 0."""
    digits, finished = _native.nonogram_count(board, known, enough, deadline)
    return sum(digit << 32 * place for place, digit in enumerate(digits)), finished


def _another(board: Board, known: bytes, deadline: Deadline) -> list[bytes]:
    """Return a solution other than the known one, if there is any. The cheapest way goes first."""
    if other := switching.switched(board, known):
        return [other]
    found, finished = _native.nonogram_search(board, known, 2, patience(board) // 4, deadline)
    return found[1:] if finished else _last_resort(board, known, deadline)


def _last_resort(board: Board, known: bytes, deadline: Deadline) -> list[bytes]:
    """Find a solution other than `known`, however long that takes."""
    found, finished = _native.nonogram_learn(
        board, known, TURN, patience(board), MAX_VARIABLES, deadline
    )
    if not finished:
        raise OutOfTime
    return found
