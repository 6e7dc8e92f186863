"""Finds the grids among a sheet's empty cells, which may be blanks or margins."""

import re
from collections.abc import Iterator
from itertools import groupby, product

from loshu.core.cell import Cell
from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _
from loshu.io import labels
from loshu.io.cells import BLANKS, Grid, Shape, is_rectangle, is_word
from loshu.io.tables import Row, commonest, extent, require_width
from loshu.io.workbook import PLAIN, Styles, refuse_uncomputed, shading


def grids_in(rows: list[Row], shape: Shape, styles: Styles | None) -> Iterator[Grid]:
    """Yield each grid of a sheet. Raises if the empty cells leave its place or order in doubt.

    CSV records the empty cells up to its edges. A workbook, which has `styles`, does not: it is
    open-ended.
    """
    is_open = styles is not None
    if is_open and not shape.boxes:
        _refuse_split_cells(rows)
    rows = _padded(rows, is_open)
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    used = [at for at in range(len(rows[0].cells)) if any(rows[r].cells[at] for r in filled)]
    down, across = range(filled[0], filled[-1] + 1), range(used[0], used[-1] + 1)
    labelled = labels.labels_of(_window(rows, down, across), shape)
    down, across = down[labelled.top :], across[labelled.left :]
    _refuse_words(_window(rows, down, across), shape)
    size = labelled.size or shape.size or _order(rows, down, across, shape, is_open)
    if len(across) > size:
        cause = _("the grid is {n} columns across, not {wanted}")
        raise UnreadableError(cause.format(n=len(across), wanted=size))
    if labelled.size:
        top, left = down.start, across.start
    elif is_open and rows[0].line == 1 and max(down.stop, across.stop) <= size:
        top = left = 0  # it fits at A1
    else:
        left = _start(across, len(rows[0].cells) + size * is_open, size, "column")
        if is_open and len(down) < size and (down.start or len(rows) != size):
            raise _unplaced("row")
        top = _start(down, len(rows), size, "row")
    columns = range(left, left + size)
    grids = _window(rows, range(top, max(top + size, down.stop)), columns)
    if len(grids := _without_spacers(grids, size)) % size:
        cause = _("there are {n} rows of {size} cells, and a grid needs {size}")
        raise UnreadableError(cause.format(n=len(grids), size=size))
    has_room = is_open or top + size < len(rows), is_open or columns.stop < len(rows[0].cells)
    for grid in (grids[at : at + size] for at in range(0, len(grids), size)):
        is_clear = labelled.size or is_rectangle([r for r in grid if any(r.cells)] or grid, shape)
        doubts = [] if is_clear else labels.doubts_about(grid, *has_room)
        yield _styled(grid, doubts, left, styles) if styles else Grid(grid, tuple(doubts))


def _padded(rows: list[Row], is_open: bool) -> list[Row]:
    """Pad the rows to one width. Ragged CSV is refused, unless it always omits empty row ends."""
    filled = [row for row in rows if any(row.cells)]
    lengths = [len(row.cells) for row in filled]
    width, short = commonest(lengths), len(lengths) - lengths.count(max(lengths))
    if not (is_open or (short > 1 and all(row.cells[-1] for row in filled))):
        require_width(rows[rows.index(filled[0]) : rows.index(filled[-1]) + 1], width)
    width = max(extent(row.cells) for row in filled) if is_open else max(lengths)
    return _window(rows, range(len(rows)), range(width))


def _window(rows: list[Row], down: range, across: range) -> list[Row]:
    """Return that part of the sheet, with empty cells where the sheet ends too soon."""
    more = (Row(rows[-1].line + at, []) for at in range(1, down.stop - len(rows) + 1))
    return [
        Row(row.line, [*row.cells[across.start : across.stop], *[""] * len(across)][: len(across)])
        for row in [*rows[down.start : down.stop], *more]
    ]


def _refuse_split_cells(rows: list[Row]) -> None:
    """Refuse a cell such as `6 008`. As two, it would quietly widen an open-ended square."""
    for number, row in enumerate(rows, 1):
        cell = " " in row.text and re.search(r"(?<![^\t])-?\d++(?: \d++)++(?![^\t])", row.text)
        if cell and cell[0] != row.text.strip():  # one cell may hold a whole row
            cause = _("row {number} has {cell}, which is no cell; a note goes above or right")
            raise UnreadableError(cause.format(number=number, cell=quoted(cell[0])), line=row.line)


def _refuse_words(rows: list[Row], shape: Shape) -> None:
    for number, row in enumerate(rows, 1):
        for cell in (cell for cell in row.cells if len(cell) > 2 and not cell.isdecimal()):
            refuse_uncomputed(cell, row.line)
            if is_word(cell) and not shape.words:
                cause = _("row {number} has {cell}, which is no cell; a note goes above or right")
                raise UnreadableError(cause.format(number=number, cell=quoted(cell)), line=row.line)


