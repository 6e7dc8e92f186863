"""The setter's report, with an answer in whatever form it comes."""

from dataclasses import replace

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline
from loshu.core.grounds import grounded
from loshu.io.source import Source
from loshu.latin.checker import report_on
from loshu.latin.picture import marks_of
from loshu.latin.puzzle import Rows
from loshu.latin.report import Report
from loshu.sudoku import formats, kernel
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle, require_puzzle


@grounded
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
    return _read_beside(source, puzzle).position()


def in_play(source: Source, puzzle: Puzzle) -> Puzzle:
    """The puzzle with a player's grid, which may repeat the clues and may have pencil marks."""
    played = _read_beside(source, puzzle.filled(puzzle.givens))
    return replace(puzzle, entries=played.position(), candidates=marks_of(played))


def _read_beside(source: Source, puzzle: Puzzle) -> Puzzle:
    return formats.only_puzzle(source, Hints(puzzle.rules, puzzle.symbols, puzzle.size))
