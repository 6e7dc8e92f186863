"""Magic square worksheets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from loshu.core.cell import Grid, in_rows
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_MAGIC_PUZZLE_ORDER
from loshu.core.stored import Record, to_line
from loshu.magic import search
from loshu.magic.build import build
from loshu.magic.formats import as_puzzle
from loshu.magic.lines import lines_of
from loshu.magic.puzzle import Puzzle
from loshu.making import generated
from loshu.making.excluding import excluding
from loshu.making.ranges import Range, clue_range
from loshu.making.sequence import Draft, Stream, id_of
from loshu.squares.square import require_order

Cells = Sequence[int | None]


@dataclass(frozen=True, kw_only=True)
class Generated(generated.Generated[Puzzle]):
    solution: Grid

    def to_json(self) -> Record:
        return super().to_json() | {"solution": self.solution}


def puzzle_id(puzzle: object) -> str:
    """Shared by its rotations and reflections. Users store ids, so this must never change."""
    puzzle = as_puzzle(puzzle, {})
    images, grid = list[str](), puzzle.givens
    for _turn in range(4):
        grid = tuple(zip(*grid[::-1], strict=True))
        images += to_line(grid), to_line(grid[::-1])
    return id_of((min(images) + to_line([puzzle.numbers, puzzle.sum, puzzle.kind])).encode())


def generate(
    count: int = 1,
    *,
    size: int = 4,
    clues: Range = None,
    minimal: bool = False,
    exclude: Iterable[object] = (),
    seed: int | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Stream[Generated]:
    """Unique normal squares to complete. Some line always has just one blank, unless `minimal` or
    few `clues` ask for more. It ends early if `timeout` passes without a new one."""
    if (size := require_order(size, MAX_MAGIC_PUZZLE_ORDER)) < 3:
        raise IllegalError("a puzzle needs an order from 3 up")
    why = "a blank square has its rotations too"
    attempt = partial(_attempt, size, clue_range(clues, size**2, 1, why), bool(minimal))

    def made(id: str, cells: Cells, full: list[int], seed: int) -> Generated:
        return Generated(Puzzle(in_rows(cells, size)), id, solution=in_rows(full, size), seed=seed)

    known = excluding(
        (as_puzzle(each, {}) for each in exclude),
        lambda puzzle: [puzzle_id(puzzle), puzzle_id(puzzle.givens)],
        lambda draft: puzzle_id(in_rows(draft[2], size)),
    )
    return Stream(
        "magic puzzles", attempt, made, count, exclude=known, seed=seed, jobs=jobs, timeout=timeout
    )


def _sums_solve(size: int, cells: Cells) -> bool:
    blanks = {cell for cell, value in enumerate(cells) if value is None}
    lines = [{*line.cells} for line in lines_of(size)]
    while given := {min(left) for line in lines if len(left := line & blanks) == 1}:
        blanks -= given
    return not blanks


def _attempt(
    size: int, clues: tuple[int, int], minimal: bool, shard: tuple[int, int], deadline: Deadline
) -> list[Draft]:
    def is_unique(size: int, cells: Cells) -> bool:
        return len(list(search.solutions(Puzzle(in_rows(cells, size)), 2, deadline))) == 1

    chance, (least, most) = Chance(shard[1]), clues
    full = [value for row in build(size, seed=chance.word()).grid for value in row]
    cells, order, left = full.copy(), chance.shuffled(range(size**2)), size**2
    for is_sound, floor in ((_sums_solve, least), (is_unique, most)):
        for cell in order:
            deadline.check()
            if cells[cell] and (minimal or left > floor):
                fewer = [*cells[:cell], None, *cells[cell + 1 :]]
                if is_sound(size, fewer):
                    cells, left = fewer, left - 1
    return [(puzzle_id(Puzzle(in_rows(cells, size))), cells, full)] if least <= left <= most else []
