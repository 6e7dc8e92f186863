"""Magic squares from files, text and arrays."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Unpack

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline
from loshu.core.errors import LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_SQUARE_ORDER
from loshu.core.stored import Record
from loshu.io import grids
from loshu.io.cells import BLANKS, Shape
from loshu.io.formats import Formats
from loshu.io.numbers import number_of
from loshu.io.puzzle import PuzzleLike
from loshu.io.records import (
    Format,
    Read,
    reading,
)
from loshu.io.square_readers import READERS, Hints, Size
from loshu.io.square_writers import WRITERS
from loshu.io.tables import Row
from loshu.magic import lattice, search
from loshu.magic.options import Rules
from loshu.magic.puzzle import Puzzle


def reader(*, size: Size = None, format: Format = None, **rules: Unpack[Rules]) -> Read[Puzzle]:
    def build(found: grids.Grid, record: Record) -> Puzzle:
        grid = tuple(_entries(number, row) for number, row in enumerate(found.rows, 1))
        return under(
            Puzzle.from_record(grid, record) if record or size else _without_totals(grid), rules
        )

    return reading(READERS, Hints(Shape(range(1, MAX_SQUARE_ORDER + 1), size), build), format)


def _entries(number: int, row: Row) -> tuple[int | None, ...]:
    if all(row.cells) and "".join(row.cells).isdecimal() and max(map(len, row.cells)) < 20:
        return tuple(map(int, row.cells))
    try:
        entries = tuple(map(number_of, row.cells))
    except LoshuError as error:
        raise error.unplaced(f"row {number}").at(line=row.line) from None
    for mark, entry in zip(row.cells, entries, strict=True):
        if entry is None and mark not in BLANKS and mark not in ("x", "X"):
            cause = f"row {number} has {quoted(mark)}, which is neither a whole number nor a blank"
            raise UnreadableError(cause, line=row.line)
    return entries


def _without_totals(grid: Grid) -> Puzzle:
    """Sheets often end each line with the sum that it has, or should have."""
    totals, top = {*(row[-1] for row in grid[:-1]), *grid[-1][:-1]}, grid[0]
    if len(grid) < 4 or None in totals:
        return Puzzle(grid)
    if len(totals) > 1 and sum(filter(None, top[:-1])) != top[-1]:
        return Puzzle(grid)
    inner = tuple(row[:-1] for row in grid[:-1])
    entries = {entry for row in inner for entry in row}
    lines: Any = (*grid[:-1], *list(zip(*grid, strict=True))[:-1])
    if entries == {0}:
        return Puzzle(grid)
    if len(totals) == 1 and not totals & entries:
        (total,) = totals
        is_usual = None not in entries or total == Puzzle(inner).total()
        return Puzzle(inner, sum=None if is_usual else total)
    are_sums = None not in entries and all(sum(line[:-1]) == line[-1] for line in lines)
    return Puzzle(inner if are_sums else grid)


def under(puzzle: Puzzle, rules: Rules) -> Puzzle:
    changes: dict[str, Any] = {key: value for key, value in rules.items() if value is not None}
    return replace(puzzle, **changes) if changes else puzzle


def _solutions(puzzle: Puzzle, limit: int, deadline: Deadline) -> Iterable[object]:
    solver = lattice if puzzle.stock() is None else search
    return [puzzle.givens] if puzzle.is_full else solver.solutions(puzzle, limit, deadline)


FORMATS = Formats[Puzzle](
    puzzle=Puzzle, reader=reader, writers=WRITERS, from_rows=Puzzle, solutions=_solutions
)
as_puzzle, takes_puzzle = FORMATS.as_puzzle, FORMATS.takes_puzzle


def read(
    path: str | os.PathLike[str],
    *,
    size: Size = None,
    format: Format = None,
    ignore_unread: bool = False,
    **rules: Unpack[Rules],
) -> Iterator[Puzzle]:
    """Streams the squares of a file. Raises at the first bad one."""
    return FORMATS.read(path, ignore_unread, size=size, format=format, **rules)


def parse(
    text: str,
    *,
    size: Size = None,
    format: Format = None,
    ignore_unread: bool = False,
    **rules: Unpack[Rules],
) -> Puzzle:
    """The one square in a text, such as "8 1 6 / 3 . 7 / 4 9 2"."""
    return FORMATS.parse(text, ignore_unread, size=size, format=format, **rules)


def convert(puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
    """The text of a file in the format `to`: grid, line, csv or json."""
    return FORMATS.convert(puzzles, to)
