"""Magic squares from files, text and arrays."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Unpack

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline
from loshu.core.errors import LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_SQUARE_ORDER
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.io import cells
from loshu.io.formats import Formats
from loshu.io.puzzle import PuzzleLike
from loshu.io.records import Format, Read, reading
from loshu.io.square_readers import READERS, ReadOptions, Size
from loshu.io.square_writers import WRITERS
from loshu.io.tables import Row
from loshu.io.writer import Writer, no_room_for
from loshu.magic import lattice, search
from loshu.magic.fractions import points_in, read_number
from loshu.magic.options import Rules
from loshu.magic.puzzle import Puzzle


def reader(*, size: Size = None, format: Format = None, **rules: Unpack[Rules]) -> Read[Puzzle]:
    def build(found: cells.Grid, record: Record) -> Puzzle:
        has_digits_only = all("".join(row.cells).isdecimal() for row in found.rows)
        points = set() if has_digits_only else points_in({*found.marks()})
        points |= {"."} if record else set()  # JSON has no thousands
        grid = tuple(_entries(number, row, points) for number, row in enumerate(found.rows, 1))
        puzzle = Puzzle.from_record(grid, record) if record or size else _without_totals(grid)
        return under(puzzle, rules)

    shape = cells.Shape(range(1, MAX_SQUARE_ORDER + 1), size, fractions=True)
    return reading(READERS, ReadOptions(shape, build), format)


def _entries(number: int, row: Row, points: set[str]) -> tuple[int | None, ...]:
    """Return the numbers of a row, with None for a blank."""
    if all(row.cells) and "".join(row.cells).isdecimal() and max(map(len, row.cells)) < 20:
        return tuple(map(int, row.cells))
    try:
        entries = tuple(read_number(mark, points) for mark in row.cells)
    except LoshuError as error:
        raise error.unplaced(_("row {n}").format(n=number)).at(line=row.line) from None
    for mark, entry in zip(row.cells, entries, strict=True):
        if entry is None and mark not in cells.BLANKS and mark not in ("x", "X"):
            cause = _("row {number} has {mark}, which is neither a number nor a blank")
            raise UnreadableError(cause.format(number=number, mark=quoted(mark)), line=row.line)
    return entries


def _without_totals(grid: Grid) -> Puzzle:
    """Drop the last row and column if they are the sums of the lines, as in many sheets."""
    totals, top = {*(row[-1] for row in grid[:-1]), *grid[-1][:-1]}, grid[0]
    has_top_sum = sum(filter(None, top[:-1])) == top[-1]
    if len(grid) < 4 or None in totals or (len(totals) > 1 and not has_top_sum):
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
    """Return the puzzle with the user's rules in place of its own."""
    changes: dict[str, Any] = {key: value for key, value in rules.items() if value is not None}
    return replace(puzzle, **changes) if changes else puzzle


def _solutions(puzzle: Puzzle, limit: int, deadline: Deadline) -> Iterable[object]:
    solver = lattice if puzzle.allowed_numbers() is None else search
    return [puzzle.givens] if puzzle.is_full else solver.solutions(puzzle, limit, deadline)


def _require_room(puzzle: Puzzle, writer: Writer[Puzzle]) -> None:
    """Raise unless the clues alone imply the puzzle's rules, as they do the numbers 1 to n²."""

    def meaning(each: Puzzle) -> object:
        return [*(each.allowed_numbers() or ())], each.total(), each.kind

    rules = [] if "rules" in writer.holds else list(puzzle.further_rules())
    if rules and meaning(puzzle) != meaning(Puzzle(puzzle.givens)):
        raise no_room_for(rules[-1], writer)


FORMATS = Formats[Puzzle](
    puzzle=Puzzle,
    reader=reader,
    writers=WRITERS,
    from_rows=Puzzle,
    solutions=_solutions,
    takes_any_square=True,
    require_room=_require_room,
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
    """Yield the squares of a text, CSV, xlsx or JSON file. Raises at the first bad one.

    The options are those of `parse`.

    >>> from loshu import magic
    >>> [square.size for square in magic.read("examples/six.txt")]
    [6]
    """
    return FORMATS.read(path, ignore_unread, size=size, format=format, **rules)


def parse(
    text: str,
    *,
    size: Size = None,
    format: Format = None,
    ignore_unread: bool = False,
    **rules: Unpack[Rules],
) -> Puzzle:
    """Return the one square of numbers in a text, which may have empty cells.

    `size` gives the order and `format` the format, where the text does not show them. `rules`,
    such as `sum` and `numbers`, replace the puzzle's own. Text that may state a rule is listed in
    the puzzle's `unread`, and withholds any verdict that it could change, unless `ignore_unread`.

    >>> from loshu import magic
    >>> magic.parse("8 1 6 / 3 . 7 / 4 9 2").givens
    ((8, 1, 6), (3, None, 7), (4, 9, 2))
    """
    return FORMATS.parse(text, ignore_unread, size=size, format=format, **rules)


def convert(puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
    """Return one square or several as the text of a file. `to` is grid, line, csv or json.

    Only json holds a sum, numbers or a kind, so the others raise UnsupportedError for those.

    >>> from loshu import magic
    >>> print(magic.convert([[8, 1, 6], [3, None, 7], [4, 9, 2]], "line"), end="")
    8 1 6 / 3 . 7 / 4 9 2
    """
    return FORMATS.convert(puzzles, to)
