"""Cuts a line of text into cells, whether spaces, delimiters, bars or nothing separate them."""

import re
from typing import NamedTuple

from loshu.core.patterns import regex
from loshu.io.tables import Row, cell_value, split_row

BLANKS = frozenset(["", ".", "..", "...", "_", "__", "___", "-", "--", "*", "?", "??", "·", "•"])
NULLS = frozenset(["null", "NULL", "None", "nil", "nan", "NaN", "NA", "<NA>", "undefined", *"□☐"])
_BAR = regex("[|!¦│┃║┆┊]")
_DIVIDER = regex(r"(?=.*(?:[-=~─━═┄┈]{2}|- -|\+-|:-:))[\s\-=+*.:'`|!~_#\u2500-\u257f]*")
_WORD = regex(r"(?:^|\s)[(\"'“]?(?=\S*[a-wyzà-ÿ])[^\W\d_][^\W\d_'’-]+[^\s\d.|_]*\.?(?:\s|$)")
_LONG = 1_000  # characters, from which a row of plain numbers is worth a short cut


class Shape(NamedTuple):
    """What a family's grids are like."""

    orders: range
    size: int | None = None  # the order, where the user has stated it
    boxes: bool = False  # bars and spaces may separate boxes, whose cells are run together
    words: bool = False  # a symbol may be a word, and the first rows alone are a puzzle
    fractions: bool = False  # a cell may be a fraction or a decimal

    @property
    def longest_line(self) -> int:
        """Return a length that is ample for the largest grid and its solution on one line."""
        return 16 * self.orders.stop**2


class Grid(NamedTuple):
    """A square of cells as they were written, before a family gives them values."""

    rows: list[Row]
    unread: tuple[str, ...] = ()
    box: tuple[int, int] | None = None  # its rows and columns, where a workbook's styles show it

    def marks(self) -> list[str]:
        return [mark for row in self.rows for mark in row.cells]


def is_divider(text: str) -> bool:
    """Return True for a line such as `------+------`. A row of dashes looks the same."""
    return bool(_DIVIDER.fullmatch(text))


def is_word(cell: str) -> bool:
    """Return True for text with small letters, which no number or packed row of capitals has."""
    return len(cell) > 1 and not cell.isdecimal() and bool(_WORD.search(cell))


def is_wordy(row: Row) -> bool:
    """Return True if at least half of the row is words, or if it declares a variable."""
    if row.text == row.text.upper():
        return row.text.endswith("=")
    filled = [cell for cell in row.cells if cell][:40]
    is_packed = len(row.text.split()) < len(filled) and all(len(cell) == 1 for cell in filled)
    marks = re.split(r"[\s,;]+", row.text.strip(' \t,;"')) if is_packed else filled
    return 0 < len(marks) <= 2 * sum(map(is_word, marks)) or row.text.endswith("=")


def is_rectangle(rows: list[Row], shape: Shape) -> bool:
    """Return True for a Latin rectangle: too few rows, each with all the symbols and no blank."""
    symbols = {*rows[0].cells} - BLANKS
    has_all = all(len(row.cells) == len(symbols) and {*row.cells} == symbols for row in rows)
    return shape.words and 1 < len(rows) < len(symbols) and has_all


def row_of(line: int, text: str, shape: Shape) -> Row:
    """Cut a line into cells. An empty one, which only a spreadsheet's delimiters give, is ""."""
    if shape.boxes and text.replace(".", "0").isdecimal():  # the commonest form, at once
        return Row(line, list(text), text)
    first = not shape.boxes and len(text) > _LONG and re.match(r"\d+([,;\t ])", text)
    if first and all(numbers := text.split(first[1])) and "".join(numbers).isdecimal():
        return Row(line, numbers, text)
    fields = _marks(_delimited(text))
    if fields and not shape.boxes:
        return Row(line, fields, text)
    groups = [[field] for field in fields]
    is_barred = not groups and _BAR.search(text)
    if is_barred:
        inner = re.sub(rf"^{_BAR.pattern}|{_BAR.pattern}$", "", text.strip())
        groups = [_spaced(group) for group in _BAR.split(inner) if group or not shape.boxes]
    groups = groups or [_spaced(text)]
    words = [word for group in groups for word in group if word]
    if shape.boxes and words and _are_packed(words, groups, bool(is_barred)):
        groups = [list("".join(group)) for group in groups if any(group)]
    elif len(words) == 1 and len(groups) == 1 and not re.fullmatch(r"-\d+|\d+\.0+", words[0]):
        groups = [list(words[0])]
    elif is_barred and all(len(group) <= 1 for group in groups):  # a bar after each cell
        groups = [[group[0] if group else "." for group in groups]]
    cells = _marks([cell for group in groups for cell in group])
    return Row(line, cells, text, tuple(map(len, groups)) if is_barred else ())


