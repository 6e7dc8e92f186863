"""Spreadsheets: CSV with any delimiter, and xlsx workbooks."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.limits import MAX_WORKBOOK_BYTES, MB
from loshu.core.source import Source
from loshu.core.text import plain

DELIMITERS = ",;\t"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_MAX_COLUMNS = 2048


class Row(NamedTuple):
    line: int
    fields: list[str]


def delimiter_of(lines: list[str]) -> str | None:
    """The delimiter that most lines hold; among equals, the one that they hold most often."""
    if lines and (declared := re.fullmatch(r"sep=(.)\s*", lines[0])):
        return declared[1]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    scores = {
        mark: (sum(mark in line for line in unquoted), sum(line.count(mark) for line in unquoted))
        for mark in DELIMITERS
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] else None


def split_row(line: str, delimiter: str) -> list[str]:
    """One line's fields, leniently, for looking at a file's head."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def csv_rows(source: Source, delimiter: str) -> Iterator[Row]:
    """Takes lines only as it needs them, so a caller may read others between two rows."""
    reader = csv.reader(
        (line + "\n" for line in source), delimiter=delimiter, skipinitialspace=True
    )
    while True:
        line = source.line + 1
        try:
            fields = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            raise UnreadableError(f"broken CSV: {error}", line=line) from None
        yield Row(line, fields)


def is_workbook(source: Source) -> bool:
    return source.starts_with(b"PK\x03\x04")


def sheets(source: Source) -> Iterator[Iterator[Row]]:
    """The rows of each sheet, with the values that the formulas last had."""
    import zipfile

    import openpyxl

    data = io.BytesIO(source.raw(MAX_WORKBOOK_BYTES))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > MAX_WORKBOOK_BYTES:
            raise LimitError(
                f"the workbook unpacks past the limit of {MAX_WORKBOOK_BYTES // MB} MB"
            )
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
    except LoshuError:
        raise
    except Exception as error:  # openpyxl lets its parsers' errors through, of many types
        raise UnreadableError(f"this is not a readable xlsx workbook ({error})") from None
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the declared ones may be wrong, or huge
            yield _sheet_rows(sheet.iter_rows(values_only=True))


def _sheet_rows(rows: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    try:
        for line, row in enumerate(rows, 1):
            yield Row(line, ["" if value is None else str(value) for value in row[:_MAX_COLUMNS]])
    except Exception as error:
        raise UnreadableError(f"the sheet is damaged ({error})") from None


def cell_value(field: str) -> str:
    """A field as it was meant: `5.0`, `'5` and `="5"` are all 5."""
    text = plain(field).strip()
    if len(text) < 2:
        return text
    if wrapped := re.fullmatch(r'="(.*)"|\'(.*?)\'?|(\d{1,4})[.,]0{1,6}', text):
        return wrapped[wrapped.lastindex or 0]
    if re.fullmatch(r"\d(\.\d+)?[eE]\+0?[0-3]", text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def cell_text(field: str) -> str:
    """Free text, less the guard that `csv_line` puts before a would-be formula."""
    text = field.strip()
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def refuse_rounded(field: str) -> None:
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", field):
        raise UnreadableError(
            f"a spreadsheet has rounded the digits to the number {field}, and they are lost; "
            "format the column as text and paste them again"
        )


def csv_line(fields: Iterable[str]) -> str:
    """A row in which no field can become a formula."""
    out = io.StringIO()
    guarded = ["'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text for text in fields]
    csv.writer(out).writerow(guarded)
    return out.getvalue().removesuffix("\r\n") + "\n"


def commonest(values: Iterable[int]) -> int:
    """The most frequent value, the largest among equals, or 0 where there is none."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value), default=0)
