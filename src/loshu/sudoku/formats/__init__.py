"""Sudoku's file formats. A new one is a module here, and a row in READERS or WRITERS."""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, Unpack

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, UnsupportedError
from loshu.core.messages import _
from loshu.grid import kernel, processor
from loshu.grid.formats import LINK_NAMES, LINK_WRITERS
from loshu.grid.grids import as_grid
from loshu.grid.rules import Allowed, Boxes
from loshu.grid.solver import solve
from loshu.io import workbook, xml
from loshu.io.formats import JSON, Formats
from loshu.io.image_files import image_reader
from loshu.io.puzzle import PuzzleLike
from loshu.io.records import Format, Located, Read, Reader, json_reader, only, reading
from loshu.io.source import Source, Text, as_source
from loshu.io.writer import Writer, no_room_for
from loshu.sudoku.formats import grid, line, loose, opensudoku, photo, sdk, stored, table
from loshu.sudoku.formats.options import ReadOptions, Rules
from loshu.sudoku.formats.packs import plain_puzzle
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle

# The first that detects its format reads the file. One without a name is only ever detected.
READERS: tuple[Reader[Puzzle | Pack, ReadOptions], ...] = (
    Reader(("xlsx",), workbook.is_workbook, table.read_workbook),
    image_reader(photo.read),
    json_reader(stored.from_json),
    Reader(("opensudoku", "xml"), xml.is_xml, opensudoku.read),
    Reader(("sdk",), sdk.detect, sdk.read),
    Reader(("csv", "tsv", "csv-grid"), table.has_header, table.read_csv),
    Reader((), line.is_wrapped_sukaku, line.read_wrapped_sukaku),
    Reader(("line", "sdm", "grid", "ss", "sdx", *LINK_NAMES), lambda source, _: True, loose.read),
)

_ANY_SIZE = frozenset({"size", "symbols"})
_WORK = frozenset({"entries", "candidates"})

WRITERS: tuple[Writer[Puzzle], ...] = (
    Writer(("line", "sdm", "txt"), line.write, _ANY_SIZE),
    Writer(("grid",), grid.write, _ANY_SIZE | {"boxes"}, between="\n"),
    Writer(("ss",), grid.write_ss, _ANY_SIZE | {"boxes"}, many=False),
    Writer(("sdk",), sdk.write, _WORK | {*sdk.HEADERS.values()}, many=False),
    opensudoku.WRITER,
    Writer(("csv",), table.write, table.HOLDS, head=lambda first: table.HEAD),
    Writer(("csv-grid",), table.write_grid, _ANY_SIZE, many=False),
    *LINK_WRITERS,
    JSON,
)


class Options(Rules, total=False):
    format: Format
    ignore_unread: bool


def reader(*, format: Format = None, packs: bool = False, **rules: Unpack[Rules]) -> Read[Puzzle]:
    """Return the reader. With `packs`, a run of plain 9×9 lines comes as one Pack."""
    processor.kernel_name()  # refuses a bad LOSHU_KERNEL once, not for each puzzle
    return with_hints(replace(ReadOptions.of(**rules), format=format, packs=packs))


def with_hints(hints: ReadOptions) -> Read[Puzzle]:
    """Return the reader for options that are already parsed."""
    usual: Read[Any] = reading(READERS, hints, hints.format)

    def read(source: Source) -> Iterable[Located[Any]]:
        # Before the player's first digit, only its name tells a saved game from a Sukaku.
        is_saved_game = hints.format is None and (source.name or "").lower().endswith(".sdx")
        return (reading(READERS, replace(hints, format="sdx")) if is_saved_game else usual)(source)

    return read


def read_beside(value: object, puzzle: Puzzle, what: str) -> Puzzle:
    """Read an answer or a player's grid, which has the puzzle's rules and symbols."""
    if isinstance(value, Text):
        source = as_source(value, what)
        read = with_hints(ReadOptions(puzzle.rules, puzzle.symbols, puzzle.size))
        return only(read(source), source.name)
    if isinstance(value, Puzzle | dict):
        return as_puzzle(value)
    return puzzle.filled(as_grid(_rows(value), what, puzzle.size))


