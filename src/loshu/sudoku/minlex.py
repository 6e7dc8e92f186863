"""The minlex form of a puzzle, from the native kernel. Grids here are bytes, with 0 for empty.

Of all the puzzles that a symmetry can make from a given one, the *minlex form* is the least when
read row by row. Two puzzles are equivalent exactly when they have the same minlex form.

An *automorphism* is a symmetry that leaves a puzzle as it is. There are as many of them as there
are symmetries that give the minlex form. The kernel leaves out those that only reorder empty
lines, which can be very many, so they are counted and listed here.
"""

import math
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, permutations, repeat
from typing import NamedTuple

from loshu import _native
from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_CANONICAL_SIZE
from loshu.core.messages import _
from loshu.grid.permutations import Permutation
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.requirements import shape
from loshu.sudoku.maths.symmetry import Symmetry

CLASSIC = Boxes(3, 3)
_ID_DIGITS = 24

Swappable = list[tuple[int, ...]]  # empty lines, or whole empty bands, that can change places


class Minlex(NamedTuple):
    """A minlex form, with symmetries that take the puzzle to it."""

    box: Boxes
    form: bytes
    moves: bytes  # some symmetries, each as 0 or 1 for transposing, then rows, columns and labels
    ties: int  # how many give the form, if those that only reorder its empty lines count as one

    @property
    def id(self) -> str:
        return _ids(self.box, [self.form])[0]

    def symmetries(self) -> Iterator[Symmetry]:
        """Yield the symmetries in `moves`."""
        box, size = self.box, math.isqrt(len(self.form))
        for move in _cut(self.moves, 3 * size + 1):
            rows, columns, labels = _cut(move[1:], size)
            yield Symmetry(box, transpose=bool(move[0]), rows=rows, columns=columns, relabel=labels)

    def count_automorphisms(self) -> int:
        count = self.ties
        for groups in self._swappable() if 0 in self.form else ():
            for group in groups:
                count *= math.factorial(len(group))
        return count

    def automorphisms(self) -> Iterator[Symmetry]:
        """Yield the puzzle's automorphisms, the identity first.

        Each goes to the minlex form, reorders the empty lines there, and comes back.
        """
        moves = list(self.symmetries())
        back = moves[0].inverse()
        row_groups, column_groups = self._swappable()
        for rows in _reorderings(identity := Symmetry(self.box).rows, row_groups):
            for columns in _reorderings(identity, column_groups):
                reorder = Symmetry(self.box, rows=rows, columns=columns)
                yield from (move.then(reorder).then(back) for move in moves)

    def _swappable(self) -> tuple[list[Swappable], list[Swappable]]:
        """Return the groups of empty lines that can change places: for rows, and for columns."""
        form, box = self.form, self.box
        blank = bytes(size := box.rows * box.columns)
        rows = [r for r in range(size) if form.startswith(blank, r * size)]
        columns = [c for c in range(size) if form[c::size] == blank]
        return _grouped(rows, box.rows), _grouped(columns, box.columns)


def of(box: Boxes, cells: bytes, deadline: Deadline, keep: int = 1) -> Minlex:
    """Find a puzzle's minlex form, with up to `keep` of the symmetries that give it."""
    if (size := box.rows * box.columns) > (most := MAX_CANONICAL_SIZE):
        cause = _("minlex forms are found up to {most}x{most}, not {size}x{size}")
        raise LimitError(cause.format(most=most, size=size))
    if not (found := _native.sudoku_least_forms(shape(box), cells, keep, deadline)):
        raise OutOfTime
    return Minlex(box, found[0], found[1], found[2][0])


def of_each(puzzles: bytes | bytearray | memoryview, box: Boxes = CLASSIC) -> Iterator[Minlex]:
    """Find the minlex forms of puzzles that lie end to end, in one call of the kernel."""
    found = _native.sudoku_least_forms(shape(box), puzzles, 1, Deadline())
    assert found
    (forms, moves, ties), size = found, box.rows * box.columns
    return map(Minlex, repeat(box), _cut(forms, size * size), _cut(moves, 3 * size + 1), ties)


def ids_of_each(puzzles: bytes) -> list[str]:
    """Return the ids of 9×9 puzzles that lie end to end. That is far quicker than `of_each`."""
    found = _native.sudoku_least_forms(shape(CLASSIC), puzzles, 0, Deadline())
    assert found
    return _ids(CLASSIC, _cut(found[0], 81))


def _ids(box: Boxes, forms: Iterable[bytes]) -> list[str]:
    """Users store ids, so neither this hash nor the choice of form may ever change."""
    head = bytes(shape(box))
    return [sha256(head + form).hexdigest()[:_ID_DIGITS] for form in forms]


def _cut(data: bytes, length: int) -> list[bytes]:
    return [data[start : start + length] for start in range(0, len(data), length)]


def _grouped(empty: list[int], width: int) -> list[Swappable]:
    """Group the empty lines by band. The bands that are wholly empty make one more group."""
    if len(empty) < 2:
        return []
    bands: dict[int, list[int]] = {}
    for line in empty:
        bands.setdefault(line // width, []).append(line)
    whole = [tuple(lines) for lines in bands.values() if len(lines) == width]
    return [*(list(in_rows(lines, 1)) for lines in bands.values()), whole]


def _reorderings(order: Permutation, groups: list[Swappable]) -> Iterator[Permutation]:
    """Yield `order` under every shuffle of the members of each group."""
    if not groups:
        yield order
        return
    for shuffled in permutations(groups[0]):
        places = dict(zip(chain(*groups[0]), chain(*shuffled), strict=True))
        moved = tuple(order[places.get(place, place)] for place in range(len(order)))
        yield from _reorderings(moved, groups[1:])
