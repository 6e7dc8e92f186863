"""CSV, TSV and xlsx with a puzzle a row, under a header. Sheets of grids are loose text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Any

from loshu.core.cell import Grid
from loshu.core.credits import CREDIT_FIELDS, Credits
from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import is_comment
from loshu.grid.formats import link_if_variant
from loshu.grid.puzzle import Puzzle as GridPuzzle
from loshu.io import tables, workbook
from loshu.io.account import Found, Part, Text, accounted
from loshu.io.description import FREE_TEXT, is_descriptive, unread_fields, with_facts
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.tables import Row, cell_text, cell_value, csv_line
from loshu.sudoku.formats import line, links, loose, packs
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle

_HEADER_ROWS = 20  # how far down a header may stand
_FOOTNOTE = regex(r"[^\t]{0,200}[a-z]{2} [^\t]{1,200}\.\t*")  # a sentence alone in its row
_WRITTEN_CREDITS = ("title", "author", "copyright", "level", "source")
HEAD = csv_line(["puzzle", "solution", *_WRITTEN_CREDITS])
HOLDS = frozenset({"size", "symbols", "solution", *_WRITTEN_CREDITS})
_COLUMNS = {
    **dict.fromkeys(["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"], "puzzle"),
    **dict.fromkeys(["solution", "solutions", "answer", "answers"], "solution"),
    **dict.fromkeys(["difficulty", "rating", "grade"], "level"),
    **dict.fromkeys(["id", "name"], "title"),
    **{name: name for name in CREDIT_FIELDS},
}


def _columns(names: Sequence[str]) -> dict[str, int]:
    """Return the place of each column that is used, or nothing if the row is no header."""
    places: dict[str, int] = {}
    if any(re.fullmatch(r"[\d.]{16,}", name.strip()) for name in names):
        return {}  # a record, in which "sudoku" may be a value
    names = [cell_value(name).lower() for name in names]
    for place, name in enumerate(names):
        if name in _COLUMNS and (_COLUMNS[name] not in places or _COLUMNS[name] == name):
            places[_COLUMNS[name]] = place
        elif name in ("sudoku", "grid") and sum(map(bool, names)) > 1:  # alone, it is a title
            places.setdefault("puzzle", place)
    return places if "puzzle" in places else {}


def _header(rows: Sequence[Row]) -> Row | None:
    """Find the header. "Puzzle" may also be a title, above a header, a grid or a list of lines."""
    found = [row for row in rows if len(row.cells) > 1 and _columns(row.cells)]
    below = (cell for row in rows if found and row.line > found[0].line for cell in row.cells)
    if not any(len(cell) >= 8 and not re.search("[a-z]{2} ", cell) for cell in below):
        return None
    return max(found, key=lambda row: (len(_columns(row.cells)), row.line))


def _head(source: Source) -> tuple[str, Row | None]:
    """Return the delimiter, and the header if there is one."""
    texts = source.head[:_HEADER_ROWS]
    delimiter = tables.delimiter_of([t for t in texts if not is_comment(t)] or texts) or ","
    rows = [Row(at, tables.split_row(text, delimiter)) for at, text in enumerate(texts)]
    return delimiter, _header([row for row in rows if not _is_remark(row)])


def has_header(source: Source, hints: ReadOptions) -> bool:
    return bool(_head(source)[1])


def _is_remark(row: Row) -> bool:
    """Return True for a comment. `#A1` before a puzzle is its id, and `#` a column's name."""
    is_id = re.fullmatch(r"#(\S.{0,39})?", "".join(row.cells[:1]))
    is_used = is_id and (_columns(row.cells) or any(len(cell) >= 16 for cell in row.cells[1:]))
    return tables.is_remark(",".join(row.cells)) and not is_used


def read_csv(source: Source, hints: ReadOptions) -> Iterator[Located[Puzzle | Pack]]:
    """Read the rows under a header. With no header, the file is loose text."""
    delimiter, header = _head(source)
    if not header:
        return loose.read(source, hints)
    names, columns = header.cells, _columns(header.cells)
    is_plain = all(at in columns.values() or is_descriptive(n) for at, n in enumerate(names))
    is_fast = hints.wants_packs and is_plain and all(name.strip() for name in names[1:])
    any_words = FREE_TEXT.isdisjoint(name.strip().lower() for name in names)

    def rows() -> Iterator[Row | Found[Any]]:
        is_below = False
        for record in tables.csv_records(source, delimiter):
            yield Found(source.line, record) if isinstance(record, LoshuError) else record
            is_below |= is_fast and isinstance(record, Row) and record.cells == names
            if is_below:
                yield from packs.scan(source, delimiter, columns["puzzle"], len(names), any_words)

    return accounted(_under(names, rows(), hints), is_short=source.is_short)


