"""Latin square worksheets."""

from functools import partial

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_LATIN_SIZE
from loshu.core.options import Jobs, Seed, Timeout
from loshu.grid.board import Board
from loshu.grid.digging import dug, is_unique, singles_solve
from loshu.grid.grids import packed, unpacked
from loshu.grid.ids import board_id
from loshu.grid.puzzle import Puzzle, geometry_of
from loshu.grid.square import require_order
from loshu.latin.formats import as_puzzle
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
    """Unique puzzles, which singles solve unless `minimal` or few `clues` ask for more.

    It ends early if `timeout` passes without a new one.
    """
    if (size := require_order(size, MAX_LATIN_SIZE)) < 2:
        raise IllegalError("a puzzle needs an order from 2 up")
    why = f"it needs {size - 1}, since two symbols that are both absent could be swapped"
    attempt = partial(_attempt, size, clue_range(clues, size**2, size - 1, why), bool(minimal))

    def made(id: str, givens: bytes, grid: bytes, seed: int) -> Generated[Puzzle]:
        return Generated(
            Puzzle(unpacked(givens, size), solution=unpacked(grid, size)), id, seed=seed
        )

    known = excluding(
        map(as_puzzle, exclude),
        lambda puzzle: [puzzle_id(puzzle)],
        lambda draft: board_id(Board(geometry_of(size, ()), draft[2])),
    )
    return Stream(
        "Latin puzzles", attempt, made, count, exclude=known, seed=seed, jobs=jobs, timeout=timeout
    )


def _attempt(
    size: int, clues: tuple[int, int], minimal: bool, shard: tuple[int, int], deadline: Deadline
) -> list[Draft]:
    chance, (least, most) = Chance(shard[1]), clues
    grid = packed(build(size, seed=chance.word()).grid)
    board, cells = (
        Board(geometry_of(size, ()), grid),
        [(c,) for c in chance.shuffled(range(size**2))],
    )
    if not minimal:
        board = dug(board, cells, singles_solve, deadline, least)
    if minimal or len(board.clues()) > most:
        unique = partial(is_unique, deadline=deadline)
        board = dug(board, cells, unique, deadline, 0 if minimal else most)
    return [(board_id(board), board.givens, grid)] if least <= len(board.clues()) <= most else []
