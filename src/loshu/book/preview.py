"""A sheet as SVG, to look at before printing.

The type is drawn as outlines, since a browser has neither the book's fonts nor its icons.
"""

import base64
import io
import threading
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from loshu.book.artwork import Artwork, Placement
from loshu.book.design import printable
from loshu.book.sheet import Sheet
from loshu.core.messages import _
from loshu.core.text import escaped
from loshu.draw import svg
from loshu.draw.fonts import Face, Fonts, fonts_of
from loshu.draw.look import Look
from loshu.draw.page import ANCHORS, GREY, PALE, Box, Label, Shape
from loshu.draw.pdf import ink_of

_EM = 1_000  # the size of the type that outlines are kept at
_IMAGE_SIDE = 1_400  # pixels
_COLOURS = "colour", "outline", "fill"  # the fields of shapes
_fonts_lock = threading.Lock()  # fontTools unpacks a glyph in place, on first use


def as_svg(sheet: Sheet) -> str:
    """Return the sheet as SVG, with its words as the description."""
    pen, parts = _Pen(sheet.is_cover), list[str]()
    for page, left, top, turn in sheet.layers:
        for x, y, part in page.parts:
            if not part.width:  # so it is no grid
                pen.words += (label.text for label in part.labels())
            place = f"translate({left:g} {top:g}) rotate({turn:g}) translate({x:g} {y:g})"
            for across, down, shapes in part.parts:
                inner = f"scale({part.points:g}) translate({across:g} {down:g})"
                drawn = pen.shapes(shapes, page.design.fonts)
                parts += [f'<g transform="{place} {inner}">', *drawn, "</g>"]
    for placement in sheet.placements:
        parts += _artwork(placement, sheet.size.height, pen)
    width, height = sheet.size
    glyphs = (f'<path id="{id}" d="{path}"/>' for id, path in pen.glyphs.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" role="img">'
        f"<desc>{escaped(' '.join(pen.words))}</desc><defs>{''.join(glyphs)}</defs>"
        f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>{"".join(parts)}</svg>'
    )


class _Pen:
    """Draws shapes in the inks that the PDF has, and collects the sheet's `glyphs` and `words`."""

    def __init__(self, in_colour: bool) -> None:
        self._in_colour = in_colour
        self.glyphs: dict[str, str] = {}
        self.words: list[str] = []

    def shapes(self, shapes: Iterable[Shape], fonts: Fonts) -> Iterator[str]:
        inked = map(self._inked, shapes)
        for colour, run in groupby(inked, lambda shape: isinstance(shape, Box) and shape.colour):
            if colour:  # one path, so that no seams show between the boxes
                boxes = (
                    "M{0:.2f} {1:.2f}h{2:.2f}v{3:.2f}H{0:.2f}z".format(*box[:4]) for box in run
                )
                yield f'<path d="{"".join(boxes)}" fill="{colour}"/>'
                continue
            for shape in run:
                yield self._label(shape, fonts) if isinstance(shape, Label) else svg.element(shape)

    def _inked(self, shape: Shape) -> Shape:
        is_paint = isinstance(shape, Box) and shape.is_paint
        colours = {name: own for name in _COLOURS if (own := getattr(shape, name, None))}
        return shape._replace(
            **{name: _ink(own, is_paint, self._in_colour) for name, own in colours.items()}  # type: ignore[arg-type]
        )

    def _label(self, label: Label, fonts: Fonts) -> str:
        font, x, uses = fonts.of(label), 0.0, []
        for run in font.runs(label.text):
            for character in run.text:
                id = f"{run.face.name[-6:]}-{ord(character):x}"
                self.glyphs[id] = _outline(run.face, character, run.zoom, run.drop(_EM))
                uses.append(f'<use href="#{id}" x="{x:.0f}"/>')
                x += run._replace(text=character).width(_EM)
        scale = label.size / _EM
        left = label.x - ANCHORS[label.anchor] * x * scale
        place = f"translate({left:.2f} {label.y:.2f}) scale({scale:.4g})"
        return f'<g transform="{place}" fill="{label.colour}">{"".join(uses)}</g>'


@lru_cache(maxsize=256)
def _ink(colour: str, is_paint: bool, in_colour: bool) -> str:
    levels = ink_of(colour, is_paint, in_colour).rgb()
    return "#" + bytes(round(255 * level) for level in levels).hex()


@lru_cache(maxsize=4096)
def _outline(face: Face, character: str, zoom: float, drop: float) -> str:
    """Return a character's SVG path, with y downwards."""
    with _fonts_lock:
        font = _parsed(face)
        glyphs, scale = font.getGlyphSet(), zoom * _EM / font["head"].unitsPerEm
        pen = SVGPathPen(glyphs, "{:.0f}".format)
        name = font.getBestCmap().get(ord(character), font.getGlyphName(0))
        glyphs[name].draw(TransformPen(pen, (scale, 0, 0, -scale, 0, drop)))
        return str(pen.getCommands())


@cache
def _parsed(face: Face) -> TTFont:
    return TTFont(io.BytesIO(face.data))


def _artwork(placement: Placement, sheet_height: float, pen: _Pen) -> Iterator[str]:
    """Yield an image, or for a PDF's page, which Loshu can't draw, a box that names it."""
    art, (left, bottom, right, top) = placement
    y, width, height = sheet_height - top, right - left, top - bottom
    if art.is_image:
        place = f'x="{left:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
        yield f'<image {place} preserveAspectRatio="xMidYMid slice" href="{_thumbnail(art)}"/>'
        return
    fonts, size = fonts_of(Look()), width / 24
    note = _("This page of your PDF is printed here, but the preview can't show it.")
    lines = [
        fonts.regular.shortened(printable(art.file), size, 0.8 * width),
        *fonts.regular.wrapped(note, size, 0.8 * width),
    ]
    pen.words += lines
    labels = (
        Label(left + width / 2, y + height / 2 + 1.5 * size * (n - 1), line, size, GREY, not n)
        for n, line in enumerate(lines)
    )
    yield from pen.shapes([Box(left, y, width, height, PALE), *labels], fonts)


def _thumbnail(art: Artwork) -> str:
    image = art.page.images[0].image
    assert image is not None
    image.thumbnail((_IMAGE_SIDE, _IMAGE_SIDE))
    image.save(out := io.BytesIO(), "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(out.getvalue()).decode()}"
