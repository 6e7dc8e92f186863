"""Positions from files: text, CSV or a workbook, with or without a title.

A file on its own is a batch, in which each game's name starts a new position. With a user's rules
(`is_custom`), each line is a position, and is passed on as it was written.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice

from loshu.core.errors import LoshuError, UnreadableError, quoted
from loshu.core.messages import _
from loshu.games import catalogue
from loshu.games.notation import first_word, split_list
from loshu.games.rules.northcott import Northcott
from loshu.games.setup import Start
from loshu.io import json_stream, tables, workbook
from loshu.io.description import is_description, is_name
from loshu.io.records import Located, attempt, json_reader, reading
from loshu.io.source import Source

_CONTINUATION = re.compile(r"(?i)\s*(\+\s|white|black|reserves)")
_COLUMN_NAMES = re.compile(r"(?i)\s*game(?:[\s,;]++(?:position|heaps?|[a-z])(?:[ _]?\d++)?)++\W*")


def positions(
    source: Source, read: Callable[[str], Start] = Start.read, is_custom: bool = False
) -> Iterator[Located[Start]]:
    """Yield each position of a batch, or its fault. `read` makes a position from its text."""

    def of_record(record: object, hints: None) -> Start:
        return read(stated_in(record))

    if not is_custom and has_records(source):
        yield from reading([json_reader(of_record)], None)(source)
        return
    start, lines = 0, list[str]()
    for number, line in data_lines(source, is_custom):
        if lines and (is_custom or _starts_position(line)):
            yield attempt(start, _read_lines, lines, read)
            lines = []
        start = start if lines else number
        lines.append(line)
    yield attempt(start or 1, _read_lines, lines, read)


def has_records(source: Source) -> bool:
    """Return True if the source is JSON, as a command wrote it."""
    return not workbook.is_workbook(source) and json_stream.has_objects(source)


def stated_in(record: object) -> str:
    """Return the position in a record that a command wrote, as `Start.spelt` has it."""
    if not isinstance(record, dict) or not isinstance(text := record.get("position"), str):
        raise UnreadableError(_("a game's record is a JSON object with a `position`"))
    return text + " --misere" * bool(record.get("misere"))


def has_positions(source: Source) -> bool:
    """Return True if the text starts with a game's name and a position of it. This closes it."""
    with closing(source), suppress(LoshuError):
        line = next((line for line in map(catalogue.cleaned, source.head) if line.strip()), "")
        return line.lstrip()[:1].isalpha() and bool(Start.read(line))
    return False


def _read_lines(lines: list[str], read: Callable[[str], Start]) -> Start:
    """Read one position. Only a board, a column, a list in brackets or a sum may span lines."""
    game, first = catalogue.named(lines[0]) if lines else (None, "")
    rows = [row for row in (first, *lines[1:]) if row.strip() and not _CONTINUATION.match(row)]
    is_column = not first.strip() and all(len(split_list(row)) == 1 for row in rows)
    is_joined = any(re.search(r"[\[({+]\s*$|[\[({][^])}]*$", row) for row in rows[:-1])
    if game and rows[1:] and not (is_column or is_joined or issubclass(game.kind, Northcott)):
        cause = _(
            "{text} could be part of this position or a new one; put the game's name before it, "
            "or join the lines"
        )
        raise UnreadableError(cause.format(text=quoted(rows[1].strip())))
    return read("".join(line + "\n" for line in lines))


def data_lines(source: Source, is_custom: bool) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold data, with their numbers. A workbook's row is a line."""
    if workbook.is_workbook(source):
        rows = (row for sheet in workbook.sheets(source) for row in sheet.rows)
        numbered = ((row.line, tables.ungrouped("\t".join(row.cells))) for row in rows)
    else:
        # A Python literal keeps its quotes.
        numbered = ((source.line, text if is_custom else _joined_cells(text)) for text in source)
    cleaned = ((line, catalogue.cleaned(text)) for line, text in numbered)
    lines = (pair for pair in cleaned if pair[1].strip(" \t,;"))
    head = list(islice(lines, 3))
    while len(head) > 1 and not is_custom and _is_heading(head[0][1]):
        del head[0]
    return chain(head, lines)


def _joined_cells(line: str) -> str:
    """Join the cells of a CSV row, which has quotes or a delimiter after the game's name."""
    line = tables.ungrouped(line)
    is_row = '"' in line or bool(re.match(r"[^\s\d,;]*[,;]", line))
    if is_row and (delimiter := tables.delimiter_of([line])):
        return " ".join(tables.split_row(line, delimiter))
    return line.strip('"') if is_row else line


def repeats_name(name: str, text: str) -> bool:
    """Return True if a file's text starts with a game's name, and raise if that is another game."""
    game = _game_of(text)
    if game and (asked := catalogue.named(name)[0]) and asked != game:
        cause = _("the file holds a position of {game}, not of {name}")
        raise UnreadableError(cause.format(game=game.name, name=name))
    return bool(game)


def _game_of(text: str) -> catalogue.Game | None:
    """Return the game that the text names. A spreadsheet's 5.0 is a heap, and no octal code."""
    is_heap = re.match(r"\s*\d+\.0+\b", text) and not re.match(r"\s*[04]\.0+ +\d+(?![\d.])", text)
    return None if is_heap else catalogue.named(text)[0]


def _is_heading(line: str) -> bool:
    """Return True for a title or column names. Other words may be a rule, so they are refused."""
    if _COLUMN_NAMES.fullmatch(line):
        return True
    is_words = bool(re.fullmatch(r"(?:[^\W\d]|[\s,;:'()-])+", line))
    has_board = any(re.fullmatch(r"(?i)[udht]{3,}", word) for word in re.split(r"\W+", line))
    is_words = is_words and (is_description(line) or is_name(line))
    return is_words and not has_board and _starts_position(line) and not _game_of(line)


def _starts_position(line: str) -> bool:
    """Return True if the line starts with a game's name, or a word that may be meant as one."""
    first, _rest = first_word(line.lower())
    is_word = first[:1].isalpha() and any(c.isalpha() and c not in "udhtwbo" for c in first)
    return bool(_game_of(line)) or (is_word and first not in ("white", "black", "reserves"))
