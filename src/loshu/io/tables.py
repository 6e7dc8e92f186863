"""CSV with any delimiter, and what a spreadsheet does to a cell."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from loshu.core.cell import cell_count
from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.messages import _, grouped
from loshu.core.patterns import regex
from loshu.core.text import is_comment, plain
from loshu.io.source import Source

DELIMITERS = ",;\t"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_GROUPED = regex(r'(?<![^,;\t"])[-−]?[1-9]\d{0,2}(?:[\xa0\u2009\u202f]\d{3})++(?![^,;\t"])')


class Row(NamedTuple):
    """A line of text or a row of a sheet, cut into cells."""

    line: int
    cells: list[str]
    text: str = ""  # as it was written
    bars: tuple[int, ...] = ()  # how many cells stand between its bars, if it has any


def delimiter_of(lines: list[str]) -> str | None:
    """Return the delimiter that most lines hold; among equals, the most frequent."""
    if lines and (declared := re.fullmatch(r"sep=(.)\s*", lines[0])):
        return declared[1]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    scores = {
        mark: (sum(mark in line for line in unquoted), sum(line.count(mark) for line in unquoted))
        for mark in DELIMITERS
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] else None


def is_remark(line: str) -> bool:
    """Return True for a comment or Excel's `sep=` line. A spreadsheet's #DIV/0! is a cell."""
    is_cell = re.match(r"\s*#(N/A|NO_VALUE_IN_\w+|[A-Z/0]{3,}[!?])([,;\t]|$)", line)
    return line.startswith("sep=") or (is_comment(line) and not is_cell)


def split_row(line: str, delimiter: str) -> list[str]:
    """Split one line into fields. A line that is no CSV is one field."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def csv_records(source: Source, delimiter: str) -> Iterator[Row | LoshuError]:
    """Yield the rows, taking lines only as needed, so that a caller may read others in between."""
    for text in source:
        line = source.line
        try:
            yield Row(line, _fields(text, source, delimiter))
        except csv.Error as error:
            yield UnreadableError(_("broken CSV: {error}").format(error=error), line=line)


def _fields(text: str, source: Source, delimiter: str) -> list[str]:
    """Split a row. A quoted field may span lines only if it closes, lest it swallow other rows."""
    parse = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    fields = next(parse([text + "\n"]))
    if fields and fields[-1].endswith("\n"):
        reader = parse((line + "\n" for line in chain([text], source.ahead())), strict=True)
        try:
            fields = next(reader)
        except csv.Error:
            raise csv.Error(_("a quotation mark is not closed")) from None
        for _line in range(reader.line_num - 1):
            next(source)
    return fields


def cell_value(field: str) -> str:
    """Undo a spreadsheet's spelling of a field: `5.0`, `'5` and `="5"` are all 5."""
    text = plain(field).strip()
    if len(text) < 2:
        return text
    if wrapped := re.fullmatch(r'="(.*)"|\'(.*?)\'?|(\d{1,4})(?:\.|[.,]0{1,6})', text):
        return wrapped[wrapped.lastindex or 0]
    if re.fullmatch(r"\d(\.\d+)?[eE]\+0?[0-3]", text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def ungrouped(row: str) -> str:
    """Join the thousands in any field that a spreadsheet has parted with no-break spaces."""
    if row.isascii() or not any(mark in row for mark in DELIMITERS):  # else spaces part the cells
        return row
    return _GROUPED.sub(lambda field: "".join(field[0].split()), row)


def cell_text(field: str) -> str:
    """Return free text without the apostrophe that `csv_line` puts before a would-be formula."""
    text = field.strip()
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def refuse_rounded(field: str) -> None:
    """Raise if a spreadsheet has turned a run of digits into a number such as 5.3E+80."""
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", field):
        cause = _(
            "a spreadsheet has rounded the digits to the number {field}, and they are lost; "
            "format the column as text and paste them again"
        )
        raise UnreadableError(cause.format(field=field))


def csv_line(fields: Iterable[str]) -> str:
    """Write a row in which no field can become a formula."""
    out = io.StringIO()
    guarded = ["'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text for text in fields]
    csv.writer(out).writerow(guarded)
    return out.getvalue().removesuffix("\r\n") + "\n"


def require_width(rows: Iterable[Row], width: int) -> None:
    for number, row in enumerate(rows, 1):
        if len(row.cells) != width:
            cause = _("row {number} has {cells}, not {wanted}")
            raise UnreadableError(
                cause.format(number=number, cells=cell_count(len(row.cells)), wanted=width),
                line=row.line,
            )


def too_many_rows(most: int) -> LimitError:
    return LimitError(_("the sheet is over the limit of {most} rows").format(most=grouped(most)))


def extent(cells: Sequence[str]) -> int:
    """Count the cells up to the last filled one."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1]), 0)


def commonest(values: Iterable[int]) -> int:
    """Return the most frequent value, the largest among equals, or 0 if there is none."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value), default=0)
