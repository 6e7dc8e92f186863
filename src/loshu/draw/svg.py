"""Figures as SVG."""

import textwrap
from collections.abc import Iterator

from loshu.core.markup import escaped
from loshu.core.text import display_width
from loshu.draw import svg_charts as charts
from loshu.draw.scene import (
    BLUE,
    GREY,
    INK,
    RED,
    Disc,
    Figure,
    Line,
    Paint,
    Panel,
    Ring,
    Role,
    Scene,
    Shade,
    Table,
    Text,
    Weight,
    is_dark,
)

CELL = 40  # pixels
MARGIN = 16
GAP = 32
PROSE, LEADING = 14, 20
MIN_PROSE_WIDTH = 360

_STROKES = {
    Weight.GUIDE: 'stroke="#b8bec6" stroke-width="1" stroke-dasharray="4 4"',
    Weight.THIN: 'stroke="#9aa0a6" stroke-width="1"',
    Weight.MEDIUM: f'stroke="{GREY}" stroke-width="2"',
    Weight.HEAVY: f'stroke="{INK}" stroke-width="2.5" stroke-linecap="square"',
}
_FILLS = {
    Role.GIVEN: f'fill="{INK}" font-weight="bold"',
    Role.FOUND: f'fill="{BLUE}"',
    Role.NOTE: f'fill="{GREY}"',
}


def render(figure: Figure) -> str:
    scenes = figure.panels
    drawings = [_drawing(panel) for panel in scenes]
    width = sum(drawing.width + GAP for drawing in drawings) - GAP
    if figure.title or figure.notes or not scenes:
        width = max(width, MIN_PROSE_WIDTH)
    body: list[str] = []
    y = MARGIN

    def paragraph(text: str, size: int, style: str = "") -> None:
        nonlocal y
        # A character of a sans-serif face is on average a little over half as wide as its size.
        for line in textwrap.wrap(text, int(width / (size * (0.66 if style else 0.56)))):
            body.append(_prose(line, MARGIN, y + size, size, style))
            y += size * LEADING // PROSE
        y += 6

    if figure.title:
        paragraph(figure.title, PROSE + 2, ' font-weight="bold"')
    if any(scene.label for scene in scenes):
        y += LEADING + 2
    x = MARGIN
    for scene, drawing in zip(scenes, drawings, strict=True):
        if scene.label:
            body.append(_prose(scene.label, x, y - 8, PROSE))
        scale = scene.scale if isinstance(scene, Scene) else 1
        place = f"translate({x} {y}) scale({scale:g})"
        body += [f'<g transform="{place}" text-anchor="middle">', *drawing.elements, "</g>"]
        x += drawing.width + GAP
    y += max((drawing.height for drawing in drawings), default=0) + (12 if figure.notes else 0)
    for note in figure.notes:
        paragraph(note, PROSE)

    width, height = width + 2 * MARGIN, y + MARGIN
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">',
        *([f"<title>{escaped(figure.title)}</title>"] if figure.title else []),
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    return "\n".join([*head, *body, "</svg>\n"])


def _drawing(panel: Panel) -> charts.Drawing:
    if isinstance(panel, Scene):
        width, height = (round(cells * CELL * panel.scale) for cells in (panel.width, panel.height))
        return charts.Drawing(width, height, _items(panel))
    return charts.table(panel) if isinstance(panel, Table) else charts.plot(panel)


def _prose(text: str, x: int, y: int, size: int, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{INK}"{style}>{escaped(text)}</text>'


def _px(length: float) -> str:
    return f"{round(length * CELL, 2):g}"


def _cells(row: int, column: int, length: int, fill: str) -> str:
    size = f'width="{_px(length)}" height="{CELL}"'
    return f'<rect x="{_px(column)}" y="{_px(row)}" {size} fill="{fill}"/>'


def _items(scene: Scene) -> Iterator[str]:
    """From back to front."""
    for item in scene.items:
        if isinstance(item, Shade):
            yield _cells(item.row, item.column, 1, "#e9ecf0")
        elif isinstance(item, Paint):
            yield _cells(item.row, item.column, item.length, item.colour or INK)
        elif isinstance(item, Text) and item.paint:
            yield _cells(int(item.y), int(item.x), 1, item.paint)
    lines = [item for item in scene.items if isinstance(item, Line)]
    for weight, stroke in _STROKES.items():
        path = "".join(
            f"M{_px(line.x1)} {_px(line.y1)}L{_px(line.x2)} {_px(line.y2)}"
            for line in lines
            if line.weight is weight
        )
        if path:
            yield f'<path d="{path}" fill="none" {stroke}/>'
    # One size for all, so that 9 does not tower over 10.
    widest = max((display_width(i.text) for i in scene.items if isinstance(i, Text)), default=1)
    for item in scene.items:
        if isinstance(item, Ring):
            centre = f'cx="{_px(item.column + 0.5)}" cy="{_px(item.row + 0.5)}"'
            stroke = f'stroke="{RED}" stroke-width="{2 / scene.scale:g}"'
            yield f'<circle {centre} r="{_px(0.41)}" fill="none" {stroke}/>'
        elif isinstance(item, Text):
            yield _symbol(item, widest)
        elif isinstance(item, Disc):
            yield from _disc(item)


def _disc(disc: Disc) -> Iterator[str]:
    x, y, fill = disc.column + 0.5, disc.row + 0.5, INK if disc.dark else "#ffffff"
    paint = f'fill="{fill}" stroke="{INK}" stroke-width="2"'
    yield f'<circle cx="{_px(x)}" cy="{_px(y)}" r="{_px(0.37)}" {paint}/>'
    if disc.letter:
        yield _symbol(Text(x, y, disc.letter, Role.GIVEN, 0.75, fill), 1)


def _symbol(text: Text, characters: int) -> str:
    largest = 0.85 if text.role is Role.NOTE else 0.6
    size = text.room * min(largest, 1 / max(1, characters))
    # Not dominant-baseline, which some publishing programs ignore.
    place = f'x="{_px(text.x)}" y="{_px(text.y + 0.36 * size)}" font-size="{_px(size)}"'
    fill = _FILLS[text.role]
    if text.paint and is_dark(text.paint):
        fill = fill.replace(INK, "#fff")
    return f"<text {place} {fill}>{escaped(text.text)}</text>"
