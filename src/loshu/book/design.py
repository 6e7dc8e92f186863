"""The measures of a book's pages, and a page to put things on. Lengths are in points."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from loshu.book.artwork import Art
from loshu.book.trim import INCH, MM, Trim
from loshu.core.text import one_line
from loshu.draw.fonts import Font, Fonts
from loshu.draw.layout import page_of
from loshu.draw.look import Look
from loshu.draw.page import INK, PAPER, Circle, Label, Page, Placed, Shape, Strokes
from loshu.draw.scene import Figure
from loshu.steps.rating import Grade

Anchor = Literal["start", "middle", "end"]

LARGE_PRINT = 16  # no sentence is smaller
LEADING = 1.4
OUTSIDE = 0.5 * INCH  # also above the running head, and below the page number
CLEARANCE = 0.25 * INCH  # beyond the gutter, so that a pencil can reach the innermost cells


@dataclass(frozen=True)
class Design:
    trim: Trim
    gutter: float
    fonts: Fonts
    is_large: bool

    def size(self, usual: float) -> float:
        """Of type. Large print keeps headings above the text."""
        return max(LARGE_PRINT, usual + 6) if self.is_large else usual

    @property
    def band(self) -> float:
        """What the running head takes above the text, and the page number below it."""
        return self.size(8.5) + 16

    @property
    def width(self) -> float:
        return self.trim.width - self.gutter - CLEARANCE - OUTSIDE

    @property
    def height(self) -> float:
        return self.trim.height - 2 * (OUTSIDE + self.band)

    def corner(self, page: int) -> tuple[float, float]:
        """Of the text, from the top left. An odd page has its binding on the left."""
        return self.gutter + CLEARANCE if page % 2 else OUTSIDE, OUTSIDE + self.band

    def font(self, bold: bool = False) -> Font:
        return self.fonts[bold]

    def wrapped(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        return list(self.font(bold).wrapped(printable(text), size, room))


def printable(text: str) -> str:
    """A Mac spells é in a file's name as e and an accent, which a font would not join."""
    return unicodedata.normalize("NFC", one_line(text))


class Leaf:
    """One page, measured from the corner of its text, with y downwards."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self._shapes: list[Shape] = []
        self._grids: list[tuple[float, float, Page]] = []

    def pieces(self) -> list[tuple[float, float, Page]]:
        """Each with its top left corner."""
        return [(0, 0, Page(0, 0, (Placed(0, 0, self._shapes),), 1)), *self._grids]

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        anchor: Anchor = "start",
        bold: bool = False,
    ) -> None:
        self._shapes.append(Label(x, y, printable(text), size, INK, bold, anchor))

    def centre(self, y: float, text: str, size: float, bold: bool = False) -> float:
        """Lines of even length, smaller where a word would not fit. Gives the y below them."""
        design, room = self.design, self.design.width
        words = printable(text).split(" ")
        widest = max((design.font(bold).width(word, size) for word in words), default=0)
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
        self.add(Strokes([(left, y, right, y)], INK, weight))

    def add(self, shape: Shape) -> None:
        self._shapes.append(shape)

    def pips(self, left: float, middle: float, grade: Grade, step: float) -> None:
        """A disc for each grade, filled up to this one."""
        for place in range(len(Grade)):
            fill = INK if place <= list(Grade).index(grade) else PAPER
            self.add(Circle(left + (place + 0.5) * step, middle, 0.33 * step, INK, 0.5, fill))

    def grid(self, x: float, y: float, art: Art, cell: float) -> None:
        width = art.scene.width * cell
        heavy = min(2.2, 0.16 * cell) if art.is_picture else min(2.6, 0.6 + 0.045 * cell)
        lines = max(0.25, heavy / (6 if art.is_picture else 4.5)), max(0.5, heavy)
        look = Look(width=max(10, width / MM), lines=lines)
        page = page_of(Figure((art.scene,)), look)
        self._grids.append((x, y, replace(page, points=width / page.width)))
