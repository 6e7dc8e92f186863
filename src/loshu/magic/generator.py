"""Generating magic square puzzles, by removing clues from a random square."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from loshu.core.cell import in_rows
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.messages import _
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.grid.generating.digging import dug
from loshu.magic import search
from loshu.magic.contents import Contents, Numbers, Sums, contents_of
from loshu.magic.formats import FORMATS
from loshu.magic.ids import puzzle_id
from loshu.magic.puzzle import Puzzle
from loshu.verbs.generated import Clues, Exclude, Generated, HowMany, Minimal, Repeats, excluding
from loshu.verbs.ranges import clue_range
from loshu.verbs.sequence import Draft, Stream

Cells = Sequence[int | None]


def generate(
    count: HowMany = 1,
    *,
    size: Annotated[int | None, Option("N", "The order: 4, or as the numbers imply.")] = None,
    numbers: Numbers = None,
    sum: Sums = None,
    clues: Clues = None,
    minimal: Minimal = False,
    repeats: Repeats = False,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Stream[Generated[Puzzle]]:
    """Return an iterator of `count` magic squares to complete, each with one solution.

    Each item has the `puzzle` with its solution, its `id` and the `seed`. `size` is the order, and
    `clues` is a number or a range. While solving, some line always has just one blank, unless few
    clues or `minimal`, which makes every clue needed, ask for more. No puzzle is equivalent to
    another, or to one in `exclude`, unless `repeats` is set.

    A square holds 1 to n², or else the `numbers`, as a list or as text such as "2,4,...,18". With a
    `sum` instead, or a range of sums, the numbers are chosen to suit it.

    A `seed` gives the same sequence, whatever `count` and the number of `jobs` are. The iterator
    raises OutOfTime if 60 seconds pass without a new puzzle. If you give a `timeout`, it waits that
    long instead. It then ends with a warning, and its `timed_out` is true.

    >>> from loshu import magic
    >>> (made,) = magic.generate(seed=1)
    >>> print(magic.solve(made.puzzle).verdict)
    unique
    """
    contents = contents_of(size, numbers, sum)
    order, why = contents.size, _("a blank square has its rotations too")
    attempt = partial(_attempt, order, clue_range(clues, order**2, 1, why), bool(minimal))
    if contents != Contents(order):  # journals know the attempt by its arguments
        attempt = partial(attempt, contents=contents)

    def made(id: str, cells: Cells, full: list[int], seed: int) -> Generated[Puzzle]:
        return Generated(contents.puzzle(cells, full), id, seed=seed)

    known = excluding(
        FORMATS.each_in(exclude),
        lambda puzzle: [puzzle_id(puzzle), puzzle_id(puzzle.givens)],
        lambda draft: puzzle_id(in_rows(draft[2], order)),
        repeats=repeats,
    )
    return Stream(
        "magic puzzles",
        attempt,
        made,
        count,
        exclude=known,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
        repeats=repeats,
    )


def _sums_solve(lines: list[set[int]], puzzle: Puzzle) -> bool:
    """Return True if filling lines that have one blank, again and again, fills the square."""
    blanks = {cell for cell, value in enumerate(puzzle.cells()) if value is None}
    while given := {min(left) for line in lines if len(left := line & blanks) == 1}:
        blanks -= given
    return not blanks


def _attempt(
    size: int,
    clues: tuple[int, int],
    minimal: bool,
    shard: tuple[int, int],
    deadline: Deadline,
    contents: Contents | None = None,
) -> list[Draft]:
    """Make one puzzle from the shard's seed. Return it if it has the wanted number of clues."""

    def is_unique(puzzle: Puzzle) -> bool:
        return len(list(search.solutions(puzzle, 2, deadline))) == 1

    chance, (least, most) = Chance(shard[1]), clues
    puzzle = full = (contents or Contents(size)).square(chance, deadline)
    cells = [(cell,) for cell in chance.shuffled(range(size**2))]
    is_easy = partial(_sums_solve, [{*line.cells} for line in full.lines()])
    for is_sound, floor in ((is_easy, least), (is_unique, most)):
        puzzle = dug(puzzle, cells, is_sound, deadline, 0 if minimal else floor)
    is_wanted = least <= len(puzzle.clues()) <= most
    return [(puzzle_id(puzzle), puzzle.cells(), full.cells())] if is_wanted else []
