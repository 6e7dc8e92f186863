"""What a rule may know of its puzzle."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar

from loshu.core.cell import Cell, cell_at
from loshu.core.frozen import frozen
from loshu.grid.markings import Cells

T = TypeVar("T")

Filled = Mapping[Cell, int]
"""The values of a grid, by cell. An empty cell is left out."""
Pair = tuple[Cell, Cell]
Steps = tuple[tuple[int, int], ...]
"""Moves, each by so many rows and columns."""

SIDE_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
KING_STEPS = (*SIDE_STEPS, (1, 1), (1, -1), (-1, 1), (-1, -1))


class AnyRule(Protocol):
    """What one rule may ask of another. Importing the real class would make a circle."""

    @property
    def type(self) -> str: ...
    def named_cells(self) -> list[Cell]: ...


@frozen()
class Frame:
    """A puzzle's size and its rules, with the square grid's shape."""

    size: int
    rules: tuple[AnyRule, ...] = ()

    def each(self, kind: type[T]) -> list[T]:
        """Return the puzzle's rules of one class."""
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def at(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        """Return the cells' indices, which constraints take."""
        size = self.size
        return tuple([row * size + column for row, column in cells])

    @property
    def cells(self) -> Cells:
        return _cells(self.size)

    def has(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.size and 0 <= cell.column < self.size

    def neighbours(self, cell: Cell, steps: Iterable[tuple[int, int]] = SIDE_STEPS) -> list[Cell]:
        """Return the cells that are one of these steps away. By default, those side by side."""
        size, (row, column) = self.size, cell
        places = ((row + down, column + across) for down, across in steps)
        return [Cell(r, c) for r, c in places if 0 <= r < size and 0 <= c < size]

    def pairs(
        self, cells: Iterable[Cell] | None = None, steps: Steps = SIDE_STEPS[:2]
    ) -> list[Pair]:
        """Return each cell, or each of these, with its neighbours: by default, right and below."""
        by_cell = _pairs(self.size, steps)
        return [pair for cell in (by_cell if cells is None else cells) for pair in by_cell[cell]]

    def lines(self) -> list[Cells]:
        """Return the rows from the left, and then the columns from the top."""
        size, cells = self.size, self.cells
        rows = [cells[row * size : (row + 1) * size] for row in range(size)]
        return rows + [cells[column::size] for column in range(size)]


def pieces(cells: Iterable[Cell], *, diagonally: bool = False) -> list[list[Cell]]:
    """Split cells into connected pieces, in reading order."""
    left, found = set(cells), []
    while left:
        left.remove(first := min(left))
        piece = [first]
        for row, column in piece:
            steps = KING_STEPS if diagonally else SIDE_STEPS
            near = left & {Cell(row + down, column + across) for down, across in steps}
            piece += near
            left -= near
        found.append(sorted(piece))
    return found


def is_connected(cells: Iterable[Cell]) -> bool:
    """Return True if steps between side-by-side cells join all of these."""
    return len(pieces(cells)) <= 1


@lru_cache
def _cells(size: int) -> Cells:
    return tuple([cell_at(index, size) for index in range(size * size)])


@lru_cache
def _pairs(size: int, steps: Steps) -> dict[Cell, list[Pair]]:
    frame = Frame(size)
    return {
        cell: [(cell, other) for other in frame.neighbours(cell, steps)] for cell in frame.cells
    }
