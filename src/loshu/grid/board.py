"""A puzzle as the solvers see it."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Self

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.grid.geometry import Geometry


@dataclass(frozen=True, slots=True)
class Board:
    geometry: Geometry
    givens: bytes
    allowed: tuple[int, ...] | None = None  # a mask for each cell, where some values are ruled out

    @property
    def size(self) -> int:
        return self.geometry.size

    def clues(self) -> list[int]:
        return list(compress(range(len(self.givens)), self.givens))

    def masks(self) -> "array[int]":
        """What each cell may hold, before any deduction."""
        by_value = [(1 << self.size) - 1, *(1 << bit for bit in range(self.size))]
        masks = [by_value[value] for value in self.givens]
        return array("Q", map(int.__and__, masks, self.allowed) if self.allowed else masks)

    def propagate(self) -> list[int] | None:
        """Each cell's candidates after all singles, or None where those end in a contradiction."""
        return _native.grid_propagate(self.size, self.geometry.packed, self.masks())

    def with_values(self, values: Iterable[tuple[int, int]]) -> Self:
        givens = bytearray(self.givens)
        for cell, value in values:
            givens[cell] = value
        return type(self)(self.geometry, bytes(givens), self.allowed)

    def without(self, *cells: int) -> Self:
        return self.with_values((cell, 0) for cell in cells)

    def banning(self, cell: int, value: int) -> Self:
        allowed = list(self.allowed or [(1 << self.size) - 1] * len(self.givens))
        allowed[cell] &= ~(1 << value - 1)
        return type(self)(self.geometry, self.givens, tuple(allowed))

    def has_few_clashes(self) -> bool:
        """Return True if its clashes could be slips. A misread picture clashes everywhere."""
        clashes = sum(1 for _clash in self.geometry.clashes(self.givens))
        return clashes <= max(self.size, len(self.clues()) // 2)

    def accepts(self, grid: bytes) -> bool:
        """Whether the grid is a solution. This shares nothing with the solvers."""
        values = set(range(1, self.size + 1))
        return (
            all({grid[cell] for cell in unit.cells} == values for unit in self.geometry.units)
            and all(given in (0, value) for given, value in zip(self.givens, grid, strict=True))
            and all(mask >> grid[cell] - 1 & 1 for cell, mask in enumerate(self.allowed or ()))
        )


Finder = Callable[[Board, int, Deadline], Iterator[bytes]]
"""Gives a board's solutions up to a limit, each once, or raises OutOfTime on the way."""