def _rows(value: Any) -> Any:
    """Take rows, or all the cells in one list."""
    cells = list(value)
    size = math.isqrt(len(cells))
    is_flat = all(len(c) < 3 if isinstance(c, str) else not isinstance(c, Iterable) for c in cells)
    if is_flat and size**2 != len(cells):
        raise IllegalError(_("there are {n} cells; a 9x9 has 81 cells").format(n=len(cells)))
    return in_rows(cells, size) if cells and is_flat else cells


def _from_rows(value: Any) -> Puzzle:
    rows = _rows(value)
    cells = (cell for row in rows if isinstance(row, Iterable) for cell in row)
    if not any(isinstance(each, str) for each in chain(rows, cells)):
        return Puzzle(rows)
    lines = (row if isinstance(row, str) else " ".join(str(c or ".") for c in row) for row in rows)
    return FORMATS.parse("\n".join(lines))


def _require_room(puzzle: Puzzle, writer: Writer[Puzzle]) -> None:
    """Raise if the format can't hold the puzzle's size, or one of its rules."""
    if puzzle.size != 9 and "size" not in writer.holds:
        cause = _("the {format} format holds only 9x9 puzzles")
        raise UnsupportedError(cause.format(format=writer.name))
    for rule in puzzle.rules:
        if {rule.type, "rules"} & writer.holds or rule == Boxes.usual(puzzle.size):
            continue
        if not (isinstance(rule, Allowed) and _marks_add_nothing(puzzle)):
            raise no_room_for(rule.type, writer)


def _marks_add_nothing(puzzle: Puzzle) -> bool:
    """Return True if the clues alone give the one solution, as in most grids from forums."""
    solution = solve(puzzle.filled(puzzle.givens), Deadline(10)).solution
    return solution is not None and solution == solve(puzzle, Deadline(10)).solution


FORMATS: Formats[Puzzle] = Formats(
    puzzle=Puzzle,
    reader=reader,
    writers=WRITERS,
    from_rows=_from_rows,
    solutions=lambda puzzle, limit, deadline: kernel.solutions(puzzle.board, limit, deadline),
    in_field=table.with_rules,
    require_room=_require_room,
)
as_puzzle, takes_puzzle = FORMATS.as_puzzle, FORMATS.takes_puzzle


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Iterator[Puzzle]:
    """Yield the puzzles of a file in any format. Raises at the first bad one.

    The options are those of `parse`.

    >>> from loshu import sudoku
    >>> [puzzle.size for puzzle in sudoku.read("examples/six.txt")]
    [6]
    """
    return FORMATS.read(path, **options)


def parse(text: str, **options: Unpack[Options]) -> Puzzle:
    """Return the one puzzle in a text of any format, or in a link.

    `box` ("2x3"), `regions` (a label for each cell) and `diagonal` give its rules. `symbols`
    ("0-F") and `format` say what the text does not show. Text that may state a rule is listed in
    the puzzle's `unread`, and withholds any verdict that it could change, unless `ignore_unread`.

    >>> from loshu import sudoku
    >>> sudoku.parse("1.../..2./.3../...4").givens[1]
    (None, None, 2, None)
    """
    if not options and isinstance(text, str) and (puzzle := plain_puzzle(text)):
        return puzzle
    return FORMATS.parse(text, **options)


def convert(puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
    """Return one puzzle or several as the text of a file.

    `to` is line, grid, ss, sdk, opensudoku, csv, csv-grid, fpuzzles, sudokupad or json. Raises
    UnsupportedError if the format can't hold one of the puzzle's rules.

    >>> from loshu import sudoku
    >>> print(sudoku.convert("1.../..2./.3../...4", "grid"), end="")
    1 . | . .
    . . | 2 .
    ----+----
    . 3 | . .
    . . | . 4
    """
    return FORMATS.convert(puzzles, to)
