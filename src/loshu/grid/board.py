"""A puzzle as the solvers see it."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from operator import and_
from typing import Self

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.grid.geometry import Geometry


@dataclass(frozen=True, slots=True)
class Board:
    """A puzzle's constraints and clues, with none of its symbols or credits. See `geometry.py`."""

    geometry: Geometry
    givens: bytes
    allowed: tuple[int, ...] | None = None  # a mask for each cell, where some values are ruled out

    @property
    def size(self) -> int:
        return self.geometry.size

    def clues(self) -> list[int]:
        """Return the cells that have a clue."""
        return list(compress(range(len(self.givens)), self.givens))

    def masks(self) -> "array[int]":
        """Return the values that each cell may hold, before any deduction."""
        by_value = [(1 << self.size) - 1, *(1 << bit for bit in range(self.size))]
        masks = list(map(by_value.__getitem__, self.givens))
        return array("Q", list(map(and_, masks, self.allowed)) if self.allowed else masks)

    def propagate(self) -> list[int] | None:
        """Return the candidates that singles and constraints leave, or None at a contradiction."""
        return _native.grid_propagate(self.geometry.solver, self.masks())

    def with_values(self, values: Iterable[tuple[int, int]]) -> Self:
        """Return the board with these (cell, value) pairs as clues."""
        givens = bytearray(self.givens)
        for cell, value in values:
            givens[cell] = value
        return type(self)(self.geometry, bytes(givens), self.allowed)

    def without(self, *cells: int) -> Self:
        """Return the board without the clues in these cells."""
        return self.with_values((cell, 0) for cell in cells)

    def banning(self, cell: int, value: int) -> Self:
        """Return the board with this value ruled out of this cell."""
        allowed = list(self.allowed or [(1 << self.size) - 1] * len(self.givens))
        allowed[cell] &= ~(1 << value - 1)
        return type(self)(self.geometry, self.givens, tuple(allowed))

    def under(self, geometry: Geometry) -> Self:
        """Return the board with other rules."""
        return type(self)(geometry, self.givens, self.allowed)

    def has_few_clashes(self) -> bool:
        """Return True if the clashes are few enough to be typing mistakes in a real puzzle."""
        clashes = sum(1 for _clash in self.geometry.clashes(self.givens))
        return clashes <= max(self.size, len(self.clues()) // 2)

    def accepts(self, grid: bytes) -> bool:
        """Return True if the grid is a solution. This check shares no code with the solvers."""
        values = set(range(1, self.size + 1))
        return (
            all(values == {*map(grid.__getitem__, unit.cells)} for unit in self.geometry.units)
            and bytes(compress(grid, self.givens)) == self.givens.replace(b"\0", b"")
            and all(mask >> grid[cell] - 1 & 1 for cell, mask in enumerate(self.allowed or ()))
            and not any(self.geometry.broken(grid))
        )


Finder = Callable[[Board, int, Deadline], Iterator[bytes]]
"""Yields a board's solutions up to a limit, each once, or raises OutOfTime on the way."""
