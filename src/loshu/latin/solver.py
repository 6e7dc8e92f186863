"""Solving, checking and counting Latin squares, on the engine that they share with Sudoku."""

from collections.abc import Iterable

from loshu.core.deadline import Deadline
from loshu.core.options import Answer, Jobs, Limit, Timeout
from loshu.core.outcome import Count
from loshu.grid import checker, solver
from loshu.grid.puzzle import Puzzle
from loshu.grid.report import Report as Report
from loshu.grid.solver import Method, Result as Result
from loshu.io.puzzle import PuzzleLike
from loshu.latin.formats import FORMATS, as_puzzle, takes_puzzle
from loshu.verbs.many import Solutions, answers, puzzles_in, solutions_of


@takes_puzzle
def solve(puzzle: Puzzle, *, method: Method = "auto", timeout: Timeout = None) -> Result:
    """Return the square's verdict, with up to two ways to complete it.

    `method` is "auto", "search", "sat" or "ip" (integer programming). If `timeout` seconds pass
    first, the verdict is `unknown`.

    >>> from loshu import latin
    >>> latin.solve("1 2 . / . . 1 / . . .").solution
    ((1, 2, 3), (2, 3, 1), (3, 1, 2))
    """
    return solver.solve(puzzle, Deadline(timeout), method)


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each square, and return the columns `verdict` and `solution`.

    >>> from loshu import latin
    >>> latin.solve_many(["1 . / . .", "1 . / 1 ."])["solution"]
    ['1 2 / 2 1', None]
    """
    return solutions_of(answers(solve, puzzles_in(FORMATS, puzzles), jobs, timeout))


@takes_puzzle
def count(puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None) -> Count:
    """Return the number of completions, or a lower bound if `limit` or `timeout` comes first.

    >>> from loshu import latin
    >>> latin.count("1 2 3 4 / 2 . . . / 3 . . . / 4 . . .").count
    4
    """
    return solver.count(puzzle, limit, Deadline(timeout))


@takes_puzzle
def check(puzzle: Puzzle, *, answer: Answer = None, timeout: Timeout = None) -> Report:
    """Return a report: whether the square is Latin or a valid puzzle, and why.

    The report also marks an `answer`, if one is given.

    >>> from loshu import latin
    >>> latin.check("1 2 . / . . 1 / . . .", answer="1 2 3 / 2 3 1 / 3 1 2").ok
    True
    """
    given = None if answer is None else as_puzzle(answer, symbols=puzzle.symbols)
    return checker.check(puzzle, given, Deadline(timeout))


@takes_puzzle
def model(puzzle: Puzzle, to: str = "lp") -> str:
    """Return the square's model for another solver, as "lp", "mps" or "dimacs" text.

    >>> from loshu import latin
    >>> "x_r1c2_2" in latin.model("1 . / . .")
    True
    """
    from loshu.grid.model import model_of

    return model_of(puzzle, to)


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """Return an id that the square shares with its rotations, reflections and relabellings.

    >>> from loshu import latin
    >>> latin.puzzle_id("1 . / . .") == latin.puzzle_id(". . / . 2")
    True
    """
    from loshu.grid.ids import board_id

    return board_id(puzzle.board)
