"""Nonogram file formats. A new one is a module here, and a row in READERS or WRITERS."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from loshu.core.errors import UnreadableError, UnsupportedError
from loshu.core.messages import _
from loshu.io import workbook, xml
from loshu.io.formats import JSON, Formats
from loshu.io.image_files import image_reader
from loshu.io.puzzle import PuzzleLike
from loshu.io.records import Format, Read, Reader, json_reader, reading
from loshu.io.source import Source, require_short
from loshu.io.writer import Writer
from loshu.nonogram import search
from loshu.nonogram.formats import links, non, numbers, olsak, picture, scan, sheet, webpbn
from loshu.nonogram.puzzle import Puzzle


def _from_json(value: object, hints: None) -> Puzzle:
    if not isinstance(value, list | dict):
        raise UnreadableError(_("a stored puzzle is a JSON object"))
    return Puzzle.from_json(value) if isinstance(value, dict) else Puzzle.from_picture(value)


def _has_links(source: Source, hints: None) -> bool:
    """Detect links. As the first test of loose text, it also refuses a line that is too long."""
    require_short(max(source.head, key=len, default=""))
    return links.detect(source, hints)


# The first that detects its format reads the file.
READERS: tuple[Reader[Puzzle, None], ...] = (
    Reader(("xlsx",), workbook.is_workbook, sheet.read_workbook),
    image_reader(scan.read),
    json_reader(_from_json),
    Reader(("xml", "webpbn", "pbn"), xml.is_xml, webpbn.read),
    Reader(("puzzlink", "puzz.link", "tatham", "pattern"), _has_links, links.read),
    Reader(("tournament",), numbers.is_tournament, numbers.read_tournament),
    Reader(("g", "olsak"), olsak.detect, olsak.read),
    Reader(("non", "nonpack"), non.detect, non.read),
    Reader(("picture",), picture.detect, picture.read),
    Reader(("csv", "tsv"), sheet.detect, sheet.read_csv),
    *numbers.READERS,
)

WRITERS: tuple[Writer[Puzzle], ...] = (
    Writer(("non", "nonpack", "txt"), non.write, non.HOLDS, between="====\n"),
    webpbn.WRITER,
    Writer(("nin",), numbers.write_nin, many=False),
    Writer(("puzzlink", "puzz.link", "url"), links.write_puzzlink),
    Writer(("picture",), picture.write, frozenset({"colours", "solution"}), many=False),
    JSON,
)


def reader(*, format: Format = None) -> Read[Puzzle]:
    return reading(READERS, None, format)


def _from_rows(value: Any) -> Puzzle:
    """Take a picture, or the pair of the rows' and the columns' clues."""
    rows = list(value)
    has_clues = len(rows) == 2 and isinstance(rows[0], list | tuple)
    if has_clues and any(isinstance(clue, list | tuple) for clue in rows[0]):
        return Puzzle(*rows)
    is_text = {*map(type, rows)} == {str}
    return FORMATS.parse("\n".join(rows)) if is_text else Puzzle.from_picture(rows)


def _require_room(puzzle: Puzzle, writer: Writer[Puzzle]) -> None:
    if puzzle.colours > 1 and "colours" not in writer.holds:
        cause = _("the {format} format can't hold colour; use non, xml or json")
        raise UnsupportedError(cause.format(format=writer.name))
    if puzzle.givens:
        cause = _("the {format} format can't hold given cells; use json")
        raise UnsupportedError(cause.format(format=writer.name))


FORMATS: Formats[Puzzle] = Formats(
    puzzle=Puzzle,
    reader=reader,
    writers=WRITERS,
    from_rows=_from_rows,
    solutions=lambda puzzle, limit, deadline: search.solutions(puzzle.board, limit, deadline),
    require_room=_require_room,
)
as_puzzle, takes_puzzle = FORMATS.as_puzzle, FORMATS.takes_puzzle


def read(
    path: str | os.PathLike[str], *, format: Format = None, ignore_unread: bool = False
) -> Iterator[Puzzle]:
    """Yield the puzzles of a file in any format. Raises at the first bad one.

    The options are those of `parse`.

    >>> from loshu import nonogram
    >>> [puzzle.colours > 1 for puzzle in nonogram.read("examples/tulip.xml")]
    [True]
    """
    return FORMATS.read(path, ignore_unread, format=format)


def parse(text: str, *, format: Format = None, ignore_unread: bool = False) -> Puzzle:
    """Return the one puzzle in a text, which may be clues in any format, a picture or a link.

    `format` names the format, where the text does not show it. Text that may state a rule is
    listed in the puzzle's `unread`, and withholds any verdict that it could change, unless
    `ignore_unread`.

    >>> from loshu import nonogram
    >>> puzzle = nonogram.parse("#.#/###")
    >>> [puzzle.spell(clue) for clue in puzzle.rows]
    ['1 1', '3']
    """
    return FORMATS.parse(text, ignore_unread, format=format)


def convert(puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
    """Return one puzzle or several as the text of a file.

    `to` is non, xml, nin, puzzlink, picture or json. Raises UnsupportedError if the format can't
    hold the puzzle's colours or given cells.

    >>> from loshu import nonogram
    >>> print(nonogram.convert("#.#/###", "puzzlink"), end="")
    https://puzz.link/p?nonogram/3/2/212113g
    """
    return FORMATS.convert(puzzles, to)
