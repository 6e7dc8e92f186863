"""The verbs for one Latin square, which may be a Puzzle, text, lists or an array."""

from loshu.core.deadline import Deadline
from loshu.core.grounds import grounded
from loshu.core.outcome import Count
from loshu.latin import search
from loshu.latin.checker import report_on
from loshu.latin.formats import as_puzzle
from loshu.latin.model import model_of
from loshu.latin.report import Report
from loshu.latin.solver import Result, count_of, finder_for, result_of


@grounded
def solve(puzzle: object, *, method: str = "auto", timeout: float | None = None) -> Result:
    """The verdict, with up to two solutions. `method` is "auto", "search", "sat" or "ip"."""
    puzzle = as_puzzle(puzzle)
    return result_of(puzzle, finder_for(method)(puzzle.board, 2, Deadline(timeout)))


def count(puzzle: object, *, limit: int | None = None, timeout: float | None = None) -> Count:
    """The number of solutions, or a lower bound where the limit or the timeout comes first."""
    puzzle = as_puzzle(puzzle)
    return count_of(puzzle, limit, Deadline(timeout), search.solutions, search.tally).about(puzzle)


@grounded
def check(puzzle: object, *, answer: object = None, timeout: float | None = None) -> Report:
    """The verdict with its reasons, and the marking of any answer."""
    puzzle = as_puzzle(puzzle)
    grid = None if answer is None else as_puzzle(answer, puzzle.symbols).position_in(puzzle.symbols)
    return report_on(puzzle, grid, Deadline(timeout), search.solutions)


def model(puzzle: object, to: str = "lp") -> str:
    """The whole model, with no deduction made, as "lp", "mps" or "dimacs" text."""
    return model_of(as_puzzle(puzzle), to)
