"""Isolated components, and what they prove about random pictures.

? . . ?      ? . . ?
. # . .      . . # .     Either can replace the other, whatever the corners and
. . # .      . # . .     the rest hold: in each of four lines a lone cell slides by one.
? . . ?      ? . . ?
"""

import math
import re
from itertools import product
from typing import NamedTuple

from loshu.nonogram.maths.intervals import rounded_down, rounded_up
from loshu.nonogram.switching import SIDES

Place = tuple[int, int]  # the row and column of a 4×4 window's first corner

# The windows whose middle meets this one's middle or sides. Switching one would spoil the other.
_NEAR = [(r, c) for r, c in product(range(-2, 3), repeat=2) if abs(r * c) < 4]


def places(picture: bytes, width: int) -> list[Place]:
    """Return the isolated components wholly inside a black and white picture, in reading order."""
    cells = int.from_bytes(picture, "little")  # a byte a cell, so one shift moves every window

    def at(row: int, column: int) -> int:
        return cells >> 8 * (row * width + column)

    found = (at(1, 1) ^ at(1, 2)) & (at(1, 1) ^ at(2, 1)) & (at(1, 2) ^ at(2, 2))
    for side in SIDES:
        found &= ~at(*side)
    marks = re.finditer(b"\x01", found.to_bytes(len(picture), "little"))
    corners = (divmod(mark.start(), width) for mark in marks)
    return [(r, c) for r, c in corners if r + 4 <= len(picture) // width and c + 4 <= width]


def independent(found: list[Place]) -> set[Place]:
    """Choose components that can switch independently, so that k give 2**k solutions."""
    kept: set[Place] = set()
    for row, column in found:
        if kept.isdisjoint((row + r, column + c) for r, c in _NEAR):
            kept.add((row, column))
    return kept


def chance(density: float) -> float:
    """Return the chance that a window is a component: 2 ways, of 2 filled cells and 10 blank."""
    return 2 * density**2 * (1 - density) ** 10


def expected(width: int, height: int, density: float) -> float:
    """Return the mean number of isolated components in a random picture."""
    return max(width - 3, 0) * max(height - 3, 0) * chance(density)


class Bound(NamedTuple):
    """Fewer than 2**(delta·cells) solutions has a chance of at most 2**(-epsilon·cells)."""

    delta: float
    epsilon: float
    chance: float  # that last power


def bound(width: int, height: int, density: float) -> Bound | None:
    """Bound the chance of few solutions, or return None if no isolated component can occur.

    Among the windows that tile the grid, the number X of components is binomial, and there are
    at least 2**X solutions. By Chernoff, P(X ≤ mean/2) ≤ exp(-mean·(1 - ln 2)/2).
    """
    cells = width * height
    delta = (width // 4) * (height // 4) * chance(density) / 2 / cells
    if not delta:
        return None
    # Rounding each this way only weakens the claim.
    epsilon = rounded_down(delta * (1 / math.log(2) - 1), 3)
    return Bound(rounded_down(delta, 3), epsilon, rounded_up(2 ** (-epsilon * cells), 3))
