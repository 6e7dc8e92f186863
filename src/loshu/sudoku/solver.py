"""Solving, checking and counting Sudoku, on the engine that it shares with Latin squares."""

from typing import TYPE_CHECKING

from loshu.core.deadline import Deadline
from loshu.core.messages import _
from loshu.core.options import Answer, Limit, Timeout
from loshu.core.outcome import Count
from loshu.grid import checker, solver
from loshu.grid.report import Report as Report
from loshu.grid.solver import Method, Result as Result
from loshu.sudoku.formats import read_beside, takes_puzzle
from loshu.sudoku.puzzle import Puzzle

if TYPE_CHECKING:
    from loshu.grid.branching import Tree


@takes_puzzle
def solve(puzzle: Puzzle, *, method: Method = "auto", timeout: Timeout = None) -> Result:
    """Return the puzzle's verdict, with up to two solutions.

    `method` is "auto", "search", "sat" or "ip" (integer programming). If `timeout` seconds pass
    first, the verdict is `unknown`.

    >>> from loshu import sudoku
    >>> result = sudoku.solve("12.4 .4.. ..4. 4..1")
    >>> print(result.verdict, result.solution[0])
    unique (1, 2, 3, 4)
    """
    return solver.solve(puzzle, Deadline(timeout), method)


@takes_puzzle
def check(puzzle: Puzzle, *, answer: Answer = None, timeout: Timeout = None) -> Report:
    """Return a setter's report: the verdict, its reasons, and how to fix the puzzle.

    The report also marks an `answer`, and any solution or player's entries that the puzzle has.

    >>> from loshu import sudoku
    >>> report = sudoku.check("1..1 .... .... ....")
    >>> print(report.verdict, *report.conflict)
    none r1c1 r1c4
    """
    given = None if answer is None else read_beside(answer, puzzle, _("the answer"))
    return checker.check(puzzle, given, Deadline(timeout))


@takes_puzzle
def count(puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None) -> Count:
    """Return the number of solutions, or a lower bound if `limit` or `timeout` comes first.

    >>> from loshu import sudoku
    >>> print(sudoku.count("1234 .... .... ...."))
    Exactly 12 solutions.
    """
    return solver.count(puzzle, limit, Deadline(timeout))


@takes_puzzle
def branch_and_bound(puzzle: Puzzle, *, timeout: Timeout = None) -> "Tree":
    """Solve the integer program by branch and bound, and return its `nodes` and its `result`.

    The search is depth first, and stops at a second solution.

    >>> from loshu import sudoku
    >>> [node.status for node in sudoku.branch_and_bound("12.4 .4.. ..4. 4..1").nodes]
    ['integral', 'infeasible']
    """
    from loshu.grid import branching

    tree = branching.branch_and_bound(puzzle, timeout=timeout)
    result = tree.result.with_grounds(puzzle)
    return branching.Tree(result, () if result.verdict_as_read else tree.nodes)


@takes_puzzle
def model(puzzle: Puzzle, to: str = "lp") -> str:
    """Return the puzzle's model for another solver, as "lp", "mps" or "dimacs" text.

    No deduction is made: the model has a variable for every cell and value.

    >>> from loshu import sudoku
    >>> "p cnf 64" in sudoku.model("12.4 .4.. ..4. 4..1", "dimacs")
    True
    """
    from loshu.grid.model import model_of

    return model_of(puzzle, to)
