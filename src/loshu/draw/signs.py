"""The marks and arrows that explain a solving step, as shapes."""

import math
from collections.abc import Iterator
from itertools import pairwise

from loshu.draw.page import BLUE, INK, RED, Box, Circle, Segment, Shape, Strokes
from loshu.draw.scene import Arrow, Mark, Sign

_PALE_BLUE, _PALE_AMBER = "#d6e4fb", "#ffe9b8"
_STEP, _HEAD = 3, 7  # in pixels: a piece of a curve, and a barb


def mark(mark: Mark, cell: float) -> Iterator[Shape]:
    x, y, half = mark.x * cell, mark.y * cell, mark.room * cell / 2
    if mark.sign is Sign.CIRCLE:
        yield Circle(x, y, half, BLUE, 1, _PALE_BLUE)
    elif mark.sign is Sign.SQUARE:
        left, top, right, bottom = x - 0.9 * half, y - 0.9 * half, x + 0.9 * half, y + 0.9 * half
        yield Box(left, top, right - left, bottom - top, _PALE_AMBER)
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        yield Strokes([(*a, *b) for a, b in pairwise(corners)], INK, 1, has_corners=True)
    else:
        arm = 0.8 * half
        yield Strokes([(x - arm, y + s, x + arm, y - s) for s in (arm, -arm)], RED, 1.4)


def arrow(arrow: Arrow, cell: float) -> Iterator[Shape]:
    """Yield an arrow along a quadratic Bézier curve, with points as complex numbers."""
    start, end = complex(arrow.x1, arrow.y1) * cell, complex(arrow.x2, arrow.y2) * cell
    if not (length := abs(end - start)):
        return
    # A short arrow swings wide, or the marks at its ends would leave nothing of it.
    swing = max(0.45 * cell - 0.25 * length, min(0.16 * length, 0.55 * cell)) * arrow.is_bent
    control = (start + end) / 2 + (end - start) / length * -1j * swing * (1 + (length < cell / 2))
    pieces = math.ceil((length + swing) / _STEP)
    shares = (piece / pieces for piece in range(pieces + 1))
    curve = ((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end for t in shares)
    gap = arrow.clearance * cell
    points = [p for p in curve if abs(p - start) >= gap and abs(p - end) >= gap * arrow.is_bent]
    if len(points) < 2:
        return
    tip, back = points[-1], (points[-2] - points[-1]) / abs(points[-2] - points[-1])
    barb = min(_HEAD, 0.6 * _STEP * len(points))
    lines = list(pairwise(points)) if arrow.is_solid else list(pairwise(points))[::-2]
    lines += [(tip + back * barb * complex(0.92, side), tip) for side in (0.38, -0.38)]
    segments: list[Segment] = [(a.real, a.imag, b.real, b.imag) for a, b in lines]
    yield Strokes(segments, BLUE, 1.3)
