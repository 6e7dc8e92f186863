"""The quick search for ids must give what the general minlex search gives."""

from random import Random

import pytest

from loshu import _native
from loshu.sudoku import minlex

REGULAR = bytes((3 * r + r // 3 + c) % 9 + 1 for r in range(9) for c in range(9))  # it ties often


def assert_same_ids(puzzles):
    cells = b"".join(map(bytes, puzzles))
    assert minlex.ids_of_each(cells) == [each.id for each in minlex.of_each(cells)]


@pytest.mark.parametrize("clues", [0, 1, 2, 4, 8, 12, 17, 24, 32, 45, 60, 75, 81])
def test_puzzles_of_any_density(clues):
    random = Random(clues)
    grids = [_native.sudoku_random_grids(seed, 1) for seed in range(40)] + [REGULAR] * 20
    kept = [set(random.sample(range(81), clues)) for _grid in grids]
    assert_same_ids(
        [value * (cell in cells) for cell, value in enumerate(grid)]
        for grid, cells in zip(grids, kept, strict=True)
    )


def test_puzzles_with_clashes():
    random = Random(1)
    assert_same_ids(
        [random.randint(1, 9) * (random.random() < 0.15) for _cell in range(81)] for _ in range(300)
    )
