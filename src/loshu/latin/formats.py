"""Latin squares from files, text and arrays."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from loshu.core.cell import cell_at, in_rows
from loshu.core.errors import quoted
from loshu.core.grounds import with_unread
from loshu.core.limits import MAX_LATIN_SIZE
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.core.text import CAPITALS
from loshu.grid import formats, kernel
from loshu.grid.alphabet import Symbols, alphabet_of, ambiguous, ambiguous_zero, stated_symbols
from loshu.grid.puzzle import Puzzle as Puzzle, numbers
from loshu.grid.square import require_order, rows_of
from loshu.io.account import Found, Part, unread_beside
from loshu.io.cells import BLANKS, NULLS, Grid, Shape
from loshu.io.formats import Formats
from loshu.io.numbers import number_of
from loshu.io.pasted import Piece
from loshu.io.puzzle import PuzzleLike
from loshu.io.records import Format, Read, attempt, reading
from loshu.io.square_readers import READERS, ReadOptions, Size
from loshu.io.square_writers import WRITERS
from loshu.io.tables import Row, is_remark
from loshu.io.writer import Writer, no_room_for

# The last reader takes loose text, and so any links in it.
_READERS = (*READERS[:-1], replace(READERS[-1], names=READERS[-1].names + formats.LINK_NAMES))


def reader(*, symbols: Symbols = None, size: Size = None, format: Format = None) -> Read[Puzzle]:
    stated = stated_symbols(symbols)
    size = size or (len(stated) if stated else None)
    shape = Shape(range(1, MAX_LATIN_SIZE + 1), size, words=True)

    def in_record(record: Record) -> Puzzle | None:
        is_foreign = formats.is_fpuzzles(record)
        return _with_symbols(formats.from_fpuzzles(record, Puzzle), stated) if is_foreign else None

    build, on_line = partial(_puzzle, stated=stated), partial(_on_line, stated=stated)
    return reading(_READERS, ReadOptions(shape, build, on_line, in_record), format)


def _on_line(piece: Piece, stated: tuple[str, ...] | None) -> Piece | Part[Puzzle]:
    """Return the puzzle in the line's link or id, or the line if it has none."""
    if is_remark(text := piece.text):
        return piece
    if not (link := formats.find_link(text)):
        return formats.unless_short_link(piece)

    def decoded() -> Puzzle:
        puzzle, end = link.decode(Puzzle)
        unread = unread_beside(piece.line, text[: link.start()], text[end:])
        return with_unread(_with_symbols(puzzle, stated), [*puzzle.unread, *unread])

    return Found(*attempt(piece.line, decoded), lines=1)


def _with_symbols(puzzle: Puzzle, stated: tuple[str, ...] | None) -> Puzzle:
    return replace(puzzle, symbols=stated) if stated else puzzle


def _puzzle(table: Grid, record: Record, stated: tuple[str, ...] | None) -> Puzzle:
    """Give the marks their values, by the user's symbols, the record's, or those that fit."""
    size = require_order(len(table.rows), MAX_LATIN_SIZE)
    tidy = cache(lambda mark: mark if stated and mark in stated else _tidy(mark))
    marks = list(map(tidy, table.marks()))
    own = stated_symbols(record.get("symbols"))
    marks = marks if stated or own else _with_blanks(marks, size)
    has_values = all(mark.isdecimal() or mark == "." for mark in marks)
    own = own or (numbers(size) if record.get("rules") and has_values and not stated else None)
    if own and has_values and not ("0" in marks and "0" in own):
        # A stored puzzle has values, whatever its symbols, and its rules count on those.
        return Puzzle.from_json(record | {"puzzle": in_rows(marks, size), "symbols": stated or own})
    alphabet = alphabet_of(marks, size, stated or own or _symbols_of(marks, size))
    for at, mark in enumerate(marks):
        if mark not in alphabet.values:
            cell = cell_at(at, size)
            cause = _(
                "row {row} has {mark}, which is neither empty nor one of the symbols {symbols}"
            )
            raise alphabet.stray_mark(mark, cell, cause).at(line=table.rows[cell.row].line)
    grid = in_rows(alphabet.read(marks), size)
    return Puzzle.from_json(record | {"puzzle": grid, "symbols": alphabet.symbols})


def _tidy(mark: str) -> str:
    """Spell every blank as a dot, and every number in plain digits."""
    if mark in BLANKS or mark in NULLS:
        return "."
    return mark if (number := number_of(mark)) is None else str(number)


def _with_blanks(marks: list[str], size: int) -> list[str]:
    """Turn x, X, 0 and the like into dots, if they are unlike the symbols or too many to be one."""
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
        is_alike = mark.isdecimal() if rest.isdecimal() else mark.isalnum() or not rest.isalpha()
        is_blank[mark] = is_blank.get(mark) or (not is_alike and times > size)
    is_blank["0"] |= "".join(others).isalpha() and used["0"] > size
    return ["." if is_blank.get(mark) else mark for mark in marks]


