"""The one finder of square grids, in loose text, CSV and sheets.

It sorts lines into rows and text, gathers the rows into blocks, and cuts each block into grids.
Nothing is dropped: what is no part of a grid comes out as a `Text`, for `account` to judge.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from loshu.core.cell import cell_count, in_rows
from loshu.core.errors import LimitError, LoshuError, UnreadableError, quoted
from loshu.core.messages import _, grouped, ngettext
from loshu.io import fraction_marks, labels, pasted, sheets
from loshu.io.account import Found, Part, Text
from loshu.io.blocks import blocks
from loshu.io.cells import BLANKS, NULLS, Grid, Shape, have_gaps, is_rectangle, with_dots
from loshu.io.pasted import Piece
from loshu.io.records import attempt
from loshu.io.tables import Row, commonest, extent, require_width
from loshu.io.workbook import Styles

P = TypeVar("P")


def find(
    pieces: Iterable[Piece | Part[P]],
    shape: Shape,
    build: Callable[[Grid], P],
    styles: Styles | None = None,
) -> Iterator[Part[P]]:
    """Yield what `build` makes of each grid, and the text around. `styles` are a workbook's."""
    for block in blocks(pieces, shape):
        if not isinstance(block, list):
            yield block
            continue
        try:
            parts = list(_cut(block, shape, styles))
        except LoshuError as error:
            parts = []
            yield from _broken(block, error.at(line=block[0].line))
        for part in parts:
            if isinstance(part, Text):
                yield part
            else:
                line, record = attempt(part.rows[0].line, lambda g: build(checked(g, shape)), part)
                yield Found(line, record, lines=line == part.rows[-1].line)


def _broken(rows: list[Row], fault: LoshuError) -> Iterator[Part[P]]:
    """Yield rows that are no grid as a bad record or, if they are very few, as text."""
    has_marks = any(mark in BLANKS or mark.isdecimal() for row in rows for mark in row.cells)
    if has_marks and sum(any(row.cells) for row in rows) > 1 + (len(rows[0].cells) > 4):
        yield Found(rows[0].line, fault, lines=rows[0].line == rows[-1].line)
    else:
        yield from (Text(row.line, row.text, fault) for row in rows)


def in_value(value: object, shape: Shape) -> Grid:
    """Return the grid in a field of JSON: a list of rows, a list of strings, or text."""
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return checked(Grid([Row(0, list(map(_mark, row))) for row in value]), shape)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    lines = fraction_marks.marked(((0, line) for line in text.splitlines()), shape)
    parts = find(pasted.pieces(lines), shape, lambda grid: grid)
    found = [part.fault if isinstance(part, Text) else part.record for part in parts if part[1]]
    if len(found) == 1 and isinstance(found[0], Grid):
        return found[0]
    faults = (each for each in found if isinstance(each, LoshuError))
    raise next(faults, UnreadableError(_("{value} is not one grid").format(value=quoted(value))))


def _mark(cell: object) -> str:
    if isinstance(cell, float) and 2**53 <= abs(cell) < math.inf:
        return f"{cell:E}"  # which is known to have been rounded
    return "" if (text := str(cell).strip()) in NULLS else text


def _cut(rows: list[Row], shape: Shape, styles: Styles | None) -> Iterator[Grid | Text]:
    """Yield a block's grids. Raises if its rows are no whole number of them."""
    if shape.boxes and len(rows) in shape.orders and have_gaps(rows):
        rows = with_dots(rows, shape)
    if shape.fractions:
        rows = fraction_marks.with_mixed_numbers(rows, shape)
    if not (filled := [row for row in rows if any(row.cells)]):
        return
    if _are_puzzles(filled, shape):
        for row in filled:
            yield from _grid_in_row(row, shape, styles is not None)
        return
    if styles is not None or any("" in row.cells for row in filled):
        yield from sheets.grids_in(rows, shape, styles)
        return
    rows = labels.without_labels(filled, shape)
    width = _width(rows, shape)
    fitting = [at for at, row in enumerate(rows) if len(row.cells) == width] or [0]
    start, end = fitting[0], fitting[-1] + 1
    if (end - start) % width and len(rows) > 2 * width:
        cause = _("the run of {n} rows is not a whole number of {width}x{width} grids")
        raise UnreadableError(cause.format(n=len(rows), width=width))
    if (end - start) % width or width < max(2, shape.orders.start):
        yield checked(Grid(rows), shape)
        return
    yield from (Text(row.line, row.text) for row in rows[:start])
    yield from (Grid(rows[at : at + width]) for at in range(start, end, width))
    yield from (Text(row.line, row.text) for row in rows[end:])


def _width(rows: list[Row], shape: Shape) -> int:
    lengths = [len(row.cells) for row in rows]
    return shape.size or (len(rows) if len(rows) in lengths else commonest(lengths))


