"""Cells, and grids of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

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
    return Cell(*divmod(index, width))


def names(cells: Iterable[object]) -> list[str]:
    return [str(cell) for cell in cells]


def in_rows(flat: Sequence[T], width: int) -> tuple[tuple[T, ...], ...]:
    return tuple([tuple(flat[start : start + width]) for start in range(0, len(flat), width)])
