"""Checking the grids that callers and files give, and unpacking those of the solvers."""

from collections.abc import Iterable
from typing import Any

from loshu.core.cell import Cell, Grid, in_rows, square_table
from loshu.core.errors import IllegalError, quoted
from loshu.core.limits import MAX_LATIN_SIZE
from loshu.core.messages import _
from loshu.core.stored import whole

Marks = tuple[tuple[tuple[int, ...] | None, ...], ...]
"""Rows of cells, each with its pencil marks in order, or None where it has none."""


def rows_of(rows: Iterable[Iterable[Any]], what: str, size: int | None = None) -> list[list[Any]]:
    """Return the rows as lists, after checking that they form a square. Errors call it `what`."""
    return square_table(rows, what, MAX_LATIN_SIZE, size)


def as_grid(rows: Iterable[Iterable[int | None]], what: str, size: int | None = None) -> Grid:
    """Check lists or an array, with None or 0 for an empty cell, and return a Grid."""
    table = rows_of(rows, what, size)
    size = len(table)
    for r, row in enumerate(table):
        for c, value in enumerate(row):
            if value is not None and not (type(value) is int and 0 < value <= size):
                row[c] = _value(value, 0, size, Cell(r, c), what) or None
    return tuple(map(tuple, table))


def as_marks(
    rows: Iterable[Iterable[Iterable[int] | None]],
    what: str,
    size: int | None = None,
    most: int = 0,
) -> Marks:
    """Check rows of pencil marks, and return them sorted. They go up to `most`, or the size."""
    table = rows_of(rows, what, size)
    most = most or len(table)
    for r, row in enumerate(table):
        for c, marks in enumerate(row):
            if marks is None:
                continue
            if not isinstance(marks, Iterable):
                cause = _("{cell} of {what} must be a list of values")
                raise IllegalError(cause.format(cell=Cell(r, c), what=what))
            row[c] = tuple(sorted({_value(m, 1, most, Cell(r, c), what) for m in marks}))
    return tuple(map(tuple, table))


def _value(value: Any, least: int, size: int, cell: Cell, what: str) -> int:
    number = 0 if str(value) in ("", ".", "nan") else whole(value)  # pandas has NaN for empty
    if number is not None and least <= number <= size:
        return number
    cause = _("{cell} of {what} is {value}, not a value from 1 to {size}")
    raise IllegalError(cause.format(cell=cell, what=what, value=quoted(value), size=size))


def unpacked(cells: bytes, size: int) -> Grid:
    return in_rows([value or None for value in cells], size)
