"""Finding the squares in a spreadsheet, where an empty cell may be a blank or a margin."""

from collections.abc import Sequence
from itertools import groupby

from loshu.core.errors import UnreadableError
from loshu.squares.framing import IsData, data_test
from loshu.squares.marks import Row, is_numeric

Rows = Sequence[Row]


def squares_in(rows: Rows, words: bool, size: int | None, is_workbook: bool) -> list[Rows]:
    """What is not square is given as it stands, for the caller to name the wrong row."""
    if not is_workbook:  # a line with no delimiter at all is no row of blanks
        rows = [row for row in rows if len(row.marks) > 1 or any(row.marks)]
    rows = _without_labels(rows, data_test(rows, words))
    down = _span([any(row.marks) for row in rows])
    if not down:
        return [rows] if rows else []
    width = max(len(row.marks) for row in rows)
    if is_workbook:  # which does not store the empty cells at the ends
        rows = _window(rows, range(len(rows)), range(width))
    across = _span([any(any(row.marks[at : at + 1]) for row in rows) for at in range(width)])
    inside = [Row(row.line, row.marks[across.start : across.stop]) for row in rows]
    blocks: list[Rows] = [list(run) for has, run in groupby(inside, _has_marks) if has]
    filled = list(filter(_has_marks, inside))
    is_full = all(all(row.marks) for row in filled)
    has_margin = bool(down.start or across.start)

    if len(blocks) > 1 and {size or len(across), *map(len, blocks)} == {len(across)} != {1}:
        return blocks
    if size:
        return [_of_size(rows, size, down, across)]
    if len(rows) == width and not has_margin:
        return [rows]
    if is_full and len(filled) == len(across) > 2:
        return [filled]
    if len(rows) == width == down.stop == across.stop and len(down) == len(across) > 2:
        cause = f"the order may be {len(down)} or, with the empty first row and column, {width}"
        raise UnreadableError(f"{cause}; give it with --size", line=rows[down.start].line)
    if len(rows) == width:
        return [rows]
    if is_workbook and not is_full and len(down) != len(across):
        return [_of_size(rows, max(down.stop, across.stop), down, across, is_guess=True)]
    is_boxed = is_workbook or is_full or len(down) == len(across)
    return [inside[down.start : down.stop] if is_boxed else rows]


def _has_marks(row: Row) -> bool:
    return any(row.marks)


def _span(flags: list[bool]) -> range:
    """From the first that is set to the last."""
    places = [place for place, flag in enumerate(flags) if flag]
    return range(places[0], places[-1] + 1) if places else range(0)


def _window(rows: Rows, down: range, across: range) -> Rows:
    padded = [*rows, *[Row(rows[-1].line, [])] * len(down)][down.start : down.stop]
    blanks = [""] * across.stop
    return [Row(line, [*marks, *blanks][across.start : across.stop]) for line, marks in padded]


def _of_size(rows: Rows, size: int, down: range, across: range, is_guess: bool = False) -> Rows:
    """The marks must span the square, or else it starts in the corner."""
    if max(len(down), len(across)) > size:
        raise UnreadableError(f"the cells don't fit a square of order {size}", line=rows[0].line)
    starts = [span.start if len(span) == size else 0 for span in (down, across)]
    fits = down.stop <= starts[0] + size and across.stop <= starts[1] + size
    if not fits or (is_guess and down.start and across.start):
        cause = "can't tell where the square starts; put a dot in each blank cell"
        raise UnreadableError(cause, line=rows[down.start].line)
    return _window(rows, *(range(start, start + size) for start in starts))


def _without_labels(rows: Rows, is_data: IsData) -> Rows:
    """Drops titles and notes, a row of column names, and a column of row names."""
    counts = [sum(map(bool, row.marks)) for row in rows]
    data = [at for at, row in enumerate(rows) if is_data(row)]
    if not data:
        return rows
    most = max(counts[at] for at in data)
    rows = [
        row
        for at, (row, count) in enumerate(zip(rows, counts, strict=True))
        # Words that fill a row may be a header or a typo.
        if row.marks
        and (not count or is_data(row) or count >= max(most, 2) or _is_inside(row, at, data))
    ]
    first = next(at for at, row in enumerate(rows) if any(row.marks))
    head, body = list(rows[first].marks), rows[first + 1 :]
    if len(head) == len(body) > 1 and _are_labels(head, body):
        return body
    if len(head) != len(body) + 1 or len(body) < 2 or head[0].isdecimal():
        return rows
    side, inner = [row.marks[0] for row in body], [Row(line, marks[1:]) for line, marks in body]
    is_numbered = side == _counting(1, len(side)) and not is_numeric(head[1])
    has_names = _are_labels(head[1:], inner) and (is_numbered or _are_labels(side, inner))
    return inner if has_names else rows


def _is_inside(row: Row, at: int, data: list[int]) -> bool:
    """A short word among the square's rows is more likely a slip than a note."""
    return data[0] < at < data[-1] and all(len(mark) < 4 for mark in row.marks)


def _counting(first: int, count: int) -> list[str]:
    return [str(number) for number in range(first, first + count)]


def _are_labels(marks: list[str], body: Rows) -> bool:
    """pandas's 0, 1, 2..., or words that the square does not use."""
    if marks == _counting(0, len(marks)):
        return True
    return not any(map(is_numeric, marks)) and all(set(marks).isdisjoint(r.marks) for r in body)
