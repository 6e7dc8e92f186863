"""Sends a classic 9×9 board to the fast native kernel, and any other to the general search."""

from collections.abc import Iterator

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.core.verdict import Verdict
from loshu.grid import search
from loshu.grid.board import Board
from loshu.grid.geometry import geometry_of
from loshu.grid.processor import kernel_name
from loshu.grid.rules import Boxes

CELLS = 81
CLASSIC = geometry_of(9, (Boxes(3, 3),))

VERDICTS = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE, Verdict.UNKNOWN)  # by kernel code
UNKNOWN = VERDICTS.index(Verdict.UNKNOWN)

# The hardest unique puzzles need under a thousand. Sparse ones with no solution can need
# millions, and the general search, which learns clauses, is quick on those.
MAX_GUESSES = 5_000


def is_classic(board: Board) -> bool:
    """Return True for a 9×9 Sudoku with the usual boxes and no other rule."""
    return board.allowed is None and (board.geometry is CLASSIC or board.geometry == CLASSIC)


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Return up to `limit` solutions. The general search takes over if the kernel gives up."""
    if limit <= 2 and is_classic(board):
        code, first, second = bytearray(1), bytearray(CELLS), bytearray(CELLS)
        _native.sudoku_solve(
            kernel_name(), board.givens, code, first, second, MAX_GUESSES, deadline
        )
        if code[0] != UNKNOWN:
            return iter([bytes(first), bytes(second)][: min(code[0], limit)])
    return search.solutions(board, limit, deadline)


def tally(board: Board, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """Count the solutions up to the limit. Return the count, and whether it finished in time."""
    if is_classic(board):
        return _native.sudoku_count(kernel_name(), board.givens, limit, deadline)
    return search.tally(board, limit, deadline)
