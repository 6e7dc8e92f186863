"""Solving, checking and counting Latin squares, on the engine that they share with Sudoku."""

from collections.abc import Iterable

from loshu.core.deadline import Deadline
from loshu.core.options import Answer, Jobs, Limit, Timeout
from loshu.core.outcome import Count
from loshu.grid import checker, solver
from loshu.grid.ids import board_id
from loshu.grid.model import model_of
from loshu.grid.puzzle import Puzzle
from loshu.grid.report import Report as Report
from loshu.grid.solver import Method, Result as Result
from loshu.io.puzzle import PuzzleLike
from loshu.latin.formats import FORMATS, as_puzzle, takes_puzzle
from loshu.verbs.many import Solutions, answers, puzzles_in, solutions_of


@takes_puzzle
def solve(puzzle: Puzzle, *, method: Method = "auto", timeout: Timeout = None) -> Result:
    """The verdict, with up to two solutions. `method` is "auto", "search", "sat" or "ip"."""
    return solver.solve(puzzle, Deadline(timeout), method)


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each puzzle, and return the columns `verdict` and `solution`."""
    return solutions_of(answers(solve, puzzles_in(FORMATS, puzzles), jobs, timeout))


@takes_puzzle
def count(puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None) -> Count:
    """The number of solutions, or a lower bound where the limit or the timeout comes first."""
    return solver.count(puzzle, limit, Deadline(timeout))


@takes_puzzle
def check(puzzle: Puzzle, *, answer: Answer = None, timeout: Timeout = None) -> Report:
    """The verdict with its reasons, and the marking of any answer."""
    given = None if answer is None else as_puzzle(answer, symbols=puzzle.symbols)
    return checker.check(
        puzzle, given.position_in(puzzle.symbols) if given else None, Deadline(timeout)
    )


@takes_puzzle
def model(puzzle: Puzzle, to: str = "lp") -> str:
    """The whole model, with no deduction made, as "lp", "mps" or "dimacs" text."""
    return model_of(puzzle, to)


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """Shared by its rotations, reflections and relabellings."""
    return board_id(puzzle.board)
