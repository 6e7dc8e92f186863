"""Keeps a fraction or a decimal in one piece while a line is cut into cells.

A slash also ends a row, a comma a cell, and a space parts the halves of 1 1/2. Where they belong to
a number, they are swapped for look-alikes that nothing cuts at, and `unmarked` swaps them back.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile

from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import plain
from loshu.io.cells import NULLS, Shape, is_divider, row_of, rows_in_line
from loshu.io.source import Line
from loshu.io.tables import Row, is_remark, ungrouped

GLYPHS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_BAR, _COMMA = "\N{DIVISION SLASH}", "\N{ARABIC DECIMAL SEPARATOR}"

_GLYPH = regex(f"(\\d?)([{GLYPHS}])")
_LATEX = regex(r"(\d?)\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_TIGHT = regex(r"(?<![\d/.])(\d+)/(\d+)(?![\d/.])")
_PROPER = regex(rf"(\d{{1,99}})[{_BAR}⁄](\d{{1,99}})")
_FIELD = regex(rf"""((?:^|[,;\t|&/"'\[]) *-?\d+) (\d+[{_BAR}⁄]\d+ *(?=$|[,;\t|&/"'\]]))""")
_SPACED = regex(r"\s*(?:(?:-?\d+(?:,\d+)?|[._?*xX-])(?: +|$)){3,}")


def unmarked(mark: str) -> str:
    """Return a cell as it was written, but with a glyph such as ½ spelt out."""
    return mark if mark.isascii() else _spelt(mark).replace(_BAR, "/").replace(_COMMA, ",")


def _spelt(text: str) -> str:
    """Spell out the glyphs. Normalising alone would turn 1½ into eleven halves."""
    return _GLYPH.sub(lambda m: m[1] + "_" * bool(m[1]) + unicodedata.normalize("NFKC", m[2]), text)


def marked(lines: Iterable[Line], shape: Shape) -> Iterator[Line]:
    """Yield the lines with their numbers kept whole, if the family has fractions."""
    if not shape.fractions:
        yield from lines
        return
    rest, ahead, is_first, ends_rows = iter(lines), deque[Line](), True, False

    def following() -> Iterator[str]:
        """Yield the next lines that hold something, and keep them for their turn."""
        for line in rest:
            ahead.append(line)
            if line[1].strip() and not (is_remark(line[1]) or is_divider(line[1])):
                yield line[1]

    while line := (ahead.popleft() if ahead else next(rest, None)):
        number, text = line
        if "frac" in text:
            text = _LATEX.sub(lambda m: f"{m[1]}{'_' * bool(m[1])}{m[2]}{_BAR}{m[3]}", text)
        text = text if text.isascii() else _spelt(ungrouped(text))
        if "/" in text and _TIGHT.search(text) and _is_numbers(text):
            ends_rows |= _order_in(text, shape) > 2  # and later lines are taken to be likewise
            if is_first and not ends_rows and not re.search(r"\s/|/\s|[;\[{]", text):
                # 1 2/3 4 is a square of order 2, unless it is the first of three rows.
                others = list(islice(takewhile(_is_numbers, following()), 3))
                are_squares = all(_order_in(each, shape) for each in (text, *others))
                ends_rows = not others or (are_squares and len(others) != 2)
            if not ends_rows:
                text = _TIGHT.sub(rf"\1{_BAR}\2", text)
        if not text.isascii() and re.search(r"[,;\t|&]", text):
            text = _FIELD.sub(r"\1_\2", text.replace("\xa0", " "))
        if "," in text and " " in text and all(map(_SPACED.fullmatch, plain(text).split("/"))):
            text = text.replace(",", _COMMA)
        is_first = is_first and not (text.strip() and _is_numbers(text))
        yield number, text


def _order_in(text: str, shape: Shape) -> int:
    """Return the order of the square whose rows the slashes end, as in 8 1 6/3 5 7/4 9 2, or 0."""
    rows = rows_in_line(text, shape) if "/" in text else []
    return len(rows) if all(len(row_of(0, row, shape).cells) == len(rows) for row in rows) else 0


def _is_numbers(text: str) -> bool:
    """Return False for a title, a date or a page number, whose slashes are no fractions."""
    has_words = {*re.findall(r"[^\W\d_]{2,}", text)} - NULLS
    return not (has_words or is_remark(text) or re.fullmatch(r" *[\d/]+ *", text))


def with_mixed_numbers(rows: list[Row], shape: Shape) -> list[Row]:
    """Join a whole number to the fraction after it, where a row would else have too many cells."""
    size = shape.size or len(rows)
    return [_joined(row, size) if len(row.cells) > size else row for row in rows]


def _joined(row: Row, size: int) -> Row:
    def is_mixed(units: str, fraction: str) -> bool:
        found = _PROPER.fullmatch(fraction)
        return bool(found and int(found[1]) < int(found[2]) and re.fullmatch(r"-?[1-9]\d*", units))

    if row.text.isascii() or re.search(r"[,;\t|&]", row.text):  # delimiters have settled it
        return row
    places = [at for at, two in enumerate(pairwise(row.cells)) if is_mixed(*two)]
    if len(places) > (spare := len(row.cells) - size):  # wider gaps may part the cells
        gaps = re.findall(r"\s+", row.text.strip())
        places = [at for at in places if gaps[at : at + 1] == [" "]]
        if len(places) != spare:
            cause = _(
                "in {text} it is unclear which numbers are mixed; put commas between the cells, "
                "or write 1 1/2 as 1_1/2"
            )
            text = quoted(unmarked(row.text.strip()))
            raise UnreadableError(cause.format(text=text), line=row.line)
    cells = list(row.cells)
    for at in reversed(places) if len(places) == spare else ():
        cells[at : at + 2] = ["_".join(cells[at : at + 2])]
    return row._replace(cells=cells)
