"""What stands between cells: dots, letters, inequality signs and quadruples."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from loshu.core.cell import Cell
from loshu.draw.page import BLACK, INK, PAPER, WHITE
from loshu.draw.scene import Caption, Decoration, Spot, Trace
from loshu.grid.drawing import plane
from loshu.grid.drawing.plane import FINE, centre, heading
from loshu.grid.markings import Between, Cells, Chevron, Corner

Sign = Between | Chevron | Corner
_SPACING = 0.33  # of signs on one edge


def cells_of(sign: Sign) -> Cells:
    return (sign.larger, sign.smaller) if isinstance(sign, Chevron) else sign.cells


def is_in_place(sign: Sign) -> bool:
    """Return True if the sign's cells all meet at one edge, or at one corner for a quadruple."""
    cells = cells_of(sign)
    return plane.is_block(cells) if isinstance(sign, Corner) else plane.are_beside(*cells)


def places(signs: Sequence[Sign], width: int, height: int) -> dict[complex, list[Sign]]:
    """Group signs by where they stand. One on distant cells takes a free corner between them."""
    found: dict[complex, list[Sign]] = defaultdict(list)
    free = dict.fromkeys(complex(x, y) for y in range(1, height) for x in range(1, width))
    for sign in sorted(signs, key=lambda sign: not is_in_place(sign)):
        at = wanted = plane.middle(cells_of(sign))
        if not is_in_place(sign):
            at = min(free, key=lambda point: abs(point - wanted), default=wanted)
        free.pop(at, None)
        found[at].append(sign)
    return found


def drawn(at: complex, signs: Sequence[Sign], symbols: Sequence[str]) -> Iterator[Decoration]:
    """Yield the signs of one place, side by side along their edge."""
    for number, sign in enumerate(signs):
        cells = cells_of(sign)
        way = heading(centre(cells[0]), centre(cells[1]))
        along = 1.4 if isinstance(sign, Corner) else 1j if at.real % 1 == 0 else 1
        point = at + along * _SPACING * (number - (len(signs) - 1) / 2)
        if not is_in_place(sign):
            yield from _ties(point, cells)
        if isinstance(sign, Corner):
            yield from _quadruple(point, sign, symbols)
        elif isinstance(sign, Between):
            yield from _between(point, sign)
        elif not is_in_place(sign):  # the circle keeps it apart from the grid's lines
            yield Spot(point, 0.18, INK, FINE, PAPER)
            yield Trace(plane.barbs(point + 0.09 * way, way, 0.16, 0.08), INK, 0.035)
        else:
            points = plane.barbs(point + 0.075 * way, way, 0.15, 0.14)
            yield Trace((point - 0.1j * way, point + 0.1j * way), PAPER, 0.2)
            yield Trace(points, INK, 0.045)


def fortress_sign(sign: Chevron, greys: Collection[Cell]) -> Trace:
    """Return a small sign just inside the grey one of its two cells."""
    way = heading(centre(sign.larger), centre(sign.smaller))
    tip = plane.middle(sign) + way * (-0.055 if sign.larger in greys else 0.14)
    return Trace(plane.barbs(tip, way, 0.085, 0.12), INK, 0.03)


def _ties(at: complex, cells: Cells) -> Iterator[Decoration]:
    if len(cells) == 2:
        yield from plane.tie(plane.curve(centre(cells[0]), at, centre(cells[1])), cells)
        return
    for cell in cells:
        yield from plane.tie(plane.curve(centre(cell), (centre(cell) + at) / 2, at), [cell])


def _between(at: complex, sign: Between) -> Iterator[Decoration]:
    if not sign.dot:
        size = 0.18 if sign.text[1:] else 0.3
        reach = max(0, plane.text_width(sign.text, size) / 2 - (0.09 if sign.text[1:] else 0.2))
        if sign.text[1:]:  # a longer text is set in an oval, to read as one clue
            yield Trace((at - reach, at + reach), INK, 0.26 + 2 * FINE)
        yield Trace((at - reach, at + reach), PAPER, 0.26 if sign.text[1:] else 0.32)
        yield Caption(at, sign.text, size, INK, is_bold=True)
        return
    fill, ink = (WHITE, BLACK) if sign.dot == "white" else (BLACK, WHITE)
    yield Spot(at, 0.14 if sign.text else 0.11, INK, FINE, fill)
    if sign.text:
        yield Caption(at, sign.text, min(0.2, 0.32 / len(sign.text)), ink, is_bold=True)


def _quadruple(at: complex, sign: Corner, symbols: Sequence[str]) -> Iterator[Decoration]:
    texts = [symbols[v - 1] if 0 < v <= len(symbols) else str(v) for v in sign.values]
    half = (len(texts) + 1) // 2
    rows = [texts] if len(texts) < 3 else [texts[:half], texts[half:]]
    lines = [" ".join(row) for row in rows]
    room = 0.42 if len(lines) == 1 else 0.36
    size = min(0.24, room / max(plane.text_width(line or " ", 1) for line in lines))
    yield Spot(at, 0.265, INK, FINE, PAPER)
    for number, line in enumerate(lines):
        yield Caption(at + 0.92j * size * (number - (len(lines) - 1) / 2), line, size, INK)
