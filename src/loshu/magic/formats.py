"""Magic squares from files, text and arrays."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from loshu.core.cell import Grid
from loshu.core.errors import LimitError, LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_SQUARE_ORDER
from loshu.core.stored import Record
from loshu.core.text import plain
from loshu.io import grids
from loshu.io.cells import BLANKS, Shape
from loshu.io.formats import Located, Writer, converted, find_format, good, only, read_records
from loshu.io.source import Source
from loshu.io.tables import Row
from loshu.magic.puzzle import Puzzle, Total
from loshu.squares import reading, writing
from loshu.squares.marks import number_of
from loshu.squares.square import Square


class Rules(TypedDict, total=False):
    """As on the command line. Each replaces the file's own."""

    numbers: Iterable[int] | None
    sum: Total | None
    kind: str | None


def records(
    source: Source, rules: Rules, size: int | None = None, format: str | None = None
) -> Iterator[Located[Puzzle]]:
    def build(found: grids.Grid, record: Record) -> Puzzle:
        grid = tuple(_entries(number, row) for number, row in enumerate(found.rows, 1))
        return under(
            Puzzle.from_record(grid, record) if record or size else _without_totals(grid), rules
        )

    hints = reading.Hints(Shape(range(1, MAX_SQUARE_ORDER + 1), size), build)
    return read_records(source, reading.READERS, hints, format)


def _entries(number: int, row: Row) -> tuple[int | None, ...]:
    if all(row.cells) and "".join(row.cells).isdecimal() and max(map(len, row.cells)) < 20:
        return tuple(map(int, row.cells))
    try:
        entries = tuple(map(number_of, row.cells))
    except LoshuError as error:
        raise type(error)(f"in row {number}, {error.cause}", line=row.line) from None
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


def read(
    path: str | os.PathLike[str],
    *,
    size: int | None = None,
    format: str | None = None,
    ignore_unread: bool = False,
    **rules: Unpack[Rules],
) -> Iterator[Puzzle]:
    """Streams the squares of a file. Raises at the first bad one."""
    return good(records(Source.from_path(path), rules, size, format), ignore_unread)


def parse(
    text: str,
    *,
    size: int | None = None,
    format: str | None = None,
    ignore_unread: bool = False,
    **rules: Unpack[Rules],
) -> Puzzle:
    """The one square in a text, such as "8 1 6 / 3 . 7 / 4 9 2"."""
    return only(records(Source.from_text(text), rules, size, format), None, ignore_unread)


def as_puzzle(square: object, rules: Rules) -> Puzzle:
    """A verb takes a Puzzle, a Square, text, lists or an array."""
    if isinstance(square, str):
        return parse(square, **rules)
    return under(square if isinstance(square, Puzzle) else Puzzle(square), rules)  # type: ignore[arg-type]


def marks_of(puzzle: Puzzle) -> writing.Marks:
    return writing.marks_of(puzzle.givens)


WRITERS = writing.puzzle_writers(marks_of)


def left_out(puzzle: Puzzle, writer: Writer[Puzzle]) -> list[str]:
    """What the format has no room for. The rules can be given again as options."""
    rules = [rule["type"] for rule in puzzle.to_json()["rules"]]
    return [] if "json" in writer.names else [*rules, *puzzle.credits.stated()]


def convert(puzzles: Puzzle | Square | Iterable[Puzzle | Square], to: str) -> str:
    """The text of a file in the format `to`: grid, line, csv or json."""
    items = [puzzles] if isinstance(puzzles, Puzzle | Square) else list(puzzles)
    return converted([as_puzzle(item, {}) for item in items], find_format(WRITERS, to), left_out)


def parse_numbers(text: str) -> list[int]:
    """Listed, or as a range: "2,4,6", "0-8", "-4..4", or "2,4,...,18" for equal steps."""
    text = re.sub(r"(?<=\d)(?:-|\.{2,3})(?=-?\d)", " to ", plain(text).strip(" []{}()"))
    words = re.findall(r"\.\.\.|[^\s,;]+?(?=\.\.\.|[\s,;]|$)", text)
    numbers: list[int] = []
    for place, word in enumerate(words):
        if word in ("to", "...") and numbers and place + 1 < len(words):
            continue
        if (number := number_of(word)) is None:
            raise UnreadableError(f"--numbers has {quoted(word)}, which is not a whole number")
        if place and (link := words[place - 1]) in ("to", "..."):
            numbers += _run_up_to(number, numbers, stepped=link == "..." and len(numbers) > 1)
        numbers.append(number)
    return numbers


def _run_up_to(last: int, before: list[int], stepped: bool) -> range:
    step = before[-1] - before[-2] if stepped else 1
    if not step or (last - before[-1]) % step or (last - before[-1]) // step < 1:
        raise UnreadableError(f"in --numbers, steps of {step} from {before[-1]} miss {last}")
    if (last - before[-1]) // step > MAX_SQUARE_ORDER**2:
        raise LimitError(f"--numbers has more than a square of order {MAX_SQUARE_ORDER:,} holds")
    return range(before[-1] + step, last, step)
