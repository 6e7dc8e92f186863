"""The classic rating: that of the hardest step, when the easiest one available is always taken."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.grounds import grounded
from loshu.core.verdict import Verdict, judge
from loshu.latin.board import Board
from loshu.latin.geometry import Geometry
from loshu.sudoku import kernel
from loshu.sudoku.batch import Pack
from loshu.sudoku.ladder import Ladder
from loshu.sudoku.puzzle import Puzzle, require_puzzle
from loshu.sudoku.techniques import BY_ID, TECHNIQUES
from loshu.sudoku.techniques.layout import layout_of
from loshu.sudoku.techniques.position import Position
from loshu.teaching.rating import Bands, Rating, Use, as_bands, grade_of
from loshu.teaching.techniques import chosen

_CLASSIC = chosen(TECHNIQUES, "classic")
_PLACES = {row.id: place for place, row in enumerate(_CLASSIC)}
LARGEST_NATIVE = 9
_KINDS = ("box", "region", "row", "column", "diagonal")

Steps = list[tuple[str, int]]
"""Each one's technique, and its tenths above that one's rating."""
Tally = list[tuple[str, int, int]]
"""Each technique that the steps use, its most tenths above, and how many steps use it."""


@grounded
def rate(
    puzzle: Puzzle, *, bands: Iterable[float] | str | None = None, timeout: float | None = None
) -> Rating:
    """`bands` are the highest ratings of easy, medium, hard and expert."""
    require_puzzle(puzzle)
    tops, deadline, board = as_bands(bands), Deadline(timeout), puzzle.board
    verdict, _found = judge(kernel.solutions(board, 2, deadline), board.accepts)
    if verdict is not Verdict.UNIQUE:
        return Rating(verdict)
    try:
        steps = steps_of(board, deadline) or []
    except OutOfTime:
        return Rating(verdict)
    return _rated(tally_of(steps), tops)


def rate_pack(pack: Pack, tops: Bands, timeout: float | None) -> list[Rating]:
    """What `rate` gives for each, with little work left that holds the GIL."""
    verdicts = [kernel.VERDICTS[code] for code in pack.solve(timeout).codes]
    unique = [
        bytes(pack.cells[kernel.CELLS * at : kernel.CELLS * (at + 1)])
        for at, verdict in enumerate(verdicts)
        if verdict is Verdict.UNIQUE
    ]
    found = iter(classic_tallies(unique, Deadline(), timeout=timeout))
    tallies = (next(found) if verdict is Verdict.UNIQUE else None for verdict in verdicts)
    return [
        Rating(verdict) if tally is None else _rated(tally, tops)
        for verdict, tally in zip(verdicts, tallies, strict=True)
    ]


def _rated(tally: Tally, tops: Bands) -> Rating:
    uses = tuple(
        Use(BY_ID[id], times, _step_rating(id, extra))
        for id, extra, times in sorted(tally, key=lambda use: _PLACES[use[0]])
    )
    rating = max((use.rating for use in uses), default=0.0)
    return Rating(Verdict.UNIQUE, rating, grade_of(rating, tops), uses)


@cache
def _step_rating(id: str, extra: int) -> float:
    return round(BY_ID[id].rating + extra / 10, 1)


def rating_of(tally: Tally) -> float:
    return max([_step_rating(id, extra) for id, extra, _times in tally], default=0.0)


def tally_of(steps: Steps) -> Tally:
    times, extras = Counter(id for id, _extra in steps), dict(sorted(set(steps)))
    return [(id, extras[id], count) for id, count in times.items()]


def steps_of(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Steps | None:
    """For a unique puzzle. It may give up, with None, if the rating is above the ceiling."""
    return (native_steps if board.size <= LARGEST_NATIVE else plain_steps)(board, deadline, ceiling)


def plain_steps(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Steps | None:
    p, rows = Position(board, deadline, classic=True), [r for r in _CLASSIC if r.rating <= ceiling]
    steps = [(rung.technique.id, rung.deduction.extra) for rung in Ladder(rows).climb(p)]
    return None if p.unsolved else steps


def native_steps(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Steps | None:
    """The very same steps, several times as fast."""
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
) -> list[Tally | None]:
    """For unique 9×9 puzzles, in one call. Each may give up, at the ceiling or its `timeout`."""
    seconds = math.inf if timeout is None else timeout
    found = _native.sudoku_tally_steps(
        *_units(kernel.CLASSIC), b"".join(puzzles), _tenths(ceiling), seconds, deadline
    )
    if found is None:
        raise OutOfTime
    return found


def _units(geometry: Geometry) -> tuple[int, "array[int]", list[int]]:
    layout = layout_of(geometry)
    return geometry.size, layout.packed, [_KINDS.index(house.unit.kind) for house in layout.houses]


def _tenths(ceiling: float) -> int:
    return round(10 * min(ceiling, 1000))
