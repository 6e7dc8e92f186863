"""The measures of a book's pages, and a page to put things on. Lengths are in points.

The trim is the size of the paper, and the gutter is the margin that the binding takes. The type
area is what is left inside the margins, the running head and the page number.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from loshu.book.diagrams import Diagram
from loshu.book.trim import INCH, MM, Trim
from loshu.core.text import one_line
from loshu.draw.fonts import Fonts
from loshu.draw.layout import page_of
from loshu.draw.look import Look
from loshu.draw.page import INK, PAPER, Anchor, Circle, Label, Page, Placed, Shape, Strokes
from loshu.draw.scene import Figure
from loshu.steps.rating import Grade

LARGE_PRINT = 16  # no sentence is smaller
LEADING = 1.4
OUTSIDE = 0.5 * INCH  # also above the running head, and below the page number
CLEARANCE = 0.25 * INCH  # beyond the gutter, so that a pencil can reach the innermost cells


@dataclass(frozen=True)
class Design:
    """A book's measures and fonts. `width` and `height` are those of the type area."""

    trim: Trim
    gutter: float
    fonts: Fonts
    is_large: bool

    def size(self, usual: float) -> float:
        """Return a size of type, raised for large print so that headings stay above the text."""
        return max(LARGE_PRINT, usual + 6) if self.is_large else usual

    @property
    def band(self) -> float:
        """The height that the running head takes, as does the page number."""
        return self.size(8.5) + 16

    @property
    def width(self) -> float:
        return self.trim.width - self.gutter - CLEARANCE - OUTSIDE

    @property
    def height(self) -> float:
        return self.trim.height - 2 * (OUTSIDE + self.band)

    def corner(self, page: int) -> tuple[float, float]:
        """Return the type area's top left corner. An odd page has its binding on the left."""
        return self.gutter + CLEARANCE if page % 2 else OUTSIDE, OUTSIDE + self.band

    def caption_size(self, diagram: Diagram) -> float:
        return self.size(8.5 if diagram.is_answer else 12)

    def note_size(self, diagram: Diagram) -> float:
        return self.size(7.5 if diagram.is_answer else 8.5)

    def wrapped(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        return list(self.fonts[bold].wrapped(printable(text), size, room))


def printable(text: str) -> str:
    """Join accents to their letters, which a Mac's file names keep apart and a font would too."""
    return unicodedata.normalize("NFC", one_line(text))


class Slot(NamedTuple):
    """A diagram's place on a page."""

    diagram: Diagram
    x: float  # the top left corner of the grid and its outside clues
    y: float
    cell: float
    room: float  # the width for its caption and notes, about the grid's middle


class BookPage:
    """One page, measured from the corner of its type area, with y downwards."""

    def __init__(self, design: Design, head: str | None = None, slots: Sequence[Slot] = ()) -> None:
        self.design = design
        self.head = head  # the running head; with None, the page shows no number either
        self.slots = slots  # which are drawn last, when every page has its number
        self.shapes: list[Shape] = []
        # What is to be drawn, each part with its top left corner.
        self.parts = [(0.0, 0.0, Page(0, 0, (Placed(0, 0, self.shapes),), 1))]

    def write(
        self, x: float, y: float, text: str, size: float, at: Anchor = "start", bold: bool = False
    ) -> None:
        self.shapes.append(Label(x, y, printable(text), size, INK, bold, at))

    def centre(self, y: float, text: str, size: float, bold: bool = False) -> float:
        """Centre text in lines of even length, smaller if need be. Return the y below it."""
        design, room = self.design, self.design.width
        words = printable(text).split(" ")
        widest = max((design.fonts[bold].width(word, size) for word in words), default=0)
        size *= min(1, 0.99 * room / max(widest, 1))
        while len(lines := design.wrapped(text, size, room, bold)) * size > design.height / 5:
            size *= 0.9
        while (room := 0.95 * room) > widest > 0:
            if len(narrower := design.wrapped(text, size, room, bold)) > len(lines):
                break
            lines = narrower
        for line in lines:
            self.write(design.width / 2, y + size, line, size, "middle", bold)
            y += 1.25 * size
        return y

    def rule(self, left: float, right: float, y: float, weight: float = 0.5) -> None:
        self.shapes.append(Strokes([(left, y, right, y)], INK, weight))

    def grade_dots(self, left: float, y: float, grade: Grade, step: float) -> None:
        """Draw a dot for each grade, filled up to this one."""
        for place in range(len(Grade)):
            fill = INK if place <= list(Grade).index(grade) else PAPER
            self.shapes.append(Circle(left + (place + 0.5) * step, y, 0.33 * step, INK, 0.5, fill))

    def grid(self, x: float, y: float, diagram: Diagram, cell: float) -> None:
        """Draw a diagram's grid, with lines whose weight suits the side of a cell."""
        width = diagram.scene.full_width * cell
        heavy = min(2.2, 0.16 * cell) if diagram.is_picture else min(2.6, 0.6 + 0.045 * cell)
        lines = max(0.25, heavy / (6 if diagram.is_picture else 4.5)), max(0.5, heavy)
        look = Look(width=max(10, width / MM), lines=lines)
        page = page_of(Figure((diagram.scene,)), look)
        self.parts.append((x, y, replace(page, points=width / page.width)))
