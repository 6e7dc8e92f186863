"""Classic 9×9 puzzles in bulk, with no Python object for each."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from loshu import _native
from loshu.core.cell import Grid, cell_at
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.verdict import Verdict
from loshu.jobs import Shard, run_shards, shards_of
from loshu.latin import search
from loshu.latin.grids import packed, unpacked
from loshu.latin.solver import result_of
from loshu.sudoku import kernel
from loshu.sudoku.kernel import CELLS, UNKNOWN, VERDICTS
from loshu.sudoku.puzzle import Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

SHARD_PUZZLES = 4096  # lanes idle at a shard's end, and its arrays should stay in the cache


@dataclass(frozen=True)
class Pack:
    """Puzzles end to end, 81 bytes each."""

    cells: bytearray | memoryview
    unread: tuple[str, ...] = field(default=(), compare=False)  # beside each of them

    def __len__(self) -> int:
        return len(self.cells) // CELLS

    def puzzle(self, index: int) -> Puzzle:
        return Puzzle(unpacked(bytes(self.part(index, index + 1).cells), 9), unread=self.unread)

    @property
    def givens(self) -> Grid:
        """Those of the first puzzle."""
        return self.puzzle(0).givens

    def part(self, start: int, end: int) -> Pack:
        return Pack(self.cells[CELLS * start : CELLS * end], self.unread)

    def solve(self, timeout: float | None) -> SolvedPack:
        solved = SolvedPack(bytearray(len(self)), *(bytearray(len(self.cells)) for _ in range(2)))
        # MAX_GUESSES bounds each puzzle to milliseconds, so only those left over need the timeout.
        _native.sudoku_solve(kernel.name(), self.cells, *solved, kernel.MAX_GUESSES, Deadline())
        index = -1
        while (index := solved.codes.find(UNKNOWN, index + 1)) >= 0:
            puzzle = self.puzzle(index)
            result = result_of(puzzle, search.solutions(puzzle.board, 2, Deadline(timeout)))
            solved.codes[index] = VERDICTS.index(result.verdict)
            found = [] if result.verdict is Verdict.UNKNOWN else list(map(packed, result.solutions))
            for grids in (solved.firsts, solved.seconds):
                grids[CELLS * index : CELLS * (index + 1)] = found.pop(0) if found else bytes(CELLS)
        return solved


class SolvedPack(NamedTuple):
    codes: bytearray  # places in VERDICTS
    firsts: bytearray
    seconds: bytearray

    def tally(self) -> dict[Verdict, int]:
        return {verdict: self.codes.count(code) for code, verdict in enumerate(VERDICTS)}

    def lines(self, templates: Sequence[str], first_index: int) -> bytearray:
        """Fills in a template for each of VERDICTS: \\1 is the index, and each \\2 a cell."""
        return _native.sudoku_write_lines(templates, first_index, *self)


class Solutions(NamedTuple):
    verdicts: NDArray[np.str_]
    """For each puzzle, "unique", "multiple", "none" or "unknown"."""
    solutions: NDArray[np.uint8]
    """In the shape of the input: each puzzle's first solution, or zeros."""


def solve_many(
    puzzles: ArrayLike, *, jobs: int | None = None, timeout: float | None = None
) -> Solutions:
    """Solves an integer array of shape (n, 81) or (n, 9, 9), with 0 for empty.

    `jobs` is the number of threads, by default one a core. `timeout` is for each puzzle.
    """
    import numpy as np

    Deadline(timeout)  # refuses a bad timeout even if no puzzle comes to need it
    grids = _as_grids(puzzles)
    cells = grids.reshape(-1)
    codes, solutions = np.empty(len(grids), np.uint8), np.empty_like(cells)

    def work(shard: Shard[Pack]) -> None:
        solved, end = shard.payload.solve(timeout), shard.start + shard.size
        codes[shard.start : end] = solved.codes
        solutions[CELLS * shard.start : CELLS * end] = solved.firsts

    step = CELLS * SHARD_PUZZLES
    packs = (Pack(cells[start : start + step].data) for start in range(0, len(cells), step))
    if jobs is None and len(cells) <= step:
        jobs = 1
    with closing(run_shards(work, shards_of(packs, len), jobs)) as done:
        for _ in done:
            pass
    return Solutions(np.array([v.value for v in VERDICTS])[codes], solutions.reshape(grids.shape))


def _as_grids(puzzles: ArrayLike) -> NDArray[np.uint8]:
    import numpy as np

    if isinstance(puzzles, str):
        raise TypeError("an array is needed, not str; for text, use sudoku.parse and sudoku.solve")
    try:
        array = np.asarray(puzzles)
    except ValueError:
        raise IllegalError("the puzzles must all have 81 cells") from None
    if array.shape[1:] not in ((CELLS,), (9, 9)):
        raise IllegalError(f"the array must have shape (n, 81) or (n, 9, 9), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise IllegalError(f"the array must hold integers, not {array.dtype}")
    if array.size and (array.max() > 9 or (array.dtype.kind == "i" and array.min() < 0)):
        place = int(np.argmax((array < 0) | (array > 9)))
        raise IllegalError(
            f"{cell_at(place % CELLS, 9)} of puzzles[{place // CELLS}] is {array.flat[place]}, "
            "not a value from 0 to 9"
        )
    return np.ascontiguousarray(array, np.uint8)
