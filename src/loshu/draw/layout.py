"""Laying a figure out on a page."""

import textwrap
from collections.abc import Iterator

from loshu.core.text import display_width, one_line
from loshu.draw import charts, line_charts, signs
from loshu.draw.look import POINTS_A_MILLIMETRE, Look
from loshu.draw.page import (
    BLUE,
    GREY,
    INK,
    PALE,
    PAPER,
    RED,
    Box,
    Circle,
    Drawing,
    Label,
    Page,
    Placed,
    Shape,
    Strokes,
)
from loshu.draw.scene import (
    Arrow,
    Charts,
    Disc,
    Figure,
    Line,
    Mark,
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

CELL, MARGIN, GAP = 40, 16, 32
PROSE, LEADING, MIN_PROSE_WIDTH = 14, 20, 360
_HEADROOM = 14
_LETTER = 0.56  # the mean width of a character in a sans-serif face, against its size
_SPACE = 8  # of an indent
_POINTS_A_PIXEL = 0.75

Pens = dict[Weight, Strokes]

_PENS: Pens = {
    Weight.GUIDE: Strokes((), "#b8bec6", 1, dash=4),
    Weight.THIN: Strokes((), "#9aa0a6", 1),
    Weight.MEDIUM: Strokes((), GREY, 2),
    Weight.HEAVY: Strokes((), INK, 2.5, has_corners=True),
}
_COLOURS = {Role.GIVEN: INK, Role.FOUND: BLUE, Role.NOTE: GREY}


def page_of(figure: Figure, look: Look) -> Page:
    title, panels = "" if look.no_title else one_line(figure.title), figure.panels
    drawings = [_drawing(panel, {}) for panel in panels]
    rooms = [  # a tiny grid is narrower than its label
        max(drawing.width, _LETTER * PROSE * len(panel.label) - GAP / 2)
        for panel, drawing in zip(panels, drawings, strict=True)
    ]
    width = sum(room + GAP for room in rooms) - GAP
    if not panels or (look.width is None and (title or figure.notes)):
        width = max(width, MIN_PROSE_WIDTH)
    margin, points = _scale(width, look)
    if look.lines:
        pens = _in_ink(look.lines[0] / points, look.lines[1] / points)
        drawings = [_drawing(panel, pens) for panel in panels]

    prose: list[Shape] = []
    y = _paragraph(prose, title, margin, width, bold=True) if title else margin
    y += (LEADING + 2) * any(panel.label for panel in panels)
    y += _HEADROOM * bool(title and any(map(_has_numbers_above, panels)))
    parts, x = [], margin
    for panel, drawing, room in zip(panels, drawings, rooms, strict=True):
        if panel.label:
            prose.append(Label(x - margin, y - 8, one_line(panel.label), PROSE, anchor="start"))
        parts.append(Placed(x, y, list(drawing.shapes)))
        x += room + GAP
    y += max((drawing.height for drawing in drawings), default=0) + 12 * bool(figure.notes)
    for note in figure.notes:
        y = _paragraph(prose, note, y, width)
    return Page(width + 2 * margin, y + margin, (Placed(margin, 0, prose), *parts), points, title)


def _has_numbers_above(panel: Panel) -> bool:
    return isinstance(panel, Scene) and any(isinstance(i, Text) and i.y < 0 for i in panel.items)


def _scale(width: float, look: Look) -> tuple[float, float]:
    """The margin, and the points to a unit. At a set width, the frame touches the edges."""
    if look.width is None:
        return MARGIN, _POINTS_A_PIXEL
    whole = look.width * POINTS_A_MILLIMETRE
    if look.lines:
        points = (whole - max(look.lines)) / width
        return max(look.lines) / points / 2, points
    frame = _PENS[Weight.HEAVY].width
    return frame / 2, whole / (width + frame)


def _in_ink(thin: float, heavy: float) -> Pens:
    """A press breaks a grey hairline up into dots."""
    widths = {Weight.MEDIUM: (thin + heavy) / 2, Weight.HEAVY: heavy}
    return {w: pen._replace(colour=INK, width=widths.get(w, thin)) for w, pen in _PENS.items()}


def _paragraph(into: list[Shape], text: str, y: float, width: float, bold: bool = False) -> float:
    """Gives the y below it."""
    size, indent = PROSE + 2 * bold, min(_SPACE * (len(text) - len(text.lstrip(" "))), width / 2)
    characters = (width - indent) / (size * (0.66 if bold else _LETTER))
    for line in textwrap.wrap(one_line(text), max(int(characters), 1)):
        into.append(Label(indent, y + size, line, size, INK, bold, "start"))
        y += size * LEADING // PROSE
    return y + 6


def _drawing(panel: Panel, pens: Pens) -> Drawing:
    if isinstance(panel, Scene):
        cell = CELL * panel.scale
        return Drawing(panel.width * cell, panel.height * cell, _shapes(panel, cell, pens))
    if isinstance(panel, Charts):
        return line_charts.draw(panel)
    return charts.table(panel) if isinstance(panel, Table) else charts.plot(panel)


def _shapes(scene: Scene, cell: float, pens: Pens) -> Iterator[Shape]:
    for item in scene.items:
        if isinstance(item, Shade):
            yield Box(item.column * cell, item.row * cell, cell, cell, PALE)
        elif isinstance(item, Paint):
            place = item.column * cell, item.row * cell, item.length * cell, cell
            yield Box(*place, item.colour or INK, is_paint=bool(item.colour) and not item.is_tint)
        elif isinstance(item, Text) and item.paint:
            yield Box(int(item.x) * cell, int(item.y) * cell, cell, cell, item.paint, is_paint=True)
    lines = [item for item in scene.items if isinstance(item, Line)]
    for weight, usual in _PENS.items():
        pen = pens.get(weight) or usual._replace(width=usual.width * scene.scale)
        own = (line for line in lines if line.weight is weight)
        if segments := [(a * cell, b * cell, c * cell, d * cell) for a, b, c, d, _ in own]:
            yield pen._replace(segments=segments)
    for item in scene.items:
        if isinstance(item, Mark):
            yield from signs.mark(item, cell)
        elif isinstance(item, Arrow):
            yield from signs.arrow(item, cell)
    has_paint = any(isinstance(item, Paint) for item in scene.items)
    # One size for all, so that 9 does not tower over 10.
    widest = max(
        (display_width(i.text) for i in scene.items if isinstance(i, Text) and min(i.x, i.y) >= 0),
        default=1,
    )
    for item in scene.items:
        if isinstance(item, Text):
            yield _symbol(item, widest, cell)
        elif isinstance(item, Ring):
            ring = Circle((item.column + 0.5) * cell, (item.row + 0.5) * cell, 0.41 * cell, RED, 2)
            if has_paint:  # in black ink, it would vanish on a filled cell
                yield ring._replace(radius=ring.radius - 1.5, outline=PAPER)
            yield ring
        elif isinstance(item, Disc):
            x, y, fill = item.column + 0.5, item.row + 0.5, INK if item.dark else PAPER
            yield Circle(x * cell, y * cell, 0.37 * cell, INK, cell / 20, fill)
            if item.letter:
                yield _symbol(Text(x, y, item.letter, Role.GIVEN, 0.75, fill), 1, cell)


def _symbol(text: Text, characters: int, cell: float) -> Label:
    largest = 0.85 if text.role is Role.NOTE else 0.6
    size = cell * text.room * min(largest, 1 / max(1, characters))
    colour = PAPER if text.paint and is_dark(text.paint) else _COLOURS[text.role]
    # The baseline is placed here, since some publishing programs ignore SVG's dominant-baseline.
    x, y = text.x * cell, text.y * cell + 0.36 * size
    return Label(x, y, one_line(text.text), size, colour, bold=text.role is Role.GIVEN)
