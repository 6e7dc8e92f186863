"""The rule of 45: what the known sums leave over in some units, or stick out of them by.

A unit's values have a known total, which is 45 in a 9×9. Take away the cages that lie in an *area*
of one or more units, and the rest of its cells, the *innies*, have a known total too. A cage that
is taken away may also have cells outside the area. Those are *outies*, and count negatively.
"""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from loshu.core.bits import members
from loshu.grid.constraints import Constraint, Sum, Unit, set_of

_MOST_CELLS = int(os.environ.get("MC", 6))  # a longer sum seldom says anything


class Leftover(NamedTuple):
    """A sum of innies less outies: that of the `units`, less the `cages`."""

    sum: Sum
    units: tuple[Unit, ...]
    cages: tuple[int, ...]  # places among the constraints


class _Area(NamedTuple):
    cells: int
    units: tuple[Unit, ...]


def leftovers(
    size: int, units: tuple[Unit, ...], constraints: Sequence[Constraint]
) -> list[Leftover]:
    """Return the short sums that follow from the units and the plain sums, each once."""
    cages = [
        (set_of(each.cells), each.total, at)
        for at, each in enumerate(constraints)
        if isinstance(each, Sum) and each.weights.count(1) == len(each.cells)
    ]
    cages.sort(key=lambda cage: -cage[0].bit_count())  # of two that overlap, the larger is used
    found: list[Leftover] = []
    known = {(cells, 0, total) for cells, total, _at in cages} | {(0, 0, 0)}
    for area, its_units in _areas(size, units) if cages else ():
        covered, total, taken, crossing = 0, len(its_units) * size * (size + 1) // 2, [], []
        for cells, value, at in cages:
            if inside := cells & area:
                if inside != cells:
                    crossing.append((2 * inside.bit_count() > cells.bit_count(), cells, value, at))
                elif not cells & covered:
                    covered, total = covered | cells, total - value
                    taken.append(at)
        # Take none of the cages that stick out, then those mostly inside, and then all.
        for mostly_inside in (None, True, False):
            for is_mostly_inside, cells, value, at in crossing:
                if is_mostly_inside is mostly_inside and not cells & covered:
                    covered, total = covered | cells, total - value
                    taken.append(at)
            count = (covered ^ area).bit_count()
            if not taken or count > (
                size if len(its_units) == 1 and not covered & ~area else _MOST_CELLS
            ):
                continue
            innies, outies = area & ~covered, covered & ~area
            if (innies, outies, total) not in known:
                known |= {(innies, outies, total), (outies, innies, -total)}
                added, less, sign = (innies, outies, 1) if innies else (outies, innies, -1)
                each = Sum.of(members(added), sign * total, members(less))
                found.append(Leftover(each, its_units, tuple(taken)))
    return found


@lru_cache(maxsize=16)
def _areas(size: int, units: tuple[Unit, ...]) -> list[_Area]:
    """Return the areas to try, from the smallest up."""
    lines = (units[:size], units[size : 2 * size])
    groups: list[tuple[Unit, ...]] = [(unit,) for unit in units]
    groups += (each[start:end] for each in lines for start, end in combinations(range(size + 1), 2))
    groups += _neighbouring([unit for unit in units if unit.kind in ("box", "region")], size)
    areas = {
        set_of(cell for unit in group for cell in unit.cells): group for group in reversed(groups)
    }
    return sorted(
        (_Area(*area) for area in reversed(areas.items())), key=lambda area: len(area.units)
    )


def _neighbouring(boxes: list[Unit], size: int) -> Iterator[tuple[Unit, ...]]:
    """Yield each two or three boxes that are joined side by side, and have no cell in common."""
    own = {box: set_of(box.cells) for box in boxes}
    # Cells at opposite edges may pass for neighbours, which only adds a few areas.
    halo = {
        box: cells << size | cells >> size | cells << 1 | cells >> 1 for box, cells in own.items()
    }
    for count in (2, 3):
        for group in combinations(boxes, count):
            pairs = list(combinations(group, 2))
            joints = sum(bool(halo[a] & own[b]) for a, b in pairs)
            if joints >= count - 1 and not any(own[a] & own[b] for a, b in pairs):
                yield group
