"""Figures flowing down numbered sheets of A4, each picture with its sentences beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from reportlab.lib.pagesizes import A4

from loshu.core.text import one_line
from loshu.draw.fonts import fonts_of
from loshu.draw.layout import page_of
from loshu.draw.look import Look
from loshu.draw.page import GREY, PALE, Label, Page, Placed, Shape, Strokes
from loshu.draw.pdf import Document
from loshu.draw.scene import Figure

# In points.
_WIDTH, _HEIGHT = A4
_MARGIN, _GAP, _INDENT = 44, 12, 4
_ROOM, _DEPTH = _WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN
_SIZE, _LEADING = 9.5, 13
_BESIDE = 0.6  # the points to a picture's unit, where sentences stand beside it
_LEAST_PROSE = 190  # the width that sentences need beside a picture


def render(figures: Iterable[Figure], look: Look) -> bytes:
    """Return the figures as a PDF. The first figure's title is the whole document's."""
    first, *rest = figures
    sheets = _Sheets(A4, fonts_of(look), one_line(first.title))
    texts = set[str]()
    for figure in (first, *rest):
        sheets.add(figure, picture := page_of(Figure(figure.panels), look))
        texts.update(label.text for label in picture.labels())
    if credits := sheets.fonts.credits(texts):
        sheets.add(Figure((), notes=tuple(credits)), page_of(Figure(()), look))
    sheets.turn()
    return sheets.to_bytes()


class _Sheets(Document):
    """A document that is filled from the top down."""

    _down = 0.0  # how much of the sheet is used, from the top margin

    def add(self, figure: Figure, picture: Page) -> None:
        """Add a picture, with the figure's words beside it if there is room, or else below."""
        scale = min(_BESIDE, _ROOM / picture.width, (_DEPTH - 4 * _LEADING) / picture.height)
        if 0.8 * scale <= (third := (_DEPTH - 1) / 3 / picture.height) < scale:
            scale = third  # a little smaller, so that three fit a sheet
        if 0.75 * scale <= (beside := (_ROOM - _GAP - _LEAST_PROSE - 1) / picture.width) < scale:
            scale = beside  # or so that its words fit beside it
        if not figure.panels:
            scale = 0
        width, height = picture.width * scale, picture.height * scale
        left = width + _GAP if width + _GAP + _LEAST_PROSE <= _ROOM else 0
        lines = list(self._lines(figure, _ROOM - left))
        prose = _GAP + sum(step for step, _ in lines)
        is_past = self._down + (max(height, prose) if left else height + prose) > _DEPTH
        if self._down and (is_past or figure.starts_sheet):
            self.turn()
        elif self._down:
            self._put(Strokes([(0, self._down, _ROOM, self._down)], PALE, 1))
        if figure.title and not left:  # it stands above a wide picture
            while lines and lines[0][1].bold:
                step, label = lines.pop(0)
                self._down += step
                self._put(label._replace(y=self._down))
            self._down += 4
        if figure.panels:
            self._put_page(replace(picture, points=scale), self._down)
        bottom = self._down + height
        self._down += 4 if left else height
        for step, label in lines:
            if self._down + step > _DEPTH:
                self.turn()
                bottom = 0
            self._down += step
            self._put(label._replace(x=left + label.x, y=self._down))
        self._down = max(self._down + _GAP, bottom)

    def _lines(self, figure: Figure, room: float) -> Iterator[tuple[float, Label]]:
        """Yield the lines of the words, each with its distance down from the one before."""
        notes = *figure.notes, figure.credit
        for note, bold in [(figure.title, True), *((note, False) for note in notes)]:
            size, indent = _SIZE + 1.5 * bold, _INDENT * (len(note) - len(note.lstrip(" ")))
            indent = min(indent, int(room / 3))
            wrapped = self.fonts[bold].wrapped(one_line(note), size, room - indent)
            for index, line in enumerate(wrapped):
                step = _LEADING + 3 * (index == 0)
                yield step, Label(indent, 0, line, size, bold=bold, anchor="start")

    def turn(self) -> None:
        """Number this sheet, and start the next."""
        self._put(Label(_ROOM / 2, _DEPTH + 22, str(self.getPageNumber()), 8, GREY))
        self.showPage()
        self._down = 0

    def _put(self, shape: Shape) -> None:
        self._put_page(Page(_ROOM, 0, (Placed(0, 0, [shape]),), 1), 0)

    def _put_page(self, page: Page, y: float) -> None:
        self.fonts.require(page)
        self.place(page, _MARGIN, _HEIGHT - _MARGIN - y)
