"""Finding a square among the rows of a text, past titles and notes."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from loshu.core.cell import in_rows
from loshu.core.errors import UnreadableError
from loshu.core.tables import commonest
from loshu.squares.marks import Row, is_numeric
from loshu.squares.square import cells, require_order

IsData = Callable[[Row], bool]


def data_test(rows: Sequence[Row], words: bool) -> IsData:
    """Tells a square's row from prose. With `words`, a symbol is a letter or a recurring word."""
    times = Counter(mark for row in rows for mark in set(row.marks)) if words else Counter()

    def is_data(row: Row) -> bool:
        marks = [mark for mark in row.marks if mark][:20]
        fitting = sum(is_numeric(m) or m in "xX" or times[m] > (len(m) > 1) for m in marks)
        return 2 * fitting > len(marks)

    return is_data


def checked(rows: Sequence[Row], size: int | None) -> Sequence[Row]:
    """Raises unless they are square. The row that is named is the odd one out."""
    lengths = [len(row.marks) for row in rows]
    width = size or (len(rows) if len(rows) in lengths else commonest(lengths))
    require_order(max(width, len(rows)))
    for number, row in enumerate(rows, 1):
        if len(row.marks) != width:
            cause = f"row {number} has {cells(len(row.marks))}, not {width}"
            raise UnreadableError(cause, line=row.line)
    if len(rows) != width:
        fault = (
            f"row {width + 1} is one too many"
            if len(rows) > width
            else f"row {len(rows) + 1} is missing"
        )
        cause = f"a square with {width} columns has {width} rows, so {fault}"
        raise UnreadableError(cause, line=rows[min(width, len(rows) - 1)].line)
    return rows


def spread(rows: Sequence[Row], words: bool) -> Sequence[Row]:
    """Rows with no spaces, as in 816/357/492, and a whole square as one row."""
    lone = [row for row in rows if len(row.marks) == 1]
    others = filter(data_test(rows, words=False), (row for row in rows if len(row.marks) > 1))
    length = commonest(len(row.marks[0]) for row in lone)
    if length >= 3 - words and length <= len(lone) <= length + 1 and not any(others):
        packed = lone[len(lone) > length and len(lone[0].marks[0]) != length :]  # past a title
        return [Row(row.line, list(row.marks[0])) for row in packed]
    side = math.isqrt(len(rows[0].marks)) if len(rows) == 1 else 0
    if side >= 3 and side * side == len(rows[0].marks):
        return [Row(rows[0].line, marks) for marks in in_rows(rows[0].marks, side)]
    return rows


def without_prose(rows: Sequence[Row], is_data: IsData) -> Sequence[Row]:
    """Prose is dropped only where the square is whole without it, or a typo would vanish."""
    if (start := next((at for at, row in enumerate(rows) if is_data(row)), None)) is None:
        return ()
    width = len(rows[start].marks)
    while start and len(rows) - start < width and len(rows[start - 1].marks) == width:
        start -= 1
    end = start + width
    return rows[start:end] if end < len(rows) and not is_data(rows[end]) else rows[start:]
