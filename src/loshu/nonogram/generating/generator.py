"""Puzzles from a seed."""

from functools import partial
from typing import Annotated

from loshu.core.cell import in_rows
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.numbers import require_whole
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.jobs import lasting_default, lasting_seed
from loshu.nonogram.formats import FORMATS
from loshu.nonogram.generating import themes
from loshu.nonogram.generating.request import Colours, Size, request_for
from loshu.nonogram.ids import puzzle_id
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.rating import GradeName
from loshu.verbs.generated import Exclude, Generated, HowMany, excluding
from loshu.verbs.sequence import Attempt, Stream


def generate(
    count: HowMany = 1,
    *,
    size: Annotated[Size, Option("SIZE", "A side, or WxH.")] = 15,
    theme: themes.Theme = None,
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
    `size` is a side, (width, height) or "WxH". `theme` names one or more kinds of titled picture,
    such as "animals", or is "abstract". By default it is "all", if the other options allow that.

    Abstract shapes take a `density`, which is the share of filled cells, and `colours`, which
    leaves out the background. With a `grade`, each has exactly that grade and a `rating`; without,
    line logic solves it. No puzzle is equivalent to one in `exclude`. `jobs` is the number of
    processes. The series raises OutOfTime if 60 seconds pass without a new puzzle. If you give a
    `timeout`, it waits that long instead. It then ends with a warning, and its `timed_out` is
    true.

    >>> from loshu import nonogram
    >>> (made,) = nonogram.generate(size="20x15", theme="animals", grade="easy", seed=1)
    >>> made.puzzle.width, made.puzzle.credits.title, str(made.grade)
    (20, 'Butterfly', 'easy')
    """
    request, known = request_for(size, density, colours, grade), list(FORMATS.each_in(exclude))
    if require_whole(count, _("the count"), 1) > (request.colours + 1) ** request.cells:
        cause = _("{width}x{height} has fewer than {count} pictures")
        raise IllegalError(cause.format(width=request.width, height=request.height, count=count))
    usual = lasting_default("theme", themes.ALL, formerly=themes.ABSTRACT)
    attempt: Attempt
    if chosen := themes.themes_for(theme, request, usual):
        from loshu.nonogram.generating import themed

        seed, used = lasting_seed(seed), {puzzle.credits.title for puzzle in known}
        attempt = partial(themed.attempt, request, themes.in_order(chosen, seed, used))
    else:
        from loshu.nonogram.generating import abstract

        attempt = partial(abstract.attempt, request)

    def made(
        id: str, picture: bytes, rating: float | None, icon: str = "", *, seed: int
    ) -> Generated[Puzzle]:
        credits = themes.credits_of(icon) if icon else Credits()
        puzzle = Puzzle.from_picture(in_rows(picture, request.width), credits=credits)
        return Generated(puzzle, id, rating, request.grade, seed=seed)

    return Stream(
        "nonogram generate",
        attempt,
        made,
        count,
        exclude=excluding(known, lambda puzzle: [puzzle_id(puzzle)]),
        seed=seed,
        jobs=jobs,
        timeout=timeout,
    )
