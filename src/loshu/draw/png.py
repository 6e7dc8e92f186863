"""Pages as PNG. Pillow's shapes have hard edges, so they are drawn larger and scaled down."""

import io
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from loshu.core.errors import LimitError
from loshu.core.limits import MAX_PICTURE_PIXELS
from loshu.core.messages import _, grouped
from loshu.draw.fonts import Fonts, fonts_of
from loshu.draw.look import Look
from loshu.draw.page import (
    ANCHORS,
    PAPER,
    Box,
    Circle,
    Dots,
    Page,
    Polyline,
    Segment,
    Shape,
    Strokes,
)

_MOST_OVERSAMPLING = 3


def render(page: Page, look: Look) -> bytes:
    scale = page.points * look.dpi / 72
    width, height = (max(round(side * scale), 1) for side in (page.width, page.height))
    if width * height > MAX_PICTURE_PIXELS:
        cause = _("a PNG of {width} by {height} is over the limit of {most} pixels")
        raise LimitError(
            cause.format(
                width=grouped(width), height=grouped(height), most=grouped(MAX_PICTURE_PIXELS)
            )
        ).advising(_("lower --dpi or --width, or write svg or pdf"))
    fonts = fonts_of(look)
    fonts.require(page)
    factor = min(math.isqrt(MAX_PICTURE_PIXELS // (width * height)), _MOST_OVERSAMPLING)
    image = Image.new("RGB", (width * factor, height * factor), PAPER)
    painter = _Painter(ImageDraw.Draw(image), scale * factor, fonts)
    for x, y, shapes in page.parts:
        painter.origin = x, y
        for shape in shapes:
            painter.paint(shape)
    out = io.BytesIO()
    image.reduce(factor).save(out, "PNG", dpi=(look.dpi, look.dpi))
    return out.getvalue()


class _Painter:
    """Draws shapes, measured from `origin`, on an image."""

    def __init__(self, canvas: ImageDraw.ImageDraw, scale: float, fonts: Fonts) -> None:
        self._canvas, self._scale, self._fonts = canvas, scale, fonts
        self._font = cache(lambda face, size: ImageFont.truetype(io.BytesIO(face.data), size))
        self.origin: tuple[float, float] = (0, 0)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round((x + self.origin[0]) * self._scale), round((y + self.origin[1]) * self._scale)

    def _box(self, left: float, top: float, right: float, bottom: float) -> tuple[int, ...]:
        """Return a rectangle in pixels. Pillow includes the last pixel."""
        (x1, y1), (x2, y2) = self._at(left, top), self._at(right, bottom)
        return x1, y1, max(x2 - 1, x1), max(y2 - 1, y1)

    def _round(self, x: float, y: float, radius: float) -> tuple[int, ...]:
        """Return the box around a circle."""
        return self._box(x - radius, y - radius, x + radius, y + radius)

    def paint(self, shape: Shape) -> None:
        canvas = self._canvas
        if isinstance(shape, Box):
            corners = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
            canvas.rectangle(self._box(*corners), shape.colour)
        elif isinstance(shape, Strokes):
            dashes = (shape.dash, shape.dash) if shape.dash else ()
            for a, b, c, d in shape.segments:
                for segment in _pieces([(a, b), (c, d)], dashes):
                    self._stroke(segment, shape)
        elif isinstance(shape, Polyline):
            self._trace(shape)
        elif isinstance(shape, Circle):
            box = self._round(shape.x, shape.y, shape.radius + shape.width / 2)
            canvas.ellipse(box, shape.fill, shape.outline, math.ceil(shape.width * self._scale))
        elif isinstance(shape, Dots):
            for x, y in shape.points:
                canvas.ellipse(self._round(x, y, shape.size / 2), shape.colour)
        else:
            font = self._fonts.of(shape)
            x = shape.x - ANCHORS[shape.anchor] * font.width(shape.text, shape.size)
            for run in font.runs(shape.text):
                face = self._font(run.face, max(run.zoom * shape.size * self._scale, 1))
                place = self._at(x, shape.y + run.drop(shape.size))
                canvas.text(place, run.text, shape.colour, face, "ls")
                x += run.width(shape.size)

    def _trace(self, line: Polyline) -> None:
        if line.fill:
            self._canvas.polygon([self._at(*point) for point in line.points], line.fill)
        if not line.width:
            return
        pen = Strokes((), line.colour, line.width)
        for segment in _pieces(line.points, line.dashes):
            self._stroke(segment, pen)
        for x, y in () if line.dashes else line.points:
            self._canvas.ellipse(self._round(x, y, line.width / 2), line.colour)

    def _stroke(self, segment: Segment, pen: Strokes) -> None:
        a, b, c, d = segment
        if a != c and b != d:
            width = math.ceil(pen.width * self._scale)
            self._canvas.line((self._at(a, b), self._at(c, d)), pen.colour, width)
            return
        across, down = (
            pen.width / 2 * (is_flat or pen.has_corners) for is_flat in (a == c, b == d)
        )
        corners = min(a, c) - across, min(b, d) - down, max(a, c) + across, max(b, d) + down
        self._canvas.rectangle(self._box(*corners), pen.colour)


def _pieces(points: Sequence[tuple[float, float]], dashes: Sequence[float]) -> Iterator[Segment]:
    """Yield a polyline's segments, or its dashes, whose pattern runs on around the corners."""
    done = 0.0
    for (a, b), (c, d) in pairwise(points):
        length = math.hypot(c - a, d - b)
        if length and not dashes:
            yield a, b, c, d
        elif length:
            dash, period = dashes[0], sum(dashes)
            for index in range(int(done / period), math.ceil((done + length) / period)):
                at = index * period - done
                start, end = max(at / length, 0), min((at + dash) / length, 1)
                if start < end:
                    yield _part((a, b, c, d), start, end)
        done += length


def _part(segment: Segment, start: float, end: float) -> Segment:
    a, b, c, d = segment
    return a + (c - a) * start, b + (d - b) * start, a + (c - a) * end, b + (d - b) * end
