"""What is printed of a puzzle and of its answer: a grid, and the lines under it."""

from dataclasses import replace
from typing import NamedTuple

from loshu.core.cell import Grid
from loshu.core.errors import UnsupportedError
from loshu.draw.scene import Line, Paint, Panel, Scene, Shade, Weight
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle

_TINT = "#d4d4d4"


class Art(NamedTuple):
    scene: Scene
    notes: tuple[str, ...]
    is_picture: bool  # its cells are shaded, and so may be smaller than those that are written in
    is_answer: bool


def question(family: AnyFamily, puzzle: BasePuzzle) -> Art:
    """A picture's title would give it away, so that waits for the answer."""
    scene, notes = _for_print(puzzle.figure().panels[0]), tuple(family.pages.notes(puzzle))
    return Art(scene, notes, family.pages.is_picture, is_answer=False)


def answer(family: AnyFamily, puzzle: BasePuzzle, solution: Grid) -> Art:
    credits, pages = puzzle.credits, family.pages
    byline = (pages.is_picture and credits.heading()) or credits.author
    notes = byline, " · ".join(filter(None, (credits.copyright, credits.licence)))
    scene = _for_print(pages.answer(puzzle, solution))
    return Art(scene, tuple(filter(None, notes)), pages.is_picture, is_answer=True)


def printable(panel: Panel) -> Scene:
    if not isinstance(panel, Scene):
        raise UnsupportedError("the square is too large to print, or its numbers are too long")
    return panel


def _for_print(panel: Panel) -> Scene:
    """In solid ink, a diagonal's dashes would strike out its digits. A deeper tint shows it."""
    scene = printable(panel)
    if not any(isinstance(item, Shade) for item in scene.items):
        return scene
    items = (
        Paint(item.row, item.column, 1, _TINT, "", is_tint=True)
        if isinstance(item, Shade)
        else item
        for item in scene.items
        if not (isinstance(item, Line) and item.weight is Weight.GUIDE)
    )
    return replace(scene, items=tuple(items))