def _order(rows: list[Row], down: range, across: range, shape: Shape, is_open: bool) -> int:
    """Work out the grid's order, given the rows and columns that the filled cells span."""
    inside = _window(rows, down, across)
    height, width, recorded = len(down), len(across), len(rows[0].cells)
    marks = [cell for row in inside for cell in row.cells]
    if shape.boxes:  # a proper Sudoku shows all its symbols, or all but one
        shown = {mark.upper() for mark in marks} - BLANKS - {"0", "X"}
        symbols = len({*"".join(shown)} if any(len(mark) > 2 for mark in shown) else shown)
        is_other = width == symbols == 8 or width == height == 10 or min(width, height) > 10
        is_other |= is_open and max(width, height) < 7  # such as a magic square of order 3
        if (7 <= symbols <= 9 and not is_other) or (recorded == 9 == len(rows) and not is_open):
            return 9
        if abs(symbols - width) <= 1 and height >= width - 1:
            return max(width, symbols, height if height == width + 1 else 0)
    has_margins = (is_open and down.start and across.start) or (all(marks) and "." in marks)
    is_table = recorded == len(rows) and not has_margins
    if is_table and not (height == width > 2 and (down.start or across.start)):
        return recorded
    has_spacer = is_open and height > width == sum(any(row.cells) for row in inside) > 2
    if not all(marks) and (has_spacer or (recorded == len(rows) and height == width)):
        cause = _("the order may be {width} or, with the empty cells, {height}")
        raise UnreadableError(
            cause.format(width=width, height=max(height, recorded)), line=inside[0].line
        ).advising(_("give it with --size"))
    if height > width > 2 and (all(marks) or _runs(inside) in ({1}, {width})):
        return width  # several grids, or one with empty rows between its own
    return max(width, height) if is_open or height == width > 2 else recorded


def _runs(rows: list[Row]) -> set[int]:
    """Return the heights of the runs of filled rows."""
    return {len([*run]) for is_filled, run in groupby(rows, lambda r: any(r.cells)) if is_filled}


def _start(span: range, room: int, size: int, what: str) -> int:
    """Return where the grid starts. Only one place may keep the filled cells inside it."""
    if room < size:
        cause = (
            _("there are {n} rows, not {size}: row {number} is missing")
            if what == "row"
            else _("there are {n} columns, not {size}: column {number} is missing")
        )
        raise UnreadableError(cause.format(n=room, size=size, number=room + 1))
    starts = range(max(0, span.stop - size), min(span.start, room - size) + 1)
    if len(starts) > 1:
        raise _unplaced(what)
    return starts[0] if starts else span.start


def _unplaced(what: str) -> UnreadableError:
    cause = (
        _("can't tell which empty rows belong to the grid")
        if what == "row"
        else _("can't tell which empty columns belong to the grid")
    )
    return UnreadableError(cause).adding(_("put a dot in its corner cells if empty"))


def _without_spacers(rows: list[Row], size: int) -> list[Row]:
    """Drop the empty rows if they come at even steps, or if no other cell is empty."""
    filled = [row for row in rows if any(row.cells)]
    run, *others = _runs(rows)
    is_even = not others and 0 in (size % run, run % size)
    if len(rows) > size and (is_even or all(all(row.cells) for row in filled)):
        return filled
    if (len(rows) + 1) % (size + 1) == 0 and not _runs(rows[size :: size + 1]):
        del rows[size :: size + 1]
    return rows


def _styled(grid: list[Row], unread: list[str], left: int, styles: Styles) -> Grid:
    """Read the boxes from shading and heavy borders. Any that mark more than clues are unread."""
    size = len(grid)
    places = map(Cell._make, product(range(size), repeat=2))
    cells = {at: styles.get((grid[at.row].line, left + at.column), PLAIN) for at in places}

    def follows(height: int, width: int) -> bool:
        """Return True if the fill depends only on a cell's box, and on whether it is a clue."""
        kinds = {
            (r // height, c // width, grid[r].cells[c] in (*BLANKS, "0"), style.fill)
            for (r, c), style in cells.items()
        }
        return len(kinds) == len({kind[:3] for kind in kinds})

    boxes = [(rows, size // rows) for rows in range(2, size) if size % rows == 0]
    is_even = follows(size, size)
    shown = [box for box in boxes if not is_even and follows(*box)]
    if not is_even and not shown:
        unread.append(shading([cell for cell, style in cells.items() if style.fill]))
    # The border of a box runs right across the grid, and that of a jigsaw's region does not.
    borders = [(side, r, c) for (r, c), style in cells.items() for side in style.heavy]
    edges = {_edge(*border) for border in borders}
    inner = [(is_upright, line) for is_upright, line, _along in edges if 0 < line < size]
    if any("diagonal" in border for border in borders) or len(inner) != size * len({*inner}):
        unread.append("the heavy or diagonal borders, which follow no boxes")
    for box in boxes:
        walls = {(bool(way), at) for way in (0, 1) for at in range(box[way], size, box[way])}
        shown = [box] if walls == {*inner} else shown
    return Grid(grid, tuple(unread), shown[0] if len(shown) == 1 else None)


def _edge(side: str, row: int, column: int) -> tuple[bool, int, int]:
    """Locate a cell's side: whether it is upright, its grid line, and how far along that it is."""
    if side in ("left", "right"):
        return True, column + (side == "right"), row
    return False, row + (side == "bottom"), column
