"""Latin squares from files, text and arrays."""

import os
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.core.errors import UnsupportedError, quoted
from loshu.core.limits import MAX_LATIN_SIZE
from loshu.core.stored import Record
from loshu.io import grids
from loshu.io.cells import BLANKS, NULLS, Shape
from loshu.io.formats import (
    Located,
    Writer,
    converted,
    find_format,
    good,
    only,
    read_records,
    require_read,
)
from loshu.io.source import Source
from loshu.io.tables import Row
from loshu.latin import search
from loshu.latin.alphabet import alphabet_of, ambiguous, stated_symbols
from loshu.latin.puzzle import Puzzle, numbers
from loshu.latin.solver import result_of
from loshu.squares import reading, writing
from loshu.squares.marks import number_of
from loshu.squares.square import Square, require_order, rows_of

Symbols = str | Iterable[object] | None


def records(
    source: Source, symbols: Symbols = None, size: int | None = None, format: str | None = None
) -> Iterator[Located[Puzzle]]:
    stated = stated_symbols(symbols)
    shape = Shape(
        range(1, MAX_LATIN_SIZE + 1), size or (len(stated) if stated else None), words=True
    )
    hints = reading.Hints(shape, lambda table, record: _puzzle(table, record, stated))
    return read_records(source, reading.READERS, hints, format)


