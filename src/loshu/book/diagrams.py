"""Diagrams: what is printed of a puzzle or of its answer, which is a grid and notes under it."""

from dataclasses import replace
from typing import NamedTuple

from loshu.core.cell import Grid
from loshu.core.errors import UnsupportedError
from loshu.draw.scene import Line, Paint, Panel, Scene, Shade, Weight
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle

_TINT = "#d4d4d4"


class CellSizes(NamedTuple):
    """Sides of a cell, in millimetres."""

    least: float  # below which the publisher is warned
    usual: float  # a page takes as many grids as keep this
    large: float  # the same, in large print
    most: float


_PUZZLE_CELLS = CellSizes(5, 8.5, 14, 20), CellSizes(3.5, 5, 8, 11)  # of symbols, and of pictures
_ANSWER_CELLS = CellSizes(2.5, 4.2, 8.5, 11), CellSizes(0.5, 1.8, 3, 5)
_MARKED_CELLS = CellSizes(6.5, 9, 15, 20), CellSizes(3.5, 5.5, 9, 11)  # a puzzle's, and an answer's


class Diagram(NamedTuple):
    scene: Scene
    notes: tuple[str, ...]
    number: int  # the puzzle's
    is_picture: bool  # its cells are shaded, and so may be smaller than those that are written in
    is_answer: bool

    @property
    def cells(self) -> CellSizes:
        if self.scene.lettering:  # its small labels must be legible too
            return _MARKED_CELLS[self.is_answer]
        return (_ANSWER_CELLS if self.is_answer else _PUZZLE_CELLS)[self.is_picture]


def diagrams_of(
    family: AnyFamily, puzzle: BasePuzzle, solution: Grid, number: int = 0
) -> tuple[Diagram, Diagram]:
    """Return a puzzle's diagram and its answer's. A picture's title goes with the answer."""
    credits, pages = puzzle.credits, family.pages
    byline = (pages.is_picture and credits.heading()) or credits.author
    rights = " · ".join(filter(None, (credits.copyright, credits.licence)))
    blank, filled = map(_for_print, (puzzle.figure().panels[0], pages.answer(puzzle, solution)))
    return (
        Diagram(blank, tuple(pages.notes(puzzle)), number, pages.is_picture, False),
        Diagram(filled, tuple(filter(None, (byline, rights))), number, pages.is_picture, True),
    )


def require_grid(panel: Panel) -> Scene:
    if not isinstance(panel, Scene):
        raise UnsupportedError("the square is too large to print, or its numbers are too long")
    return panel


def _for_print(panel: Panel) -> Scene:
    """Show diagonals by a tint, since in solid ink their dashes would strike out the digits."""
    scene = require_grid(panel)
    if not scene.each(Shade):
        return scene
    items = (
        Paint(item.row, item.column, 1, _TINT, "", is_tint=True)
        if isinstance(item, Shade)
        else item
        for item in scene.items
        if not (isinstance(item, Line) and item.weight is Weight.GUIDE)
    )
    return replace(scene, items=tuple(items))
