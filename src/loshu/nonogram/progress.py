"""Which clues a player has finished, judged a line at a time."""

from typing import NamedTuple

from loshu.nonogram.clues import Clue, Line, clue_of
from loshu.nonogram.explaining.strip import span, strip_of
from loshu.nonogram.puzzle import Puzzle, known_cells


class Progress(NamedTuple):
    rows: list[list[bool]]  # for each run, whether it is painted in the one place that it can be
    columns: list[list[bool]]
    broken: list[Line]  # whose clues no longer fit
    solved: bool


def progress(puzzle: Puzzle) -> Progress:
    board, known = puzzle.board, dict(known_cells(puzzle.entries) + known_cells(puzzle.givens))
    lines = [
        _ticks(clue, [known.get(cell) for cell in board.cells_of(line)], puzzle.colours)
        for line, clue in enumerate(puzzle.rows + puzzle.columns)
    ]
    ticks = [
        runs or [False] * len(clue)
        for runs, clue in zip(lines, puzzle.rows + puzzle.columns, strict=True)
    ]
    return Progress(
        ticks[: puzzle.height],
        ticks[puzzle.height :],
        [board.line(line) for line, runs in enumerate(lines) if runs is None],
        board.accepts(bytes(known.get(cell, 0) for cell in range(puzzle.width * puzzle.height))),
    )


def _ticks(clue: Clue, cells: list[int | None], colours: int) -> list[bool] | None:
    if clue_of(value or 0 for value in cells) == clue:  # players seldom cross out every blank
        return [True] * len(clue)
    may = tuple(
        sum(1 << place for place, value in enumerate(cells) if value in (None, colour))
        for colour in range(colours + 1)
    )
    if (strip := strip_of(clue, len(cells), may)).kept is None:
        return None
    return [
        first == last and not strip.open & span(first, first + run.length)
        for run, first, last in zip(clue, strip.first, strip.last, strict=True)
    ]
