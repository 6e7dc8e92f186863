"""Solving, checking and counting Sudoku, on the engine that it shares with Latin squares."""

from loshu.core.deadline import Deadline
from loshu.core.options import Answer, Limit, Timeout
from loshu.core.outcome import Count
from loshu.grid import branching, checker, solver
from loshu.grid.model import model_of
from loshu.grid.report import Report as Report
from loshu.grid.solver import Method, Result as Result
from loshu.sudoku.formats import read_beside, takes_puzzle
from loshu.sudoku.puzzle import Puzzle


@takes_puzzle
def solve(puzzle: Puzzle, *, method: Method = "auto", timeout: Timeout = None) -> Result:
    """The verdict, with up to two solutions. `method` is "auto", "search", "sat" or "ip"."""
    return solver.solve(puzzle, Deadline(timeout), method)


@takes_puzzle
def check(puzzle: Puzzle, *, answer: Answer = None, timeout: Timeout = None) -> Report:
    """The verdict with its reasons, and the marking of any answer, stated solution and entries."""
    given = None if answer is None else read_beside(answer, puzzle, "the answer")
    return checker.check(
        puzzle, given.position_in(puzzle.symbols) if given else None, Deadline(timeout)
    )


@takes_puzzle
def count(puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None) -> Count:
    """The number of solutions, or a lower bound where the limit or the timeout comes first."""
    return solver.count(puzzle, limit, Deadline(timeout))


@takes_puzzle
def branch_and_bound(puzzle: Puzzle, *, timeout: Timeout = None) -> branching.Tree:
    """Solves the integer program by depth-first branching, up to a second solution."""
    tree = branching.branch_and_bound(puzzle, timeout=timeout)
    result = tree.result.about(puzzle)
    return branching.Tree(result, () if result.verdict_as_read else tree.nodes)


@takes_puzzle
def model(puzzle: Puzzle, to: str = "lp") -> str:
    """The whole model, with no deduction made, as "lp", "mps" or "dimacs" text."""
    return model_of(puzzle, to)
