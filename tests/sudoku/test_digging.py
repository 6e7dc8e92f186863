import numpy as np
import pytest
import sudoku_oracle as oracle

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.grid import kernel, search
from loshu.grid.board import Board
from loshu.sudoku.generating import batch
from loshu.sudoku.generating.layouts import orbits_of

NINE = oracle.units(9, (3, 3))


def by_oracle(cells):
    return len(oracle.solutions(cells, NINE, 2)) == 1


def by_search(cells):
    return len(list(search.solutions(Board(kernel.CLASSIC, bytes(cells)), 2, Deadline()))) == 1


def plainly_dug(grid, orbits, floor, is_unique):
    cells = grid.tolist()
    for orbit in orbits:
        trial = [0 if cell in orbit else value for cell, value in enumerate(cells)]
        if 81 - trial.count(0) >= floor and is_unique(trial):
            cells = trial
    return cells


@pytest.mark.parametrize(
    ("symmetry", "count", "floors", "is_unique"),
    [
        (None, 2, [34], by_oracle),
        (None, 40, [0, 0, 0, 27, 80, 81], by_search),
        ("half-turn", 40, [0, 0, 31], by_search),
        ("quarter-turn,left-right", 40, [0, 0, 45], by_search),
    ],
)
def test_a_batch_is_dug_as_one_orbit_at_a_time_would(symmetry, count, floors, is_unique):
    rng, orbits = np.random.default_rng(count), orbits_of(9, symmetry)
    grids, floors = batch.random_grids(len(orbits), count), (floors * count)[:count]
    orders = rng.random((count, len(orbits))).argsort().astype(np.uint8)
    expected = [
        plainly_dug(grid, [orbits[index] for index in order], floor, is_unique)
        for grid, order, floor in zip(grids, orders, floors, strict=True)
    ]
    for name in _native.sudoku_kernels():
        cells = bytearray(grids)
        assert _native.sudoku_dig(name, cells, bytes(floors), orders.tobytes(), orbits, Deadline())
        assert np.reshape(cells, (count, 81)).tolist() == expected


@pytest.mark.parametrize(
    ("order", "orbits"),
    [([0], [[81]]), ([0], [[]]), ([1], [[0]]), ([0, 1], [[0], [0]]), ([0], [[0], [1]])],
)
def test_the_kernel_refuses_bad_orbits(order, orbits):
    cells = bytearray(batch.random_grids(1, 1))
    with pytest.raises(ValueError, match="outside"):
        _native.sudoku_dig("portable", cells, bytes(1), bytes(order), orbits, Deadline())