def _marks(cells: list[str]) -> list[str]:
    """Normalise the cells: `5.0` is 5, and `None` is a blank."""
    joined = "".join(cells)
    if joined.isdecimal() or (joined.isascii() and max(map(len, cells), default=0) < 2):
        return cells
    return ["." if cell in NULLS else cell_value(cell) if cell[1:] else cell for cell in cells]


def _spaced(text: str) -> list[str]:
    return re.findall(r"""[^\s,;\[\](){}"]+""", text)


def _delimited(text: str) -> list[str]:
    """Split at the first delimiter that leaves one mark or a phrase in each field, if any does."""
    for delimiter in (mark for mark in "\t&;," if mark in text):
        cells = [cell.strip() for cell in split_row(text, delimiter)]
        is_indent = delimiter == "\t" and len(cells) == 2 and not all(cells) and len(text) > 3
        compound = (c for c in cells if not c.isalnum() and re.search(r"\s|[,;].*[,;]", c))
        if not is_indent and all(map(is_word, compound)):
            return [cell or "." for cell in cells] if delimiter == "&" else cells
    return []


def _are_packed(words: list[str], groups: list[list[str]], is_barred: bool) -> bool:
    """Return True if a Sudoku's row runs its cells together, as in `53. .7.` or `53.|.7.`."""
    length = len(words[0])
    if is_barred and all(len(group) <= 1 for group in groups):
        is_marked = any(len(word) > 1 and "." in word for word in words)
        return is_marked or len(groups) < 4 or len(groups) <= min(map(len, words))
    if len(words) == 1:
        return length > 3 and not (len(groups) > 1 and is_word(words[0]))
    if len(groups) > 1 and not is_barred:  # with delimiters, each field may be a whole row
        return len(words) == length > 3 and all(len(word) == length for word in words)
    return length > 1 and len(words) <= length + 1 and all(len(word) == length for word in words)


def rows_in_line(text: str, shape: Shape) -> list[str]:
    """Return the rows of a grid typed on one line, as in `8 1 6 / 3 5 7 / 4 9 2`, if it is one."""
    mark = "/" if "/" in text else ";"
    rows = [row.strip() for row in text.strip(" ;").split(mark)] if mark in text else []
    if len(rows) < max(2, shape.orders.start):
        return []
    widths = {len(re.split(r"\s*,\s*|\s+", row)) for row in rows}
    if mark == ";":  # with two rows, the commas may be decimal
        return rows if widths == {len(rows)} and (len(rows) > 2 or " " in text.strip()) else []
    is_square = {len(rows)} in (widths, {*map(len, rows)})
    is_ragged = min(widths) > 1 and not any(map(is_word, rows))  # a rectangle, or a slip to name
    return rows if is_square or is_ragged else []


def have_gaps(rows: list[Row]) -> bool:
    """Return True if the rows' bars are aligned, and only spaces can be their empty cells."""
    walls = {tuple(bar.start() for bar in _BAR.finditer(row.text)) for row in rows}
    return len(walls) == 1 and all(row.bars and not re.search("[0._·*-]", row.text) for row in rows)


def with_dots(rows: list[Row], shape: Shape) -> list[Row]:
    """Put a dot in each empty cell of rows that `have_gaps`.

    A cell stands wherever a symbol does in some box. If that gives no square, the rows stay as they
    are.
    """
    walls = [bar.start() for bar in _BAR.finditer(rows[0].text)]
    box = walls[1] - walls[0] if walls[1:] else walls[0] + 2
    used = {at for row in rows for at, char in enumerate(row.text) if char != " "} - {*walls}
    offsets = {(at - walls[0]) % box for at in used}
    start = walls[0] - box * (min(used, default=walls[0]) < walls[0])
    end = walls[-1] + box * (max(used, default=0) > walls[-1])
    places = {at for at in range(max(start, 0), end) if (at - walls[0]) % box in offsets}
    if len(places) != len(rows):
        return rows

    def dotted(text: str) -> str:
        return "".join("." if c == " " and at in places else c for at, c in enumerate(text))

    return [row_of(row.line, dotted(row.text.ljust(end)), shape) for row in rows]
