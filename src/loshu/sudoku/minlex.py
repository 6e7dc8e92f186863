"""The canonical-form kernel, on grids as bytes."""

import math
from collections.abc import Iterator
from hashlib import sha256
from itertools import chain, permutations
from typing import NamedTuple

from loshu import _native
from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_CANONICAL_SIZE
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.requirements import shape
from loshu.sudoku.maths.symmetry import Order, Symmetry

ID_DIGITS = 24


class Least(NamedTuple):
    """`ties` symmetries give the form, if those that only reorder its empty lines count as one."""

    form: bytes
    moves: bytes  # some of them, each as 0 or 1 for transposing, then rows, columns and labels
    ties: int


def least_of(box: Boxes, cells: bytes, deadline: Deadline, keep: int = 1) -> Least:
    if (size := box.rows * box.columns) > (most := MAX_CANONICAL_SIZE):
        raise LimitError(f"least forms are found up to {most}x{most}, not {size}x{size}")
    if not (found := _native.sudoku_least_forms(shape(box), cells, keep, deadline)):
        raise OutOfTime
    return Least(found[0], found[1], found[2][0])


def least_of_each(box: Boxes, puzzles: bytes | bytearray | memoryview) -> Iterator[Least]:
    """For puzzles end to end, each with one move."""
    found = _native.sudoku_least_forms(shape(box), puzzles, 1, Deadline())
    assert found
    size = box.rows * box.columns
    return map(Least, _cut(found[0], size * size), _cut(found[1], 3 * size + 1), found[2])


def _cut(data: bytes, length: int) -> list[bytes]:
    return [data[start : start + length] for start in range(0, len(data), length)]


def id_of(box: Boxes, form: bytes) -> str:
    """Users store ids, so neither this nor the choice of form may ever change."""
    return sha256(bytes(shape(box)) + form).hexdigest()[:ID_DIGITS]


def symmetries(box: Boxes, least: Least) -> Iterator[Symmetry]:
    size = box.rows * box.columns
    for move in _cut(least.moves, 3 * size + 1):
        rows, columns, relabel = _cut(move[1:], size)
        yield Symmetry(box, transpose=bool(move[0]), rows=rows, columns=columns, relabel=relabel)


def count_automorphisms(box: Boxes, least: Least) -> int:
    count = least.ties
    if 0 in least.form:
        for empty, width in zip(_empty_lines(box, least.form), shape(box), strict=True):
            if len(empty) > 1:
                count *= math.prod(math.factorial(len(part)) for part in _alike(empty, width))
    return count


def idle_symmetries(box: Boxes, form: bytes) -> Iterator[Symmetry]:
    """Those that move only empty lines, the identity first."""
    size, (empty_rows, empty_columns) = box.rows * box.columns, _empty_lines(box, form)
    for rows in _orders(tuple(range(1, size + 1)), _alike(empty_rows, box.rows)):
        for columns in _orders(tuple(range(1, size + 1)), _alike(empty_columns, box.columns)):
            yield Symmetry(box, rows=rows, columns=columns)


def _empty_lines(box: Boxes, form: bytes) -> tuple[list[int], list[int]]:
    blank = bytes(size := box.rows * box.columns)
    rows = [r for r in range(size) if form.startswith(blank, r * size)]
    return rows, [c for c in range(size) if form[c::size] == blank]


Alike = list[Order]  # lines, or whole bands, that can change places


def _alike(empty: list[int], width: int) -> list[Alike]:
    groups: dict[int, list[int]] = {}
    for line in empty:
        groups.setdefault(line // width, []).append(line)
    whole = [tuple(group) for group in groups.values() if len(group) == width]
    return [*(list(in_rows(group, 1)) for group in groups.values()), whole]


def _orders(order: Order, parts: list[Alike]) -> Iterator[Order]:
    if not parts:
        yield order
        return
    for shuffled in permutations(parts[0]):
        places = dict(zip(chain(*parts[0]), chain(*shuffled), strict=True))
        moved = tuple(order[places.get(place, place)] for place in range(len(order)))
        yield from _orders(moved, parts[1:])
