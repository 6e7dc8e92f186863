"""Puzzles from a seed."""

from collections.abc import Iterable
from functools import partial

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError
from loshu.making.excluding import excluding
from loshu.making.generated import Generated
from loshu.making.sequence import Stream
from loshu.nonogram.ids import puzzle_id
from loshu.nonogram.making.request import request_for
from loshu.nonogram.making.sizes import Size
from loshu.nonogram.puzzle import Puzzle


def generate(
    count: int = 1,
    *,
    size: Size = 15,
    density: float | None = None,
    colours: int = 1,
    grade: str | None = None,
    exclude: Iterable[Puzzle] = (),
    seed: int | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Stream[Generated[Puzzle]]:
    """Unique puzzles, no two equivalent. Without a grade, line logic solves them.

    It ends early if `timeout` seconds, by default 60, pass without a new one.
    """
    from loshu.nonogram.making.attempt import attempt

    request = request_for(size, density, colours, grade)

    def made(id: str, picture: bytes, rating: float | None, seed: int) -> Generated[Puzzle]:
        puzzle = Puzzle.from_picture(in_rows(picture, request.width))
        return Generated(puzzle, id, rating, request.grade, seed=seed)

    found = Stream(
        "nonogram generate",
        partial(attempt, request),
        made,
        count,
        exclude=excluding(exclude, lambda puzzle: [puzzle_id(puzzle)]),
        seed=seed,
        jobs=jobs,
        timeout=timeout,
    )
    if count > (request.colours + 1) ** request.cells:
        raise IllegalError(f"{request.width}x{request.height} has fewer than {count} pictures")
    return found
