"""Unavoidable sets of higher degree, from the minimal ones. Sets are integers, a bit for a cell.

A set has degree d + 1 or more just when, whichever cell is made a clue, the rest holds a set of
degree d. So take a set of degree d, and while some cell is in all of those inside it, add one
that lacks the cell.
"""

from functools import reduce
from itertools import combinations
from operator import and_

from loshu.core.deadline import Deadline
from loshu.sudoku.maths.hitting import cells_in


def next_degree(sets: list[int], most: int, deadline: Deadline) -> list[int]:
    """From all the minimal sets of one degree with up to `most` cells, those of the next."""
    found: set[int] = set()
    seen: set[int] = set()

    def grow(union: int, others: list[int]) -> None:
        deadline.check()
        fitting = [other for other in others if (union | other).bit_count() <= most]
        shared = reduce(and_, (other for other in fitting if union | other == union))
        if not shared:
            found.add(union)
            return
        cell = shared & -shared
        for larger in {union | other for other in fitting if not other & cell} - seen:
            seen.add(larger)
            grow(larger, fitting)

    parts = [cells for cells in sets if cells.bit_count() < most]
    for place, first in enumerate(parts):
        seen.clear()
        grow(first, parts[place:])
    return _minimal(found, deadline)


def _minimal(sets: set[int], deadline: Deadline) -> list[int]:
    kept: list[int] = []
    by_ends: dict[tuple[int, int], list[int]] = {}  # by their first and last cells
    for cells in sorted(sets, key=int.bit_count):
        deadline.check()
        members = cells_in(cells)
        inside = (other for ends in combinations(members, 2) for other in by_ends.get(ends, ()))
        if all(other & cells != other for other in inside):
            kept.append(cells)
            by_ends.setdefault((members[0], members[-1]), []).append(cells)
    return kept
