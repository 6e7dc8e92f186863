"""Nonogram file formats. A new one is a module here, and a row in READERS or WRITERS."""

import os
from collections.abc import Iterable, Iterator

from loshu.core.credits import CREDIT_FIELDS
from loshu.core.errors import LimitError, UnsupportedError
from loshu.core.limits import MAX_LINK_CHARACTERS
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
from loshu.nonogram.formats import links, non, numbers, olsak, picture, sheet, stored, webpbn
from loshu.nonogram.palette import BLACK, WHITE
from loshu.nonogram.puzzle import Puzzle
from loshu.nonogram.solver import solve


def _never(source: Source, hints: None) -> bool:
    return False


def _has_links(source: Source, hints: None) -> bool:
    """The first test of loose text, which refuses a line that no picture or clue could fill."""
    if max(map(len, source.head), default=0) > MAX_LINK_CHARACTERS:
        raise LimitError(f"a line is over the limit of {MAX_LINK_CHARACTERS:,} characters")
    return links.detect(source, hints)


# The first that detects its format reads the file. The last tells the bare numbers apart.
READERS: tuple[Reader[Puzzle, None], ...] = (
    Reader(("xlsx",), workbook.is_workbook, sheet.read_workbook),
    Reader(("json", "jsonl"), json_stream.is_json, stored.read),
    Reader(("xml", "webpbn", "pbn"), xml.is_xml, webpbn.read),
    Reader(("puzzlink", "puzz.link", "tatham", "pattern"), _has_links, links.read),
    Reader(("tournament",), numbers.is_tournament, numbers.read_tournament),
    Reader(("g", "olsak"), olsak.detect, olsak.read),
    Reader(("non", "nonpack"), non.detect, non.read),
    Reader(("picture",), picture.detect, picture.read),
    Reader(("csv", "tsv"), sheet.detect, sheet.read_csv),
    Reader(("nin",), _never, numbers.reader(numbers.nin)),
    Reader(("mk",), _never, numbers.reader(numbers.mk)),
    Reader(("cwd",), _never, numbers.reader(numbers.cwd)),
    Reader(("blocks",), _never, numbers.reader(numbers.typed)),
    Reader((), lambda source, _: True, numbers.reader(None)),
)

_COLOUR = frozenset({"colours", "palette", "solution"})

WRITERS: tuple[Writer[Puzzle], ...] = (
    Writer(("non", "nonpack", "txt"), non.write, _COLOUR | {*non.KEYS.values()}, between="====\n"),
    Writer(
        ("xml", "webpbn", "pbn"),
        webpbn.write,
        _COLOUR | {"entries", *webpbn.TAGS},
        head=lambda first: webpbn.HEAD,
        tail=webpbn.TAIL,
    ),
    Writer(("nin",), numbers.write_nin, many=False),
    Writer(("puzzlink", "puzz.link", "url"), links.write_puzzlink),
    Writer(("picture",), picture.write, frozenset({"colours", "solution"}), many=False),
    Writer(("json", "jsonl"), stored.write, _COLOUR | {"givens", "entries", *CREDIT_FIELDS}),
)


def records(source: Source, format: str | None = None) -> Iterator[Located[Puzzle]]:
    return read_records(source, READERS, None, format)


def read(
    path: str | os.PathLike[str], *, format: str | None = None, ignore_unread: bool = False
) -> Iterator[Puzzle]:
    """Streams the puzzles of a file in any format. Raises at the first bad record."""
    return good(records(Source.from_path(path), format), ignore_unread)


def parse(text: str, *, format: str | None = None, ignore_unread: bool = False) -> Puzzle:
    """The one puzzle in a text of any format, or in a link."""
    return only(records(Source.from_text(text), format), None, ignore_unread)


def left_out(puzzle: Puzzle, writer: Writer[Puzzle]) -> list[str]:
    """What the format has no room for. Refuses if the puzzle would become another."""
    name = writer.names[0]
    if puzzle.colours > 1 and "colours" not in writer.holds:
        raise UnsupportedError(f"the {name} format can't hold colour; use non, xml or json")
    if puzzle.givens and "givens" not in writer.holds:
        raise UnsupportedError(f"the {name} format can't hold given cells; use json")
    require_read(puzzle, writer, lambda: bool(solve(puzzle, timeout=10).solution))
    extras = [key for key in ("entries", "solution") if getattr(puzzle, key)]
    if puzzle.palette != (WHITE, BLACK):
        extras.append("palette")
    return [key for key in (*extras, *puzzle.credits.stated()) if key not in writer.holds]


def convert(puzzles: Puzzle | Iterable[Puzzle], to: str) -> str:
    """The text of a file in the format `to`. Raises where the format can't hold the puzzle."""
    items = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    return converted(items, find_format(WRITERS, to), left_out)
