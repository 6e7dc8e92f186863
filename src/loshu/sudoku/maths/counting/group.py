"""The symmetry group without relabelling, and its conjugacy classes."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations_with_replacement, permutations, product

import numpy as np

from loshu.core.cell import in_rows
from loshu.core.chance import Chance
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.counting.orbits import least_in_orbit, line_shuffles
from loshu.sudoku.maths.symmetry import Order, Symmetry

_COMMUTING = 3  # so many, drawn at random, nearly always generate all the others


@cache
def line_orders(width: int, groups: int) -> list[Order]:
    """Every order of the rows that keeps the bands together, or the same for columns."""
    parts = permutations(in_rows(range(1, width * groups + 1), width))
    return sorted(tuple(chain(*lines)) for p in parts for lines in product(*map(permutations, p)))


def _line_classes(width: int, groups: int) -> list[tuple[Order, int]]:
    """The least member and the size of each conjugacy class of `line_orders`."""
    orders = line_orders(width, groups)
    place, array = {order: at for at, order in enumerate(orders)}, np.array(orders) - 1
    moves = []
    for shuffle in map(np.array, line_shuffles(width, groups)):
        conjugates = shuffle[array[:, shuffle.argsort()]] + 1
        moves.append(np.array([place[tuple(order)] for order in conjugates.tolist()]))
    leaders, sizes = np.unique(least_in_orbit(moves), return_counts=True)
    return [(orders[leader], int(size)) for leader, size in zip(leaders, sizes, strict=True)]


def conjugacy_classes(box: Boxes) -> Iterator[tuple[Symmetry, int]]:
    """A member and the size of each, the identity first."""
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
    """Some symmetries that commute with a member from `conjugacy_classes`."""
    box = member.box
    across = _commuting(member.columns, box.columns, box.rows)
    if member.transpose:
        return [Symmetry(box, rows=order, columns=order) for order in across]
    down = _commuting(member.rows, box.rows, box.columns)
    return [*(Symmetry(box, rows=o) for o in down), *(Symmetry(box, columns=o) for o in across)]


def _commuting(order: Order, width: int, groups: int) -> list[Order]:
    orders, own = np.array(line_orders(width, groups)), np.array(order)
    found = orders[(orders[:, own - 1] == own[orders - 1]).all(axis=1)].tolist()
    chance = Chance(0)
    return [tuple(chance.choice(found)) for _ in range(_COMMUTING)]
