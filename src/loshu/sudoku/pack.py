"""Classic 9×9 puzzles in bulk, with no Python object for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, cast

from loshu import _native
from loshu.core.cell import Grid
from loshu.core.deadline import Deadline
from loshu.core.verdict import Verdict
from loshu.grid import kernel
from loshu.grid.grids import packed, unpacked
from loshu.grid.kernel import CELLS, UNKNOWN, VERDICTS
from loshu.grid.solver import Result, solve
from loshu.io.records import Item
from loshu.sudoku.puzzle import Puzzle

SHARD_PUZZLES = 4096  # lanes idle at a shard's end, and its arrays should stay in the cache


@dataclass(frozen=True)
class Pack:
    """Puzzles end to end, 81 bytes each."""

    cells: bytearray | memoryview
    unread: tuple[str, ...] = field(default=(), compare=False)  # beside each of them

    def __len__(self) -> int:
        return len(self.cells) // CELLS

    def __getitem__(self, index: int) -> Puzzle:
        return Puzzle(unpacked(bytes(self.part(index, index + 1).cells), 9), unread=self.unread)

    @property
    def givens(self) -> Grid:
        """Those of the first puzzle."""
        return self[0].givens

    def part(self, start: int, end: int) -> Pack:
        return Pack(self.cells[CELLS * start : CELLS * end], self.unread)

    def solve(self, timeout: float | None) -> SolvedPack:
        solved = SolvedPack(bytearray(len(self)), *(bytearray(len(self.cells)) for _ in range(2)))
        # MAX_GUESSES bounds each puzzle to milliseconds, so only those left over need the timeout.
        _native.sudoku_solve(kernel.name(), self.cells, *solved, kernel.MAX_GUESSES, Deadline())
        index = -1
        while (index := solved.codes.find(UNKNOWN, index + 1)) >= 0:
            puzzle = self[index]
            result = solve(puzzle, Deadline(timeout), "search")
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
        return {
            verdict: n for code, verdict in enumerate(VERDICTS) if (n := self.codes.count(code))
        }

    def result(self, index: int, puzzle: Puzzle) -> Result:
        cells, verdict = slice(CELLS * index, CELLS * (index + 1)), VERDICTS[self.codes[index]]
        found = (bytes(grids[cells]) for grids in (self.firsts, self.seconds))
        grids = tuple(
            unpacked(grid, 9) for grid in found if verdict is not Verdict.NONE and grid[0]
        )
        return Result(puzzle, verdict, grids[: 1 + (verdict is Verdict.MULTIPLE)]).about(puzzle)


def repack(items: Iterable[Item[Any]], puzzles: int = SHARD_PUZZLES) -> Iterator[Item[Any]]:
    """Cut packs to one size. They end wherever a read did, which would differ on resuming."""
    size = CELLS * puzzles
    for unread, run in groupby(items, lambda i: i[2].unread if isinstance(i[2], Pack) else None):
        if unread is None:
            yield from run
            continue
        cells = bytearray()
        for _file, _line, pack in run:
            cells += cast(Pack, pack).cells
            while len(cells) >= size:
                yield None, 0, Pack(cells[:size], unread)
                del cells[:size]
        if cells:
            yield None, 0, Pack(cells, unread)
