"""Our CSV as an xlsx workbook, in which each cell has a type and so can't be reinterpreted."""

import csv
import io
import re
from typing import Any

from loshu.core.errors import LimitError, LoshuError
from loshu.core.limits import MAX_SHEET_CELL, MAX_SHEET_ROWS
from loshu.core.messages import _, grouped
from loshu.core.patterns import regex
from loshu.core.text import one_line
from loshu.io.tables import cell_text

_NUMBER = regex(r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?", re.ASCII)  # Excel keeps 15 digits


def require_rows(rows: int) -> None:
    if rows > MAX_SHEET_ROWS:
        cause = _("a sheet has at most {most} rows; write csv instead")
        raise LimitError(cause.format(most=grouped(MAX_SHEET_ROWS)))


def from_csv(data: bytes | bytearray) -> bytes:
    """Return the bytes of a workbook with the same cells as this CSV."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    try:
        rows = list(csv.reader(io.StringIO(data.decode(), newline="")))
        if any(len(field) > MAX_SHEET_CELL for row in rows for field in row):
            raise csv.Error
    except csv.Error:  # which its own limit on a field raises too
        cause = _("a cell of a sheet holds at most {most} characters")
        raise LimitError(cause.format(most=grouped(MAX_SHEET_CELL))) from None
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()

    def cell(field: str) -> Any:
        if number := _NUMBER.fullmatch(field):
            return float(field) if number[2] else int(field)
        made = WriteOnlyCell(sheet, one_line(cell_text(field)) or None)
        made.data_type, made.number_format = "s", "@"  # text, even after it is edited
        return made if field else None

    try:  # openpyxl spools the sheet to a temporary file
        try:
            for row in rows:
                sheet.append(list(map(cell, row)))
        finally:
            sheet.close()  # or it would fail again, aloud, when it is collected
    except OSError as error:
        cause = _("can't write the workbook's temporary file: {reason}")
        raise LoshuError(cause.format(reason=error.strerror)) from None
    book.save(out)
    return out.getvalue()
