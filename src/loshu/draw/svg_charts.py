"""Tables and plots as SVG elements."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from loshu.core.markup import escaped
from loshu.core.text import display_width
from loshu.draw.scene import BLUE, GREY, INK, Plot, Table

_FONT, _ROW, _CHARACTER, _PADDING = 14, 24, 9, 14  # pixels
_PLOT_WIDTH, _PLOT_HEIGHT, _INSET = 640, 300, 8


class Drawing(NamedTuple):
    width: int
    height: int
    elements: Iterable[str]


def _text(text: object, x: float, y: float, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{_FONT}" {style}>{escaped(str(text))}</text>'


def table(table: Table) -> Drawing:
    rows = [row for row in (table.heading, *table.rows, table.total) if row]
    widths = (max(map(display_width, column)) for column in zip(*rows, strict=True))
    edges = list(accumulate(characters * _CHARACTER + _PADDING for characters in widths))
    width, height = edges[-1], len(rows) * _ROW
    rules = [f"M0 {_ROW}H{width}"] if table.heading else []
    rules += [f"M0 {height - _ROW}H{width}"] if table.total else []
    rules += [f"M{edges[table.names - 1]} 0V{height}"] if table.names else []
    elements = [f'<path d="{"".join(rules)}" stroke="{GREY}"/>']
    for number, row in enumerate(rows, 1):
        style = f'text-anchor="end" fill="{GREY if number == 1 and table.heading else INK}"'
        style += ' font-weight="bold"' if table.total and number == len(rows) else ""
        elements += [
            _text(text, edge - _PADDING / 2, number * _ROW - 7, style)
            for text, edge in zip(row, edges, strict=True)
            if text
        ]
    return Drawing(width, height, elements)


def _ticks(top: int) -> range:
    """Up to seven round numbers."""
    steps = (factor * 10**power for power in range(len(str(top))) for factor in (1, 2, 5))
    return range(0, top + 1, next(step for step in steps if top < 7 * step))


def plot(plot: Plot) -> Drawing:
    last, top = max(len(plot.values) - 1, 1), max(plot.top, 1)
    axis, floor = len(f"{top:,}") * _CHARACTER + _INSET, _PLOT_HEIGHT + 2 * _INSET
    left, bottom, span = axis + _INSET, floor - _INSET, _PLOT_WIDTH + 2 * _INSET

    def elements() -> Iterator[str]:
        for tick in _ticks(top):
            y = round(bottom - tick * _PLOT_HEIGHT / top)
            yield f'<path d="M{axis} {y}h{span}" stroke="#e9ecf0"/>'
            yield _text(f"{tick:,}", axis - 6, y + 5, f'text-anchor="end" fill="{GREY}"')
        for tick in _ticks(last):
            x = round(left + tick * _PLOT_WIDTH / last)
            yield f'<path d="M{x} {floor}v5" stroke="{GREY}"/>'
            yield _text(f"{tick:,}", x, floor + 20, f'fill="{GREY}"')
        yield f'<path d="M{axis} 0V{floor}h{span}" fill="none" stroke="{GREY}"/>'
        size = 5 if last < 200 else 3 if last < 3000 else 1.5
        points = sorted(plot.points(_PLOT_WIDTH + 1, _PLOT_HEIGHT + 1))
        dots = "".join(f"M{left + x} {bottom - y}h0" for x, y in points)
        yield f'<path d="{dots}" stroke="{BLUE}" stroke-width="{size}" stroke-linecap="round"/>'

    return Drawing(left + _PLOT_WIDTH + 4 * _INSET, floor + _ROW, elements())
