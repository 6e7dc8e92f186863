"""Making a drawn picture into a valid puzzle."""

from dataclasses import dataclass
from typing import Annotated

from loshu.core.cell import Cell, cell_at, cells_at, names, packed
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.messages import _, ngettext
from loshu.core.options import Option, Timeout
from loshu.core.stored import Record, fields_of
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.nonogram import picture
from loshu.nonogram.formats import takes_puzzle
from loshu.nonogram.puzzle import Puzzle, known_cells
from loshu.steps.rating import Grade, as_grade
from loshu.verbs.sequence import PATIENCE_SECONDS

_CELLS_NAMED = 40

TopGrade = Annotated[
    str | None, Option("GRADE", "At most this. By default, line logic solves it.", check=as_grade)
]
KeepPicture = Annotated[bool, Option("", "Give cells as starting hints, and change none.")]


@dataclass(frozen=True)
class Repaired(Drawable):
    """A repaired puzzle. If time ran out, it is the picture as it came, and may not be unique."""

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
        return self.puzzle.to_json() | fields_of(self, "changed", "hints", "timed_out")


@takes_puzzle
def repair(
    puzzle: Puzzle,
    *,
    grade: TopGrade = None,
    keep_picture: KeepPicture = False,
    timeout: Timeout = None,
) -> Repaired:
    """Change a few cells of a puzzle's picture, so that it is the only solution of its clues.

    By default line logic must solve the result; `grade` is the hardest grade to allow instead.
    With `keep_picture`, cells are given as starting hints and none is changed. `timeout` is in
    seconds, 60 by default. The result has the new `puzzle`, `changed`, `hints` and `timed_out`.

    >>> from loshu import nonogram
    >>> repaired = nonogram.repair("#./.#")
    >>> len(repaired.changed), nonogram.check(repaired.puzzle).line_solvable
    (1, True)
    """
    from loshu.nonogram.generating.canvas import Canvas
    from loshu.nonogram.generating.edits import Hinter, Painter
    from loshu.nonogram.generating.grade_limit import edit_to_grade

    top = Grade.HARD if grade is None else as_grade(grade)
    deadline = Deadline(PATIENCE_SECONDS if timeout is None else timeout).without_progress()
    if not puzzle.solution:
        cause = _("it has clues but no picture")
        raise IllegalError(cause).advising(_("get one with solve --to picture"))
    goal = packed(puzzle.solution)
    canvas = Canvas(goal, puzzle.width, puzzle.colours, deadline)
    for cell, colour in known_cells(puzzle.givens):
        if colour != goal[cell]:
            cause = _("the given cell {cell} is not the picture's")
            raise IllegalError(cause.format(cell=cell_at(cell, puzzle.width)))
        canvas.give(cell)
    editor = Hinter(canvas) if keep_picture else Painter(canvas)
    try:
        edit_to_grade(editor, top)
    except OutOfTime:
        editor.reset({})
        return Repaired(canvas.puzzle(like=puzzle), timed_out=True)
    edited = [c for c in sorted(editor.made) if keep_picture or canvas.cells[c] != goal[c]]
    cells = cells_at(edited, puzzle.width)
    return Repaired(canvas.puzzle(like=puzzle), *(((), cells) if keep_picture else (cells, ())))
