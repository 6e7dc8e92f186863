"""Editing a picture until it is a unique puzzle of at most some grade.

Line logic is quickest to steer by, so the picture is first made line-solvable, which is at most
hard. For easy or medium, further edits then lower its rating. Last, the edits that the grade can
do without are undone. A *look* is the rating's unit of effort: one line that a player scans.
"""

from contextlib import suppress
from functools import partial

from loshu.core.chance import Chance
from loshu.core.deadline import OutOfTime
from loshu.nonogram.board import open_in
from loshu.nonogram.explaining.ladder import Ladder
from loshu.nonogram.explaining.position import Position
from loshu.nonogram.explaining.rating import BY_LINES, FREE_LOOKS
from loshu.nonogram.explaining.techniques import LINE_TECHNIQUES
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.edits import Editor
from loshu.nonogram.generating.greedy_repair import best_repair, make_line_solvable, prune
from loshu.steps.rating import BANDS, Grade

_TOP_RATINGS = {Grade.EASY: BANDS[0], Grade.MEDIUM: BANDS[1]}
# Work is bounded in cells solved, and not in time, so that a picture always gives the same puzzle.
_CELLS_TO_RATE, _CELLS_TO_SEARCH = 25_000, 200_000
_PROOF_EFFORT = 500_000
_LOOKS_AN_EDIT = 30  # rating is slow, so a picture that is far too hard gets many edits at once
_PATIENCE = 6  # failures, after which one is kept and the edits grow bolder
_ROUNDING = 0.05
_EDITS_A_ROUND = 8


def edit_to_grade(editor: Editor, top: Grade) -> None:
    """Make few edits, so that the puzzle is unique and its grade is at most `top`."""
    chance, is_good = Chance(0), partial(_is_at_most, editor.canvas, top)
    if is_good():
        return
    best_repair(editor, chance)
    if top in _TOP_RATINGS:
        _lower_rating(editor, top, chance)
    if top is not Grade.HARD:
        work = _CELLS_TO_RATE if top in _TOP_RATINGS else _CELLS_TO_SEARCH
        with suppress(OutOfTime):
            prune(editor, is_good, work // len(editor.original))


def _is_at_most(canvas: Canvas, top: Grade) -> bool:
    if top in (Grade.EXPERT, Grade.EXTREME):
        is_unique = canvas.is_unique(_PROOF_EFFORT)
        return is_unique and (top is Grade.EXTREME or canvas.is_at_most_expert())
    return not canvas.stalled() and (top is Grade.HARD or canvas.rating()[0] <= _TOP_RATINGS[top])


def _lower_rating(editor: Editor, top: Grade, chance: Chance) -> None:
    """Edit a line-solvable picture where it is hardest, until it is easy or at most medium."""
    canvas, failures = editor.canvas, 0
    excess, hardest = _excess_effort(canvas, _TOP_RATINGS[top])
    while excess > 0 or not _is_at_most(canvas, top):
        before = dict(editor.made)
        batch = 1 + int(excess / _LOOKS_AN_EDIT) + failures // _PATIENCE
        edits = editor.shortlist(hardest, batch, chance)
        editor.make(edits or editor.shortlist(range(len(canvas.cells)), batch, chance))
        make_line_solvable(editor, _EDITS_A_ROUND, chance)
        new_excess, new_hardest = _excess_effort(canvas, _TOP_RATINGS[top])
        failures += new_excess >= excess
        if new_excess < excess or failures % _PATIENCE == 0:
            excess, hardest = new_excess, new_hardest
        else:
            editor.reset(before)


def _excess_effort(canvas: Canvas, top: float) -> tuple[float, list[int]]:
    """Return the looks by which the rating is over `top`, and the cells open at the worst step.

    This is a finer measure than the rating, so it shows whether a single edit has helped.
    """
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
    return max(looks - allowed, 0) + too_hard * _LOOKS_AN_EDIT / 2, open_in(cells)
