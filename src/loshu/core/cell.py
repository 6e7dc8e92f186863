"""Cells, and grids of them."""

from collections.abc import Iterable, Sequence, Sized
from typing import Any, NamedTuple, TypeVar

from loshu.core.errors import IllegalError, LimitError
from loshu.core.messages import _, grouped, ngettext

T = TypeVar("T")

Grid = tuple[tuple[int | None, ...], ...]
"""Rows of values, with None for an unknown cell."""


class Cell(NamedTuple):
    """A place in a grid. It counts from 0, to index a grid, and prints from 1, as `r3c5`."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.column + 1}"


def cell_at(index: int, width: int) -> Cell:
    """Return the cell with this index, counting row by row from 0."""
    return Cell(*divmod(index, width))


def cells_at(indices: Iterable[int], width: int) -> tuple[Cell, ...]:
    return tuple(cell_at(index, width) for index in indices)


def names(cells: Iterable[object]) -> list[str]:
    """Return the names of cells or lines, such as "r3c5"."""
    return [str(cell) for cell in cells]


def in_rows(flat: Sequence[T], width: int) -> tuple[tuple[T, ...], ...]:
    """Cut a flat sequence into rows."""
    return tuple([tuple(flat[start : start + width]) for start in range(0, len(flat), width)])


def packed(grid: Grid) -> bytes:
    """Return a grid as the solvers take it: a byte for each cell, with 0 for an unknown one."""
    return bytes([value or 0 for row in grid for value in row])


def cell_count(count: int) -> str:
    return ngettext("{n} cell", "{n} cells", count).format(n=count)


def square_table(
    rows: Iterable[Iterable[Any]], what: str, most: int, size: int | None = None
) -> list[list[Any]]:
    """Return the rows as lists, after checking that they form a square.

    It may have up to `most` rows, and must have `size` if that is given. Errors call it `what`.
    """
    try:
        table = [list(row) for row in rows]
    except TypeError:
        raise IllegalError(_("{what} must be a list of rows").format(what=what)) from None
    if len(table) > most:
        cause = _("{what} has {n} rows, over the limit of {most}")
        raise LimitError(cause.format(what=what, n=grouped(len(table)), most=grouped(most)))
    if not (size := size or len(table)):
        raise IllegalError(_("{what} has 0 rows").format(what=what))
    require_shape(table, what, size, size)
    return table


def require_shape(table: Sequence[Sized], what: str, width: int, height: int) -> None:
    """Raise unless the table has this many rows, each of this width. Errors call it `what`."""
    if len(table) != height:
        cause = _("{what} has {n} rows, not {wanted}")
        raise IllegalError(cause.format(what=what, n=len(table), wanted=height))
    for number, row in enumerate(table, 1):
        if len(row) != width:
            cause = _("row {number} of {what} has {cells}, not {wanted}")
            cells = cell_count(len(row))
            raise IllegalError(cause.format(number=number, what=what, cells=cells, wanted=width))