def _are_puzzles(rows: list[Row], shape: Shape) -> bool:
    """Return True if each row is a whole puzzle. 16, 25 or 36 cells may be a large grid's row."""
    width = commonest(len(row.cells) for row in rows)
    side = math.isqrt(width)
    if shape.boxes and width > shape.orders.stop + 1:
        are_abreast = len(rows) >= 9 and not any(any(row.cells[9::10]) for row in rows)
        return not are_abreast and (len(rows) != width or width == 81)
    if side * side != width or side < max(shape.orders.start, 3) or shape.size not in (None, side):
        return False
    if len(rows) == 1 or not shape.boxes:  # a few lines, each with a blank one after it
        are_apart = all(b.line - a.line > 1 for a, b in pairwise(rows))
        return bool(shape.size) or (are_apart and 2 * len(rows) < width)
    blanks = BLANKS | {"0", "x"}
    marks = [[mark.upper() for mark in row.cells if mark not in blanks] for row in rows]
    shown = Counter(mark for row in marks for mark in row)
    if shown and any(shown.keys() <= {*order[:side]} for order in ("123456", "ABCDEF")):
        return True
    if len(rows) >= width and all(len(set(row)) == len(row) for row in marks):
        return bool(shape.size)  # a row repeats no symbol, while puzzles soon do
    return sum(times for _mark, times in shown.most_common(side)) >= 0.9 * shown.total()


def _grid_in_row(row: Row, shape: Shape, is_sheet: bool) -> Iterator[Grid | Text]:
    """Yield the puzzle in one row, and any label or remark. A row of column names is skipped."""
    marks = list(row.cells)
    if is_sheet:  # which does not record the last empty cells
        marks = marks[: extent(marks)]
        marks += [""] * (81 - len(marks)) * (len(marks) > 63)
    if labels.are_labels(marks) and len(marks) > shape.orders.stop:
        return
    for end in (0, -1):
        is_odd = math.isqrt(len(marks)) ** 2 != len(marks)
        if is_odd and (len(marks[end]) > 2 or (end and not marks[end])):
            yield Text(row.line, marks.pop(end), may_name=not end)
    side = max(round(math.sqrt(len(marks))), 1)
    whole = [Row(row.line, list(part)) for part in in_rows(marks, side)]
    yield Grid(whole if side * side == len(marks) else [Row(row.line, marks)])


def checked(grid: Grid, shape: Shape) -> Grid:
    """Return the grid, which must be square. A Latin rectangle is completed with empty rows."""
    rows, width = grid.rows, _width(grid.rows, shape)
    if len(rows) == 1 and shape.boxes and len(rows[0].cells) < 15:
        raise UnreadableError(_("{text} is not a puzzle").format(text=quoted(rows[0].text.strip())))
    if len(rows) == 1 and shape.boxes:
        raise miscounted(rows[0].cells, shape.size)
    if (order := max(width, len(rows))) >= shape.orders.stop:
        cause = _("order {order} is over the limit: it is from {least} to {most}")
        raise LimitError(
            cause.format(
                order=grouped(order), least=shape.orders.start, most=grouped(shape.orders[-1])
            ),
            line=rows[0].line,
        )
    require_width(rows, width)
    if is_rectangle(rows, shape):
        rows = rows + [Row(rows[-1].line, ["."] * width)] * (width - len(rows))
    if len(rows) != width:
        cause = (
            _("the grid has {rows} of {cells}, so row {number} is one too many")
            if len(rows) > width
            else _("the grid has {rows} of {cells}, so row {number} is missing")
        )
        has = ngettext("{n} row", "{n} rows", len(rows)).format(n=len(rows))
        cause = cause.format(rows=has, cells=cell_count(width), number=min(width, len(rows)) + 1)
        raise UnreadableError(cause, line=rows[min(width, len(rows) - 1)].line)
    if width < shape.orders.start:
        cause = _("a grid needs at least {least} rows, not {n}")
        raise UnreadableError(cause.format(least=shape.orders.start, n=width))
    return grid._replace(rows=rows)


def miscounted(marks: Sequence[str], size: int | None) -> UnreadableError:
    """Return the error for a one-line puzzle whose cells are no square number."""
    size = size or (9 if 68 < len(marks) < 97 else max(4, round(math.sqrt(len(marks)))))
    cause = _("the puzzle has {n} cells, and {size}x{size} needs {wanted}")
    error = UnreadableError(cause.format(n=len(marks), size=size, wanted=size * size))
    if len(marks) < size * size and "".join(marks).isdigit() and marks[0] != "0":
        error.adding(_("a spreadsheet may have dropped its leading zeros"))
    return error
