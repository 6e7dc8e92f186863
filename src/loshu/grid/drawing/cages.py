"""Cages: dashed inside their cells as in a killer, or heavy along their edges as in Calcudoku."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, pairwise

from loshu.core.cell import Cell
from loshu.draw.page import INK
from loshu.draw.scene import Item, Line, Trace, Weight
from loshu.grid.drawing.corners import Corners, Gap
from loshu.grid.drawing.plane import FINE, corner
from loshu.grid.markings import Outline
from loshu.grid.rules.frame import is_connected, pieces

_INSET, _NESTING = 0.095, 0.065
_NECK = 0.1  # how wide a cage stays where its cells touch only at a corner
# For each depth of overlap, so that a line can be followed where it crosses another.
_DASHES = (0.09, 0.06), (0.03, 0.04), (0.2, 0.06), (0.055, 0.1)


def drawn(cages: Sequence[Outline], corners: Corners) -> Iterator[Item]:
    """Yield the cages, and then all the labels of `corners`, for which the dashes leave gaps."""
    covers = Counter(cell for cage in cages for cell in cage.cells)
    walled = _heavy(cages)
    for cage in walled:
        for loop in loops(cage.cells, 0):
            yield from (_wall(*ends) for ends in pairwise(loop))
        if cage.label:
            corners.label(min(cage.cells), cage.label)
    dashed = list(_nested(cage for cage in cages if cage not in walled))
    for (cage, depth), key in zip(dashed, _keys([cage for cage, _ in dashed]), strict=True):
        for number, piece in enumerate(pieces(cage.cells, diagonally=True)):
            if text := f"{cage.label * (not number)}{key}":
                corners.label(_label_cell(piece, covers, corners), text, depth * _NESTING)
    placed = corners.placed()
    for cage, depth in dashed:
        gaps = [gap for cell in cage.cells for _caption, gap in placed.get(cell, ())]
        for loop in loops(cage.cells, _INSET + depth * _NESTING):
            yield from (Trace(run, INK, FINE, _DASHES[depth]) for run in _cut(loop, gaps))
    yield from (caption for labels in placed.values() for caption, _gap in labels)


def reach(cages: Sequence[Outline]) -> float:
    """Return how far into a cell the dashes go."""
    walled = _heavy(cages)
    depths = (depth for _cage, depth in _nested(cage for cage in cages if cage not in walled))
    return max((_INSET + depth * _NESTING + FINE for depth in depths), default=0)


def _heavy(cages: Sequence[Outline]) -> dict[Outline, None]:
    """Return the solid cages that heavy lines can show: those in one piece, overlapping none."""
    solid = [cage for cage in cages if cage.is_solid]
    covers = Counter(cell for cage in solid for cell in cage.cells)
    alone = (cage for cage in solid if all(covers[cell] == 1 for cell in cage.cells))
    return dict.fromkeys(cage for cage in alone if is_connected(cage.cells))


def _wall(start: complex, end: complex) -> Line:
    (x1, y1), (x2, y2) = sorted((round(p.real), round(p.imag)) for p in (start, end))
    return Line(x1, y1, x2, y2, Weight.HEAVY)


def _nested(cages: Iterable[Outline]) -> Iterator[tuple[Outline, int]]:
    """Yield each cage with a depth that none overlapping it has. The larger lie outside."""
    taken: dict[Cell, set[int]] = defaultdict(set)
    for cage in sorted(cages, key=lambda cage: -len(cage.cells)):
        used = set[int]().union(*(taken[cell] for cell in cage.cells))
        depth = next(depth for depth in count() if depth not in used)
        for cell in cage.cells:
            taken[cell].add(depth)
        yield cage, depth % len(_DASHES)


def _keys(cages: Sequence[Outline]) -> Iterator[str]:
    """Yield for each cage a letter that its separate pieces share, or nothing if it is whole."""
    letters = (f"({chr(ord('a') + n % 26)}{n // 26 or ''})" for n in count())
    for cage in cages:
        yield next(letters) if pieces(cage.cells, diagonally=True)[1:] else ""


def _label_cell(piece: Sequence[Cell], covers: Counter[Cell], corners: Corners) -> Cell:
    """Choose the first cell, unless another at the top of the cage is less open to doubt."""
    tops = (cell for cell in piece if Cell(cell.row - 1, cell.column) not in piece)
    return min(tops, key=lambda cell: (corners.has_label(cell), covers[cell]))


def loops(cells: Collection[Cell], inset: float, *, joined: bool = True) -> Iterator[list[complex]]:
    """Yield the closed lines around these cells and their holes, each `inset` inside them.

    If `joined`, pieces that touch at a corner get one line, with a neck there.
    """
    piece_at = {corner(cell): n for n, piece in enumerate(pieces(cells)) for cell in piece}
    # An edge is its start and its direction. It runs clockwise, with its cell on the right.
    edges = {
        (at + start, way): piece
        for at, piece in piece_at.items()
        for start, way in ((0, 1 + 0j), (1, 1j), (1 + 1j, -1 + 0j), (1j, -1j))
        if at - way * 1j not in piece_at
    }
    left = dict(edges)
    while left:
        edge, points = next(iter(left)), list[complex]()
        while edge in left:
            (start, way), piece = edge, left.pop(edge)
            end = start + way
            turn, *other = (t for t in (way * 1j, way, way * -1j) if (end, t) in edges)
            if joined and other and edges[end, other[0]] != piece:
                turn, back = other[0], inset + _NECK
                points += end + inset * way * 1j - back * way, end + inset * turn * 1j + back * turn
            elif turn != way:
                points.append(end + inset * (way + turn) * 1j)
            edge = end, turn
        yield [points[-1], *points]


def _cut(loop: Sequence[complex], gaps: Sequence[Gap]) -> Iterator[tuple[complex, ...]]:
    """Yield the stretches of a line that lie outside the gaps."""
    run = [loop[0]]
    for start, end in pairwise(loop):
        done = 0.0
        for enters, leaves in sorted(filter(None, (_crossing(start, end, gap) for gap in gaps))):
            if enters > done:
                run.append(start + (end - start) * enters)
            if run[1:]:
                yield tuple(run)
            done = max(done, leaves)
            run = [start + (end - start) * done]
        if done < 1:
            run.append(end)
    if run[1:]:
        yield tuple(run)


def _crossing(start: complex, end: complex, gap: Gap) -> tuple[float, float] | None:
    """Return the shares of a segment at which it enters and leaves a gap, if it does."""
    enters, leaves = 0.0, 1.0
    for axis in (1, -1j):
        at, change, low, high = ((p * axis).real for p in (start, end - start, *gap))
        if abs(change) > 1e-9:
            first, second = sorted(((low - at) / change, (high - at) / change))
            enters, leaves = max(enters, first), min(leaves, second)
        elif not low < at < high:
            return None
    return (enters, leaves) if enters < leaves else None
