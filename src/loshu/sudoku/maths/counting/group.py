"""The group of symmetries without relabelling: its generators, orbits and conjugacy classes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations_with_replacement, permutations, product

import numpy as np
from numpy.typing import NDArray

from loshu.core.cell import in_rows
from loshu.core.chance import Chance
from loshu.grid.permutations import Permutation
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.symmetry import Symmetry

Indices = NDArray[np.intp]

_COMMUTING = 3  # so many, drawn at random, nearly always generate all the others


def least_in_orbit(moves: Sequence[Indices]) -> Indices:
    """Return, for each point, the least that it can reach. Each move permutes the points."""
    least = np.arange(len(moves[0]))
    while True:
        before = least
        for move in moves:
            least = np.minimum(least, least[move])
        least = least[least]
        if np.array_equal(least, before):
            return least


def generators(count: int) -> list[list[int]]:
    """Return a swap and a cycle, which generate all the permutations of `count` things."""
    return [[1, 0, *range(2, count)], [*range(1, count), 0]]


def line_generators(width: int, groups: int) -> Iterable[list[int]]:
    """Yield generators of the permutations that keep each group of `width` lines together."""
    for order in generators(width):
        yield [*order, *range(width, width * groups)]
    for order in generators(groups):
        yield [group * width + line for group in order for line in range(width)]


@cache
def line_orders(width: int, groups: int) -> list[Permutation]:
    """Return every order of the rows that keeps the bands together, or the same for columns."""
    parts = permutations(in_rows(range(1, width * groups + 1), width))
    return sorted(tuple(chain(*lines)) for p in parts for lines in product(*map(permutations, p)))


def _line_classes(width: int, groups: int) -> list[tuple[Permutation, int]]:
    """Return the least member and the size of each conjugacy class of `line_orders`."""
    orders = line_orders(width, groups)
    place, array = {order: at for at, order in enumerate(orders)}, np.array(orders) - 1
    moves = []
    for move in map(np.array, line_generators(width, groups)):
        conjugates = move[array[:, move.argsort()]] + 1
        moves.append(np.array([place[tuple(order)] for order in conjugates.tolist()]))
    leaders, sizes = np.unique(least_in_orbit(moves), return_counts=True)
    return [(orders[leader], int(size)) for leader, size in zip(leaders, sizes, strict=True)]


def conjugacy_classes(box: Boxes) -> Iterator[tuple[Symmetry, int]]:
    """Yield a member and the size of each conjugacy class, the identity first."""
    down, across = _line_classes(box.rows, box.columns), _line_classes(box.columns, box.rows)
    is_square = box.rows == box.columns
    # Conjugating by the transposition swaps what is done to the rows and to the columns.
    pairs = combinations_with_replacement(down, 2) if is_square else product(down, across)
    for (rows, row_ways), (columns, column_ways) in pairs:
        ways = row_ways * column_ways * (2 if is_square and rows != columns else 1)
        yield Symmetry(box, rows=rows, columns=columns), ways
    # With a transposition, all that matters is the class of the product of the two orders.
    for columns, ways in across if is_square else ():
        row_ways = len(line_orders(box.rows, box.columns))
        yield Symmetry(box, transpose=True, columns=columns), row_ways * ways


def commuting_with(member: Symmetry) -> list[Symmetry]:
    """Return some symmetries that commute with a member from `conjugacy_classes`."""
    box = member.box
    across = _commuting(member.columns, box.columns, box.rows)
    if member.transpose:
        return [Symmetry(box, rows=order, columns=order) for order in across]
    down = _commuting(member.rows, box.rows, box.columns)
    return [*(Symmetry(box, rows=o) for o in down), *(Symmetry(box, columns=o) for o in across)]


def _commuting(order: Permutation, width: int, groups: int) -> list[Permutation]:
    orders, own = np.array(line_orders(width, groups)), np.array(order)
    found = orders[(orders[:, own - 1] == own[orders - 1]).all(axis=1)].tolist()
    chance = Chance(0)
    return [tuple(chance.choice(found)) for _ in range(_COMMUTING)]
