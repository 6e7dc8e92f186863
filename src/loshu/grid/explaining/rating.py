"""The classic rating: that of the hardest step, when the easiest one available is always taken.

Only the techniques of the groups `classic` and `variants` count. native/rating/ repeats the classic
ones for speed, up to 9×9. The Python ladder is the reference, and tests require the same of both.
"""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.verdict import judge
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.explaining.ladder import Ladder
from loshu.grid.explaining.techniques import BY_ID, TECHNIQUES
from loshu.grid.explaining.techniques.layout import layout_of
from loshu.grid.explaining.techniques.position import Position
from loshu.grid.geometry import Geometry
from loshu.steps.rating import Bands, Measure, Rating, Use
from loshu.steps.techniques import chosen

RATED = chosen(TECHNIQUES, "classic,variants")
_PLACES = {row.id: place for place, row in enumerate(RATED)}
LARGEST_NATIVE = 9
_KINDS = ("box", "region", "row", "column", "diagonal")

Steps = list[tuple[str, int]]
"""For each step, its technique's id, and by how many tenths it is rated above that technique."""
Tally = list[tuple[str, int, int]]
"""For each technique used, its id, its hardest step's extra tenths, and its number of steps."""


def rate(board: Board, tops: Bands, deadline: Deadline) -> Rating:
    verdict, _found = judge(kernel.solutions(board, 2, deadline), board.accepts)
    return Rating.of(verdict, tops, lambda: measure(tally_of(board, deadline) or []))


def measure(tally: Tally | None) -> Measure:
    """Return a tally's rating and uses. A missing tally means that time ran out."""
    if tally is None:
        raise OutOfTime
    uses = tuple(
        Use(BY_ID[id], times, _step_rating(id, extra))
        for id, extra, times in sorted(tally, key=lambda use: _PLACES[use[0]])
    )
    return max((use.rating for use in uses), default=0.0), uses


@cache
def _step_rating(id: str, extra: int) -> float:
    return BY_ID[id].rating_with(extra)


def rating_of(tally: Tally) -> float:
    """Return the rating of the hardest step in a tally."""
    return max([_step_rating(id, extra) for id, extra, _times in tally], default=0.0)


def is_native(geometry: Geometry) -> bool:
    """Return True if the native ladder knows all of these rules."""
    has_known_units = all(unit.kind in _KINDS for unit in geometry.units)
    return geometry.size <= LARGEST_NATIVE and has_known_units and not geometry.constraints


def tally_of(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Tally | None:
    """Tally a unique puzzle's classic steps. It may give up, with None, above the ceiling."""
    if board.geometry is kernel.CLASSIC and not board.allowed:
        return classic_tallies([board.givens], deadline, ceiling)[0]
    find_steps = native_steps if is_native(board.geometry) else plain_steps
    if (steps := find_steps(board, deadline, ceiling)) is None:
        return None
    times, extras = Counter(id for id, _extra in steps), dict(sorted(set(steps)))
    return [(id, extras[id], count) for id, count in times.items()]


def plain_steps(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Steps | None:
    """Return the steps of the Python ladder."""
    p, rows = Position(board, deadline, classic=True), [r for r in RATED if r.rating <= ceiling]
    steps = [(move.technique.id, move.deduction.extra) for move in Ladder(rows).climb(p)]
    return None if p.unsolved else steps


def native_steps(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Steps | None:
    """Return the very same steps as `plain_steps`, several times as fast."""
    found = _native.sudoku_climb(
        *_units(board.geometry), board.givens, board.masks(), _tenths(ceiling), deadline
    )
    if found is None:
        raise OutOfTime
    return found[0] if found[1] else None


def classic_tallies(
    puzzles: Sequence[bytes],
    deadline: Deadline,
    ceiling: float = math.inf,
    timeout: float | None = None,
    is_firm: bool = False,
) -> list[Tally | None]:
    """Tally many unique 9×9 puzzles. One that passes the ceiling or the `timeout` gets None.

    A chain may pass the ceiling by its length alone, unless the ceiling `is_firm`.
    """
    seconds = math.inf if timeout is None else timeout
    found = _native.sudoku_tally_steps(
        *_units(kernel.CLASSIC), b"".join(puzzles), _tenths(ceiling), seconds, deadline, is_firm
    )
    if found is None:
        raise OutOfTime
    return found


@lru_cache(8)
def _units(geometry: Geometry) -> tuple[int, "array[int]", list[int]]:
    """Return the size, the houses and their kinds, as the native ladder takes them."""
    layout = layout_of(geometry)
    return geometry.size, layout.packed, [_KINDS.index(house.unit.kind) for house in layout.houses]


def _tenths(ceiling: float) -> int:
    return round(10 * min(ceiling, 1000))
