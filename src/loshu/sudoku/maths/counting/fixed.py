"""The grids that a symmetry fixes, up to relabelling.

A *template* is a set of cells that could hold one value, and a grid without its labels is a
partition of the cells into templates. A symmetry fixes it just when the partition is made of whole
cycles of templates. So the count is one of exact covers, and needs no search over relabellings.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.counting.group import Indices, commuting_with, least_in_orbit
from loshu.sudoku.maths.symmetry import Symmetry

Masks = NDArray[np.uint64]  # two words for each set of cells


class Templates:
    """Every template for one shape of box, numbered in order."""

    def __init__(self, box: Boxes) -> None:
        self.size = size = box.rows * box.columns
        columns = np.empty((1, 0), np.intp)  # of each template, row by row
        for row in range(size):
            above = columns.repeat(size, axis=0)
            new = np.tile(np.arange(size), len(columns))[:, None]
            in_band = above[:, row - row % box.rows :] // box.columns
            fits = (above != new).all(axis=1) & (in_band != new // box.columns).all(axis=1)
            columns = np.hstack([above, new])[fits]
        self.cells = (columns + size * np.arange(size)).T.copy()
        every = np.arange(size * size)
        # A template's key is its columns as the digits of a number, so the keys are in order.
        self.digits = every % size * size ** (size - 1 - every // size)
        self.keys = self.digits[self.cells].sum(axis=0)
        bits = np.zeros((size * size, 2), np.uint64)
        bits[every, every // 64] = np.uint64(1) << (every % 64).astype(np.uint64)
        self.masks: Masks = bits[self.cells].sum(axis=0)

    def moved_by(self, symmetry: Symmetry) -> Indices:
        """Return, for each template, the one that the symmetry moves to it."""
        cells = np.arange(self.size**2).reshape(self.size, self.size)
        lines = np.ix_(np.array(symmetry.rows) - 1, np.array(symmetry.columns) - 1)
        sources = (cells.T if symmetry.transpose else cells)[lines].ravel()
        return np.asarray(self.keys.searchsorted(self.digits[sources][self.cells].sum(axis=0)))

    def cycles(self, move: Indices) -> Iterator[tuple[Indices, Masks]]:
        """Yield the cycles of disjoint templates, by length: the least of each, and its cells."""
        first, current, covered = np.arange(len(move)), move, self.masks
        while len(first):
            closed = current == first
            yield first[closed], covered[closed]
            overlap = covered & self.masks[current]
            goes_on = (current > first) & ((overlap[:, 0] | overlap[:, 1]) == 0)
            first, current = first[goes_on], current[goes_on]
            current, covered = move[current], covered[goes_on] | self.masks[current]


templates_of = cache(Templates)


def count_fixed(member: Symmetry, deadline: Deadline) -> int:
    """Count the grids that a symmetry fixes, up to relabelling.

    Each exact cover is counted once for each of its cells, by the cycle that has that cell. Cycles
    that a commuting symmetry maps to each other are in equally many covers, so only one is tried.
    """
    templates = templates_of(member.box)
    move, every = templates.moved_by(member), (1 << templates.size**2) - 1
    firsts, pieces = map(np.concatenate, zip(*templates.cycles(move), strict=True))
    if _as_integer(np.bitwise_or.reduce(pieces)) != every:
        return 0
    kinds = least_in_orbit([move, *map(templates.moved_by, commuting_with(member))])[firsts]
    total = 0
    _kinds, places, sizes = np.unique(kinds, return_index=True, return_counts=True)
    for place, alike in zip(places, sizes, strict=True):
        cells = _as_integer(pieces[place])
        covers, finished = _native.sudoku_count_covers(every ^ cells, pieces.ravel().data, deadline)
        if not finished:
            raise OutOfTime
        total += covers * int(alike) * cells.bit_count()
    return total // every.bit_count()


def _as_integer(words: Masks) -> int:
    return int(words[1]) << 64 | int(words[0])
