"""Spreadsheets: CSV with any delimiter, and xlsx workbooks."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.limits import MAX_WORKBOOK_BYTES, MB
from loshu.core.source import Source
from loshu.core.text import plain

DELIMITERS = ",;\t"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_MAX_COLUMNS = 2048
_NO_VALUE = "#NO VALUE IN "
# The end of a formula, and then an empty value or none.
_BARE_FORMULA = re.compile(rb"<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^<>]*/)>\s*<(?:/|(?:\w+:)?v\s*(?:/|><))")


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
    """As `csv_records`, but raises at the first broken row."""
    for record in csv_records(source, delimiter):
        if isinstance(record, LoshuError):
            raise record
        yield record


def csv_records(source: Source, delimiter: str) -> Iterator[Row | LoshuError]:
    """Takes lines only as it needs them, so a caller may read others between two rows."""
    for text in source:
        line = source.line
        try:
            yield Row(line, _fields(text, source, delimiter))
        except csv.Error as error:
            yield UnreadableError(f"broken CSV: {error}", line=line)


def _fields(text: str, source: Source, delimiter: str) -> list[str]:
    """A quoted field takes further lines only if it closes properly, or it would swallow rows."""
    parse = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    fields = next(parse([text + "\n"]))
    if fields and fields[-1].endswith("\n"):
        reader = parse((line + "\n" for line in chain([text], source.ahead())), strict=True)
        try:
            fields = next(reader)
        except csv.Error:
            raise csv.Error("a quotation mark is not closed") from None
        for _ in range(reader.line_num - 1):
            next(source)
    return fields


def is_workbook(source: Source) -> bool:
    return source.starts_with(b"PK\x03\x04")


def sheets(source: Source) -> Iterator[Iterator[Row]]:
    """The rows of each sheet, with the values that the formulas last had.

    A formula that never had one gives a field that `refuse_uncomputed` knows.
    """
    import zipfile

    data = source.raw(MAX_WORKBOOK_BYTES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise LimitError(
                f"the workbook unpacks past the limit of {MAX_WORKBOOK_BYTES // MB} MB"
            )
        visible = _visible_sheets(data, data_only=True)
        # openpyxl gives values or formulas, so only a workbook that may need both is read twice.
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        tables: Iterator[Iterable[tuple[object, ...]]]
        if any(map(_BARE_FORMULA.search, parts)):
            tables = map(_with_uncomputed, visible, _visible_sheets(data, data_only=False))
        else:
            tables = (sheet.iter_rows(values_only=True) for sheet in visible)
    except LoshuError:
        raise
    except Exception as error:  # openpyxl lets its parsers' errors through, of many types
        raise UnreadableError(f"this is not a readable xlsx workbook ({error})") from None
    yield from map(_sheet_rows, tables)


def _visible_sheets(data: bytes, data_only: bool) -> list[Any]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        sheet.reset_dimensions()  # the declared ones may be wrong, or huge
    return visible


def _with_uncomputed(values: Any, formulas: Any) -> Iterator[tuple[object, ...]]:
    for rows in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        yield tuple(
            _NO_VALUE + cell.coordinate
            # The type "str" is that of a formula that came to "".
            if written.data_type == "f" and cell.value is None and cell.data_type != "str"
            else cell.value
            for cell, written in zip(*rows, strict=True)
        )


def _sheet_rows(rows: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    try:
        for line, row in enumerate(rows, 1):
            yield Row(line, ["" if value is None else str(value) for value in row[:_MAX_COLUMNS]])
    except Exception as error:
        raise UnreadableError(f"the sheet is damaged ({error})") from None


def refuse_uncomputed(field: str) -> None:
    if field.startswith(_NO_VALUE):
        raise UnreadableError(
            f"cell {field.removeprefix(_NO_VALUE)} has a formula with no saved value; "
            "open the workbook in a spreadsheet and save it"
        )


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
