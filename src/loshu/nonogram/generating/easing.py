"""Bringing a picture down to easy or medium, steered by the ladder that rates it."""

from typing import NamedTuple

from loshu.core.chance import Chance
from loshu.core.deadline import OutOfTime
from loshu.nonogram.board import open_in
from loshu.nonogram.explaining.ladder import Ladder
from loshu.nonogram.explaining.position import Position
from loshu.nonogram.explaining.rating import BY_LINES, FREE_LOOKS, rate
from loshu.nonogram.explaining.techniques import LINE_TECHNIQUES
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.edits import Editor
from loshu.nonogram.generating.mending import mend, shortlist
from loshu.steps.rating import Grade

_LOOKS_AN_EDIT = 30  # the ladder is slow, so a picture that is far too hard gets many at once
_PATIENCE = 6  # failures, after which one is kept and the edits grow bolder
_ROUNDING = 0.05
_TRIES_TO_SETTLE = 8


def rated(canvas: Canvas) -> tuple[float, Grade]:
    """Of a picture that is known to be unique."""
    rating = rate(canvas.puzzle(), timeout=canvas.deadline.remaining())
    if rating.timed_out:
        raise OutOfTime
    assert rating.rating is not None
    assert rating.grade
    return rating.rating, rating.grade


def is_within(canvas: Canvas, top: float) -> bool:
    return not canvas.stalled() and rated(canvas)[0] <= top


class _Strain(NamedTuple):
    """A finer measure than the rating, of how far a picture is over it."""

    excess: float  # in looks
    cells: list[int]  # those that are open at the worst step


def ease(editor: Editor, top: float, chance: Chance) -> None:
    """Edits a picture that line logic solves until its rating is at most `top`."""
    canvas, failures = editor.canvas, 0
    strain = _strain(canvas, top)
    while strain.excess > 0 or not is_within(canvas, top):
        before = dict(editor.made)
        batch = 1 + int(max(strain.excess, 0) / _LOOKS_AN_EDIT) + failures // _PATIENCE
        edits = shortlist(editor, strain.cells, batch, chance)
        for edit in edits or shortlist(editor, range(len(canvas.cells)), batch, chance):
            editor.put(edit.cell, edit)
        mend(editor, _TRIES_TO_SETTLE, chance)
        after = _strain(canvas, top)
        failures += after.excess >= strain.excess
        if after.excess < strain.excess or failures % _PATIENCE == 0:
            strain = after
        else:
            editor.reset(before)


def _strain(canvas: Canvas, top: float) -> _Strain:
    position = Position(canvas.puzzle().board)
    ladder = Ladder(position, LINE_TECHNIQUES, canvas.deadline)
    looks, too_hard, hardest = 0.0, 0, LINE_TECHNIQUES[0].rating
    worst, cells = (False, 0.0), position.cells[:]
    for move in ladder.moves():
        looks += ladder.scarcity
        if is_too_hard := move.technique.rating > top:
            too_hard += 1
        else:
            hardest = max(hardest, move.technique.rating)
        if (is_too_hard, ladder.scarcity) > worst:
            worst, cells = (is_too_hard, ladder.scarcity), position.cells[:]
    allowed = len(position.lines) * FREE_LOOKS * 2 ** ((top + _ROUNDING - hardest) / BY_LINES)
    return _Strain(max(looks - allowed, 0) + too_hard * _LOOKS_AN_EDIT / 2, open_in(cells))