def _symbols_of(marks: Sequence[str], size: int) -> tuple[str, ...]:
    """Guess the symbols: 1 to n, 0 to n - 1, the first n letters, or the n marks that are there."""
    used = Counter(mark for mark in marks if mark != ".")
    values = {int(mark) for mark in used if mark.removeprefix("-").isdecimal()}
    if 2 * sum(used[str(value)] for value in values) >= used.total():
        return _numbers_of(marks, size, values)
    is_small = 2 * sum(times for mark, times in used.items() if mark.islower()) > used.total()
    letters = (CAPITALS.lower() if is_small else CAPITALS)[:size]
    has_both_cases = "." not in marks and len(used) == size > len({mark.lower() for mark in used})
    are_letters = len(letters) == size and used.keys() <= {*letters, *letters.swapcase()}
    if are_letters and not has_both_cases:
        return tuple(letters)
    if len(used) < size:
        found = quoted(" ".join(used))
        raise ambiguous(
            _("a square of order {size} needs {size}, and {found} are {n}").format(
                size=size, found=found, n=len(used)
            )
        )
    # Reading then names the row with the stray mark.
    return tuple(sorted(mark for mark, _times in used.most_common(size)))


def _numbers_of(marks: Sequence[str], size: int, values: set[int]) -> tuple[str, ...]:
    """Choose among 0 to n - 1, 1 to n, and the n numbers that are there."""
    zeros, has_blanks = marks.count("0"), "." in marks
    if zeros and values <= set(range(size)):
        if has_blanks or all(row.count("0") == 1 for row in in_rows(marks, size)):
            return tuple(map(str, range(size)))
        if zeros < 2 * size:
            raise ambiguous_zero(size)
    usual = values & set(range(size + 1))
    if len(values) == size and values != usual and (not has_blanks or 2 * len(usual) < size):
        return tuple(map(str, sorted(values)))
    return numbers(size)


def _from_rows(square: object, symbols: Symbols = None) -> Puzzle:
    rows = [Row(0, list(map(str, row))) for row in rows_of(square)]
    return _puzzle(Grid(rows), {}, stated_symbols(symbols))


def _require_room(puzzle: Puzzle, writer: Writer[Puzzle]) -> None:
    if puzzle.rules and "rules" not in writer.holds:
        raise no_room_for(puzzle.rules[0].type, writer)


FORMATS = Formats[Puzzle](
    puzzle=Puzzle,
    reader=reader,
    writers=(*WRITERS[:-1], *formats.LINK_WRITERS, WRITERS[-1]),
    from_rows=_from_rows,
    solutions=lambda puzzle, limit, deadline: kernel.solutions(puzzle.board, limit, deadline),
    require_room=_require_room,
)
as_puzzle, takes_puzzle = FORMATS.as_puzzle, FORMATS.takes_puzzle


def read(
    path: str | os.PathLike[str],
    *,
    symbols: Symbols = None,
    size: Size = None,
    format: Format = None,
    ignore_unread: bool = False,
) -> Iterator[Puzzle]:
    """Yield the Latin squares of a text, CSV, xlsx or JSON file. Raises at the first bad one.

    The options are those of `parse`.

    >>> from loshu import latin
    >>> [square.size for square in latin.read("examples/six.txt")]
    [6]
    """
    return FORMATS.read(path, ignore_unread, symbols=symbols, size=size, format=format)


def parse(
    text: str,
    *,
    symbols: Symbols = None,
    size: Size = None,
    format: Format = None,
    ignore_unread: bool = False,
) -> Puzzle:
    """Return the one Latin square in a text, a link or an id. It may have empty cells.

    `symbols` gives the symbols in order, such as "0-F" or "WORD", `size` the order and `format`
    the format, where the text does not show them. Text that may state a rule is listed in the
    puzzle's `unread`, and withholds any verdict that it could change, unless `ignore_unread`.

    >>> from loshu import latin
    >>> square = latin.parse("A B . / . . A / . . .")
    >>> square.symbols, square.givens[0]
    (('A', 'B', 'C'), (1, 2, None))
    """
    return FORMATS.parse(text, ignore_unread, symbols=symbols, size=size, format=format)


def convert(puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
    """Return one square or several as the text of a file.

    `to` is grid, line, csv, fpuzzles, sudokupad or json. Raises UnsupportedError if the format
    can't hold one of the puzzle's rules.

    >>> from loshu import latin
    >>> print(latin.convert([[1, 2], [2, None]], "csv"), end="")
    1,2
    2,.
    """
    return FORMATS.convert(puzzles, to)
