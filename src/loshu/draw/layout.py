"""Laying a figure out on a page: its title, its panels side by side, and its notes."""

import textwrap
from itertools import accumulate

from loshu.core.text import display_width, one_line
from loshu.draw import grids, line_charts, trees
from loshu.draw.look import POINTS_A_MILLIMETRE, Look
from loshu.draw.page import GREY, INK, Drawing, Label, Page, Placed, Segment, Shape, Strokes
from loshu.draw.scene import Charts, Figure, Panel, Scene, Table, Text, Tree, Weight

CELL, MARGIN, GAP = 40, 16, 32
PROSE, LEADING, MIN_PROSE_WIDTH = 14, 20, 360
_SMALL_PRINT = 9
_HEADROOM = 14  # for numbers that stand above a grid
_LETTER = 0.56  # the mean width of a character in a sans-serif face, against its size
_SPACE = 8  # of an indent
_POINTS_A_PIXEL = 0.75
_ROW, _CHARACTER, _PADDING = 24, 9, 14  # of a table


def page_of(figure: Figure, look: Look) -> Page:
    """Turn a figure into plain shapes."""
    title, panels = "" if look.no_title else one_line(figure.title), figure.panels
    drawings = [_drawing(panel, {}) for panel in panels]
    rooms = [  # a tiny grid is narrower than its label
        max(drawing.width, _LETTER * PROSE * len(panel.label) - GAP / 2)
        for panel, drawing in zip(panels, drawings, strict=True)
    ]
    width = sum(room + GAP for room in rooms) - GAP
    if not panels or (look.width is None and (title or figure.notes or figure.credit)):
        width = max(width, MIN_PROSE_WIDTH)
    margin, points = _scale(width, look)
    if look.lines:
        pens = grids.solid_pens(look.lines[0] / points, look.lines[1] / points)
        drawings = [_drawing(panel, pens) for panel in panels]

    prose: list[Shape] = []
    y = _paragraph(prose, title, margin, width, PROSE + 2, bold=True) if title else margin
    y += (LEADING + 2) * any(panel.label for panel in panels)
    texts = (text for panel in panels if isinstance(panel, Scene) for text in panel.each(Text))
    y += _HEADROOM * bool(title and any(text.y < 0 for text in texts))
    parts, x = [], margin
    for panel, drawing, room in zip(panels, drawings, rooms, strict=True):
        if panel.label:
            prose.append(Label(x - margin, y - 8, one_line(panel.label), PROSE, anchor="start"))
        parts.append(Placed(x + drawing.origin[0], y + drawing.origin[1], list(drawing.shapes)))
        x += room + GAP
    y += max((drawing.height for drawing in drawings), default=0) + 12 * bool(figure.notes)
    for note in figure.notes:
        y = _paragraph(prose, note, y, width)
    if figure.credit:
        y = _paragraph(prose, figure.credit, y + 8 * (not figure.notes), width, _SMALL_PRINT)
    return Page(width + 2 * margin, y + margin, (Placed(margin, 0, prose), *parts), points, title)


def _scale(width: float, look: Look) -> tuple[float, float]:
    """Return the margin, and the points to a unit. At a set width, the frame touches the edges."""
    if look.width is None:
        return MARGIN, _POINTS_A_PIXEL
    whole = look.width * POINTS_A_MILLIMETRE
    if look.lines:
        points = (whole - max(look.lines)) / width
        return max(look.lines) / points / 2, points
    frame = grids.PENS[Weight.HEAVY].width
    return frame / 2, whole / (width + frame)


def _paragraph(
    into: list[Shape], text: str, y: float, width: float, size: int = PROSE, bold: bool = False
) -> float:
    """Add the text's lines to `into`, and return the y below them."""
    indent = min(_SPACE * (len(text) - len(text.lstrip(" "))), width / 2)
    characters = (width - indent) / (size * (0.66 if bold else _LETTER))
    for line in textwrap.wrap(one_line(text), max(int(characters), 1)):
        into.append(Label(indent, y + size, line, size, INK, bold, "start"))
        y += size * LEADING // PROSE
    return y + 6


def _drawing(panel: Panel, pens: grids.Pens) -> Drawing:
    if isinstance(panel, Scene):
        cell = CELL * panel.scale
        shapes = grids.shapes(panel, cell, pens)
        origin = panel.margins.left * cell, panel.margins.top * cell
        return Drawing(panel.full_width * cell, panel.full_height * cell, shapes, origin)
    if isinstance(panel, Tree):
        return trees.draw(panel)
    if isinstance(panel, Charts):
        return line_charts.draw(panel)
    return _table(panel) if isinstance(panel, Table) else line_charts.plot(panel)


def _table(table: Table) -> Drawing:
    rows = table.all_rows()
    widths = (max(map(display_width, column)) for column in zip(*rows, strict=True))
    edges = list(accumulate(characters * _CHARACTER + _PADDING for characters in widths))
    width, height = edges[-1], len(rows) * _ROW
    rules: list[Segment] = [(0, _ROW, width, _ROW)] if table.heading else []
    rules += [(0, height - _ROW, width, height - _ROW)] if table.total else []
    rules += [(x, 0, x, height) for x in edges[: table.names][-1:]]
    shapes: list[Shape] = [Strokes(rules, GREY)] if rules else []
    for number, row in enumerate(rows, 1):
        colour = GREY if number == 1 and table.heading else INK
        is_total, baseline = bool(table.total) and number == len(rows), number * _ROW - 7
        for at, text in enumerate(row):
            label = Label(edges[at] - _PADDING / 2, baseline, text, PROSE, colour, is_total, "end")
            if at < table.names * table.in_words:
                label = label._replace(x=[0, *edges][at] + _PADDING / 2, anchor="start")
            shapes += [label] if text else []
    return Drawing(width, height, shapes)
