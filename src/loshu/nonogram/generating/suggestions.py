"""Which single changes to a picture would help line logic, for an author to choose among."""

from itertools import islice
from typing import NamedTuple

from loshu.core.cell import Cell, packed
from loshu.core.deadline import Deadline
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.puzzle import Puzzle, known_cells

_CELLS_TO_SOLVE = 1_000_000  # over all tries, so a 30×30 picture has each cell tried


class Change(NamedTuple):
    """A cell, its new colour or 0 for blank, and how many cells line logic then leaves open."""

    cell: Cell
    colour: int
    stalled: int


def helpful_changes(puzzle: Puzzle, deadline: Deadline) -> list[Change]:
    """Return each cell's best change that leaves fewer cells open, with the best of all first.

    The open cells are tried first, and in a large picture only some are. There is no change to make
    unless the puzzle has a goal picture that fits its clues.
    """
    if not puzzle.solution or not puzzle.board.accepts(picture := packed(puzzle.solution)):
        return []
    canvas = Canvas(picture, puzzle.width, puzzle.colours, deadline)
    for cell, _colour in known_cells(puzzle.givens):
        canvas.give(cell)
    if not (stalled := set(canvas.stalled())):
        return []
    tries = (
        (cell, colour)
        for cell in sorted(range(len(picture)), key=lambda cell: cell not in stalled)
        for colour in range(len(puzzle.palette))
        if colour != picture[cell] and cell not in canvas.given
    )
    best: dict[int, Change] = {}
    for cell, colour in islice(tries, _CELLS_TO_SOLVE // len(picture)):
        canvas.paint(cell, colour)
        left = len(canvas.stalled())
        canvas.paint(cell, picture[cell])
        if left < (best[cell].stalled if cell in best else len(stalled)):
            best[cell] = Change(Cell(*divmod(cell, puzzle.width)), colour, left)
    return sorted(best.values(), key=lambda change: change.stalled)
