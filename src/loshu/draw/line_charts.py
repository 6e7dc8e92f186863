"""Plots and line charts as shapes. Each series has a marker of its own, as well as a colour."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from loshu.core.text import display_width
from loshu.draw.page import BLUE, GREY, INK, PALE, RED, Circle, Dots, Drawing, Label, Shape, Strokes
from loshu.draw.scene import Chart, Charts, Plot, Point

_FONT, _ROW, _CHARACTER = 13, 22, 8
_WIDTH, _HEIGHT, _INSET = 340, 200, 10  # of the space for the points, and around it
_LEFT, _ABOVE, _BELOW, _RIGHT = 60, 36, 64, 30
_ACROSS = 2
_COLOURS = (BLUE, RED, INK, "#1b7f4b", "#8e44ad", "#b26a00")
# After the circle: corners, the first one's angle, and whether they are joined through the centre.
_MARKERS = (
    (4, 45, False),
    (3, 270, False),
    (4, 45, True),
    (4, 0, False),
    (3, 90, False),
    (4, 0, True),
    (6, 30, True),
)

Scale = Callable[[float], float]
Ticks = list[tuple[str, float]]
"""The numbers on an axis, each with its place."""


def plot(plot: Plot) -> Drawing:
    """Draw a sequence of whole numbers as dots."""
    width, height, inset = 640, 300, 8
    last, top = max(len(plot.values) - 1, 1), max(plot.top, 1)
    wall, floor = 9 * len(f"{top:,}") + inset, height + 2 * inset
    left, bottom, right = wall + inset, floor - inset, wall + width + 2 * inset
    xs: Ticks = [(f"{n:,}", left + round(n * width / last)) for n in _whole_ticks(last)]
    ys: Ticks = [(f"{n:,}", bottom - round(n * height / top)) for n in _whole_ticks(top)]
    points = [(left + x, bottom - y) for x, y in sorted(plot.points(width + 1, height + 1))]
    dots = Dots(points, 5 if last < 200 else 3 if last < 3000 else 1.5, BLUE)
    axes = _axes((wall, 0, right, floor), xs, ys, _FONT + 1)
    return Drawing(right + 3 * inset, floor + 3 * inset, [*axes, dots])


def _whole_ticks(top: int) -> range:
    """Return up to seven round whole numbers from 0 to `top`."""
    steps = (factor * 10**power for power in range(len(str(top)) + 1) for factor in (1, 2, 5))
    return range(0, top + 1, next(step for step in steps if top < 7 * step))


def draw(panel: Charts) -> Drawing:
    """Draw the charts two abreast, with one legend below them."""
    wide, tall = _LEFT + _WIDTH + _RIGHT, _ABOVE + _HEIGHT + _BELOW
    shapes: list[Shape] = []
    for number, chart in enumerate(panel.charts):
        row, column = divmod(number, _ACROSS)
        shapes += _chart(chart, panel.axis, column * wide + _LEFT, row * tall + _ABOVE)
    width = wide * min(len(panel.charts), _ACROSS)
    x, y = _LEFT, tall * math.ceil(len(panel.charts) / _ACROSS) + _ROW // 2
    for number, name in enumerate(panel.legend):
        room = _CHARACTER * display_width(name) + 2 * _ROW
        if x + room > width:
            x, y = _LEFT, y + _ROW
        shapes += [_marker(number, x, y), Label(x + 12, y + 5, name, _FONT, anchor="start")]
        x += room
    return Drawing(width, y + _ROW // 2, shapes)


def _ticks(low: float, high: float) -> list[float]:
    """Return up to seven round numbers between the two."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if high - low <= 6.5 * power * factor)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [n * step for n in range(first, last + 1)]


def _axes(frame: Sequence[float], xs: Ticks, ys: Ticks, font: int) -> Iterator[Shape]:
    """Yield two axes with their numbers. `frame` goes from the top left to the bottom right."""
    wall, top, right, floor = frame
    yield Strokes([(wall, y, right, y) for _, y in ys], PALE)
    axes = [(wall, top, wall, floor), (wall, floor, right, floor)]
    yield Strokes([*axes, *((x, floor, x, floor + 5) for _, x in xs)], GREY)
    yield from (Label(wall - 6, y + (font - 9), text, font, GREY, anchor="end") for text, y in ys)
    yield from (Label(x, floor + (font + 6), text, font, GREY) for text, x in xs)


def _chart(chart: Chart, axis: str, left: float, top: float) -> Iterator[Shape]:
    points = [point for series in chart.series for point in series]
    first, last = min(point.x for point in points), max(point.x for point in points)
    most = max(chart.top, *(max(p.y, p.high or 0, p.reference or 0) for p in points))
    most = most if most > 1e-9 else 1
    is_spread = last - first > 1e-9

    def across(x: float) -> float:
        return left + _WIDTH * ((x - first) / (last - first) if is_spread else 0.5)

    def up(y: float) -> float:
        return top + _HEIGHT * (1 - y / most)

    wall, floor, right = left - _INSET, top + _HEIGHT + _INSET, left + _WIDTH + _INSET
    xs = [(f"{x:g}", across(x)) for x in (_ticks(first, last) if is_spread else [first])]
    ys = [(f"{y:g}", up(y)) for y in _ticks(0, most)]
    yield Label(wall, top - 16, chart.label, _FONT + 1, anchor="start")
    yield from _axes((wall, top - _INSET / 2, right, floor), xs, ys, _FONT)
    yield Label(left + _WIDTH / 2, floor + 38, axis, _FONT, GREY)
    for number, series in enumerate(chart.series):
        yield from _series(number, series, across, up)


def _series(number: int, points: Sequence[Point], across: Scale, up: Scale) -> Iterator[Shape]:
    """Yield a series' line, error bars and markers, and its dashed line of reference values."""
    colour = _COLOURS[number % len(_COLOURS)]
    path = [(across(p.x), up(p.y)) for p in points]
    segments = [(*a, *b) for a, b in pairwise(path)]
    for p in points:
        if p.low is not None and p.high is not None:
            x, low, high = across(p.x), up(p.low), up(p.high)
            segments += [(x, low, x, high), (x - 3, low, x + 3, low), (x - 3, high, x + 3, high)]
    if segments:
        yield Strokes(segments, colour)
    guide = [(across(p.x), up(p.reference)) for p in points if p.reference is not None]
    yield from (_marker(number, x, y, 0.55) for x, y in guide)
    if len(guide) == 1:  # a lone point makes no line
        guide = [(guide[0][0] + reach, guide[0][1]) for reach in (-18, 18)]
    if guide:
        yield Strokes([(*a, *b) for a, b in pairwise(guide)], colour, dash=4)
    yield from (_marker(number, x, y) for x, y in path)


def _marker(number: int, x: float, y: float, scale: float = 1) -> Shape:
    """Return a series' marker. When the shapes run out, that is the series' number."""
    colour = _COLOURS[number % len(_COLOURS)]
    if number == 0:
        return Circle(x, y, 4 * scale, colour, 1.5 * scale)
    if number > len(_MARKERS):
        return Label(x, y + 4 * scale, str(number + 1), 11 * scale, colour, bold=True)
    count, angle, is_star = _MARKERS[number - 1]
    turns = (math.radians(angle + 360 * corner / count) for corner in range(count + 1))
    reach = 5.5 * scale
    corners = [(x + reach * math.cos(turn), y + reach * math.sin(turn)) for turn in turns]
    pairs = [((x, y), corner) for corner in corners[1:]] if is_star else pairwise(corners)
    return Strokes([(*a, *b) for a, b in pairs], colour, 1.5 * scale)
