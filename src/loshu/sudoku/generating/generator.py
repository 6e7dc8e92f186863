"""New puzzles, valid by construction."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Unpack

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.digging import dug, is_unique, singles_solve
from loshu.grid.grids import unpacked
from loshu.grid.rules import Boxes
from loshu.steps.rating import GradeName, StatedBands, as_bands, grade_of
from loshu.steps.techniques import Names
from loshu.sudoku.formats import as_puzzle
from loshu.sudoku.formats.hints import Hints, Rules
from loshu.sudoku.generating import grading, layouts
from loshu.sudoku.generating.grids import random_grid
from loshu.sudoku.generating.layouts import SymmetryName
from loshu.sudoku.generating.patterned import unique_in
from loshu.sudoku.generating.request import Request, clues_of, difficulty_of, plain_box, size_of
from loshu.sudoku.ids import classic_ids, id_under, puzzle_id
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.generated import Clues, Exclude, Generated, HowMany, Minimal, excluding
from loshu.verbs.ranges import Range
from loshu.verbs.sequence import Draft, Stream

_LARGEST_DUG = 9  # past that, proving each removal unique is slow, and leaves it extreme
_LANES, _RATED_LANES = 512, 64  # puzzles in a shard
_HARDEST_4 = 1.2  # from rating every one
_SINGLES = 2.3  # the rating of a puzzle that singles solve, at most


def generate(
    count: HowMany = 1,
    *,
    size: Annotated[int | str | None, Option("N", "4 to 36. By default, 9.")] = None,
    grade: GradeName = None,
    rating: Annotated[Range, Option("RANGE", "A rating, or a range: 2.6-4.0.")] = None,
    technique: Annotated[Names, Option("NAME", "One that each puzzle must need.")] = None,
    bands: StatedBands = None,
    clues: Clues = None,
    symmetry: SymmetryName = None,
    pattern: layouts.Pattern = None,
    minimal: Minimal = False,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
    **rules: Unpack[Rules],
) -> Stream[Generated[Puzzle]]:
    """Unique puzzles, of which none is equivalent to another or to one in `exclude`.

    It takes `box`, `diagonal`, `regions` and `symbols` too, and ends early if `timeout` passes
    without a new puzzle. A seed gives the same sequence, whatever `count` and `jobs` are.
    """
    hints, tops = Hints.of(**rules), as_bands(bands)
    side, cells = layouts.read_pattern(pattern, hints) if pattern is not None else (None, None)
    side = size_of(size, [hints.size, side])
    blank = Puzzle([[0] * side] * side, hints.rules, symbols=hints.symbols)
    orbits = layouts.orbits_of(side, symmetry)
    counts = clues_of(clues, side, plain_box(blank.rules), orbits, cells)
    difficulty = difficulty_of(grade, rating, technique, tops)
    if side == 4 and plain_box(blank.rules) and difficulty and difficulty.least > _HARDEST_4:
        raise IllegalError(f"no 4x4 puzzle is rated above {_HARDEST_4}; ask for a larger size")
    request = Request(side, blank.rules, orbits, counts, bool(minimal), cells, difficulty)

    def made(
        id: str, givens: bytes, grid: bytes, rating: float | None, seed: int
    ) -> Generated[Puzzle]:
        rows, solution = unpacked(givens, request.size), unpacked(grid, request.size)
        puzzle = Puzzle(rows, blank.rules, symbols=blank.symbols, solution=solution)
        return Generated(
            puzzle, id, rating, None if rating is None else grade_of(rating, tops), seed=seed
        )

    attempt = partial(_attempt, request)
    known = excluding(
        map(as_puzzle, exclude),
        partial(_ids, request=request),
        lambda draft: id_under(request.rules, Board(request.geometry, draft[2]), Deadline()),
    )
    is_native = _takes_lanes(request) and not (difficulty and difficulty.techniques)
    return Stream(
        "Sudoku puzzles",
        attempt,
        made,
        count,
        exclude=known,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
        is_native=is_native,
        is_plain=blank == Puzzle([[0] * 9] * 9),
    )


def _ids(puzzle: Puzzle, request: Request) -> Iterator[str]:
    """A line can't state its rules, so a plain puzzle also stands for its clues under ours."""
    yield puzzle_id(puzzle)
    if puzzle.size == request.size and puzzle.rules == (Boxes.usual(puzzle.size),) != request.rules:
        yield id_under(request.rules, Board(request.geometry, puzzle.board.givens), Deadline())


