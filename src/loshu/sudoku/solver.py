"""The verbs for one puzzle. `timeout` is in seconds."""

from loshu.core.deadline import Deadline
from loshu.core.verdict import Count
from loshu.latin import check as checking
from loshu.latin import solve as solving
from loshu.latin.puzzle import Rows
from loshu.latin.report import Report
from loshu.latin.solve import Result
from loshu.sudoku import kernel
from loshu.sudoku.puzzle import Puzzle


def solve(puzzle: Puzzle, *, method: str = "auto", timeout: float | None = None) -> Result:
    """The verdict, with up to two solutions. `method` is "auto", "search", "sat" or "ip"."""
    finder = solving.finder_for(method, kernel.solutions)
    return solving.result_of(puzzle, finder(puzzle.board, 2, Deadline(timeout)))


def count(puzzle: Puzzle, *, limit: int | None = None, timeout: float | None = None) -> Count:
    """The number of solutions, or a lower bound where the limit or the timeout comes first."""
    return solving.count(puzzle, limit, Deadline(timeout), kernel.solutions, kernel.tally)


def check(puzzle: Puzzle, *, answer: Rows | None = None, timeout: float | None = None) -> Report:
    """The verdict with its reasons, and the marking of any answer, stated solution and entries."""
    return checking.check(puzzle, answer, Deadline(timeout), kernel.solutions)
