"""Making a drawn picture into a valid puzzle."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

from loshu.core.cell import Cell, cell_at, names
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.messages import _, ngettext
from loshu.core.options import Option, Timeout
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.nonogram import picture
from loshu.nonogram.formats import takes_puzzle
from loshu.nonogram.puzzle import Puzzle, known_cells, packed
from loshu.steps.rating import BANDS, Grade, as_grade
from loshu.verbs.sequence import PATIENCE_SECONDS

if TYPE_CHECKING:
    from loshu.nonogram.generating.canvas import Canvas
    from loshu.nonogram.generating.edits import Editor

# Work is bounded in cells solved, and not in time, so that a picture always gives the same puzzle.
_CELLS_TO_PRUNE = {
    Grade.EASY: 25_000,
    Grade.MEDIUM: 25_000,
    Grade.EXPERT: 200_000,
    Grade.EXTREME: 200_000,
}
_PROOF_EFFORT = 500_000
_CELLS_NAMED = 40

TopGrade = Annotated[
    str | None, Option("GRADE", "At most this. By default, line logic solves it.", check=as_grade)
]
KeepPicture = Annotated[bool, Option("", "Give cells as starting hints, and change none.")]


@dataclass(frozen=True)
class Repaired(Drawable):
    """If time ran out, the puzzle is the picture as it came, and may have several solutions."""

    puzzle: Puzzle  # with its solution
    changed: tuple[Cell, ...] = ()
    hints: tuple[Cell, ...] = ()  # the cells that are newly given
    timed_out: bool = False

    def sentence(self) -> str:
        if self.timed_out:
            return _("Time ran out before the picture was repaired.")
        if not (cells := self.changed or self.hints):
            return _("The picture makes a valid puzzle as it is.")
        n = len(cells)
        text = (
            ngettext("{n} cell was changed: {cells}.", "{n} cells were changed: {cells}.", n)
            if self.changed
            else ngettext("{n} cell is given: {cells}.", "{n} cells are given: {cells}.", n)
        )
        listed = names(cells[:_CELLS_NAMED]) + ["…"] * (n > _CELLS_NAMED)
        return text.format(n=n, cells=", ".join(listed))

    def figure(self) -> Figure:
        scene = picture.alone(self.puzzle, self.puzzle.solution or (), self.changed + self.hints)
        return picture.figure(self.puzzle, [scene], [self.sentence()])

    def to_json(self) -> Record:
        cells = {"changed": names(self.changed), "hints": names(self.hints)}
        return self.puzzle.to_json() | cells | {"timed_out": self.timed_out}


@takes_puzzle
def repair(
    puzzle: Puzzle,
    *,
    grade: TopGrade = None,
    keep_picture: KeepPicture = False,
    timeout: Timeout = None,
) -> Repaired:
    """Changes few cells of the puzzle's goal, until it is unique and at most of that grade.

    By default line logic must solve it. With `keep_picture`, cells are given instead of changed.
    """
    from loshu.nonogram.generating.canvas import Canvas
    from loshu.nonogram.generating.edits import Hinter, Painter

    top = Grade.HARD if grade is None else as_grade(grade)
    deadline = Deadline(PATIENCE_SECONDS if timeout is None else timeout).without_progress()
    if not puzzle.solution:
        raise IllegalError("it has clues but no picture").advising(
            "get one with solve --to picture"
        )
    goal = packed(puzzle.solution)
    canvas = Canvas(goal, puzzle.width, puzzle.colours, deadline)
    for cell, colour in known_cells(puzzle.givens):
        if colour != goal[cell]:
            raise IllegalError(f"the given cell {cell_at(cell, puzzle.width)} is not the picture's")
        canvas.give(cell)
    editor = Hinter(canvas) if keep_picture else Painter(canvas)
    try:
        _edit(editor, top)
    except OutOfTime:
        editor.reset({})
        return Repaired(_like(puzzle, canvas), timed_out=True)
    edited = [c for c in sorted(editor.made) if keep_picture or canvas.cells[c] != goal[c]]
    cells = tuple(cell_at(cell, puzzle.width) for cell in edited)
    return Repaired(_like(puzzle, canvas), *(((), cells) if keep_picture else (cells, ())))


def _edit(editor: "Editor", top: Grade) -> None:
    """Line logic is quickest to steer by, so a harder grade only lets more edits be taken back."""
    from loshu.nonogram.generating import easing, mending

    canvas, chance, cells = editor.canvas, Chance(0), len(editor.original)
    is_good = partial(_is_at_most, canvas, top)
    if is_good():
        return
    mending.mend_well(editor, chance)
    if top in (Grade.EASY, Grade.MEDIUM):
        easing.ease(editor, BANDS[list(Grade).index(top)], chance)
    if top in _CELLS_TO_PRUNE:
        with suppress(OutOfTime):
            mending.prune(editor, is_good, _CELLS_TO_PRUNE[top] // cells)


def _is_at_most(canvas: "Canvas", top: Grade) -> bool:
    from loshu.nonogram.generating.easing import is_within

    if top in (Grade.EASY, Grade.MEDIUM):
        return is_within(canvas, BANDS[list(Grade).index(top)])
    if top is Grade.HARD:
        return not canvas.stalled()
    return canvas.is_unique(_PROOF_EFFORT) and (
        top is Grade.EXTREME or canvas.yields_to_contradictions()
    )


def _like(puzzle: Puzzle, canvas: "Canvas") -> Puzzle:
    made = canvas.puzzle()
    return replace(
        made,
        palette=puzzle.palette,
        symbols=puzzle.symbols,
        credits=puzzle.credits,
        unread=puzzle.unread,
    )
