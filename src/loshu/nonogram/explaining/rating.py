"""Difficulty: the hardest technique that is needed, and more if the steps are hard to find.

A step costs *looks*: the unfinished lines, for each line from which something follows. A
contradiction costs one more for each line that its proof reads.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from loshu.core.deadline import Deadline
from loshu.core.options import Jobs, Timeout
from loshu.io.puzzle import PuzzleLike
from loshu.nonogram.explaining.ladder import Ladder
from loshu.nonogram.explaining.position import Position
from loshu.nonogram.explaining.techniques import CONTRADICTION, NESTED, TECHNIQUES
from loshu.nonogram.explaining.techniques.contradiction import Proof
from loshu.nonogram.formats import FORMATS, takes_puzzle
from loshu.nonogram.puzzle import Puzzle
from loshu.nonogram.solver import decide
from loshu.steps.rating import Measure, Rating as Rating, StatedBands, Use, as_bands
from loshu.verbs.many import answers, puzzles_in, ratings_of

FREE_LOOKS = 4  # at each line, on average
# What twice the looks add. Contradictions take far more looks, so there they count for less.
BY_LINES, BY_CONTRADICTIONS = 0.8, 0.4


@takes_puzzle
def rate(puzzle: Puzzle, *, bands: StatedBands = None, timeout: Timeout = None) -> Rating:
    """Return a nonogram's `Rating`, with its grade and the techniques that `explain` uses.

    `bands` are the highest ratings of easy, medium, hard and expert. The rating is None if the
    puzzle is not unique, or if `timeout` seconds pass first.

    >>> from loshu import nonogram
    >>> rating = nonogram.rate("rows: 2/1 columns: 1/2")
    >>> print(rating.rating, rating.grade)
    1.0 easy
    """
    tops, deadline = as_bands(bands), Deadline(timeout)
    verdict, _found = decide(puzzle, deadline.without_progress())
    return Rating.of(verdict, tops, partial(_measure, puzzle, deadline))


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

    >>> from loshu import nonogram
    >>> nonogram.rate_many(["rows: 2/1 columns: 1/2", "rows: 1/1 columns: 1/1"])["grade"]
    ['easy', None]
    """
    work = partial(rate, bands=as_bands(bands))
    return ratings_of(answers(work, puzzles_in(FORMATS, puzzles), jobs or 1, timeout))


def _measure(puzzle: Puzzle, deadline: Deadline) -> Measure:
    """Solve a unique puzzle, and return its rating and the techniques' uses."""
    # Looking ahead finds shorter proofs, which would change the ratings that users have stored.
    ladder = Ladder(Position(puzzle.board), TECHNIQUES, deadline, may_look_ahead=False)
    times, looks = Counter[str](), 0.0
    for move in ladder.moves():
        times[move.technique.id] += 1
        looks += ladder.scarcity + (move.length if isinstance(move, Proof) else 0)
    uses = tuple(Use(t, times[t.id], t.rating) for t in TECHNIQUES if t.id in times)
    hardest = uses[-1].rating if uses else TECHNIQUES[0].rating
    weight = BY_LINES if hardest < CONTRADICTION.rating else BY_CONTRADICTIONS
    effort = weight * math.log2(max(looks / (puzzle.width + puzzle.height) / FREE_LOOKS, 1))
    # Effort alone never makes a puzzle pass for one that needs a deeper kind of reasoning.
    ceilings = [t.rating - 0.1 for t in (CONTRADICTION, NESTED) if t.rating > hardest]
    return round(min([hardest + effort, *ceilings]), 1), uses
