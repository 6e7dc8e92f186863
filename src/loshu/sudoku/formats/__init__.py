"""Sudoku's file formats. A new one is a module here, and a row in READERS or WRITERS."""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Unpack

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, UnsupportedError
from loshu.grid import kernel
from loshu.grid.grids import as_grid
from loshu.grid.rules import Allowed, Boxes
from loshu.grid.solver import solve
from loshu.io import workbook, xml
from loshu.io.formats import JSON, Formats
from loshu.io.puzzle import PuzzleLike
from loshu.io.records import (
    Format,
    Located,
    Read,
    Reader,
    json_reader,
    only,
    reading,
)
from loshu.io.source import Source, Text, as_source
from loshu.io.writer import Writer
from loshu.sudoku.formats import grid, line, loose, opensudoku, pencilmarks, sdk, stored, table
from loshu.sudoku.formats.hints import Hints, Rules
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle

# The first that detects its format reads the file. One without a name is only ever detected.
READERS: tuple[Reader[Puzzle | Pack, Hints], ...] = (
    Reader(("xlsx",), workbook.is_workbook, table.read_workbook),
    json_reader(stored.from_json),
    Reader(("opensudoku", "xml"), xml.is_xml, opensudoku.read),
    Reader(("sdk",), sdk.detect, sdk.read),
    Reader(("csv", "tsv", "csv-grid"), table.has_header, table.read_csv),
    Reader((), pencilmarks.detect, pencilmarks.read),
    Reader(("line", "sdm", "grid", "ss", "sdx", "fpuzzles"), lambda source, _: True, loose.read),
)

_ANY_SIZE = frozenset({"size", "symbols"})
_WORK = frozenset({"entries", "candidates"})

WRITERS: tuple[Writer[Puzzle], ...] = (
    Writer(("line", "sdm", "txt"), line.write, _ANY_SIZE),
    Writer(("grid",), grid.write, _ANY_SIZE | {"boxes"}, between="\n"),
    Writer(("ss",), grid.write_ss, _ANY_SIZE | {"boxes"}, many=False),
    Writer(("sdk",), sdk.write, _WORK | {*sdk.HEADERS.values()}, many=False),
    Writer(
        ("opensudoku", "xml"),
        opensudoku.write,
        frozenset(opensudoku.TAGS.values()),
        head=opensudoku.head,
        tail=opensudoku.TAIL,
    ),
    Writer(
        ("csv",),
        table.write,
        _ANY_SIZE | {"solution", *table.WRITTEN_CREDITS},
        head=lambda first: table.HEAD,
    ),
    Writer(("csv-grid",), table.write_grid, _ANY_SIZE, many=False),
    JSON,
)


class Options(Rules, total=False):
    format: Format
    ignore_unread: bool


def reader(*, format: Format = None, packs: bool = False, **rules: Unpack[Rules]) -> Read[Puzzle]:
    """With `packs`, a run of plain 9×9 lines comes as one Pack in place of its puzzles."""
    kernel.name()  # refuses a bad LOSHU_KERNEL once, not for each puzzle
    return with_hints(replace(Hints.of(format=format, **rules), packs=packs))


def with_hints(hints: Hints) -> Read[Puzzle]:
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
        return only(
            with_hints(Hints(puzzle.rules, puzzle.symbols, puzzle.size))(source), source.name
        )
    if isinstance(value, Puzzle | dict):
        return as_puzzle(value)
    return puzzle.filled(as_grid(_rows(value), what, puzzle.size))


def _rows(value: Any) -> Any:
    """Take rows, or all the cells in one list."""
    cells = list(value.to_numpy() if hasattr(value, "to_numpy") else value)
    size, is_flat = math.isqrt(len(cells)), not any(isinstance(c, Iterable) for c in cells)
    if is_flat and size**2 != len(cells):
        raise IllegalError(f"there are {len(cells)} cells; a 9x9 has 81 cells")
    return in_rows(cells, size) if cells and is_flat else cells


def _from_rows(value: Any) -> Puzzle:
    rows = _rows(value)
    is_spelt = any(
        isinstance(row, str) or any(isinstance(c, str) for c in row)
        for row in rows
        if isinstance(row, Iterable)
    )
    if not is_spelt:
        return Puzzle(rows)
    cells = [row if isinstance(row, str) else [str(c or ".") for c in row] for row in rows]
    return FORMATS.parse("\n".join(row if isinstance(row, str) else " ".join(row) for row in cells))


def _require_room(puzzle: Puzzle, writer: Writer[Puzzle]) -> None:
    if puzzle.size != 9 and "size" not in writer.holds:
        raise UnsupportedError(f"the {writer.name} format holds only 9x9 puzzles")
    for rule in puzzle.rules:
        if {rule.type, "rules"} & writer.holds or rule == Boxes.usual(puzzle.size):
            continue
        if not (isinstance(rule, Allowed) and _marks_add_nothing(puzzle)):
            cause = f"the {writer.name} format can't hold the rule {rule.type!r}; use json"
            raise UnsupportedError(cause)


def _marks_add_nothing(puzzle: Puzzle) -> bool:
    """As in most grids from forums, whose clues alone give the one solution."""
    solution = solve(puzzle.filled(puzzle.givens), Deadline(10)).solution
    return solution is not None and solution == solve(puzzle, Deadline(10)).solution


FORMATS: Formats[Puzzle] = Formats(
    puzzle=Puzzle,
    reader=reader,
    writers=WRITERS,
    from_rows=_from_rows,
    solutions=lambda puzzle, limit, deadline: kernel.solutions(puzzle.board, limit, deadline),
    in_field=lambda puzzle: table.field_of(puzzle.givens, puzzle.symbols),
    require_room=_require_room,
)
as_puzzle, takes_puzzle = FORMATS.as_puzzle, FORMATS.takes_puzzle


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Iterator[Puzzle]:
    """Streams the puzzles of a file in any format. Raises at the first bad record."""
    return FORMATS.read(path, **options)


def parse(text: str, **options: Unpack[Options]) -> Puzzle:
    """The one puzzle in a text of any format, or in a link."""
    return FORMATS.parse(text, **options)


def convert(puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
    """The text of a file in the format `to`. Raises where the format can't hold a rule."""
    return FORMATS.convert(puzzles, to)
