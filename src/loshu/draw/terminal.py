"""Figures as lines of text. Heavy lines get a row or a column of their own; thin ones vanish."""

import textwrap
from collections import defaultdict
from itertools import zip_longest

from loshu.core.text import display_width, one_line
from loshu.draw.scene import Figure, Line, Ring, Role, Scene, Shade, Text, Weight

Span = tuple[str, str]
"""Text, and its style in the words of the rich library."""
Row = list[Span]

_STYLES = {Role.GIVEN: "bold", Role.FOUND: "cyan", Role.NOTE: "dim"}
_GAP = 4
# By the arms that meet: 1 left, 2 right, 4 up, 8 down.
_JOINTS = " ───│┘└┴│┐┌┬│┤├┼"
_ASCII = str.maketrans("─│┘└┴┐┌┬┤├┼·×", "-|+++++++++.x")


def render(figure: Figure, width: int = 80) -> list[Row]:
    rows: list[Row] = [[(one_line(figure.title), "bold")]] if figure.title else []
    panels = [_panel(scene) for scene in figure.scenes]
    widths = [max(map(_width, panel)) + _GAP for panel in panels]
    if sum(widths) - _GAP <= width:
        for parts in zip_longest(*panels, fillvalue=[]):
            rows.append([])
            for part, room in zip(parts, widths, strict=True):
                rows[-1] += [*part, (" " * (room - _width(part)), "")]
    else:
        rows += [row for panel in panels for row in panel]
    for note in figure.notes:
        indent = note[: len(note) - len(note.lstrip(" "))]
        lines = textwrap.wrap(
            one_line(note), max(width, 40), initial_indent=indent, subsequent_indent=indent + "  "
        )
        rows += [[(line, "")] for line in lines or [""]]
    return rows


def plain_text(rows: list[Row]) -> str:
    return "\n".join("".join(text for text, _ in row).rstrip() for row in rows)


def in_ascii(text: str) -> str:
    """For a console that lacks box-drawing characters."""
    return text.translate(_ASCII)


def _width(row: Row) -> int:
    return sum(display_width(text) for text, _ in row)


def _walls(scene: Scene) -> tuple[set[tuple[int, int]], set[tuple[int, int]]]:
    """The (row, column) of the cells with a heavy line at their left, and at their top."""
    left: set[tuple[int, int]] = set()
    top: set[tuple[int, int]] = set()
    for item in scene.items:
        if isinstance(item, Line) and item.weight is Weight.HEAVY:
            x1, y1, x2, y2 = (round(value) for value in item[:4])
            left.update((row, x1) for row in range(y1, y2))
            top.update((y1, column) for column in range(x1, x2))
    return left, top


def _cells(scene: Scene) -> dict[tuple[int, int], Row]:
    """Each cell's spans, all of one width."""
    texts: dict[tuple[int, int], list[Text]] = defaultdict(list)
    for item in scene.items:
        if isinstance(item, Text):
            texts[int(item.y), int(item.x)].append(item)
    joint = "," if any(len(text.text) > 1 for group in texts.values() for text in group) else ""
    contents: dict[tuple[int, int], Span] = {}
    for cell, group in texts.items():
        shown = joint.join(one_line(text.text) for text in group)
        if len(group) == 1 and group[0].role is Role.NOTE:
            shown = f"({shown})"  # or it would pass for a placed symbol
        contents[cell] = shown, _STYLES[group[0].role]
    room = max((display_width(text) for text, _ in contents.values()), default=1)
    rings = {tuple(item) for item in scene.items if isinstance(item, Ring)}
    shades = {tuple(item) for item in scene.items if isinstance(item, Shade)}
    cells: dict[tuple[int, int], Row] = {}
    for row in range(scene.height):
        for column in range(scene.width):
            cell = row, column
            text, style = contents.get(cell, ("*" if cell in shades else "·", "dim"))
            before, after = "[]" if cell in rings else "  "
            padding = " " * (room - display_width(text))
            style += " underline" if cell in shades and cell in contents else ""
            cells[cell] = [(padding + before, "red"), (text, style), (after, "red")]
    return cells


def _panel(scene: Scene) -> list[Row]:
    left, top = _walls(scene)
    cells = _cells(scene)
    ruled_columns, ruled_rows = {column for _, column in left}, {row for row, _ in top}
    ringed = any(isinstance(item, Ring) for item in scene.items)
    # Without rings, neighbours with no line between them share one space.
    tight = {c for c in range(scene.width) if not ringed and c + 1 not in ruled_columns}

    def spans(row: int, column: int) -> Row:
        return cells[row, column][: 2 if column in tight else 3]

    def rule(y: int) -> Row:
        text = ""
        for x in range(scene.width + 1):
            if x in ruled_columns:
                arms = ((y, x - 1) in top, (y, x) in top, (y - 1, x) in left, (y, x) in left)
                text += _JOINTS[sum(arm << place for place, arm in enumerate(arms))]
            if x < scene.width:
                text += ("─" if (y, x) in top else " ") * _width(spans(0, x))
        return [(text, "")]

    rows: list[Row] = [[(one_line(scene.label), "")]] if scene.label else []
    for y in range(scene.height + 1):
        if y in ruled_rows:
            rows.append(rule(y))
        if y < scene.height:
            rows.append([])
            for x in range(scene.width + 1):
                if x in ruled_columns:
                    rows[-1].append(("│" if (y, x) in left else " ", ""))
                if x < scene.width:
                    rows[-1] += spans(y, x)
    return rows
