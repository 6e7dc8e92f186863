"""From an image to a puzzle: its clues, and the rules' choice among their close readings."""

import math
from collections.abc import Sequence
from itertools import islice

from loshu.core.deadline import Deadline
from loshu.core.errors import UnreadableError, UnsupportedError
from loshu.core.messages import _
from loshu.core.stored import Doubtful
from loshu.io.image_files import Loaded
from loshu.nonogram import search
from loshu.nonogram.puzzle import Puzzle
from loshu.nonogram.scans import clues, layout
from loshu.nonogram.scans.clues import Runs
from loshu.photo.image import Photo
from loshu.photo.readings import SURE, Readings, likeliest_first

_MOST_READINGS, _MOST_SOLVED = 3_000, 20
_MOST_MISPRINT = 9  # cells by which one wrong digit upsets the totals


def read(image: Loaded) -> Puzzle:
    rows, columns, coloured, has_marks = layout.find(Photo.of(image))
    lines = clues.of_rows(rows, len(columns)) + clues.of_columns(columns, len(rows))
    chosen, is_solved = _chosen(lines, len(rows))
    puzzle = Puzzle(chosen[: len(rows)], chosen[len(rows) :])
    across, down = (sum(map(sum, side)) for side in (chosen[: len(rows)], chosen[len(rows) :]))
    # An app may colour the clues that are done, so colours alone don't make a colour puzzle.
    if not is_solved and len(coloured) > len(lines) / 6:
        cause = _("the clues are in several colours; only black and white can be read")
        raise UnsupportedError(cause)
    if min(across, down) < max(across, down) / 2:
        cause = _(
            "the image has a grid, but no whole nonogram: "
            "the rows fill {across} cells and the columns {down}"
        )
        raise UnreadableError(cause.format(across=across, down=down))
    # No misprint explains this, so clues were cut off or missed, and there is no telling which.
    suspects = range(len(lines)) if abs(across - down) > _MOST_MISPRINT else coloured
    # One wrong number upsets the totals, so a solved reading is seldom wrong.
    sure = 0.9 if is_solved else SURE
    close = math.log(sure / (1 - sure))
    doubtful = (
        Doubtful(puzzle.board.line(n))
        for n, ((cost, first), *others) in enumerate(lines)
        if n in suspects or cost or first != chosen[n] or (others and others[0][0] < close)
    )
    # Marks are a player's, unless the clues may need them to have one solution.
    may_be_given = has_marks and not is_solved and across == down
    marks = ["the marks in the grid, which may be given cells"] * may_be_given
    return puzzle.changed(unread=(*marks, *doubtful))


def _chosen(lines: Sequence[Readings[Runs]], height: int) -> tuple[list[Runs], bool]:
    """Return the likeliest reading that has one solution, and True; or else the likeliest."""
    first = [readings[0][1] for readings in lines]
    readings = (each for _cost, each in islice(likeliest_first(lines), _MOST_READINGS))
    balanced = (r for r in readings if sum(map(sum, r[:height])) == sum(map(sum, r[height:])))
    for reading in islice(balanced, _MOST_SOLVED):
        board = Puzzle(reading[:height], reading[height:]).board
        solutions, is_finished = search.briefly(board, 2, Deadline())
        if len(solutions) == 1 or not (solutions or is_finished):
            return reading, bool(solutions)
    return first, False