def read_workbook(source: Source, hints: ReadOptions) -> Iterator[Located[Puzzle | Pack]]:
    """Read each sheet as a table if it has a header, and otherwise as loose grids."""

    def parts() -> Iterator[Part[Any]]:
        for sheet in workbook.sheets(source):
            yield from sheet.unread
            head = list(islice(sheet.rows, _HEADER_ROWS))
            rows = chain(head, sheet.rows)
            if header := _header(head):
                yield from _under(header.cells, rows, hints)
            else:
                yield from loose.find(workbook.pieces(rows), hints, sheet.styles)

    return accounted(parts(), is_short=source.is_short)


def _under(
    names: list[str], rows: Iterable[Row | Found[Any]], hints: ReadOptions
) -> Iterator[Part[Any]]:
    """Yield the text above the header, and then the records."""
    columns, is_below = _columns(names), False
    for row in rows:
        if isinstance(row, Found):
            yield row
        elif _is_remark(row) or not "".join(row.cells).strip():
            continue
        elif _columns(row.cells) == columns:
            is_below = True
        elif is_below and not _FOOTNOTE.fullmatch("\t".join(row.cells)):
            yield Found(*attempt(row.line, _record, row, names, columns, hints), lines=1)
        else:
            yield Text(row.line, " ".join(filter(None, row.cells)))


def _record(
    row: Row, names: list[str], columns: dict[str, int], hints: ReadOptions
) -> Puzzle | Pack:
    """Read a row: its puzzle, its solution, its credits, and the columns that are not read."""
    fields = {name: row.cells[at] for name, at in columns.items() if at < len(row.cells)}
    text, solved = (cell_value(fields.pop(name, "")) for name in ("puzzle", "solution"))
    if not text:
        raise UnreadableError(_("the row has no puzzle"))
    grids = (columns["puzzle"], columns.get("solution"))
    pairs = list(enumerate(zip_longest(names, row.cells, fillvalue="")))
    beside = ((name or "index" * (not at), v.strip()) for at, (name, v) in pairs if at not in grids)
    unread = unread_fields("column", beside)
    if hints.wants_packs and (pack := packs.of_one(row.line, text, unread)):
        return pack
    credits = Credits(**{name: cell_text(field) for name, field in fields.items()})
    used = {*columns.values()}
    if "grade" in names:  # it may displace the rating as the level, so both are kept as facts
        used -= {at for at, name in enumerate(names) if name == "rating"}
    others = (item for at, item in pairs if at not in used)
    credits = with_facts(credits, ((name.strip().lower(), cell_text(v)) for name, v in others))
    if links.find(text):
        return _linked(row.line, text, solved, credits, unread, hints)
    solution: Sequence[str] = solved
    with suppress(LoshuError):
        solution = solved and line.marks_in(solved, hints)
    puzzle = line.from_marks(line.marks_in(text, hints), hints, credits, solution)
    return with_unread(puzzle, unread) if unread else puzzle


def _linked(
    at: int, link: str, solved: str, credits: Credits, unread: list[str], hints: ReadOptions
) -> Puzzle:
    """Read a row whose puzzle is a link or an id. The row's credits replace the link's own."""
    puzzle = line.parse(at, link, hints)
    if solved and not puzzle.solution:
        try:
            full = line.from_marks(line.marks_in(solved, hints), hints, credits)
            puzzle = replace(puzzle, solution=full.givens)
        except LoshuError:  # as for a plain grid, a spoiled solution does not cost the puzzle
            credits = replace(credits, comment=f"{credits.comment} {solved}".strip())
    credits = replace(puzzle.credits, **credits.stated(), facts=credits.facts)
    return with_unread(replace(puzzle, credits=credits), [*puzzle.unread, *unread])


def field_of(grid: Grid | None, symbols: Sequence[str]) -> str:
    """Spell a grid in one field, with / between its rows if a spreadsheet would round it."""
    text = line.spell(grid, symbols) if grid else ""
    is_number = re.fullmatch(r"\d*\.?\d*([eE]\d+)?", text)
    return line.spell(grid, symbols, "/") if grid and is_number else text


def with_rules(puzzle: GridPuzzle) -> str:
    """Spell a puzzle in one field, which is empty if not even a link can hold its rules."""
    with suppress(LoshuError):
        return link_if_variant(puzzle) or field_of(puzzle.givens, puzzle.symbols)
    return ""


def write(puzzle: Puzzle) -> str:
    grids = [field_of(grid, puzzle.symbols) for grid in (puzzle.givens, puzzle.solution)]
    return csv_line([*grids, *(getattr(puzzle.credits, name) for name in _WRITTEN_CREDITS)])


def write_grid(puzzle: Puzzle) -> str:
    return "".join(csv_line(puzzle.symbol(v) if v else "" for v in row) for row in puzzle.givens)
