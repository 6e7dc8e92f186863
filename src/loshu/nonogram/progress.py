"""Which clues a player has finished, judged a line at a time."""

from typing import NamedTuple

from loshu import _native
from loshu.nonogram.clues import Clue, Line, clue_of
from loshu.nonogram.puzzle import Puzzle, known_cells


class Progress(NamedTuple):
    rows: list[list[bool]]  # for each run, whether it is painted in the one place that it can be
    columns: list[list[bool]]
    broken: list[Line]  # whose clues no longer fit
    solved: bool


def progress(puzzle: Puzzle) -> Progress:
    """Judge the puzzle's entries, for a front end that ticks off finished runs."""
    board, known = puzzle.board, dict(known_cells(puzzle.entries) + known_cells(puzzle.givens))
    ticks, broken = [], []
    for line, clue in enumerate(puzzle.rows + puzzle.columns):
        runs = _finished_runs(clue, [known.get(c) for c in board.cells_of(line)], puzzle.colours)
        ticks.append(runs or [False] * len(clue))
        if runs is None:
            broken.append(board.line(line))
    picture = bytes(known.get(cell, 0) for cell in range(puzzle.width * puzzle.height))
    return Progress(ticks[: puzzle.height], ticks[puzzle.height :], broken, board.accepts(picture))


def _finished_runs(clue: Clue, cells: list[int | None], colours: int) -> list[bool] | None:
    """Say of each run whether it is finished, or return None if the clue no longer fits."""
    if clue_of(value or 0 for value in cells) == clue:  # players seldom cross out every blank
        return [True] * len(clue)
    masks = tuple(
        sum(1 << place for place, value in enumerate(cells) if value in (None, colour))
        for colour in range(colours + 1)
    )
    if not (placements := _native.nonogram_line(clue, len(cells), masks)):
        return None
    *_rest, earliest, latest = placements
    return [
        first == last and None not in cells[first : first + run.length]
        for run, first, last in zip(clue, earliest, latest, strict=True)
    ]
