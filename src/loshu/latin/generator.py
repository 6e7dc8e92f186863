"""Generating Latin square puzzles, by removing clues from a random square."""

from functools import partial

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_LATIN_SIZE
from loshu.core.options import Jobs, Seed, Timeout
from loshu.grid.board import Board
from loshu.grid.digging import dug, is_unique, singles_solve
from loshu.grid.geometry import geometry_of
from loshu.grid.grids import packed, unpacked
from loshu.grid.ids import board_id
from loshu.grid.puzzle import Puzzle
from loshu.grid.square import require_order
from loshu.latin.formats import FORMATS
from loshu.latin.maths.build import build
from loshu.latin.solver import puzzle_id
from loshu.verbs.generated import Clues, Exclude, Generated, HowMany, Minimal, Side, excluding
from loshu.verbs.ranges import clue_range
from loshu.verbs.sequence import Draft, Stream


def generate(
    count: HowMany = 1,
    *,
    size: Side = 5,
    clues: Clues = None,
    minimal: Minimal = False,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Stream[Generated[Puzzle]]:
    """Return an iterator of `count` new Latin square puzzles, each with one solution.

    Each item has the `puzzle` with its solution, its `id` and the `seed`. `size` is the order, and
    `clues` is a number or a range. Singles solve the puzzles, unless few clues or `minimal`, which
    makes every clue needed, ask for more. No puzzle is equivalent to another, or to one in
    `exclude`.

    A `seed` gives the same sequence, whatever `count` and the number of `jobs` are. The iterator
    ends early if `timeout` seconds pass without a new puzzle.

    >>> from loshu import latin
    >>> (made,) = latin.generate(seed=1)
    >>> print(latin.solve(made.puzzle).verdict)
    unique
    """
    if (size := require_order(size, MAX_LATIN_SIZE)) < 2:
        raise IllegalError("a puzzle needs an order from 2 up")
    why = f"it needs {size - 1}, since two symbols that are both absent could be swapped"
    attempt = partial(_attempt, size, clue_range(clues, size**2, size - 1, why), bool(minimal))

    def made(id: str, givens: bytes, grid: bytes, seed: int) -> Generated[Puzzle]:
        puzzle = Puzzle(unpacked(givens, size), solution=unpacked(grid, size))
        return Generated(puzzle, id, seed=seed)

    known = excluding(
        FORMATS.each_in(exclude),
        lambda puzzle: [puzzle_id(puzzle)],
        lambda draft: board_id(Board(geometry_of(size, ()), draft[2])),
    )
    return Stream(
        "Latin puzzles", attempt, made, count, exclude=known, seed=seed, jobs=jobs, timeout=timeout
    )


def _attempt(
    size: int, clues: tuple[int, int], minimal: bool, shard: tuple[int, int], deadline: Deadline
) -> list[Draft]:
    """Make one puzzle from the shard's seed. Return it if it has the wanted number of clues."""
    chance, (least, most) = Chance(shard[1]), clues
    grid = packed(build(size, seed=chance.word()).grid)
    board = Board(geometry_of(size, ()), grid)
    cells = [(cell,) for cell in chance.shuffled(range(size**2))]
    if not minimal:
        board = dug(board, cells, singles_solve, deadline, least)
    if minimal or len(board.clues()) > most:
        unique = partial(is_unique, deadline=deadline)
        board = dug(board, cells, unique, deadline, 0 if minimal else most)
    return [(board_id(board), board.givens, grid)] if least <= len(board.clues()) <= most else []
