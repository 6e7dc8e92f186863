"""Points, cells and the few shapes that several markings share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from loshu.core.cell import Cell
from loshu.draw.page import GREY
from loshu.draw.scene import Decoration, Spot, Trace

FINE = 0.025  # the width of a fine line
PATCH = "#d8dbdf"


def corner(cell: Cell) -> complex:
    """Return a cell's top left corner."""
    return complex(cell.column, cell.row)


def centre(cell: Cell) -> complex:
    return corner(cell) + 0.5 + 0.5j


def middle(cells: Sequence[Cell]) -> complex:
    return sum(map(centre, cells)) / len(cells)


def heading(start: complex, end: complex) -> complex:
    """Return the direction from one point to another, with length 1."""
    return (end - start) / abs(end - start) if end != start else 1


def are_beside(first: Cell, second: Cell) -> bool:
    return abs(corner(first) - corner(second)) == 1


def is_jump(first: Cell, second: Cell) -> bool:
    """Return True if the cells don't even touch at a corner."""
    return abs(corner(first) - corner(second)) > 1.5


def is_straight(cells: Sequence[Cell]) -> bool:
    """Return True if each cell touches the one before, always in the same direction."""
    steps = {corner(second) - corner(first) for first, second in pairwise(cells)}
    return len(steps) < 2 and all(abs(step) < 1.5 for step in steps)


def is_block(cells: Sequence[Cell]) -> bool:
    """Return True for the four cells around a corner."""
    return len(cells) == 4 and all(abs(centre(cell) - middle(cells)) < 0.75 for cell in cells)


def square(about: complex, half: float) -> tuple[complex, ...]:
    return tuple(about + half * way for way in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j))


def barbs(tip: complex, way: complex, length: float, spread: float) -> tuple[complex, ...]:
    """Return the three points of an arrowhead, or of a sign like >."""
    return tip - way * complex(length, spread), tip, tip - way * complex(length, -spread)


def curve(start: complex, through: complex, end: complex) -> list[complex]:
    """Return points along the parabola that has these three."""
    control, count = 2 * through - (start + end) / 2, 8 + 16 * round(abs(end - start))
    shares = (n / count for n in range(count + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end for t in shares]


def tie(points: Sequence[complex], cells: Sequence[Cell]) -> Iterator[Decoration]:
    """Draw a dotted line that ties a marking to distant cells, with a pin in each."""
    clear = tuple(p for p in points if all(abs(p - centre(cell)) > 0.29 for cell in cells))
    if len(clear) > 1:
        yield Trace(clear, GREY, 0.035, (0.035, 0.045))
        for end in (clear[0], clear[-1])[: len(cells)]:
            yield Spot(end, 0.04, GREY, FINE, GREY)


def text_width(text: str, size: float) -> float:
    """Estimate a text's width. It errs on the wide side, since the font is not known yet."""
    widths = (0.38 if c in " ()′" else 0.64 if c.isdigit() or c.islower() else 0.78 for c in text)
    return size * sum(widths)
