"""Pages as PDF, in black ink alone, apart from a puzzle's own colours."""

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import BinaryIO
from weakref import WeakKeyDictionary

from reportlab.lib.colors import CMYKColor, Color
from reportlab.pdfgen.canvas import Canvas

from loshu.draw.fonts import Font, Fonts, fonts_of
from loshu.draw.look import Look
from loshu.draw.page import BLUE, INK, RED, Box, Circle, Dots, Label, Page, Segment, Shape, Strokes

_BUTT, _ROUND, _SQUARE = range(3)
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
# Grids repeat a few symbols, so each is encoded once. A font's codes hold for one file only.
_stamps: WeakKeyDictionary[Canvas, dict[tuple[str, float, str, str], str]] = WeakKeyDictionary()


def render(page: Page, look: Look) -> bytes:
    fonts, out = fonts_of(look), io.BytesIO()
    fonts.require(page)
    size = page.width * page.points, page.height * page.points
    canvas = new_canvas(out, size, fonts, page.title)
    draw(canvas, page, fonts)
    canvas.showPage()
    canvas.save()
    return out.getvalue()


def new_canvas(
    out: BinaryIO, size: tuple[float, float], fonts: Fonts, title: str, language: str = ""
) -> Canvas:
    canvas = Canvas(
        out,
        pagesize=size,
        invariant=1,  # no date and no random id, so that the bytes repeat
        # Without it, the file lists a Helvetica that is not embedded. The stubs have it wrong.
        initialFontName=fonts.regular.name,  # type: ignore[arg-type]
        pageCompression=1,
        lang=language or None,
    )
    canvas.setTitle(title)
    canvas.setCreator("Loshu")
    canvas.setAuthor("")
    canvas.setSubject("")
    return canvas


def place(canvas: Canvas, page: Page, fonts: Fonts, left: float, top: float) -> None:
    canvas.saveState()
    canvas.translate(left, top - page.height * page.points)
    draw(canvas, page, fonts)
    canvas.restoreState()


def draw(canvas: Canvas, page: Page, fonts: Fonts) -> None:
    """With its bottom left corner at the canvas's origin."""
    for x, y, shapes in page.parts:
        canvas.saveState()
        canvas.scale(page.points, page.points)
        canvas.translate(x, page.height - y)
        for shape in shapes:
            _draw(canvas, shape, fonts)
        canvas.restoreState()


@lru_cache(maxsize=256)
def _ink(colour: str, is_paint: bool = False) -> Color:
    """reportlab's own black is RGB, which a press would make from all four inks."""
    red, green, blue = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    if is_paint and (red or green or blue):
        return Color(red, green, blue)  # only the press's own profile can turn it into inks
    tint = 1 if colour in (INK, BLUE, RED) else round(1 - (red + green + blue) / 3, 2)
    return CMYKColor(0, 0, 0, tint)


def _pen(canvas: Canvas, colour: str, width: float, cap: int, dash: float = 0) -> None:
    canvas.setStrokeColor(_ink(colour))
    canvas.setLineWidth(width)
    canvas.setLineCap(cap)
    canvas.setDash([dash, dash] if dash else [])


def _draw(canvas: Canvas, shape: Shape, fonts: Fonts) -> None:
    """PDF's y runs up."""
    if isinstance(shape, Box):
        canvas.setFillColor(_ink(shape.colour, shape.is_paint))
        canvas.rect(shape.x, -shape.y, shape.width, -shape.height, stroke=0, fill=1)
    elif isinstance(shape, Strokes):
        _pen(canvas, shape.colour, shape.width, _SQUARE if shape.has_corners else _BUTT, shape.dash)
        _stroke(canvas, shape.segments)
    elif isinstance(shape, Circle):
        _pen(canvas, shape.outline, shape.width, _BUTT)
        canvas.setFillColor(_ink(shape.fill or INK))
        canvas.circle(shape.x, -shape.y, shape.radius, fill=int(bool(shape.fill)))
    elif isinstance(shape, Dots):
        _pen(canvas, shape.colour, shape.size, _ROUND)
        _stroke(canvas, [(x, y, x, y) for x, y in shape.points])
    else:
        _write(canvas, shape, fonts[shape.bold])


def _write(canvas: Canvas, label: Label, font: Font) -> None:
    left = label.x - _ANCHORS[label.anchor] * font.width(label.text, label.size)
    stamps, key = _stamps.setdefault(canvas, {}), (font.name, label.size, label.colour, label.text)
    if key not in stamps:
        text = canvas.beginText(0, 0)
        text.setFillColor(_ink(label.colour))
        text.setFont(font.name, label.size)
        text.textOut(label.text)
        stamps[key] = text.getCode()
    canvas.addLiteral(f"q 1 0 0 1 {left:.2f} {-label.y:.2f} cm {stamps[key]} Q")


def _stroke(canvas: Canvas, segments: Iterable[Segment]) -> None:
    """As `canvas.lines`, which spends most of its time on spelling numbers."""
    moves = (f"{a:.2f} {-b:.2f} m {c:.2f} {-d:.2f} l" for a, b, c, d in segments)
    canvas.addLiteral(f"n {' '.join(moves)} S")
