"""Digging classic 9×9 puzzles in batches, so that the kernel's lanes are full."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.verdict import Verdict
from loshu.grid import kernel
from loshu.grid.kernel import CELLS, VERDICTS
from loshu.sudoku.generating.layouts import Orbits
from loshu.sudoku.pack import Pack

Grids = NDArray[np.uint8]


def random_grids(seed: int, count: int) -> Grids:
    return np.frombuffer(_native.sudoku_random_grids(seed, count), np.uint8).reshape(count, CELLS)


def are_unique(puzzles: Grids) -> NDArray[np.bool_]:
    codes = Pack(puzzles.reshape(-1).data).solve(None).codes if len(puzzles) else b""
    return np.equal(np.frombuffer(codes, np.uint8), VERDICTS.index(Verdict.UNIQUE))


def dug(grids: Grids, orbits: Orbits, seed: int, least: Sequence[int]) -> Grids:
    """Each without every orbit, in a random order, that leaves it unique and with its `least`."""
    # NumPy keeps a bit generator's raw stream the same in every version, unlike its shuffles.
    words = np.random.PCG64(seed).random_raw(len(grids) * len(orbits))
    orders = words.reshape(len(grids), -1).argsort(kind="stable").astype(np.uint8).tobytes()
    puzzles = grids.copy()
    cells = puzzles.reshape(-1).data
    if not _native.sudoku_dig(kernel.name(), cells, bytes(least), orders, orbits, Deadline()):
        raise OutOfTime
    return puzzles


def are_minimal(puzzles: Grids) -> NDArray[np.bool_]:
    owners, cells = np.nonzero(puzzles)
    trials = puzzles[owners]
    trials[np.arange(len(cells)), cells] = 0
    return np.equal(np.bincount(owners, are_unique(trials), len(puzzles)), 0)
