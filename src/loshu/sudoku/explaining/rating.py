"""Rating Sudoku: one at a time, or plain 9×9 puzzles in packs."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from loshu.core.deadline import Deadline
from loshu.core.options import Jobs, Timeout
from loshu.core.verdict import Verdict
from loshu.grid import kernel
from loshu.grid.explaining import rating
from loshu.io.puzzle import PuzzleLike
from loshu.steps.rating import Bands, Rating as Rating, StatedBands, as_bands
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.many import answers, ratings_of

PACK_PUZZLES = 32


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
    return rating.rate(puzzle.board, as_bands(bands), Deadline(timeout))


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
    return ratings_of([each for pack in packs for each in pack])


def rate_pack(pack: Pack, tops: Bands, timeout: float | None) -> list[Rating]:
    """Return what `rate` gives for each puzzle, with little work left that holds the GIL."""
    verdicts = [kernel.VERDICTS[code] for code in pack.solve(timeout).codes]
    unique = [
        bytes(pack.cells[kernel.CELLS * at : kernel.CELLS * (at + 1)])
        for at, verdict in enumerate(verdicts)
        if verdict is Verdict.UNIQUE
    ]
    found = iter(rating.classic_tallies(unique, Deadline(), timeout=timeout))
    return [Rating.of(verdict, tops, lambda: rating.measure(next(found))) for verdict in verdicts]
