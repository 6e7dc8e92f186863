"""The classic rating: that of the hardest step, when the easiest one available is always taken.

Only the techniques of the group `classic` count. native/rating/ repeats them for speed, up to 9×9.
The Python ladder is the reference, and the tests require the same steps of both.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.options import Jobs, Timeout
from loshu.core.verdict import Verdict, judge
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.geometry import Geometry
from loshu.io.puzzle import PuzzleLike
from loshu.steps.rating import Bands, Measure, Rating as Rating, StatedBands, Use, as_bands
from loshu.steps.techniques import chosen
from loshu.sudoku.explaining.ladder import Ladder
from loshu.sudoku.explaining.techniques import BY_ID, TECHNIQUES
from loshu.sudoku.explaining.techniques.layout import layout_of
from loshu.sudoku.explaining.techniques.position import Position
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.many import answers, ratings_of

_CLASSIC = chosen(TECHNIQUES, "classic")
_PLACES = {row.id: place for place, row in enumerate(_CLASSIC)}
LARGEST_NATIVE = 9
PACK_PUZZLES = 32
_KINDS = ("box", "region", "row", "column", "diagonal")

Steps = list[tuple[str, int]]
"""For each step, its technique's id, and by how many tenths it is rated above that technique."""
Tally = list[tuple[str, int, int]]
"""For each technique used, its id, its hardest step's extra tenths, and its number of steps."""


@takes_puzzle
def rate(puzzle: Puzzle, *, bands: StatedBands = None, timeout: Timeout = None) -> Rating:
    """Return a Sudoku's `Rating` on Sudoku Explainer's scale, with its grade and its techniques.

    `bands` are the highest ratings of easy, medium, hard and expert. The rating is None if the
    puzzle is not unique, or if `timeout` seconds pass first.

    >>> from loshu import sudoku
    >>> (puzzle,) = sudoku.read("examples/classic.txt")
    >>> rating = sudoku.rate(puzzle)
    >>> print(rating.rating, rating.grade)
    1.5 easy
    """
    tops, deadline, board = as_bands(bands), Deadline(timeout), puzzle.board
    verdict, _found = judge(kernel.solutions(board, 2, deadline), board.accepts)
    return Rating.of(verdict, tops, lambda: _measure(tally_of(board, deadline) or []))


def rate_many(
    puzzles: Iterable[PuzzleLike],
    *,
    bands: StatedBands = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> dict[str, list[Any]]:
    """Rate each puzzle, and return the columns `verdict`, `rating`, `grade` and `techniques`.

    `pandas.DataFrame` takes the result as it is. `jobs` is the number of threads. `bands` and
    `timeout` are as in `rate`, and the timeout is for each puzzle.

    >>> from loshu import sudoku
    >>> sudoku.rate_many(sudoku.read("examples/classic.txt"))["grade"]
    ['easy']
    """
    from loshu.sudoku.many import gathered, packs_of  # which loads NumPy

    tops = as_bands(bands)
    if isinstance(grids := gathered(puzzles), list):
        return ratings_of(answers(partial(rate, bands=tops), grids, jobs, timeout))
    packs = answers(partial(rate_pack, tops=tops), packs_of(grids, PACK_PUZZLES), jobs, timeout)
    return ratings_of([rating for pack in packs for rating in pack])


def rate_pack(pack: Pack, tops: Bands, timeout: float | None) -> list[Rating]:
    """Return what `rate` gives for each puzzle, with little work left that holds the GIL."""
    verdicts = [kernel.VERDICTS[code] for code in pack.solve(timeout).codes]
    unique = [
        bytes(pack.cells[kernel.CELLS * at : kernel.CELLS * (at + 1)])
        for at, verdict in enumerate(verdicts)
        if verdict is Verdict.UNIQUE
    ]
    found = iter(classic_tallies(unique, Deadline(), timeout=timeout))
    return [Rating.of(verdict, tops, lambda: _measure(next(found))) for verdict in verdicts]


def _measure(tally: Tally | None) -> Measure:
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


def tally_of(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Tally | None:
    """Tally a unique puzzle's classic steps. It may give up, with None, above the ceiling."""
    find_steps = native_steps if board.size <= LARGEST_NATIVE else plain_steps
    if (steps := find_steps(board, deadline, ceiling)) is None:
        return None
    times, extras = Counter(id for id, _extra in steps), dict(sorted(set(steps)))
    return [(id, extras[id], count) for id, count in times.items()]


def plain_steps(board: Board, deadline: Deadline, ceiling: float = math.inf) -> Steps | None:
    """Return the steps of the Python ladder."""
    p, rows = Position(board, deadline, classic=True), [r for r in _CLASSIC if r.rating <= ceiling]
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
) -> list[Tally | None]:
    """Tally many unique 9×9 puzzles. One that passes the ceiling or the `timeout` gets None."""
    seconds = math.inf if timeout is None else timeout
    found = _native.sudoku_tally_steps(
        *_units(kernel.CLASSIC), b"".join(puzzles), _tenths(ceiling), seconds, deadline
    )
    if found is None:
        raise OutOfTime
    return found


def _units(geometry: Geometry) -> tuple[int, "array[int]", list[int]]:
    """Return the size, the houses and their kinds, as the native ladder takes them."""
    layout = layout_of(geometry)
    return geometry.size, layout.packed, [_KINDS.index(house.unit.kind) for house in layout.houses]


def _tenths(ceiling: float) -> int:
    return round(10 * min(ceiling, 1000))
