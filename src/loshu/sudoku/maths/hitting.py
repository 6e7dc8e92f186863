"""The kernels for unavoidable sets and clues. A set of cells is an integer with a bit for each."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple, Self

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.rules import Boxes
from loshu.sudoku.maths.requirements import shape

Branches = list[tuple[int, int, int]]  # each as a Branch

_GUIDING_CELLS = 14  # larger sets cost more to find and to list than they save


def cells_in(cells: int) -> list[int]:
    found = []
    while cells:
        found.append((cells & -cells).bit_length() - 1)
        cells &= cells - 1
    return found


def bits_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def minimal_sets(box: Boxes, grid: bytes, most: int, deadline: Deadline) -> list[int]:
    """The minimal unavoidable sets of up to `most` cells, the smallest first."""
    found = _native.sudoku_unavoidable(shape(box), grid, min(most, len(grid)), deadline)
    if found is None:
        raise OutOfTime
    return found


class Unfinished(OutOfTime):
    """It has the branches that were found in time. As an argument, Dask would cut them short."""

    branches: Branches


class Branch(NamedTuple):
    """Every way to add `more` of the `open` cells to the `clues`."""

    clues: int
    open: int
    more: int


class Search(NamedTuple):
    """A grid with the unavoidable sets that guide a search for its clues."""

    size: int
    units: "array[int]"
    grid: bytes
    sets: "array[int]"
    use_avx2: bool  # where the processor has it

    @classmethod
    def of(cls, box: Boxes, board: Board, deadline: Deadline) -> Self:
        sets = minimal_sets(box, board.givens, min(_GUIDING_CELLS, 2 * board.size), deadline)
        words = array("Q", [word for cells in sets for word in reversed(divmod(cells, 1 << 64))])
        return cls(board.size, board.geometry.packed, board.givens, words, kernel.uses_avx2())

    def among(self, cells: int, more: int) -> Branch:
        """So many clues among the cells, and a clue in every other."""
        return Branch((1 << len(self.grid)) - 1 ^ cells, cells, more)

    def split(self, branch: Branch, depth: int, deadline: Deadline) -> Branches:
        return _in_time(*_native.sudoku_split_branch(self, branch, depth, deadline))

    def puzzles(self, limit: int, branch: tuple[int, int, int], deadline: Deadline) -> Branches:
        """Disjoint branches in which every choice is a puzzle. It may stop at `limit` puzzles."""
        return _in_time(*_native.sudoku_find_puzzles(self, branch, limit, deadline))

    def fewest_clues(self, cells: int, deadline: Deadline) -> int:
        """That the cells need, when every other cell is a clue."""
        counts = range(cells.bit_count() + 1)
        return next(more for more in counts if self.puzzles(1, self.among(cells, more), deadline))


def _in_time(branches: Branches, finished: bool) -> Branches:
    if not finished:
        late = Unfinished()
        late.branches = branches
        raise late
    return branches
