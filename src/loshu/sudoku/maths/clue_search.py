"""The native search for a grid's puzzles. A set of cells is an integer with a bit for each cell.

An *unavoidable set* is a set of a grid's cells that could be refilled another way, so every puzzle
of that grid has a clue in it. The search takes a known set that has no clue yet, and branches on
which of its cells becomes one. Choices that leave no known set without a clue go to the solver, and
a second solution gives a new set.
"""

from array import array
from collections.abc import Callable
from typing import NamedTuple, Self

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.grid import processor
from loshu.grid.board import Board
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.requirements import shape

Branches = list[tuple[int, int, int]]  # each as a Branch

_GUIDING_CELLS = 14  # larger sets cost more to find and to list than they save


def minimal_sets(box: Boxes, grid: bytes, most: int, deadline: Deadline) -> list[int]:
    """Return the minimal unavoidable sets of up to `most` cells, the smallest first."""
    found = _native.sudoku_unavoidable(shape(box), grid, min(most, len(grid)), deadline)
    if found is None:
        raise OutOfTime
    return found


class Unfinished(OutOfTime):
    """Time ran out, and `branches` has what was found before.

    It is an attribute because Dask would cut an exception's arguments short.
    """

    branches: Branches


class Branch(NamedTuple):
    """A part of the search: every way to add `more` of the `open` cells to the `clues`."""

    clues: int
    open: int
    more: int


class ClueSearch(NamedTuple):
    """A grid with the unavoidable sets that guide a search for its clues."""

    size: int
    units: "array[int]"
    grid: bytes
    sets: "array[int]"
    use_avx2: bool = False  # set for each call, since a worker may have another processor

    @classmethod
    def of(cls, box: Boxes, board: Board, deadline: Deadline) -> Self:
        sets = minimal_sets(box, board.givens, min(_GUIDING_CELLS, 2 * board.size), deadline)
        words = array("Q", [word for cells in sets for word in reversed(divmod(cells, 1 << 64))])
        return cls(board.size, board.geometry.packed, board.givens, words)

    @property
    def every_cell(self) -> int:
        return (1 << len(self.grid)) - 1

    def among(self, cells: int, more: int) -> Branch:
        """Return the branch that chooses `more` clues among the cells, with all others given."""
        return Branch(self.every_cell ^ cells, cells, more)

    def split(self, branch: Branch, depth: int, deadline: Deadline) -> Branches:
        """Divide a branch into smaller ones, by choosing `depth` more clues."""
        return self._run(_native.sudoku_split_branch, branch, depth, deadline)

    def puzzles(self, limit: int, branch: tuple[int, int, int], deadline: Deadline) -> Branches:
        """Return disjoint branches in which every choice is a puzzle. It may stop at `limit`."""
        return self._run(_native.sudoku_find_puzzles, branch, limit, deadline)

    def fewest_clues(self, cells: int, deadline: Deadline) -> int:
        """Return how many clues the cells need, when every other cell is a clue."""
        counts = range(cells.bit_count() + 1)
        return next(more for more in counts if self.puzzles(1, self.among(cells, more), deadline))

    def _run(self, native: Callable[..., tuple[Branches, bool]], *arguments: object) -> Branches:
        branches, finished = native(self._replace(use_avx2=processor.uses_avx2()), *arguments)
        if not finished:
            late = Unfinished()
            late.branches = branches
            raise late
        return branches