def _puzzle(table: grids.Grid, record: Record, stated: tuple[str, ...] | None) -> Puzzle:
    size = require_order(len(table.rows), MAX_LATIN_SIZE)
    tidy = cache(lambda mark: mark if stated and mark in stated else _tidy(mark))
    marks = list(map(tidy, table.marks()))
    marks = marks if stated or record.get("symbols") else _with_blanks(marks, size)
    has_values = all(mark.isdecimal() or mark == "." for mark in marks)
    if (
        (own := stated_symbols(record.get("symbols")))
        and has_values
        and not ("0" in marks and "0" in own)
    ):
        grid: object = in_rows(marks, size)  # a stored puzzle has values, whatever its symbols
        symbols = stated or own
    else:
        stated = stated or own
        alphabet = alphabet_of(marks, size, stated or _symbols_of(marks, size))
        for at, mark in enumerate(marks):
            if mark not in alphabet.values:
                raise alphabet.stranger(mark, f"row {at // size + 1} has").at(
                    line=table.rows[at // size].line
                )
        grid, symbols = in_rows(alphabet.read(marks), size), alphabet.symbols
    return Puzzle.from_json(record | {"puzzle": grid, "symbols": symbols})


def _tidy(mark: str) -> str:
    if mark in BLANKS or mark in NULLS:
        return "."
    return mark if (number := number_of(mark)) is None else str(number)


def _with_blanks(marks: list[str], size: int) -> list[str]:
    """x, X and 0 are blanks where they are unlike the symbols, or too many to be one."""
    used = Counter(mark for mark in marks if mark != ".")
    others = [mark for mark in used if mark not in ("x", "X", "0")]
    are_numbers = bool(others) and all(mark.removeprefix("-").isdecimal() for mark in others)
    is_blank = {
        "x": are_numbers or used["x"] > size or (bool(others) and "".join(others).isupper()),
        "X": are_numbers or used["X"] > size,
        "0": bool(others) and "".join(others).isalpha() and len(used) != size,
    }
    for mark, times in used.items():  # such as o or ×, among numbers or letters
        rest = "".join(other for other in used if other != mark)
        is_unlike = (
            not mark.isdecimal() if rest.isdecimal() else rest.isalpha() and not mark.isalnum()
        )
        is_blank[mark] = is_blank.get(mark) or (is_unlike and times > size)
    is_blank["0"] |= "".join(others).isalpha() and used["0"] > size
    return ["." if is_blank.get(mark) else mark for mark in marks]


def _symbols_of(marks: Sequence[str], size: int) -> tuple[str, ...]:
    """1 to n, 0 to n - 1, the first n letters, or else the n marks that are there."""
    used = Counter(mark for mark in marks if mark != ".")
    values = {int(mark) for mark in used if mark.removeprefix("-").isdecimal()}
    if 2 * sum(used[str(value)] for value in values) >= used.total():
        return _numbers_of(marks, size, values)
    is_small = 2 * sum(times for mark, times in used.items() if mark.islower()) > used.total()
    letters = (string.ascii_lowercase if is_small else string.ascii_uppercase)[:size]
    has_both_cases = "." not in marks and len(used) == size > len({mark.lower() for mark in used})
    if (
        len(letters) == size
        and not has_both_cases
        and used.keys() <= {*letters, *letters.swapcase()}
    ):
        return tuple(letters)
    if len(used) < size:
        raise ambiguous(
            f"a square of order {size} needs {size}, and {quoted(' '.join(used))} are {len(used)}"
        )
    # Reading then names the row with the stray mark.
    return tuple(sorted(mark for mark, _times in used.most_common(size)))


def _numbers_of(marks: Sequence[str], size: int, values: set[int]) -> tuple[str, ...]:
    zeros, has_blanks = marks.count("0"), "." in marks
    if zeros and values <= set(range(size)):
        if has_blanks or all(row.count("0") == 1 for row in in_rows(marks, size)):
            return tuple(map(str, range(size)))
        if zeros < 2 * size:
            raise ambiguous(f"0 may be a symbol (0-{size - 1}) or an empty cell (1-{size})")
    usual = values & set(range(size + 1))
    if len(values) == size and values != usual and (not has_blanks or 2 * len(usual) < size):
        return tuple(map(str, sorted(values)))
    return numbers(size)


def read(
    path: str | os.PathLike[str],
    *,
    symbols: Symbols = None,
    size: int | None = None,
    format: str | None = None,
    ignore_unread: bool = False,
) -> Iterator[Puzzle]:
    """Streams the squares of a file. Raises at the first bad one."""
    return good(records(Source.from_path(path), symbols, size, format), ignore_unread)


def parse(
    text: str,
    *,
    symbols: Symbols = None,
    size: int | None = None,
    format: str | None = None,
    ignore_unread: bool = False,
) -> Puzzle:
    """The one square in a text, such as "A B . / . . A / . . ."."""
    return only(records(Source.from_text(text), symbols, size, format), None, ignore_unread)


def as_puzzle(square: object, symbols: Symbols = None) -> Puzzle:
    """A verb takes a Puzzle, a Square, text, lists or an array."""
    if isinstance(square, Puzzle):
        return square
    if isinstance(square, str):
        return parse(square, symbols=symbols)
    rows = [Row(0, list(map(str, row))) for row in rows_of(square)]
    return _puzzle(grids.Grid(rows), {}, stated_symbols(symbols))


def marks_of(puzzle: Puzzle) -> writing.Marks:
    return writing.marks_of(puzzle.givens, puzzle.symbol)


WRITERS = writing.puzzle_writers(marks_of)


def left_out(puzzle: Puzzle, writer: Writer[Puzzle]) -> list[str]:
    """What the format has no room for. Refuses if the puzzle would become another."""
    if "json" in writer.names:
        return []
    if puzzle.rules:
        raise UnsupportedError(f"only json holds the rule {puzzle.rules[0].type!r}")

    def is_unique() -> bool:
        return bool(result_of(puzzle, search.solutions(puzzle.board, 2, Deadline(10))).solution)

    require_read(puzzle, writer, is_unique)
    extras = [key for key in ("entries", "candidates", "solution") if getattr(puzzle, key)]
    return [*extras, *puzzle.credits.stated()]


def convert(puzzles: Puzzle | Square | Iterable[Puzzle | Square], to: str) -> str:
    """The text of a file in the format `to`: grid, line, csv or json."""
    items = [puzzles] if isinstance(puzzles, Puzzle | Square) else list(puzzles)
    return converted([as_puzzle(item) for item in items], find_format(WRITERS, to), left_out)