def _takes_lanes(request: Request) -> bool:
    wanted = request.difficulty
    is_rare = wanted and grading.ceiling(wanted) < 1.2  # among minimal puzzles
    return request.box == Boxes(3, 3) and request.pattern is None and not is_rare


def _attempt(request: Request, shard: tuple[int, int], deadline: Deadline) -> list[Draft]:
    """Each stage takes all of the shard's puzzles, so that a kernel seldom waits for the GIL."""
    make, (least, most) = _in_lanes if _takes_lanes(request) else _one, request.clues
    found: list[tuple[bytes, bytes, float | None]] = [
        (givens, grid, None)
        for givens, grid in make(request, Chance(shard[1]), deadline)
        if least <= len(grid) - givens.count(0) <= most
    ]
    deadline.check()
    if wanted := request.difficulty:
        puzzles = [each[0] for each in found]
        ratings = grading.ratings_if_wanted(request.geometry, puzzles, wanted, deadline)
        found = [(*each[:2], r) for each, r in zip(found, ratings, strict=True) if r is not None]
    if request.box == Boxes(3, 3):
        ids = classic_ids([each[0] for each in found])
    else:
        ids = [id_under(request.rules, Board(request.geometry, f[0]), deadline) for f in found]
    return [(id, *each) for id, each in zip(ids, found, strict=True)]


def _floor(request: Request, chance: Chance) -> int:
    """The clues at which digging stops. A range that is open at the top goes to its bottom."""
    least, most = request.clues
    if request.minimal:
        return 0
    return least if most == request.size**2 - 1 else least + chance.below(most - least + 1)


def _in_lanes(
    request: Request, chance: Chance, deadline: Deadline
) -> Iterator[tuple[bytes, bytes]]:
    from loshu.sudoku.generating import lanes

    grids = lanes.random_grids(chance.word(), _RATED_LANES if request.difficulty else _LANES)
    floors = [_floor(request, chance) for _grid in range(len(grids))]
    puzzles = lanes.dug(grids, request.orbits, chance.word(), floors)
    if request.minimal and len(request.orbits) < kernel.CELLS:
        kept = lanes.are_minimal(puzzles)
        puzzles, grids = puzzles[kept], grids[kept]
    clues, solutions = puzzles.tobytes(), grids.tobytes()
    for start in range(0, len(clues), kernel.CELLS):
        yield clues[start : start + kernel.CELLS], solutions[start : start + kernel.CELLS]


def _one(request: Request, chance: Chance, deadline: Deadline) -> Iterator[tuple[bytes, bytes]]:
    unique = partial(is_unique, deadline=deadline)
    full = Board(request.geometry, random_grid(request, chance, deadline))
    if request.pattern is None:
        board, grid = _dug(request, full, chance, deadline), full.givens
    elif found := unique_in(full, request.pattern, chance, deadline):
        board, grid = found, next(kernel.solutions(found, 1, deadline))
    else:
        return
    if not (request.minimal and any(unique(board.without(cell)) for cell in board.clues())):
        yield board.givens, grid


def _dug(request: Request, full: Board, chance: Chance, deadline: Deadline) -> Board:
    orbits, floor, wanted = (
        chance.shuffled(request.orbits),
        _floor(request, chance),
        request.difficulty,
    )
    is_large = request.size > _LARGEST_DUG and not request.minimal
    board = dug(full, orbits, singles_solve, deadline, floor) if is_large else full
    if not is_large or len(board.clues()) > request.clues[1]:
        floor = request.clues[1] if is_large else floor
        board = dug(board, orbits, partial(is_unique, deadline=deadline), deadline, floor)
    if not wanted or request.minimal or (not is_large and wanted.least > grading.BEFORE_NETS):
        return board
    if is_large and (grading.ceiling(wanted) if wanted.is_open else wanted.least) > _SINGLES:
        return grading.hardened(board, orbits, wanted, request.clues[0], deadline)
    return grading.eased(
        board, full.givens, request.orbits, grading.ceiling(wanted), chance, deadline
    )
