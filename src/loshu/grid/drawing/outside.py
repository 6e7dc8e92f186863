"""Clues outside the grid, and the margins that they need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from loshu.core.cell import Cell
from loshu.draw.page import INK
from loshu.draw.scene import Caption, Decoration, Insets, Spot, Trace
from loshu.grid.drawing import plane
from loshu.grid.drawing.plane import FINE, centre, text_width
from loshu.grid.markings import Outside, before

_SIZE, _FRAME = 0.44, 0.33  # of a clue, and half the side of a circle or square around it


def drawn(clues: Sequence[Outside], height: int) -> Iterator[Decoration]:
    """Yield the clues. Of those at one place, a diagonal's is nearest and the rest line up."""
    by_place: dict[Cell, list[Outside]] = defaultdict(list)
    for clue in clues:
        by_place[before(clue.cell, clue.step)].append(clue)
    for place, group in by_place.items():
        is_level = not 0 <= place.row < height
        diagonal = [clue for clue in group if all(clue.step)]
        for number, clue in enumerate(diagonal):
            repeats = sum(other.step == clue.step for other in diagonal[:number])
            yield from _diagonal(clue, repeats, is_crowded=len(diagonal) > 1, is_level=is_level)
        straight = (clue for clue in group if not all(clue.step))
        for depth, clue in enumerate(straight, bool(diagonal)):
            way = complex(*clue.step[::-1])
            yield from _straight(clue, centre(clue.cell) - way * (0.95 + 0.76 * depth))


def _straight(clue: Outside, at: complex) -> Iterator[Decoration]:
    if clue.frame == "circle":
        yield Spot(at, _FRAME, INK, FINE)
    elif clue.frame == "square":
        yield Trace(plane.square(at, _FRAME - 0.04), INK, FINE)
    size, room = (0.36, 0.48) if clue.frame else (_SIZE, 0.7)
    yield Caption(at, clue.text, min(size, room / text_width(clue.text, 1)), INK)


def _diagonal(
    clue: Outside, repeats: int, *, is_crowded: bool, is_level: bool
) -> Iterator[Decoration]:
    """Draw a little killer's sum, with an arrow at the corner of its first cell."""
    way = complex(*clue.step[::-1])
    tip = centre(clue.cell) - 0.56 * way
    at, size, room = tip - 0.47 * way, 0.36, 0.62
    if is_crowded:  # it keeps to its own half of the place, which is nearest to its arrow
        across, down = way.real, way.imag * 1j
        side, out = (across, down) if is_level else (down, across)
        at, size, room = tip - 0.2 * side - (0.45 + 0.45 * repeats) * out, 0.3, 0.4
    yield Trace((tip - 0.21 * way, tip), INK, 0.03)
    yield Trace(plane.barbs(tip, way / abs(way), 0.11, 0.075), INK, 0.03)
    yield Caption(at, clue.text, min(size, room / text_width(clue.text, 1)), INK)


def margins(items: Iterable[Decoration], width: int, height: int) -> Insets:
    """Return the room that these clues take on each side of the grid."""
    points = [0j, complex(width, height)]
    for caption in (item for item in items if isinstance(item, Caption)):
        points += plane.square(caption.centre, _FRAME + 0.03)
    xs, ys = [point.real for point in points], [point.imag for point in points]
    sides = -min(xs), -min(ys), max(xs) - width, max(ys) - height
    return Insets(*(round(abs(side), 2) for side in sides))
