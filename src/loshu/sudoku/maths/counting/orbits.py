"""The orbits of a group that is given by generators."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def least_in_orbit(moves: Sequence[Indices]) -> Indices:
    """For each point, the least that it can reach. Each move is a permutation of the points."""
    least = np.arange(len(moves[0]))
    while True:
        before = least
        for move in moves:
            least = np.minimum(least, least[move])
        least = least[least]
        if np.array_equal(least, before):
            return least


def shuffles(count: int) -> list[list[int]]:
    """A swap and a cycle, which generate all the permutations."""
    return [[1, 0, *range(2, count)], [*range(1, count), 0]]


def line_shuffles(width: int, groups: int) -> Iterable[list[int]]:
    """Generators of the permutations that keep groups of lines together."""
    for order in shuffles(width):
        yield [*order, *range(width, width * groups)]
    for order in shuffles(groups):
        yield [group * width + line for group in order for line in range(width)]
