"""Sums that follow from others. In this module any sum of cells, each taken once, is a *cage*.

**The rule of 45.** A unit's values have a known total, which is 45 in a 9×9. Take away the cages
that lie in an *area* of one or more units, and its other cells, the *innies*, have a known total
too. A cage that is taken away may have cells outside the area. Those *outies* count negatively.

**Joint sums.** Cages that are all high, or all low, compete for the same values where they share a
box. Their joint total can then be near its limit, though none of theirs is.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from operator import add, mul
from typing import NamedTuple

from loshu.core.bits import members
from loshu.grid.constraints import Constraint, Sum, Unit, set_of

_MOST_CELLS = 6  # a longer sum of innies and outies seldom says anything
_UNUSUAL = 2.5  # standard deviations from its mean, for a joint sum to be kept
_MOST_CAGES = 200  # past that, joint sums take too long to find


class Leftover(NamedTuple):
    """The `units` less the `cages`. `sum` is that equation, or its negative if it has no innies."""

    sum: Sum
    units: tuple[Unit, ...]
    cages: tuple[int, ...]  # places among the constraints


class _Cage(NamedTuple):
    cells: int
    total: int
    place: int


_Area = tuple[int, tuple[Unit, ...]]
"""A set of cells, and the units that make it up."""
_Difference = tuple[_Area, int, int, list[int]]
"""An area, and some cages with no cell in common: their cells, their total and their places."""


def leftovers(
    size: int, units: tuple[Unit, ...], constraints: Sequence[Constraint]
) -> list[Leftover]:
    """Return the sums that are likely to help a solver, each once."""
    cages = [
        _Cage(set_of(each.cells), each.total, place)
        for place, each in enumerate(constraints)
        if type(each) is Sum and each.weights.count(1) == len(each.cells)
    ]
    if not cages:
        return []
    cages.sort(key=lambda cage: -cage.cells.bit_count())  # of two that overlap, take the larger
    found, known = [], {(cells, 0, total) for cells, total, _place in cages} | {(0, 0, 0)}
    areas = _areas(size, units)
    for (area, parts), cells, total, places in chain(
        _short(areas, cages), _joint(size, areas, cages)
    ):
        innies, outies = area & ~cells, cells & ~area
        total = len(parts) * size * (size + 1) // 2 - total
        if (innies, outies, total) not in known and (outies, innies, -total) not in known:
            known.add((innies, outies, total))
            added, taken, sign = (
                (members(innies), members(outies), 1) if innies else (members(outies), (), -1)
            )
            weights = (1,) * len(added) + (-1,) * len(taken)
            found.append(Leftover(Sum(added + taken, weights, sign * total), parts, tuple(places)))
    return found


def _short(areas: list[_Area], cages: list[_Cage]) -> Iterator[_Difference]:
    """Yield the differences that leave few cells, or that leave only innies of a single unit."""
    for each in areas:
        area, covered, total, places, crossing = each[0], 0, 0, [], []
        for cage in [cage for cage in cages if cage[0] & area]:
            if cage[0] & ~area:
                crossing.append(cage)
            elif not cage[0] & covered:
                covered, total = covered | cage[0], total + cage[1]
                places.append(cage[2])
        if places and (len(each[1]) == 1 or (covered ^ area).bit_count() <= _MOST_CELLS):
            yield each, covered, total, places
        # Of the cages that stick out, take those that are mostly inside, and then all.
        for share in (2, 100):
            before = covered
            for cells, value, place in crossing:
                if not cells & covered and share * (cells & area).bit_count() > cells.bit_count():
                    covered, total, places = covered | cells, total + value, [*places, place]
            if covered != before and (covered ^ area).bit_count() <= _MOST_CELLS:
                yield each, covered, total, places


def _joint(size: int, areas: list[_Area], cages: list[_Cage]) -> Iterator[_Difference]:
    """From each cage, add others one by one for as long as the joint total grows more unusual."""
    if not 1 < len(cages) <= _MOST_CAGES:
        return
    boxes = [area for area in areas if area[1][0].kind in ("box", "region") and len(area[1]) == 1]
    boxes = boxes[:size] or areas[:size]  # a Latin square has rows in their place
    counts = {cage: [(cage.cells & box).bit_count() for box, _units in boxes] for cage in cages}
    # Twice a total's distance from its mean, and its variance times 12 / (size + 1).
    excess = {cage: 2 * cage.total - cage.cells.bit_count() * (size + 1) for cage in cages}
    spread = {cage: sum(k * (size - k) for k in counts[cage]) for cage in cages}
    unusual = _UNUSUAL**2 * (size + 1) / 3
    for first in cages:
        covered, total, places = first.cells, first.total, [first.place]
        own, own_excess, own_spread = counts[first], excess[first], spread[first]
        if not own_spread or own_excess**2 < unusual / 4 * own_spread:
            continue
        alike = [cage for cage in cages if excess[cage] * own_excess > 0]
        while alike := [cage for cage in alike if not cage.cells & covered]:
            options = [
                ((own_excess + excess[cage]) ** 2 / max(joint, 1), joint, cage)
                for cage in alike
                if (shared := sum(map(mul, own, counts[cage])))
                for joint in [own_spread + spread[cage] - 2 * shared]
            ]
            if not options or (best := max(options))[0] <= own_excess**2 / max(own_spread, 1):
                break
            score, own_spread, cage = best
            covered, total, places = covered | cage.cells, total + cage.total, [*places, cage.place]
            own, own_excess = list(map(add, own, counts[cage])), own_excess + excess[cage]
            if score >= unusual:  # a box that is mostly covered is quicker told by its other cells
                full = [box for box, count in zip(boxes, own, strict=True) if 2 * count > size]
                area = sum(box for box, _units in full), tuple(units[0] for _box, units in full)
                yield area, covered, total, places


@lru_cache(maxsize=16)
def _areas(size: int, units: tuple[Unit, ...]) -> list[_Area]:
    """Return the areas to try, from the smallest up: units, and neighbouring lines or boxes."""
    lines = (units[:size], units[size : 2 * size])
    groups: list[tuple[Unit, ...]] = [(unit,) for unit in units]
    groups += (each[start:end] for each in lines for start, end in combinations(range(size + 1), 2))
    groups += _neighbouring([unit for unit in units if unit.kind in ("box", "region")], size)
    areas: dict[int, tuple[Unit, ...]] = {}
    for group in sorted(groups, key=len):
        areas.setdefault(set_of(cell for unit in group for cell in unit.cells), group)
    return list(areas.items())


def _neighbouring(boxes: list[Unit], size: int) -> Iterator[tuple[Unit, ...]]:
    """Yield each two or three boxes that are joined side by side, and have no cell in common."""
    own = [set_of(box.cells) for box in boxes]
    left = set_of(range(0, size * size, size))
    halo = [c << size | c >> size | c << 1 & ~left | (c & ~left) >> 1 for c in own]
    for count in (2, 3):
        for group in combinations(range(len(boxes)), count):
            pairs = list(combinations(group, 2))
            joints = sum(bool(halo[a] & own[b]) for a, b in pairs)
            if joints >= count - 1 and not any(own[a] & own[b] for a, b in pairs):
                yield tuple(boxes[at] for at in group)
