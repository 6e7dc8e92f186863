"""The fewest clues that a puzzle can have, proved by a search of every grid."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.messages import _
from loshu.core.numbers import with_commas
from loshu.core.options import Jobs, Order, Timeout
from loshu.core.stored import Record
from loshu.draw.scene import Table
from loshu.grid.grids import unpacked
from loshu.jobs import each_result
from loshu.sudoku import minlex
from loshu.sudoku.formats import line
from loshu.sudoku.maths.census import LISTED, boxes_for, distinct_grids
from loshu.sudoku.maths.clue_search import ClueSearch
from loshu.sudoku.maths.requirements import boxes_of
from loshu.sudoku.maths.search import puzzles_in
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.research import Contents, ResearchResult


class Searched(NamedTuple):
    """What the search found in one grid, which stands for `grids` equivalent ones.

    Its puzzles need at least `clues` clues. `puzzles` of them have just so many, such as `example`.
    """

    grid: Puzzle
    grids: int
    clues: int
    puzzles: int
    example: Puzzle

    def to_json(self) -> Record:
        return {
            "grid": self.grid.givens,
            "equivalents": str(self.grids),
            "clues": self.clues,
            "count": str(self.puzzles),
            "example": self.example.givens,
        }


@dataclass(frozen=True)
class Minimum(ResearchResult):
    """The search of every essentially different grid. `grids` is empty if time ran out."""

    json_fields = "size", "clues", "count", "timed_out", "grids"

    size: int
    grids: tuple[Searched, ...] = ()

    @property
    def clues(self) -> int | None:
        return min((each.clues for each in self.grids), default=None)

    @property
    def count(self) -> int | None:
        """The number of puzzles with the fewest clues, in all grids."""
        fewest = (each for each in self.grids if each.clues == self.clues)
        return sum(each.grids * each.puzzles for each in fewest) or None

    def contents(self) -> Contents:
        if self.timed_out:
            yield _("Unknown: time ran out before every grid was searched.")
            return
        heading = _("A puzzle of each grid"), _("Grids"), _("Clues"), _("Puzzles, each")
        rows = tuple(
            (line.spell_clues(example), f"{grids:,}", str(clues), f"{puzzles:,}")
            for _grid, grids, clues, puzzles, example in self.grids
        )
        total = "", f"{sum(each.grids for each in self.grids):,}", "", ""
        yield Table(heading, rows, total, names=1)
        yield _(
            "None of the {grids} essentially different grids has a puzzle under {clues} clues."
        ).format(grids=len(rows), clues=self.clues)
        text = _("Puzzles of order {order} with {clues} clues: {count}.")
        yield with_commas(text, order=self.size, clues=self.clues, count=self.count)


def minimum(size: Order, *, jobs: Jobs = None, timeout: Timeout = None) -> Minimum:
    """Prove the fewest `clues` that a puzzle of order 4 or 6 can have, and `count` those puzzles.

    A symmetry keeps the number of clues, so only the essentially different `grids` are searched.
    `jobs` is the number of threads. If `timeout` seconds pass first, both figures are None.

    >>> from loshu import sudoku
    >>> found = sudoku.minimum(4)
    >>> found.clues, found.count
    (4, 25728)
    """
    refusal = _("the fewest clues are proved for orders {orders}, not {order}")
    box, deadline = boxes_for(size, LISTED, refusal), Deadline(timeout)
    grids = distinct_grids(order := int(size))
    try:
        found = list(each_result("search for the fewest clues", _fewest, grids, jobs, deadline))
    except OutOfTime:
        return Minimum(order, timed_out=True)
    # Every symmetry fixes the empty grid.
    group = minlex.of(box, bytes(order**2), Deadline()).count_automorphisms()
    searched = []
    for grid, (clues, puzzles, example) in zip(grids, found, strict=True):
        automorphisms = minlex.of(box, grid.board.givens, Deadline()).count_automorphisms()
        alike = group * math.factorial(order) // automorphisms
        searched.append(Searched(grid, alike, clues, puzzles, Puzzle(unpacked(example, order))))
    return Minimum(order, tuple(searched))


def _fewest(grid: Puzzle, deadline: Deadline) -> tuple[int, int, bytes]:
    """Return a grid's fewest clues, the number of puzzles with so many, and one of those."""
    search = ClueSearch.of(boxes_of(grid), grid.board, deadline)
    clues = search.fewest_clues(every := search.every_cell, deadline)
    # No fewer clues will do, so each branch is one puzzle.
    branches = search.puzzles(math.comb(grid.size**2, clues), search.among(every, clues), deadline)
    return clues, len(branches), next(puzzles_in(grid.board, [min(branches)], deadline))
