"""The verbs for one puzzle. `timeout` is in seconds."""

from loshu.core.deadline import Deadline
from loshu.core.grounds import grounded
from loshu.core.outcome import Count
from loshu.latin import branching
from loshu.latin.model import model_of
from loshu.latin.solver import Result, count_of, finder_for, result_of
from loshu.sudoku import kernel
from loshu.sudoku.puzzle import Puzzle, require_puzzle


@grounded
def solve(puzzle: Puzzle, *, method: str = "auto", timeout: float | None = None) -> Result:
    """The verdict, with up to two solutions. `method` is "auto", "search", "sat" or "ip"."""
    require_puzzle(puzzle)
    finder = finder_for(method, kernel.solutions)
    return result_of(puzzle, finder(puzzle.board, 2, Deadline(timeout)))


@grounded
def count(puzzle: Puzzle, *, limit: int | None = None, timeout: float | None = None) -> Count:
    """The number of solutions, or a lower bound where the limit or the timeout comes first."""
    require_puzzle(puzzle)
    return count_of(puzzle, limit, Deadline(timeout), kernel.solutions, kernel.tally)


def branch_and_bound(puzzle: Puzzle, *, timeout: float | None = None) -> branching.Tree:
    """Solves the integer program by depth-first branching, up to a second solution."""
    require_puzzle(puzzle)
    tree = branching.branch_and_bound(puzzle, timeout=timeout)
    result = tree.result.about(puzzle)
    return branching.Tree(result, () if result.verdict_as_read else tree.nodes)


def model(puzzle: Puzzle, to: str = "lp") -> str:
    """The whole model, with no deduction made, as "lp", "mps" or "dimacs" text."""
    require_puzzle(puzzle)
    return model_of(puzzle, to)
