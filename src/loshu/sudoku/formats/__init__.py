"""Sudoku's file formats. A new one is a module here, and a row in READERS or WRITERS."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypedDict, Unpack, cast

from loshu.core.credits import CREDIT_FIELDS
from loshu.core.errors import UnsupportedError
from loshu.io import json_stream, workbook, xml
from loshu.io.formats import (
    Located,
    Reader,
    Writer,
    converted,
    find_format,
    good,
    only,
    read_records,
    require_read,
)
from loshu.io.source import Source
from loshu.latin.puzzle import numbers
from loshu.latin.rules import RULES, Allowed, Boxes
from loshu.sudoku.batch import Pack
from loshu.sudoku.formats import grid, line, loose, opensudoku, pencilmarks, sdk, stored, table
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle, require_puzzle
from loshu.sudoku.solver import solve

# The first that detects its format reads the file. One without a name is only ever detected.
READERS: tuple[Reader[Puzzle | Pack, Hints], ...] = (
    Reader(("xlsx",), workbook.is_workbook, table.read_workbook),
    Reader(("json", "jsonl"), json_stream.is_json, stored.read),
    Reader(("opensudoku", "xml"), xml.is_xml, opensudoku.read),
    Reader(("sdk",), sdk.detect, sdk.read),
    Reader(("csv", "tsv", "csv-grid"), table.has_header, table.read_csv),
    Reader((), pencilmarks.detect, pencilmarks.read),
    Reader(("line", "sdm", "grid", "ss", "sdx", "fpuzzles"), lambda source, _: True, loose.read),
)

_ANY_SIZE = frozenset({"size", "symbols"})
_WORK = frozenset({"entries", "candidates"})
RULE_TYPES = frozenset(rule.type for rule in RULES)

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
    Writer(
        ("json", "jsonl"),
        stored.write,
        _ANY_SIZE | _WORK | RULE_TYPES | {"solution", *CREDIT_FIELDS},
    ),
)


class Rules(TypedDict, total=False):
    """As on the command line."""

    box: str | tuple[int, int] | None
    diagonal: bool
    regions: str | Iterable[Iterable[int | str]] | None
    symbols: str | Iterable[str] | None


class Options(Rules, total=False):
    format: str | None  # as --from
    ignore_unread: bool


def records(source: Source, hints: Hints) -> Iterator[Located[Puzzle | Pack]]:
    if hints.format is None and (source.name or "").lower().endswith(".sdx"):
        # Before the player's first digit, only its name tells a saved game from a Sukaku.
        return read_records(source, READERS, replace(hints, format="sdx"))
    return read_records(source, READERS, hints, hints.format)


def _unpacked(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    return cast(Iterator[Located[Puzzle]], records(source, replace(hints, packs=False)))


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Iterator[Puzzle]:
    """Streams the puzzles of a file in any format. Raises at the first bad record."""
    hints, ignore_unread = _settings(**options)
    return good(_unpacked(Source.from_path(path), hints), ignore_unread)


def parse(text: str, **options: Unpack[Options]) -> Puzzle:
    """The one puzzle in a text of any format, or in a link."""
    hints, ignore_unread = _settings(**options)
    return only(_unpacked(Source.from_text(text), hints), None, ignore_unread)


def _settings(ignore_unread: bool = False, **options: Any) -> tuple[Hints, bool]:
    return Hints.of(**options), ignore_unread


def only_puzzle(source: Source, hints: Hints) -> Puzzle:
    return only(_unpacked(source, hints), source.name)


def left_out(puzzle: Puzzle, writer: Writer[Puzzle]) -> list[str]:
    """What the format has no room for. Refuses if the puzzle would become another."""
    name = writer.names[0]
    if puzzle.size != 9 and "size" not in writer.holds:
        raise UnsupportedError(f"the {name} format holds only 9x9 puzzles")
    for rule in puzzle.rules:
        if rule.type in writer.holds or rule == Boxes.usual(puzzle.size):
            continue
        if not (isinstance(rule, Allowed) and _marks_add_nothing(puzzle)):
            raise UnsupportedError(f"the {name} format can't hold the rule {rule.type!r}; use json")
    require_read(puzzle, writer, lambda: bool(solve(puzzle, timeout=10).solution))
    extras = [key for key in ("entries", "candidates", "solution") if getattr(puzzle, key)]
    if puzzle.symbols != numbers(puzzle.size):
        extras.append("symbols")
    return [key for key in (*extras, *puzzle.credits.stated()) if key not in writer.holds]


def _marks_add_nothing(puzzle: Puzzle) -> bool:
    """As in most grids from forums, whose clues alone give the one solution."""
    solution = solve(puzzle.filled(puzzle.givens), timeout=10).solution
    return solution is not None and solution == solve(puzzle, timeout=10).solution


def convert(puzzles: Puzzle | Iterable[Puzzle], to: str) -> str:
    """The text of a file in the format `to`. Raises where the format can't hold a rule."""
    items = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    for puzzle in items:
        require_puzzle(puzzle)
    return converted(items, find_format(WRITERS, to), left_out)
