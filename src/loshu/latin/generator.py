"""Generating Latin square puzzles, by removing clues from a random square."""

from functools import partial

from loshu.core.cell import packed
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_LATIN_SIZE
from loshu.core.messages import _
from loshu.core.options import Jobs, Seed, Timeout
from loshu.grid.board import Board
from loshu.grid.generating import variants
from loshu.grid.generating.difficulty import Needed, RatingRange, difficulty_of
from loshu.grid.generating.digging import dug, dug_while_unique, random_grid, singles_solve
from loshu.grid.generating.setting import Brief
from loshu.grid.generating.variants import Variant
from loshu.grid.geometry import Geometry, geometry_of
from loshu.grid.grids import unpacked
from loshu.grid.ids import board_id
from loshu.grid.puzzle import Puzzle
from loshu.grid.square import require_order
from loshu.latin.formats import FORMATS
from loshu.latin.maths.build import build
from loshu.latin.solver import puzzle_id
from loshu.steps.rating import GradeName, StatedBands, as_bands
from loshu.verbs.generated import (
    Clues,
    Exclude,
    Generated,
    HowMany,
    Minimal,
    Repeats,
    Side,
    excluding,
)
from loshu.verbs.ranges import clue_range
from loshu.verbs.sequence import Draft, Stream


def generate(
    count: HowMany = 1,
    *,
    size: Side = 5,
    variant: Variant = None,
    grade: GradeName = None,
    rating: RatingRange = None,
    technique: Needed = None,
    bands: StatedBands = None,
    clues: Clues = None,
    minimal: Minimal = False,
    repeats: Repeats = False,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Stream[Generated[Puzzle]]:
    """Return an iterator of `count` new Latin square puzzles, each with one solution.

    Each item has the `puzzle` with its solution, its `id` and the `seed`. `size` is the order, and
    `clues` is a number or a range. Singles solve the puzzles, unless few clues or `minimal`, which
    makes every clue needed, ask for more. No puzzle is equivalent to another, or to one in
    `exclude`, unless `repeats` is set.

    `variant` is "calcudoku", "futoshiki" or "skyscrapers", or several with commas between. `grade`,
    `rating`, `technique` and `bands` ask for a difficulty, as in `sudoku.generate`.

    A `seed` gives the same sequence, whatever `count` and the number of `jobs` are. The iterator
    raises OutOfTime if 60 seconds pass without a new puzzle. If you give a `timeout`, it waits that
    long instead. It then ends with a warning, and its `timed_out` is true.

    >>> from loshu import latin
    >>> (made,) = latin.generate(seed=1)
    >>> print(latin.solve(made.puzzle).verdict)
    unique
    """
    names, tops = variants.named(variant), as_bands(bands)
    difficulty = difficulty_of(grade, rating, technique, tops, bool(names))
    if (size := require_order(size, MAX_LATIN_SIZE)) < 2:
        raise IllegalError(_("a puzzle needs an order from 2 up"))
    why = _("it needs {fewest}, since two symbols that are both absent could be swapped").format(
        fewest=size - 1
    )
    counts = clue_range(clues, size**2, 0 if names else size - 1, why)
    if difficulty or names:
        orbits = tuple((cell,) for cell in range(size**2))
        brief = Brief(size, (), names, orbits, counts, bool(minimal), difficulty, _full_grid)
        blank, known = Puzzle([[0] * size] * size), FORMATS.each_in(exclude)
        return variants.stream(blank, brief, count, tops, known, repeats, seed, jobs, timeout)
    attempt = partial(_attempt, size, counts, bool(minimal))

    def made(id: str, givens: bytes, grid: bytes, seed: int) -> Generated[Puzzle]:
        puzzle = Puzzle(unpacked(givens, size), solution=unpacked(grid, size))
        return Generated(puzzle, id, seed=seed)

    is_known = excluding(
        FORMATS.each_in(exclude),
        lambda puzzle: [puzzle_id(puzzle)],
        lambda draft: board_id(Board(geometry_of(size, ()), draft[2])),
        repeats=repeats,
    )
    return Stream(
        "Latin puzzles",
        attempt,
        made,
        count,
        exclude=is_known,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
        repeats=repeats,
    )


def _full_grid(geometry: Geometry, chance: Chance, deadline: Deadline) -> bytes:
    if geometry.rules:
        return random_grid(geometry, chance, deadline)
    return packed(build(geometry.size, seed=chance.word()).grid)


def _attempt(
    size: int, clues: tuple[int, int], minimal: bool, shard: tuple[int, int], deadline: Deadline
) -> list[Draft]:
    """Make one puzzle from the shard's seed. Return it if it has the wanted number of clues."""
    chance, (least, most) = Chance(shard[1]), clues
    geometry = geometry_of(size, ())
    board = Board(geometry, grid := _full_grid(geometry, chance, deadline))
    cells = [(cell,) for cell in chance.shuffled(range(size**2))]
    if not minimal:
        board = dug(board, cells, singles_solve, deadline, least)
    if minimal or len(board.clues()) > most:
        board = dug_while_unique(board, cells, deadline, 0 if minimal else most)
    return [(board_id(board), board.givens, grid)] if least <= len(board.clues()) <= most else []
