"""Generating puzzles: make a random full grid, and remove clues while the puzzle stays unique.

Removing clues is called *digging*. A puzzle that misses the request is thrown away.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Unpack

from loshu import _native
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.generating import grading, variants
from loshu.grid.generating.difficulty import Needed, RatingRange, difficulty_of
from loshu.grid.generating.digging import (
    dug,
    dug_while_unique,
    is_unique,
    random_grid,
    singles_solve,
)
from loshu.grid.generating.setting import Brief
from loshu.grid.generating.variants import Variant
from loshu.grid.geometry import Geometry
from loshu.grid.grids import unpacked
from loshu.grid.rules import Boxes, Regions
from loshu.jobs import lasting_default
from loshu.steps.rating import GradeName, StatedBands, as_bands, as_grade, grade_of
from loshu.sudoku import minlex
from loshu.sudoku.formats import FORMATS
from loshu.sudoku.formats.options import ReadOptions, Rules
from loshu.sudoku.generating import layouts
from loshu.sudoku.generating.request import Request, clues_of, size_of, usual_clues
from loshu.sudoku.generating.symbol_sets import Theme, symbols_of
from loshu.sudoku.ids import puzzle_id
from loshu.sudoku.maths.requirements import plain_boxes
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.generated import Clues, Exclude, Generated, HowMany, Minimal, Repeats, excluding
from loshu.verbs.ranges import clue_range
from loshu.verbs.sequence import Draft, Stream

_LARGEST_DUG = 9  # past that, proving each removal unique is slow, and leaves it extreme
_LARGEST_SEARCHED = 12  # past that, a random grid is quicker to shuffle than to search for
_SWAPS_A_LINE = 30
_HARDEST_4 = 1.2  # from rating every one
_SINGLES = 2.3  # the rating of a puzzle that singles solve, at most


def generate(
    count: HowMany = 1,
    *,
    size: Annotated[int | str | None, Option("N", "4 to 36. By default, 9.")] = None,
    variant: Variant = None,
    theme: Theme = None,
    grade: GradeName = None,
    rating: RatingRange = None,
    technique: Needed = None,
    bands: StatedBands = None,
    clues: Clues = None,
    symmetry: layouts.SymmetryName = None,
    pattern: layouts.Pattern = None,
    minimal: Minimal = False,
    repeats: Repeats = False,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
    **rules: Unpack[Rules],
) -> Stream[Generated[Puzzle]]:
    """Return an iterator of `count` new puzzles, each unique, and no two equivalent.

    Each item has the `puzzle` with its solution, and its `id`, `seed`, `rating` and `grade`.

    `size`, `box`, `diagonal`, `regions` and `symbols` give the rules, and `variant` adds one or
    more, such as "killer" or "thermo,anti-knight". A `theme`, such as "letters" or "animals",
    chooses the symbols. `grade`, `rating` (a number or a range) and `technique` ask for a
    difficulty, and `bands` has the top ratings of the grades.

    `clues` is a number or a range, `symmetry` and `pattern` say where the clues stand, and
    `minimal` makes every clue needed. Without those, easy and medium puzzles have as many clues as
    a newspaper's. No puzzle is equivalent to one in `exclude`. With `repeats`, only identical
    puzzles are avoided.

    A `seed` gives the same sequence, whatever `count` and the number of `jobs` are. The iterator
    raises OutOfTime if 60 seconds pass without a new puzzle. If you give a `timeout`, it waits that
    long instead. It then ends with a warning, and its `timed_out` is true.

    >>> from loshu import sudoku
    >>> (made,) = sudoku.generate(grade="easy", symmetry="half-turn", seed=1)
    >>> print(made.grade, sudoku.solve(made.puzzle).verdict)
    easy unique
    """
    hints, tops = ReadOptions.of(**rules), as_bands(bands)
    side, cells = layouts.read_pattern(pattern, hints) if pattern is not None else (None, None)
    side = size_of(size, [hints.size, side])
    names, orbits = variants.named(variant), layouts.orbits_of(side, symmetry)
    stated = hints.rules
    if is_jigsaw := "jigsaw" in names:
        if hints.has_regions:
            raise IllegalError(_("a jigsaw makes its own regions, so it takes no boxes or regions"))
        stated += (Regions([[row] * side for row in range(side)]),)  # until it has its own
    if theme and hints.symbols:
        raise IllegalError(_("a theme chooses the symbols, so give one or the other"))
    symbols = symbols_of(theme, side) if theme else hints.symbols
    blank = Puzzle([[0] * side] * side, stated, symbols=symbols)
    difficulty = difficulty_of(grade, rating, technique, tops, bool(names))
    if names:
        if cells is not None:
            raise IllegalError(_("a variant can't be made to a pattern of clues"))
        counts, fixed = clue_range(clues, side**2, 0, ""), hints.rules if is_jigsaw else blank.rules
        brief = Brief(side, fixed, names, orbits, counts, bool(minimal), difficulty, _full_grid)
        return variants.stream(
            blank, brief, count, tops, FORMATS.each_in(exclude), repeats, seed, jobs, timeout
        )
    is_free = clues is None and cells is None and rating is None and not (minimal or technique)
    if grade and is_free and lasting_default("clues", "usual", formerly="any") == "usual":
        clues = usual_clues(as_grade(grade), side)
    counts = clues_of(clues, side, plain_boxes(blank.rules), orbits, cells)
    if side == 4 and plain_boxes(blank.rules) and difficulty and difficulty.least > _HARDEST_4:
        cause = _("no 4x4 puzzle is rated above {most}; ask for a larger size")
        raise IllegalError(cause.format(most=_HARDEST_4))
    request = Request(side, blank.rules, orbits, counts, bool(minimal), cells, difficulty)

    def made(
        id: str, givens: bytes, grid: bytes, rating: float | None, seed: int
    ) -> Generated[Puzzle]:
        rows, solution = unpacked(givens, request.size), unpacked(grid, request.size)
        puzzle = Puzzle(rows, blank.rules, symbols=blank.symbols, solution=solution)
        grade = None if rating is None else grade_of(rating, tops)
        return Generated(puzzle, id, rating, grade, seed=seed)

    known = excluding(
        FORMATS.each_in(exclude),
        partial(_ids, request=request),
        lambda draft: request.id_of(draft[2], Deadline()),
        repeats=repeats,
    )
    is_native = _is_batched(request) and not (difficulty and difficulty.techniques)
    return Stream(
        "Sudoku puzzles",
        partial(_attempt, request),
        made,
        count,
        exclude=known,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
        repeats=repeats,
        is_native=is_native,
        is_plain=blank == Puzzle([[0] * 9] * 9),
    )


def _ids(puzzle: Puzzle, request: Request) -> Iterator[str]:
    """Yield the ids that an excluded puzzle rules out.

    A one-line puzzle can't state its rules, so a plain one also counts under the request's rules.
    """
    yield puzzle_id(puzzle)
    if puzzle.size == request.size and puzzle.rules == (Boxes.usual(puzzle.size),) != request.rules:
        yield request.id_of(puzzle.board.givens, Deadline())


def _is_batched(request: Request) -> bool:
    """Return True if the puzzles can be made many at a time, by `batch`."""
    wanted = request.difficulty
    is_rare = wanted and grading.ceiling(wanted) < 1.2  # among minimal puzzles
    return request.box == minlex.CLASSIC and request.pattern is None and not is_rare


def _attempt(request: Request, shard: tuple[int, int], deadline: Deadline) -> list[Draft]:
    """Make a shard's puzzles, and return those that suit the request.

    Each step takes all of them at once, so that a kernel seldom waits for the GIL.
    """
    least, most = request.clues
    found: list[tuple[bytes, bytes, float | None]] = [
        (givens, grid, None)
        for givens, grid in _puzzles(request, Chance(shard[1]), deadline)
        if least <= len(grid) - givens.count(0) <= most
    ]
    deadline.check()
    if wanted := request.difficulty:
        puzzles = [each[0] for each in found]
        ratings = grading.ratings_if_wanted(request.geometry, puzzles, wanted, deadline)
        found = [(*each[:2], r) for each, r in zip(found, ratings, strict=True) if r is not None]
    if request.box == minlex.CLASSIC:
        ids = minlex.ids_of_each(b"".join([each[0] for each in found]))
    else:
        ids = [request.id_of(each[0], deadline) for each in found]
    return [(id, *each) for id, each in zip(ids, found, strict=True)]


def _puzzles(request: Request, chance: Chance, deadline: Deadline) -> Iterable[tuple[bytes, bytes]]:
    """Return unique puzzles with their solutions: a batch if possible, and else one or none."""
    if _is_batched(request):
        from loshu.sudoku.generating import batch

        return batch.make(request, chance)
    full = Board(request.geometry, _full_grid(request.geometry, chance, deadline))
    if request.pattern is None:
        board, grid = _dug(request, full, chance, deadline), full.givens
    elif found := layouts.fill_pattern(full, request.pattern, chance, deadline):
        board, grid = found, next(kernel.solutions(found, 1, deadline))
    else:
        return []
    redundant = (is_unique(board.without(cell), deadline) for cell in board.clues())
    return [] if request.minimal and any(redundant) else [(board.givens, grid)]


def _dug(request: Request, full: Board, chance: Chance, deadline: Deadline) -> Board:
    """Remove clues from a full grid, and then steer the puzzle towards the wanted difficulty."""
    orbits, target = chance.shuffled(request.orbits), request.target_clues(chance)
    board, wanted, (least, most) = full, request.difficulty, request.clues
    if is_large := request.size > _LARGEST_DUG and not request.minimal:
        board, target = dug(full, orbits, singles_solve, deadline, target), most
    if len(board.clues()) > target:
        board = dug_while_unique(board, orbits, deadline, target)
    if not wanted or request.minimal or (not is_large and wanted.least > grading.BELOW_NETS):
        return board
    ceiling = grading.ceiling(wanted)
    if is_large and (ceiling if wanted.is_technique_only else wanted.least) > _SINGLES:
        return grading.make_harder(board, orbits, wanted, least, deadline)
    return grading.make_easier(board, full.givens, request.orbits, ceiling, chance, deadline)


def _full_grid(geometry: Geometry, chance: Chance, deadline: Deadline) -> bytes:
    """Return a random full grid that obeys the rules."""
    if (box := plain_boxes(geometry.rules)) == minlex.CLASSIC:
        return _native.sudoku_random_grids(chance.word(), 1)
    if box and geometry.size > _LARGEST_SEARCHED:
        return _shuffled_grid(box, chance)
    return random_grid(geometry, chance, deadline)


def _shuffled_grid(box: Boxes, chance: Chance) -> bytes:
    """Shuffle a regular grid: two lines of a band swap the cells of a cycle, many times over."""
    size = box.rows * box.columns
    labels = chance.shuffled(range(1, size + 1))
    starts = [box.columns * (r % box.rows) + r // box.rows for r in range(size)]
    lines = [[labels[(start + c) % size] for c in range(size)] for start in starts]
    for width in (box.rows, box.columns) * _SWAPS_A_LINE:
        for _swap in range(size):
            band = width * chance.below(size // width)
            first, second = (lines[band + chance.below(width)] for _line in range(2))
            cycle = [chance.below(size)]
            while (following := first.index(second[cycle[-1]])) != cycle[0]:
                cycle.append(following)
            for at in cycle:
                first[at], second[at] = second[at], first[at]
        lines = [list(column) for column in zip(*lines, strict=True)]
    return bytes(value for line in lines for value in line)
