"""The fewest clues that a puzzle can have, proved by a search of every grid."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.messages import _
from loshu.core.options import Jobs, Order, Timeout
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Table
from loshu.grid.grids import unpacked
from loshu.jobs import each_result
from loshu.sudoku import minlex
from loshu.sudoku.formats import line
from loshu.sudoku.maths.census import LISTED, boxes_for, distinct_grids
from loshu.sudoku.maths.hitting import Search, bits_of
from loshu.sudoku.maths.requirements import boxes_of
from loshu.sudoku.maths.search import puzzles_in
from loshu.sudoku.puzzle import Puzzle


class Searched(NamedTuple):
    """A grid that stands for `grids` equivalent ones. It has so many `puzzles` with its fewest
    `clues`, such as the `example`."""

    grid: Puzzle
    grids: int
    clues: int
    puzzles: int
    example: Puzzle


@dataclass(frozen=True)
class Minimum(Drawable):
    """`grids` has each essentially different one, or none if time ran out."""

    size: int
    grids: tuple[Searched, ...]

    @property
    def timed_out(self) -> bool:
        return not self.grids

    @property
    def clues(self) -> int | None:
        return min((each.clues for each in self.grids), default=None)

    @property
    def count(self) -> int | None:
        """The puzzles with that many clues, in all grids."""
        clues = self.clues
        return clues and sum(
            each.grids * each.puzzles for each in self.grids if each.clues == clues
        )

    def to_json(self) -> Record:
        grids = [
            {
                "grid": each.grid.givens,
                "equivalents": str(each.grids),
                "clues": each.clues,
                "count": str(each.puzzles),
                "example": each.example.givens,
            }
            for each in self.grids
        ]
        count = self.count and str(self.count)
        figures = {"size": self.size, "clues": self.clues, "count": count}
        return figures | {"timed_out": self.timed_out, "grids": grids}

    def figure(self) -> Figure:
        if not self.grids:
            return Figure((), notes=(_("Unknown: time ran out before every grid was searched."),))
        heading = _("A puzzle of each grid"), _("Grids"), _("Clues"), _("Puzzles, each")
        rows = tuple(
            (line.spell(example.givens, example.symbols), f"{grids:,}", str(clues), f"{puzzles:,}")
            for _grid, grids, clues, puzzles, example in self.grids
        )
        total = "", f"{sum(each.grids for each in self.grids):,}", "", ""
        texts = (
            _("None of the {grids} essentially different grids has a puzzle under {clues} clues."),
            _("Puzzles of order {order} with {clues} clues: {count}."),
        )
        figures = {"order": self.size, "clues": self.clues, "count": f"{self.count:,}"}
        notes = tuple(text.format(grids=len(rows), **figures) for text in texts)
        return Figure((Table(heading, rows, total, names=1),), notes=notes)


def minimum(size: Order, *, jobs: Jobs = None, timeout: Timeout = None) -> Minimum:
    """For order 4 or 6. A symmetry keeps the number of clues, so one grid of each kind will do."""
    box, deadline = boxes_for(size, LISTED, "the fewest clues are proved"), Deadline(timeout)
    grids = distinct_grids(order := int(size))
    try:
        found = list(each_result("search for the fewest clues", _fewest, grids, jobs, deadline))
    except OutOfTime:
        return Minimum(order, ())
    # Every symmetry fixes the empty grid.
    group = minlex.count_automorphisms(box, minlex.least_of(box, bytes(order**2), Deadline()))
    searched = []
    for grid, (clues, puzzles, example) in zip(grids, found, strict=True):
        automorphisms = minlex.least_of(box, grid.board.givens, Deadline()).ties
        alike = group * math.factorial(order) // automorphisms
        searched.append(Searched(grid, alike, clues, puzzles, Puzzle(unpacked(example, order))))
    return Minimum(order, tuple(searched))


def _fewest(grid: Puzzle, deadline: Deadline) -> tuple[int, int, bytes]:
    search, every = Search.of(boxes_of(grid), grid.board, deadline), bits_of(grid.board.clues())
    clues = search.fewest_clues(every, deadline)
    # No fewer clues will do, so each branch is one puzzle.
    branches = search.puzzles(math.comb(grid.size**2, clues), search.among(every, clues), deadline)
    return clues, len(branches), next(puzzles_in(grid.board, [min(branches)], deadline))
