"""Packs: many classic 9×9 puzzles in one buffer, for the fast paths.

Building a `Puzzle` takes far longer than the native kernel needs to solve it. So a file of plain
lines is read straight into packs, and the kernel solves a whole pack in one call.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import field
from itertools import groupby
from typing import Any, NamedTuple, cast

from loshu import _native
from loshu.core.cell import Grid, packed
from loshu.core.deadline import Deadline
from loshu.core.frozen import frozen
from loshu.core.verdict import Verdict
from loshu.grid import kernel, processor
from loshu.grid.grids import unpacked
from loshu.grid.kernel import CELLS, UNKNOWN, VERDICTS
from loshu.grid.solver import Result, solve
from loshu.io.records import Item
from loshu.sudoku.puzzle import Puzzle

SHARD_PUZZLES = 4096  # enough to keep the vector unit full, and few enough to stay in the cache
_VALUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))


def cells_of(lines: str) -> bytes:
    """Return the cells of plain lines, which hold only digits and dots, as a pack keeps them."""
    return lines.encode().translate(_VALUES)


@frozen()
class Pack:
    """Classic puzzles end to end. Each is 81 bytes, row by row, with 0 for an empty cell.

    Indexing it builds a full `Puzzle`, which is slow.
    """

    cells: bytearray | memoryview
    unread: tuple[str, ...] = field(default=(), compare=False)  # which applies to each puzzle

    def __len__(self) -> int:
        return len(self.cells) // CELLS

    def __getitem__(self, index: int) -> Puzzle:
        return Puzzle(unpacked(bytes(self.part(index, index + 1).cells), 9), unread=self.unread)

    @property
    def givens(self) -> Grid:
        """The clues of the first puzzle."""
        return self[0].givens

    def part(self, start: int, end: int) -> Pack:
        """Return the pack of the puzzles from `start` up to `end`."""
        return Pack(self.cells[CELLS * start : CELLS * end], self.unread)

    def solve(self, timeout: float | None) -> SolvedPack:
        """Solve every puzzle. Any that the kernel gives up on go to the general search."""
        solved = SolvedPack(bytearray(len(self)), *(bytearray(len(self.cells)) for _ in range(2)))
        # MAX_GUESSES bounds each puzzle to milliseconds, so only those left over need the timeout.
        _native.sudoku_solve(
            processor.kernel_name(), self.cells, *solved, kernel.MAX_GUESSES, Deadline()
        )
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
    """A pack's results: a verdict for each puzzle, and room for two solutions of 81 bytes."""

    codes: bytearray  # indices into VERDICTS
    firsts: bytearray
    seconds: bytearray

    def tally(self) -> dict[Verdict, int]:
        """Return how many puzzles have each verdict."""
        return {
            verdict: n for code, verdict in enumerate(VERDICTS) if (n := self.codes.count(code))
        }

    def result(self, index: int, puzzle: Puzzle) -> Result:
        """Return one puzzle's result as a full `Result`."""
        cells, verdict = slice(CELLS * index, CELLS * (index + 1)), VERDICTS[self.codes[index]]
        count = {Verdict.UNIQUE: 1, Verdict.MULTIPLE: 2}.get(verdict, 0)
        found = (bytes(grids[cells]) for grids in (self.firsts, self.seconds)[:count])
        solutions = tuple(unpacked(grid, 9) for grid in found)
        return Result(puzzle, verdict, solutions).with_grounds(puzzle)


def repack(items: Iterable[Item[Any]], puzzles: int = SHARD_PUZZLES) -> Iterator[Item[Any]]:
    """Join and cut runs of packs, so that each has `puzzles` puzzles. Other records pass through.

    A reader ends a pack wherever a read happened to end, but a resumed job needs the same packs as
    its first run.
    """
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
