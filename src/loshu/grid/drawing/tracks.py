"""Lines through cells: thermometers, arrows and coloured lines, with their bulbs and tags."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from loshu.core.cell import Cell
from loshu.draw.page import INK, PAPER
from loshu.draw.scene import Caption, Decoration, Spot, Trace
from loshu.grid.drawing import plane
from loshu.grid.drawing.corners import Corners
from loshu.grid.drawing.plane import centre, heading, is_jump
from loshu.grid.markings import Cells, Pill, Track

_RADIUS = 0.39  # of a circle or a bulb
_RING, _RING_WIDTH = "#8a8f96", 0.05
_NARROW, _CASING, _TAG = 0.1, 0.07, 0.19

_Spine = tuple[complex, complex]
"""The centres of an oval's two ends. A circle's are the same."""


def drawn(
    tracks: Sequence[Track], pills: Sequence[Pill], greys: Collection[Cell]
) -> Iterator[Decoration]:
    """Yield the lines, the widest first. Those that cross `greys` get a rim, to stand out."""
    spines = {cell: spine for pill in pills for cell, spine in _spines(pill.cells)}
    for track in tracks:
        if track.width > _NARROW and any(cell in greys for cell in track.cells):
            rim = track._replace(colour=PAPER, width=track.width + _CASING)
            yield from _line(rim, spines, is_cased=False)
            yield from (spot._replace(width=spot.width + _CASING) for spot in _ends(rim))
    below: dict[complex, list[Track]] = defaultdict(list)
    for track in sorted(tracks, key=lambda track: -track.width):
        points = {*map(centre, track.cells), *_crossings(track.cells)}
        met = {other for at in points for other in below[at] if not _are_branches(track, other)}
        shared = max((len(_steps(track) & _steps(other)) for other in met), default=0)
        width = track.width * (0.4 if shared and track.width > _NARROW else 1)
        yield from _line(track._replace(width=width), spines, is_cased=bool(met))
        for point in points:
            below[point].append(track)
    for track in tracks:
        yield from _ends(track)
    for pill in pills:
        yield from _pill(pill.cells)


def tags(
    tracks: Sequence[Track], corners: Corners, taken: Collection[complex]
) -> Iterator[Decoration]:
    """Yield the lines' tags, which keep off the points that are `taken`."""
    crossings = Counter(point for track in tracks for point in {*_crossings(track.cells)})
    crossings.update(list(taken))
    for track in tracks:
        yield from _tag(track, crossings, corners)


def _steps(track: Track) -> set[frozenset[Cell]]:
    return set(map(frozenset, pairwise(track.cells)))


def _crossings(cells: Cells) -> Iterator[complex]:
    """Yield the points at which a line passes from one cell to the next."""
    steps = (step for step in pairwise(cells) if step[0] != step[1] and not is_jump(*step))
    return map(plane.middle, steps)


def _are_branches(first: Track, second: Track) -> bool:
    """Return True for lines that should merge, such as two thermometers from one bulb."""
    if first[1:] != second[1:]:
        return False
    if first.width <= _NARROW:
        return True
    has_one_end = first.cells[0] == second.cells[0] or first.cells[-1] == second.cells[-1]
    return bool(first.start and has_one_end) or bool(_steps(first) & _steps(second))


def _line(track: Track, spines: dict[Cell, _Spine], *, is_cased: bool) -> Iterator[Trace]:
    """Draw the line itself. A casing in the paper's colour shows that it passes over another."""
    first, last = track.cells[0], track.cells[-1]
    stretches = list(_stretches(track.cells))
    if track.start in ("circle", "hollow-bulb"):
        _trim(stretches[0][0], (centre(first), centre(first)), track.width)
    elif track.end == "head" and first in spines:
        _trim(stretches[0][0], spines[first], track.width)
    ending = stretches[-1][0]
    if track.end == "circle":
        ending.reverse()
        _trim(ending, (centre(last), centre(last)), track.width)
    elif track.end == "head" and not stretches[-1][1]:
        ending[-1] -= 0.22 * heading(*ending[-2:])  # or the cell's symbol would hide the head
    for points, is_leap in stretches:
        line = Trace(tuple(points), track.colour, track.width, is_behind=True)
        if is_leap:
            yield line._replace(width=min(track.width, 0.08), dashes=(0.1, 0.07))
            continue
        if is_cased:
            yield line._replace(colour=PAPER, width=track.width + min(_CASING, track.width / 2))
        yield line
    if track.end == "head":
        head = plane.barbs(ending[-1], heading(*ending[-2:]), 0.15, 0.14)
        yield Trace(head, track.colour, track.width, is_behind=True)


