"""Diagrams: what is printed of a puzzle or of its answer, which is a grid and notes under it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from loshu.book.printer import LEAST_TYPE
from loshu.core.cell import Grid
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _
from loshu.draw import grids, icons
from loshu.draw.scene import Caption, Disc, Line, Paint, Panel, Scene, Shade, Text, Trace, Weight
from loshu.io.puzzle import BasePuzzle
from loshu.verbs.family import Pages

_TINT = "#d4d4d4"
_LEAST_CAPTION = 0.4  # in cells, that an answer keeps
_LARGEST_FOR_CHILDREN = 6
_FRAME = 0.02  # the share of a grid that may go to its frame, at most


class CellSizes(NamedTuple):
    """Sides of a cell, in millimetres."""

    least: float  # below which the publisher is warned
    usual: float  # a page takes as many grids as keep this
    large: float  # the same, in large print
    most: float


_PUZZLE_CELLS = CellSizes(5, 8.5, 14, 20), CellSizes(3.5, 5, 8, 11)  # of symbols, and of pictures
_ANSWER_CELLS = CellSizes(2.5, 4.2, 8.5, 11), CellSizes(0.5, 1.8, 3, 5)
_MARKED_CELLS = CellSizes(6.5, 9, 15, 20), CellSizes(3.5, 5.5, 9, 11)  # a puzzle's, and an answer's
_GAME_CELLS = CellSizes(3, 5, 9, 9)
_CHILDRENS_CELLS = CellSizes(8, 14, 20, 30), CellSizes(4, 7, 10, 14)


@dataclass(frozen=True)
class Diagram:
    scene: Scene
    notes: tuple[str, ...]
    number: int  # the puzzle's
    is_picture: bool  # its cells are shaded, and so may be smaller than those that are written in
    is_answer: bool

    @cached_property
    def is_for_children(self) -> bool:
        """Whether it is a small grid of letters or pictures."""
        if (
            self.scene.width > _LARGEST_FOR_CHILDREN
            or self.is_picture
            or self.scene.lettering
            or self.scene.left
        ):
            return False
        return not any(text.text.lstrip("-").isdecimal() for text in self.scene.each(Text))

    @property
    def cells(self) -> CellSizes:
        if self.scene.bare or self.scene.each(Disc):  # a game, in which nothing is written
            return _GAME_CELLS
        if self.is_for_children:
            return _CHILDRENS_CELLS[self.is_answer]
        if self.scene.lettering:  # its small labels must be legible too
            return _MARKED_CELLS[self.is_answer]
        return (_ANSWER_CELLS if self.is_answer else _PUZZLE_CELLS)[self.is_picture]

    @property
    def stretch(self) -> float:
        """The factor by which its type may be enlarged, and still keep within its cells."""
        return 1.45 if self.is_picture else 1.15

    @cached_property
    def least_cell(self) -> float:
        """The side in points at which its type can be enlarged to the printer's least size."""
        return LEAST_TYPE / grids.smallest_type(self.scene) / self.stretch / (1 - _FRAME)


def diagrams_of(
    pages: Pages[Any], puzzle: BasePuzzle, solution: Grid, number: int = 0
) -> tuple[Diagram, Diagram]:
    """Return a puzzle's diagram and its answer's. A picture's title goes with the answer."""
    credits = puzzle.credits
    byline = (pages.is_picture and credits.heading()) or credits.author
    rights = " · ".join(filter(None, (credits.copyright, credits.licence)))
    rights *= not is_icon(puzzle)  # the copyright page has their credit, once
    blank, filled = map(_for_print, (puzzle.figure().panels[0], pages.answer(puzzle, solution)))
    return (
        Diagram(blank, tuple(pages.notes(puzzle)), number, pages.is_picture, False),
        Diagram(
            _for_answers(filled, pages.is_picture),
            tuple(filter(None, (*pages.answer_notes(puzzle), byline, rights))),
            number,
            pages.is_picture,
            True,
        ),
    )


def is_icon(puzzle: BasePuzzle) -> bool:
    """Return True if the puzzle's picture is one of our icons."""
    return bool(icons.credit_for(puzzle.credits.copyright))


def _for_answers(scene: Scene, is_picture: bool) -> Scene:
    """Leave out what a small grid has no room for: small labels, dashes, and a picture's lines."""
    items = (
        item
        for item in scene.items
        if not (isinstance(item, Caption) and item.size < _LEAST_CAPTION)
        and not (isinstance(item, Trace) and item.dashes)
        and not (is_picture and isinstance(item, Line) and item.weight is not Weight.HEAVY)
    )
    if is_picture:  # a heavy frame would merge with the picture
        items = (i._replace(weight=Weight.THIN) if isinstance(i, Line) else i for i in items)
    return replace(scene, items=tuple(items))


def require_grid(panel: Panel) -> Scene:
    if not isinstance(panel, Scene):
        raise UnsupportedError(_("the square is too large to print, or its numbers are too long"))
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
