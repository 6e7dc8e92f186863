"""Making classic 9×9 puzzles in batches, which the vector kernel solves many at a time."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from loshu import _native
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.verdict import Verdict
from loshu.grid import processor
from loshu.grid.generating.digging import Orbits
from loshu.grid.kernel import CELLS, VERDICTS
from loshu.sudoku.generating.request import Request
from loshu.sudoku.pack import Pack

Grids = NDArray[np.uint8]

_BATCH, _RATED_BATCH = 512, 64


def make(request: Request, chance: Chance) -> Iterator[tuple[bytes, bytes]]:
    """Return a batch of puzzles, each with its solution."""
    grids = random_grids(chance.word(), _RATED_BATCH if request.difficulty else _BATCH)
    targets = [request.target_clues(chance) for _grid in range(len(grids))]
    puzzles = dug(grids, request.orbits, chance.word(), targets)
    if request.minimal and len(request.orbits) < CELLS:
        kept = _are_minimal(puzzles)
        puzzles, grids = puzzles[kept], grids[kept]
    as_bytes = (each.view(f"V{CELLS}").ravel().tolist() for each in (puzzles, grids))
    return zip(*as_bytes, strict=True)


def random_grids(seed: int, count: int) -> Grids:
    return np.frombuffer(_native.sudoku_random_grids(seed, count), np.uint8).reshape(count, CELLS)


def dug(grids: Grids, orbits: Orbits, seed: int, least: Sequence[int]) -> Grids:
    """Remove each grid's orbits in a random order, while it stays unique with `least` clues."""
    # NumPy keeps a bit generator's raw stream the same in every version, unlike its shuffles.
    words = np.random.PCG64(seed).random_raw(len(grids) * len(orbits))
    # Each word's last bits give way to its orbit's number. That is far quicker than an argsort.
    keys = words.reshape(len(grids), -1) >> 7 << 7 | np.arange(len(orbits), dtype=np.uint64)
    orders = (np.sort(keys).astype(np.uint8) & 127).tobytes()
    puzzles = grids.copy()
    cells = puzzles.reshape(-1).data
    if not _native.sudoku_dig(
        processor.kernel_name(), cells, bytes(least), orders, orbits, Deadline()
    ):
        raise OutOfTime
    return puzzles


def _are_minimal(puzzles: Grids) -> NDArray[np.bool_]:
    """Say of each puzzle whether it needs every clue, by solving it without each in turn."""
    owners, cells = np.nonzero(puzzles)
    trials = puzzles[owners]
    trials[np.arange(len(cells)), cells] = 0
    verdicts = np.frombuffer(Pack(trials.reshape(-1).data).solve(None).codes, np.uint8)
    is_redundant = verdicts == VERDICTS.index(Verdict.UNIQUE)
    return np.equal(np.bincount(owners, is_redundant, len(puzzles)), 0)
