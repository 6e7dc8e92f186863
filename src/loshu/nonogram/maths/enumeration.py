"""The census's inner loop: every small picture that starts with given row clues, in NumPy arrays.

A line is n bits. A picture is n² bits, with row r from bit n·r up. Pictures with the same clues
have the same first clues, so they meet in one shard and no shard needs another.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from loshu.core.deadline import Deadline
from loshu.nonogram.clues import Clue, clue_of

Words = NDArray[np.uint32]
Start = tuple[int, tuple[int, ...]]  # the size, and the numbers of the first rows' clues

_FREE_ROWS = 3  # keeps a shard near a million pictures at most
_CHUNK = 1 << 15  # pictures whose arrays stay in the processor's cache


@cache
def _placements(size: int) -> list[list[int]]:
    """Return the lines that have each clue. A clue's number is its place in this list."""
    lines: dict[Clue, list[int]] = {}
    for line in range(1 << size):
        lines.setdefault(clue_of(line >> cell & 1 for cell in range(size)), []).append(line)
    return list(lines.values())


def _as_column(line: int, size: int) -> int:
    """Return the picture that has this line as its first column."""
    return sum((line >> cell & 1) << size * cell for cell in range(size))


@cache
def _deductions(size: int) -> Words:
    """Tabulate line logic. At `line << size | known` are the cells that follow, as a column."""
    table = np.zeros(1 << 2 * size, np.uint32)
    for lines in _placements(size):
        for line, known in product(lines, range(1 << size)):
            varying = 0
            for other in lines:
                if not (other ^ line) & known:
                    varying |= other ^ line
            table[line << size | known] = _as_column(~varying, size)
    return table


def starts(size: int) -> list[Start]:
    """Return the shards: each combination of clues for the first rows."""
    clues, fixed = range(len(_placements(size))), max(size - _FREE_ROWS, 0)
    return [(size, first) for first in product(clues, repeat=fixed)]


def tally(start: Start, deadline: Deadline) -> list[list[int]]:
    """Count pictures, clue sets, unique and line-solvable pictures, by their filled cells."""
    size, first = start
    pictures, transposed = _pictures(size, first)
    keys = _clue_keys(size, pictures, transposed)
    _, one, sharing = np.unique(keys, return_index=True, return_counts=True)
    unique = one[sharing == 1]
    parts = np.split(unique, range(_CHUNK, len(unique), _CHUNK))
    deadline.check()
    solved = np.concatenate([_line_solvable(size, pictures[p], transposed[p]) for p in parts])
    groups = pictures, pictures[one], pictures[unique], solved
    return [np.bincount(np.bitwise_count(g), minlength=size * size + 1).tolist() for g in groups]


def _pictures(size: int, first: tuple[int, ...]) -> tuple[Words, Words]:
    """Return every picture whose first rows have these clues, and their transposes."""
    columns = np.array([_as_column(line, size) for line in range(1 << size)], np.uint32)
    pictures = transposed = np.zeros(1, np.uint32)
    for row in range(size):
        choices = _placements(size)[first[row]] if row < len(first) else range(1 << size)
        lines = np.array(choices, np.uint32)
        pictures = np.bitwise_or.outer(pictures, lines << size * row).ravel()
        transposed = np.bitwise_or.outer(transposed, columns[lines] << row).ravel()
    return pictures, transposed


def _clue_keys(size: int, pictures: Words, transposed: Words) -> NDArray[np.int64]:
    """Return a key for each picture, whose digits are the numbers of its clues."""
    clues, numbers = _placements(size), np.zeros(1 << size, np.int64)
    for number, lines in enumerate(clues):
        numbers[lines] = number
    keys = np.zeros(len(pictures), np.int64)
    for words, row in product((pictures, transposed), range(size)):
        keys *= len(clues)
        keys += numbers.take(words >> size * row & (1 << size) - 1)
    return keys


def _sweep(size: int, pictures: Words, known: Words) -> Words:
    """Return the cells known after line logic on every row, transposed for the next sweep."""
    table, line, result = _deductions(size), (1 << size) - 1, np.zeros_like(known)
    for row in range(size):
        state = (pictures >> size * row & line) << size | known >> size * row & line
        result |= table.take(state) << row
    return result


def _line_solvable(size: int, pictures: Words, transposed: Words) -> Words:
    """Return the pictures that line logic solves. It only needs to track the known cells."""
    known, whole, solved = np.zeros_like(pictures), (1 << size * size) - 1, [pictures[:0]]
    while len(pictures):
        more = _sweep(size, transposed, _sweep(size, pictures, known))
        solved.append(pictures[more == whole])
        going = np.flatnonzero((more != known) & (more != whole))
        pictures, transposed, known = pictures[going], transposed[going], more[going]
    return np.concatenate(solved)
