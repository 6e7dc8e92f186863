"""The setter's report, with an answer in whatever form it comes."""

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline
from loshu.core.source import Source
from loshu.latin.check import report_on
from loshu.latin.puzzle import Rows
from loshu.latin.report import Report
from loshu.sudoku import formats, kernel
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle, require_puzzle


def check(
    puzzle: Puzzle, *, answer: Puzzle | str | Rows | None = None, timeout: float | None = None
) -> Report:
    """The verdict with its reasons, and the marking of any answer, stated solution and entries."""
    require_puzzle(puzzle)
    if isinstance(answer, str):
        answer = read_answer(Source.from_text(answer, "the answer"), puzzle)
    elif isinstance(answer, Puzzle):
        answer = answer.position_in(puzzle.symbols)
    return report_on(puzzle, answer, Deadline(timeout), kernel.solutions)


def read_answer(source: Source, puzzle: Puzzle) -> Grid:
    """An answer may be a plain grid, or a saved game with the player's entries."""
    return formats.only_puzzle(source, Hints(puzzle.rules, puzzle.symbols, puzzle.size)).position()
