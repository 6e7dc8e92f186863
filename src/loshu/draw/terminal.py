"""Figures as lines of text."""

from itertools import zip_longest

from loshu.core.text import display_width, one_line
from loshu.draw.scene import Charts, Figure, Panel, Plot, Scene, Table, Tree
from loshu.draw.terminal_grids import Row, row_width, scene_rows

_PLOT_ROWS = 16
_GAP = 4
_ASCII = (
    dict.fromkeys(range(ord("┌"), ord("╋") + 1), "+")
    | str.maketrans("─│━┃┈┊═║╲╱╳░·×÷−Σ′█●○•δε", "-|=#.:~!\\/X:.x/-S'#oO*de")
    | str.maketrans({"≠": "<>", "→": "->", "∧": "^", "∨": "v"})
    | str.maketrans("↘↖↙↗", "\\\\//")
)


def render(figure: Figure, width: int = 80) -> list[Row]:
    """Lay a figure out in rows. Its panels stand side by side if they fit in `width`."""
    import textwrap

    rows: list[Row] = [[(line, "bold")] for line in textwrap.wrap(one_line(figure.title), width)]
    panels = [_rows(panel, width) for panel in figure.panels]
    if any(scene.label for scene in figure.panels):
        for panel, scene in zip(panels, figure.panels, strict=True):
            panel.insert(0, [(one_line(scene.label), "")])
    widths = [max(map(row_width, panel)) + _GAP for panel in panels]
    if figure.stacked:
        rows += [row for panel in panels for row in ([], *panel)] + [[]]
    elif sum(widths) - _GAP <= width:
        for parts in zip_longest(*panels, fillvalue=[]):
            rows.append([])
            for part, room in zip(parts, widths, strict=True):
                rows[-1] += [*part, (" " * (room - row_width(part)), "")]
    else:
        rows += [row for panel in panels for row in panel]
    letterings = (panel.lettering for panel in figure.panels if isinstance(panel, Scene))
    listed = dict.fromkeys(line for each in letterings if each for line in each.listed)
    notes = *figure.notes, *filter(None, [figure.credit])
    for note in (*(line for line in listed if line not in notes), *notes):
        indent = note[: len(note) - len(note.lstrip(" "))]
        lines = textwrap.wrap(
            one_line(note), max(width, 40), initial_indent=indent, subsequent_indent=indent + "  "
        )
        rows += [[(line, "")] for line in lines or [""]]
    return rows + [row for each in figure.sequel for row in ([], *render(each, width))]


def plain_text(rows: list[Row]) -> str:
    return "\n".join("".join(text for text, _ in row).rstrip() for row in rows)


def in_ascii(text: str) -> str:
    """Replace the box-drawing characters and the like, for a console that lacks them."""
    return text.translate(_ASCII)


def _rows(panel: Panel, width: int) -> list[Row]:
    if isinstance(panel, Scene) and panel.lettering:
        from loshu.draw.terminal_lattice import lattice_rows

        return lattice_rows(panel, panel.lettering, width)
    if isinstance(panel, Scene):
        return scene_rows(panel)
    if isinstance(panel, Tree):
        from loshu.draw import trees

        lines = trees.lines(panel)
    elif isinstance(panel, Charts):
        lines = _chart_listing(panel)
    else:
        lines = _table(panel) if isinstance(panel, Table) else _plot(panel, width - _GAP)
    return [[(line, "")] for line in lines]


def _table(table: Table) -> list[str]:
    widths = [max(map(display_width, column)) for column in zip(*table.all_rows(), strict=True)]

    def joined(cells: list[str], space: str, bar: str) -> str:
        groups = filter(None, (cells[: table.names], cells[table.names :]))
        return (space + bar + space).join((space * 2).join(group) for group in groups)

    def line(row: tuple[str, ...]) -> str:
        cells = []
        for at, (room, text) in enumerate(zip(widths, row, strict=True)):
            pad = " " * (room - display_width(text))
            cells.append(text + pad if table.in_words and at < table.names else pad + text)
        return joined(cells, " ", "│")

    rule = joined(["─" * room for room in widths], "─", "┼")
    total = [rule, line(table.total)] if table.total else []
    heading = [line(table.heading), rule] if table.heading else []
    return [*heading, *map(line, table.rows), *total]


def _chart_listing(panel: Charts) -> list[str]:
    """List the charts' points, since text is too coarse for error bars."""
    lines = []
    for chart in panel.charts:
        named = zip(panel.legend, chart.series, strict=True)
        rows = tuple((name, f"{p.x:g}", f"{p.y:g}") for name, points in named for p in points)
        lines += _table(Table(("", panel.axis, chart.label), rows, names=2))
    return lines


def _plot(plot: Plot, width: int) -> list[str]:
    last, margin = max(len(plot.values) - 1, 0), len(str(plot.top))
    columns = min(last + 1, max(width - margin - 2, 20))
    rows = min(max(plot.top, 1) + 1, _PLOT_ROWS)
    points = plot.points(columns, rows)
    lines = []
    for y in reversed(range(rows)):
        is_exact = y in (0, rows - 1) or rows == plot.top + 1
        tick = str(y * max(plot.top, 1) // (rows - 1)) if is_exact else ""
        marks = "".join("•" if (x, y) in points else " " for x in range(columns))
        lines.append(f"{tick:>{margin}} │{marks}")
    ends = "0" + (f" {last}".rjust(columns - 1) if last else "")
    return [*lines, f"{'':{margin}} └{'─' * columns}", f"{'':{margin}}  {ends}"]
