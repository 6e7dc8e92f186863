"""Counting normal magic squares exactly.

A *magic series* is a set of n of the numbers 1 to n² that has the magic sum. The kernel takes each
way to share the numbers out into n series, as rows. The columns and the diagonals are then among
the few series that meet every row once. Kinds with further lines are counted by search instead.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations, permutations

import numpy as np

from loshu import _native
from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.core.options import Jobs, Order, Timeout
from loshu.core.stored import Record
from loshu.draw.scene import Table
from loshu.grid.square import require_order
from loshu.jobs import each_result
from loshu.magic import search
from loshu.magic.lines import require_kind, why_none
from loshu.magic.maths.transform import images
from loshu.magic.options import Kind
from loshu.magic.puzzle import Puzzle
from loshu.magic.square import Square
from loshu.verbs.research import Contents, ResearchResult

MOST_COUNTED, MOST_LISTED = 5, 4


@frozen()
class Census(ResearchResult):
    """The squares of one order. `count` includes rotations and reflections; `distinct` does not."""

    json_fields = "size", "kind", "count", "distinct", "timed_out"

    size: int
    kind: str
    count: int | None = None
    distinct: int | None = None
    by_centre: tuple[tuple[int, int], ...] = ()  # distinct squares, by the number in the middle

    def to_json(self) -> Record:
        centres = {str(centre): str(count) for centre, count in self.by_centre}
        return super().to_json() | ({"by_centre": centres} if centres else {})

    def contents(self) -> Contents:
        if self.timed_out:
            yield _("Unknown: time ran out before the count was complete.")
            return
        text = _(
            "Order {order}, {kind}: {distinct} distinct, or {count} with rotations and reflections."
        )
        counts = {"distinct": f"{self.distinct:,}", "count": f"{self.count:,}"}
        yield text.format(order=self.size, kind=self.kind, **counts)
        if reason := why_none(self.size, self.kind):
            yield reason
        top, half = self.size**2 + 1, self.by_centre[: (len(self.by_centre) + 1) // 2]
        rows = tuple((" / ".join(map(str, sorted({c, top - c}))), f"{n:,}") for c, n in half)
        if len(rows) > 1:
            yield Table((_("Centre"), _("Distinct, each")), rows, names=1)


def census(
    size: Order, *, kind: Kind = "magic", jobs: Jobs = None, timeout: Timeout = None
) -> Census:
    """Count the normal magic squares of an order up to 5, or those of another `kind`.

    In the result, `count` includes rotations and reflections, and `distinct` does not. `jobs` is
    the number of threads. If `timeout` seconds pass first, both figures are None.

    >>> from loshu import magic
    >>> found = magic.census(4)
    >>> found.count, found.distinct
    (7040, 880)
    """
    order, kind = require_order(size), require_kind(kind)
    if why_none(order, kind):
        return Census(order, kind, 0, 0)
    if order > MOST_COUNTED:
        cause = (
            _(
                "an exact count stops at order {most}: "
                "order 6 has about 10^11 times as many squares; --estimate goes up to order 8"
            )
            if kind == "magic"
            else _("an exact count stops at order {most}")
        )
        raise LimitError(cause.format(most=MOST_COUNTED))
    try:
        count, centres = count_all(order, kind, Deadline(timeout), jobs)
    except OutOfTime:
        return Census(order, kind, timed_out=True)
    images = 8 if order > 1 else 1  # the numbers all differ, so no square is its own image
    by_centre = tuple((centre, n // images) for centre, n in sorted(centres.items()) if n)
    return Census(order, kind, count, count // images, by_centre)


def squares(size: Order, *, kind: Kind = "magic") -> Iterator[Square]:
    """Return an iterator of the distinct normal squares of a `kind`, for an order up to 4.

    They come in Frénicle's standard form and order: the least corner is at the top left, with the
    lesser of its neighbours to its right.

    >>> from loshu import magic
    >>> [square.tolist() for square in magic.squares(3)]
    [[[2, 7, 6], [9, 5, 1], [4, 3, 8]]]
    """
    order, kind = require_order(size), require_kind(kind)
    if order > MOST_LISTED:
        cause = _("squares are listed up to order {most}; order 5 has too many")
        raise LimitError(cause.format(most=MOST_LISTED))

    def is_standard(cells: tuple[int, ...]) -> bool:
        corners = cells[order - 1], cells[-order], cells[-1]
        return order == 1 or (cells[0] < min(corners) and cells[1] < cells[order])

    found = filter(is_standard, search.every_square(order, kind))
    return (Square(in_rows(cells, order)) for cells in found)


def arrangements(order: int) -> int:
    """Count the orders of the rows and columns in which two given diagonals are diagonals."""
    return math.factorial(order // 2) << order // 2


def count_all(
    order: int, kind: str, deadline: Deadline, jobs: int | None
) -> tuple[int, dict[int, int]]:
    """Count the squares with their rotations and reflections: in all, and by their centres.

    Only plain magic squares of an odd order are counted by centre.
    """
    if kind not in ("magic", "semi-magic"):
        return _by_search(order, kind, deadline, jobs), {}
    grids, centres = _by_series(order, deadline, jobs)
    if kind == "semi-magic":
        return grids * math.factorial(order) ** 2, {}
    ways, top = arrangements(order), order * order + 1
    # One of each square and its complement was counted, with weight 2, so share that out.
    by_centre = {c: (centres[c - 1] + centres[top - c - 1]) * ways // 2 for c in range(1, top)}
    return centres.total() * ways, by_centre if order % 2 else {}


def _by_series(order: int, deadline: Deadline, jobs: int | None) -> tuple[int, Counter[int]]:
    """Count the pairs of row and column partitions, and those with diagonals by their centres.

    A shard has the squares with a given row through the middle number. Transposing swaps that row
    with the column through the same number. At an odd order, the complement keeps the number too.
    So only a quarter of the pairs are visited.
    """
    rows = sorted(set(_series(order)[1].values()))
    results = each_result("magic census", partial(_count_row, order), rows, jobs, deadline)
    grids, centres = 0, Counter[int]()
    for row, (pairs, by_centre) in zip(rows, results, strict=True):
        weight = 1 if _complement(order, row) == row else 2
        grids += weight * pairs
        centres.update({centre: weight * n for centre, n in enumerate(by_centre)})
    return grids, centres


def _complement(order: int, mask: int) -> int:
    """Replace each number k of a series by n² + 1 - k. At an even order, leave it as it is."""
    return int(f"{mask:0{order * order}b}"[::-1], 2) if order % 2 else mask


@cache
def _series(order: int) -> tuple[list[int], dict[int, int]]:
    """Return all magic series as masks, and a rank for each that has the middle number."""
    cells = order * order
    sets = combinations(range(cells), order)
    series = [sum(1 << n for n in s) for s in sets if 2 * sum(s) == order * (cells - 1)]
    through_middle = (mask for mask in series if mask >> cells // 2 & 1)
    return series, {mask: min(mask, _complement(order, mask)) for mask in through_middle}


def _count_row(order: int, row: int, deadline: Deadline) -> tuple[int, list[int]]:
    """Count the squares that have this series as a row."""
    series, ranks = _series(order)
    weights = [(ranks.get(mask, 0) > row) + (ranks.get(mask, 0) >= row) for mask in series]
    found = _native.magic_count_crossings(order, series, series.index(row), weights, deadline)
    if found is None:
        raise OutOfTime
    return found


def _by_search(order: int, kind: str, deadline: Deadline, jobs: int | None) -> int:
    """Count by search. A shard puts 1 and 2 in given cells, and stands for all symmetric ones."""
    if order == 1:
        return len(search.every_square(order, kind))
    cells = np.arange(order * order).reshape(order, order)
    shifts = np.ndindex(order, order) if kind in ("pandiagonal", "most-perfect") else [(0, 0)]
    maps = [m.ravel().tolist() for by in shifts for m in images(np.roll(cells, by, (0, 1)))]
    pairs = permutations(range(order * order), 2)
    orbits = Counter(min((image[a], image[b]) for image in maps) for a, b in pairs)
    work = partial(_count_from, order, kind)
    counts = each_result("magic census by search", work, list(orbits), jobs, deadline)
    return sum(count * size for count, size in zip(counts, orbits.values(), strict=True))


def _count_from(order: int, kind: str, pair: tuple[int, int], deadline: Deadline) -> int:
    """Count the squares that have 1 and 2 in this pair of cells."""
    givens = dict(zip(pair, (1, 2), strict=True))
    puzzle = Puzzle(in_rows(list(map(givens.get, range(order * order))), order), kind=kind)
    count, finished = search.tally(puzzle, 2**63, deadline)
    if not finished:
        raise OutOfTime
    return count