def _stretches(cells: Cells) -> Iterator[tuple[list[complex], bool]]:
    """Yield a line's points in stretches. One that jumps is a bow, which misses cells' centres."""
    points = [centre(cells[0])]
    for first, second in pairwise(cells):
        start, end = centre(first), centre(second)
        if is_jump(first, second):
            if points[1:]:
                yield points, False
            yield plane.curve(start, (start + end) / 2 - 0.42j * heading(start, end), end), True
            points = []
        points.append(end)
    if points[1:] or len(cells) == 1:
        yield points * (1 if points[1:] else 2), False


def _trim(points: list[complex], spine: _Spine, width: float) -> None:
    """Move a line's start to where it leaves a circle or an oval."""
    start, end = spine
    way, length = heading(start, end), abs(end - start)

    def is_inside(point: complex) -> bool:
        along = min(max(((point - start) / way).real, 0), length)
        return abs(point - start - along * way) < _RADIUS + max(0, width / 2 - 0.05)

    while points[2:] and is_inside(points[1]):
        del points[0]
    inside, outside = points[:2]
    for _halving in range(10):
        half = (inside + outside) / 2
        inside, outside = (half, outside) if is_inside(half) else (inside, half)
    points[0] = outside


def _ends(track: Track) -> Iterator[Spot]:
    """Yield the bulbs and circles, and a blob in each cell that only jumps reach."""
    joined = {cell for step in pairwise(track.cells) if not is_jump(*step) for cell in step}
    for cell in track.cells:
        if cell not in joined and track.width > _NARROW:
            yield Spot(centre(cell), 0.27, track.colour, plane.FINE, track.colour, is_behind=True)
    for cell, shape in ((track.cells[0], track.start), (track.cells[-1], track.end)):
        spot = Spot(centre(cell), _RADIUS, track.colour, _RING_WIDTH, is_behind=True)
        if shape == "bulb":
            yield spot._replace(radius=_RADIUS - _RING_WIDTH / 2, fill=track.colour)
        elif shape == "hollow-bulb":
            yield spot._replace(radius=_RADIUS - 0.03, width=0.11)
        elif shape == "circle":
            yield spot


def _tag(track: Track, crossings: Counter[complex], corners: Corners) -> Iterator[Decoration]:
    """Put the tag where the line crosses an edge that has nothing else, or else in a corner."""
    if not track.tag:
        return
    free = [point for point in _crossings(track.cells) if crossings[point] == 1]
    if not free:
        corners.tag(track.cells[0], track.tag)
        return
    at = free[0]
    reach = max(0, plane.text_width(track.tag, _TAG) / 2 - 0.07)
    yield Trace((at - reach, at + reach), track.colour, 0.3)
    yield Caption(at, track.tag, _TAG, INK, is_bold=True)


def _spines(cells: Cells) -> Iterator[tuple[Cell, _Spine]]:
    """Yield each cell with its oval. Cells that are not in a row have a circle each."""
    is_straight = plane.is_straight(cells)
    for cell in cells:
        first, last = (cells[0], cells[-1]) if is_straight else (cell, cell)
        yield cell, (centre(first), centre(last))


def _pill(cells: Cells) -> Iterator[Decoration]:
    spines = dict.fromkeys(spine for _cell, spine in _spines(cells))
    for start, end in spines:
        if start == end:
            yield Spot(start, _RADIUS, _RING, _RING_WIDTH, is_behind=True)
            continue
        way = heading(start, end) * _RADIUS
        arc = [way * cmath.rect(1, math.pi * (n / 16 - 0.5)) for n in range(17)]
        points = [*(end + p for p in arc), *(start - p for p in arc), end + arc[0]]
        yield Trace(tuple(points), _RING, _RING_WIDTH, is_behind=True)
    for pair in pairwise(cells) if len(spines) > 1 else ():
        start, end = map(centre, pair)
        bow = (start + end) / 2 - 0.42j * heading(start, end) * is_jump(*pair)
        yield from plane.tie(plane.curve(start, bow, end), pair)
