"""Counting grids by their first band: the top row of boxes.

The other bands depend only on which values each column of the first one has. For one box, that is a
*split* of the values into as many sets as the box has columns. So first bands fall into a few
classes with equally many completions. To count a band's completions, add up, over every choice of
splits for the boxes below, the number of bands that have those splits.
"""

import math
from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, permutations, product

import numpy as np

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.counting.group import Indices, generators, least_in_orbit, line_generators

Values = frozenset[int]  # from 0
Lines = tuple[Values, ...]  # what each row, or each column, of a box holds
Split = frozenset[Values]  # its columns in any order
Band = tuple[tuple[int, ...], ...]


def _deals(allowed: Lines, width: int, left: Values) -> Iterator[Lines]:
    """Yield each way to give every line `width` of its allowed values, and no value twice."""
    if not allowed:
        yield ()
        return
    for first in map(frozenset, combinations(sorted(allowed[0] & left), width)):
        yield from ((first, *rest) for rest in _deals(allowed[1:], width, left - first))


def _continuations(lines: Lines) -> Iterator[tuple[Lines, ...]]:
    """Yield each way to run a box's lines on through further boxes, until each has every value."""
    every, width = frozenset().union(*lines), len(lines[0])

    def after(missing: Lines) -> Iterator[tuple[Lines, ...]]:
        if not missing[0]:
            yield ()
            return
        for box in _deals(missing, width, every):
            yield from ((box, *rest) for rest in after(tuple(map(Values.difference, missing, box))))

    return after(tuple(every - line for line in lines))


def _fillings(rows: Lines) -> Iterator[Band]:
    """Yield the boxes whose rows hold these values, with the first row in order."""
    first = tuple(sorted(rows[0]))
    return ((first, *rest) for rest in product(*(permutations(sorted(row)) for row in rows[1:])))


def _split_of(box: Band) -> Split:
    return frozenset(map(frozenset, zip(*box, strict=True)))


class Bands:
    """The classes of first bands. Splits are numbered, and the standard box has split 0."""

    def __init__(self, box: Boxes) -> None:
        self.box, size = box, box.rows * box.columns
        self.standard = in_rows(range(size), box.columns)
        every = frozenset(range(size))
        self._parts = list(map(frozenset, combinations(range(size), box.rows)))  # possible columns
        splits = map(frozenset, _deals((every,) * box.columns, box.rows, every))
        self.splits = list(dict.fromkeys([_split_of(self.standard), *splits]))
        self.number = {split: number for number, split in enumerate(self.splits)}
        # Row s is a relabelling that takes split s to 0, so that a band's first split is no index.
        self.to_standard = np.array([self._relabelling(self._ranks(s)) for s in self.splits])
        self.shape = (len(self.splits),) * (box.rows - 1)
        self.class_of = self._classes()
        self.members: dict[int, int] = {}  # standard bands, but for the order of their columns
        self.examples: dict[int, Band] = {}
        self._sort_bands()
        self.bands_with = self._bands_with_splits()
        # Each way to fill a stack under split 0, with a split for each band.
        ways = _continuations(tuple(self.splits[0]))
        self.below = np.array([[self.number[frozenset(lines)] for lines in way] for way in ways])

    def _ranks(self, split: Split) -> list[int]:
        """Return the values in the reading order of a box that has these columns."""
        return [value for row in zip(*sorted(map(sorted, split)), strict=True) for value in row]

    def _relabelling(self, values: list[int]) -> list[int]:
        """Return what becomes of each split when `values` become 0, 1, 2..."""
        label = {value: rank for rank, value in enumerate(values)}
        image = {part: frozenset(map(label.__getitem__, part)) for part in self._parts}
        return [self.number[frozenset(map(image.__getitem__, split))] for split in self.splits]

    def key(self, splits: list[Indices]) -> Indices:
        """Return the place in `class_of` of the band with these splits, one for each stack."""
        others = (self.to_standard[splits[0], split] for split in splits[1:])
        return reduce(lambda key, split: key * len(self.splits) + split, others)

    def _classes(self) -> Indices:
        """Give each key its class. Relabelling and reordering the stacks keep a band's class."""
        others = list(np.unravel_index(np.arange(math.prod(self.shape)), self.shape))
        splits = [np.zeros_like(others[0]), *others]
        by_columns = [value for column in zip(*self.standard, strict=True) for value in column]
        moves = [
            self.key([splits[stack] for stack in order]) for order in generators(self.box.rows)
        ]
        for order in line_generators(self.box.rows, self.box.columns):
            values = [by_columns[order[by_columns.index(value)]] for value in range(len(order))]
            relabelling = np.array(self._relabelling(values))
            moves.append(self.key([relabelling[split] for split in splits]))
        return least_in_orbit(moves)

    def _sort_bands(self) -> None:
        """Count each class's bands into `members`, and keep its least one in `examples`."""
        for continuation in _continuations(tuple(map(frozenset, self.standard))):
            boxes = [list(_fillings(rows)) for rows in continuation]
            numbers = ([self.number[_split_of(box)] for box in each] for each in boxes)
            classes = self.class_of.reshape(self.shape)[np.ix_(*numbers)]
            found = np.unique(classes, return_index=True, return_counts=True)
            for name, first, count in zip(*(array.tolist() for array in found), strict=True):
                places = np.unravel_index(first, classes.shape)
                rest = (each[place] for each, place in zip(boxes, places, strict=True))
                band = tuple(sum(rows, ()) for rows in zip(self.standard, *rest, strict=True))
                self.members[name] = self.members.get(name, 0) + count
                self.examples[name] = min(self.examples.get(name, band), band)

    def _bands_with_splits(self) -> Indices:
        """Return how many bands have given values in each column, by key."""
        first_boxes = math.factorial(self.box.rows) ** self.box.columns  # that have split 0
        sizes, counts = np.bincount(self.class_of), np.zeros_like(self.class_of)
        for name, members in self.members.items():
            counts[name] = members * first_boxes // sizes[name]
        return counts[self.class_of]

    def classes(self) -> list[tuple[Band, int]]:
        """Return a band of each class, with values from 1, and the size of the class."""
        column_orders = math.factorial(self.box.columns) ** (self.box.rows - 1)
        return sorted(
            (tuple(tuple(v + 1 for v in row) for row in band), self.members[name] * column_orders)
            for name, band in self.examples.items()
        )

    def completions(self, band: Band) -> int:
        """Return the number of grids that have this first band."""
        columns = [frozenset(value - 1 for value in column) for column in zip(*band, strict=True)]
        splits = (self.number[frozenset(lines)] for lines in in_rows(columns, self.box.columns))
        stacks = [self.to_standard[split].argsort()[self.below] for split in splits]
        ways = (
            self.bands_with[self.key(list(np.ix_(*(stack[:, below] for stack in stacks))))]
            for below in range(self.box.columns - 1)
        )
        return int(np.sum(reduce(np.multiply, ways), dtype=np.int64))


bands_of = cache(Bands)


def count_completions(box: Boxes, band: Band, deadline: Deadline) -> int:
    return bands_of(box).completions(band)
