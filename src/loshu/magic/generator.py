"""Generating magic square puzzles, by removing clues from a random square; and their ids."""

from collections.abc import Sequence
from functools import partial

from loshu.core.cell import in_rows
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_MAGIC_PUZZLE_ORDER
from loshu.core.options import Jobs, Seed, Timeout
from loshu.core.stored import to_line
from loshu.grid.generating.digging import dug
from loshu.grid.square import require_order
from loshu.magic import search
from loshu.magic.formats import FORMATS, takes_puzzle
from loshu.magic.maths.build import build
from loshu.magic.puzzle import Puzzle
from loshu.verbs.generated import Clues, Exclude, Generated, HowMany, Minimal, Side, excluding
from loshu.verbs.ranges import clue_range
from loshu.verbs.sequence import Draft, Stream, id_of

Cells = Sequence[int | None]


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """Return an id that a puzzle shares with its rotations and reflections.

    Users store ids, so they stay the same in every version.

    >>> from loshu import magic
    >>> magic.puzzle_id("8 1 . / . . . / . . .") == magic.puzzle_id(". 1 8 / . . . / . . .")
    True
    """
    images, grid = list[str](), puzzle.givens
    for _turn in range(4):
        grid = tuple(zip(*grid[::-1], strict=True))
        images += to_line(grid), to_line(grid[::-1])
    return id_of((min(images) + to_line([puzzle.numbers, puzzle.sum, puzzle.kind])).encode())


def generate(
    count: HowMany = 1,
    *,
    size: Side = 4,
    clues: Clues = None,
    minimal: Minimal = False,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Stream[Generated[Puzzle]]:
    """Return an iterator of `count` normal magic squares to complete, each with one solution.

    Each item has the `puzzle` with its solution, its `id` and the `seed`. `size` is the order, and
    `clues` is a number or a range. While solving, some line always has just one blank, unless few
    clues or `minimal`, which makes every clue needed, ask for more. No puzzle is equivalent to
    another, or to one in `exclude`.

    A `seed` gives the same sequence, whatever `count` and the number of `jobs` are. The iterator
    ends early if `timeout` seconds pass without a new puzzle.

    >>> from loshu import magic
    >>> (made,) = magic.generate(seed=1)
    >>> print(magic.solve(made.puzzle).verdict)
    unique
    """
    if (size := require_order(size, MAX_MAGIC_PUZZLE_ORDER)) < 3:
        raise IllegalError("a puzzle needs an order from 3 up")
    why = "a blank square has its rotations too"
    attempt = partial(_attempt, size, clue_range(clues, size**2, 1, why), bool(minimal))

    def made(id: str, cells: Cells, full: list[int], seed: int) -> Generated[Puzzle]:
        return Generated(Puzzle(in_rows(cells, size), solution=in_rows(full, size)), id, seed=seed)

    known = excluding(
        FORMATS.each_in(exclude),
        lambda puzzle: [puzzle_id(puzzle), puzzle_id(puzzle.givens)],
        lambda draft: puzzle_id(in_rows(draft[2], size)),
    )
    return Stream(
        "magic puzzles", attempt, made, count, exclude=known, seed=seed, jobs=jobs, timeout=timeout
    )


def _sums_solve(lines: list[set[int]], puzzle: Puzzle) -> bool:
    """Return True if filling lines that have one blank, again and again, fills the square."""
    blanks = {cell for cell, value in enumerate(puzzle.cells()) if value is None}
    while given := {min(left) for line in lines if len(left := line & blanks) == 1}:
        blanks -= given
    return not blanks


def _attempt(
    size: int, clues: tuple[int, int], minimal: bool, shard: tuple[int, int], deadline: Deadline
) -> list[Draft]:
    """Make one puzzle from the shard's seed. Return it if it has the wanted number of clues."""

    def is_unique(puzzle: Puzzle) -> bool:
        return len(list(search.solutions(puzzle, 2, deadline))) == 1

    chance, (least, most) = Chance(shard[1]), clues
    puzzle = full = Puzzle(build(size, seed=chance.word()).grid)
    cells = [(cell,) for cell in chance.shuffled(range(size**2))]
    is_easy = partial(_sums_solve, [{*line.cells} for line in full.lines()])
    for is_sound, floor in ((is_easy, least), (is_unique, most)):
        puzzle = dug(puzzle, cells, is_sound, deadline, 0 if minimal else floor)
    is_wanted = least <= len(puzzle.clues()) <= most
    return [(puzzle_id(puzzle), puzzle.cells(), full.cells())] if is_wanted else []
