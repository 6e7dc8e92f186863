"""Reading xlsx workbooks: each sheet's values, and how its cells are filled and bordered."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import count, repeat
from typing import Any, NamedTuple

from loshu.core.errors import LimitError, LoshuError, UnreadableError, quoted
from loshu.core.limits import (
    MAX_GRID_FILE_ROWS,
    MAX_SHEET_ROWS,
    MAX_SQUARE_ORDER,
    MAX_WORKBOOK_BYTES,
    MB,
)
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.io.account import Text
from loshu.io.description import may_be_rule
from loshu.io.pasted import Piece
from loshu.io.source import Source
from loshu.io.tables import Row, too_many_rows

_NO_VALUE = "#NO_VALUE_IN_"
# The end of a formula, and then an empty value or none.
_BARE_FORMULA = regex(rb"<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^<>]*/)>\s*<(?:/|(?:\w+:)?v\s*(?:/|><))")
# Parts that may state a rule: a path, what shows that it is not empty, and its name.
_EXTRAS = (
    ("drawings/drawing", b"Anchor", "drawings"),
    ("comments", b"commentList", "comments"),
    ("worksheets/", b"cfRule", "conditional formatting"),
)


class Style(NamedTuple):
    """How a cell is filled and bordered."""

    fill: str = ""  # as #rrggbb where the file says so, and "" for white or none
    heavy: tuple[str, ...] = ()  # the sides whose border is more than thin, and "diagonal"


PLAIN = Style()
Styles = dict[tuple[int, int], Style]
"""The style of each cell with a fill or a border, by its line and its column from 0."""


class Sheet(NamedTuple):
    rows: Iterator[Row]
    styles: Styles  # which grows as the rows are read
    unread: list[Text]  # what the workbook holds beside its visible cells


def is_workbook(source: Source, hints: object = None) -> bool:
    return source.starts_with(b"PK\x03\x04")


def sheets(source: Source) -> Iterator[Sheet]:
    """Yield the visible sheets, with the values that their formulas last had.

    A formula that never had a value gives a cell that `refuse_uncomputed` refuses.
    """
    import zipfile

    data = source.raw(MAX_WORKBOOK_BYTES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            cause = _("the workbook unpacks past the limit of {most} MB")
            raise LimitError(cause.format(most=MAX_WORKBOOK_BYTES // MB))

        def parts(path: str) -> Iterator[bytes]:
            return (archive.read(name) for name in archive.namelist() if path in name)

        values = _loaded(data, data_only=True)
        # openpyxl gives values or formulas, so only a workbook that may need both is read twice.
        needs_both = any(map(_BARE_FORMULA.search, parts("worksheets/")))
        formulas = _loaded(data, data_only=False) if needs_both else [None] * len(values)
        extras = (name for path, sign, name in _EXTRAS if any(sign in p for p in parts(path)))
        hidden = (sheet.title for sheet in values if sheet.sheet_state != "visible")
        unread = [f"the workbook's {name}" for name in extras]
        unread += [f"the hidden sheet {quoted(title)}" for title in hidden]
        unread += [f"the sheet's name {quoted(s.title)}" for s in values if may_be_rule(s.title)]
    except LoshuError:
        raise
    except Exception as error:  # openpyxl lets its parsers' errors through, of many types
        cause = _("this is not a readable xlsx workbook ({error})")
        raise UnreadableError(cause.format(error=error)) from None
    for sheet, written in zip(values, formulas, strict=True):
        if sheet.sheet_state == "visible":
            styles: Styles = {}
            yield Sheet(_rows(sheet, written, styles), styles, [Text(0, text) for text in unread])
            unread = []


def _loaded(data: bytes, data_only: bool) -> list[Any]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about extensions that it drops
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # they may be wrong, or huge
    return book.worksheets


def _rows(sheet: Any, formulas: Any, styles: Styles) -> Iterator[Row]:
    """Yield a sheet's rows as text, and record each cell's style in `styles`."""
    known: dict[object, Style | None] = {}
    try:
        formula_rows = formulas.iter_rows() if formulas else repeat(())
        for line, row, written in zip(count(1), sheet.iter_rows(), formula_rows, strict=False):
            if line > MAX_SHEET_ROWS:  # openpyxl makes up every row before one with a huge number
                raise too_many_rows(MAX_SHEET_ROWS)
            if line > MAX_GRID_FILE_ROWS and not row:  # a sheet may be formatted to its last row
                continue
            cells = ["" if c.value is None else str(c.value) for c in row[: MAX_SQUARE_ORDER + 48]]
            for at, cell in enumerate(row[: len(cells)]):
                # The type "str" is that of a formula that came to "".
                if written and written[at].data_type == "f" and not cells[at]:
                    cells[at] = "" if cell.data_type == "str" else _NO_VALUE + cell.coordinate
                if line <= MAX_GRID_FILE_ROWS and getattr(cell, "has_style", False):
                    if (key := cell.style_array) not in known:
                        known[key] = _style(cell)
                    if style := known[key]:
                        styles[line, at] = style
            yield Row(line, cells)
    except LoshuError:
        raise
    except Exception as error:
        raise UnreadableError(_("the sheet is damaged ({error})").format(error=error)) from None


def _style(cell: Any) -> Style | None:
    """Return a cell's style, or None if it has neither a fill nor a border."""
    from openpyxl.styles.colors import COLOR_INDEX

    sides = ("top", "bottom", "left", "right", "diagonal")
    lines = {n: side.style for n in sides if (side := getattr(cell.border, n)) and side.style}
    heavy = tuple(n for n, line in lines.items() if n == "diagonal" or line not in ("thin", "hair"))
    if not (pattern := getattr(cell.fill, "fill_type", None)):
        return Style("", heavy) if lines else None
    colour = getattr(cell.fill, "fgColor", None)
    fill = f"{pattern} {colour and (colour.type, colour.value, colour.tint)}"
    if pattern == "solid" and colour and not colour.tint:
        rgb = {("theme", 0): "FFFFFF", ("theme", 1): "000000"}.get((colour.type, colour.value))
        if colour.type == "indexed":
            rgb = [*COLOR_INDEX[:64], "000000", "FFFFFF"][colour.value % 66]
        if rgb := colour.value if colour.type == "rgb" else rgb:
            fill = f"#{rgb[-6:].lower()}"
    return Style("" if fill == "#ffffff" else fill, heavy)


def pieces(rows: Iterator[Row]) -> Iterator[Piece]:
    """Yield the rows as TSV, for the finder of grids. Spare tabs tell them from indented text."""
    for row in rows:
        # A no-break space stays, since it may part a number's thousands.
        cells = [re.sub(r'(?a)[\s"]+', " ", cell) for cell in row.cells]
        yield Piece(row.line, "\t".join(cells + [""] * (3 - len(cells))))


def refuse_uncomputed(cell: str, line: int | None = None) -> None:
    """Raise if the text holds a cell whose formula has no saved value."""
    if _NO_VALUE in cell:
        cause = _(
            "cell {cell} has a formula with no saved value; "
            "open the workbook in a spreadsheet and save it"
        )
        raise UnreadableError(cause.format(cell=cell.partition(_NO_VALUE)[2].split()[0]), line=line)


def shading(cells: Sequence[object]) -> str:
    """Return how these shaded cells are listed as unread."""
    return f"the shading of {', '.join(map(str, cells[:6]))}" + " and more" * (len(cells) > 6)
