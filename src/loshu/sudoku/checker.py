"""The setter's report, with an answer in whatever form it comes."""

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline
from loshu.core.source import Source
from loshu.latin import check as checking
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
        answer = _in_values_of(puzzle, answer)
    return checking.check(puzzle, answer, Deadline(timeout), kernel.solutions)


def read_answer(source: Source, puzzle: Puzzle) -> Grid:
    """An answer may be a plain grid, or a saved game with the player's entries."""
    return formats.only_puzzle(source, Hints(puzzle.rules, puzzle.symbols, puzzle.size)).position()


def _in_values_of(puzzle: Puzzle, answer: Puzzle) -> Rows:
    """An answer that was read on its own may have the same symbols in another order."""
    if {*answer.symbols} != {*puzzle.symbols}:
        return answer.position()
    values = [None, *(puzzle.symbols.index(symbol) + 1 for symbol in answer.symbols)]
    return [[values[value or 0] for value in row] for row in answer.position()]
