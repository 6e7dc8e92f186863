"""Puzzles from a seed."""

from functools import partial
from typing import Annotated

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.nonogram.formats import FORMATS
from loshu.nonogram.generating.request import Colours, Size, request_for
from loshu.nonogram.ids import puzzle_id
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.rating import GradeName
from loshu.verbs.generated import Exclude, Generated, HowMany, excluding
from loshu.verbs.sequence import Stream


def generate(
    count: HowMany = 1,
    *,
    size: Annotated[Size, Option("SIZE", "A side, or WxH.")] = 15,
    density: Annotated[float | None, Option("SHARE", "Of filled cells, such as 0.5.")] = None,
    colours: Colours = 1,
    grade: GradeName = None,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Stream[Generated[Puzzle]]:
    """Return an iterator of `count` new unique puzzles, no two of them equivalent.

    Each item has the `puzzle` with its solution, its `id`, and the `seed` that repeats the series.
    `size` is a side, (width, height) or "WxH". `density` is the share of filled cells. `colours`
    leaves out the background. With a `grade`, each has exactly that grade and a `rating`; without,
    line logic solves it. No puzzle is equivalent to one in `exclude`. `jobs` is the number of
    processes. The series ends early if `timeout` seconds, by default 60, pass without a new puzzle.

    >>> from loshu import nonogram
    >>> (made,) = nonogram.generate(size="8x6", grade="easy", seed=1)
    >>> made.puzzle.width, made.puzzle.height, str(made.grade)
    (8, 6, 'easy')
    """
    from loshu.nonogram.generating.attempt import attempt

    request = request_for(size, density, colours, grade)

    def made(id: str, picture: bytes, rating: float | None, seed: int) -> Generated[Puzzle]:
        puzzle = Puzzle.from_picture(in_rows(picture, request.width))
        return Generated(puzzle, id, rating, request.grade, seed=seed)

    found = Stream(
        "nonogram generate",
        partial(attempt, request),
        made,
        count,
        exclude=excluding(FORMATS.each_in(exclude), lambda puzzle: [puzzle_id(puzzle)]),
        seed=seed,
        jobs=jobs,
        timeout=timeout,
    )
    if count > (request.colours + 1) ** request.cells:
        raise IllegalError(f"{request.width}x{request.height} has fewer than {count} pictures")
    return found
