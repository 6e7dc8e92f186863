"""`solve` and `count` for Sudoku and Latin squares, by any of the solving methods."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Annotated

from loshu.core.cell import Cell
from loshu.core.deadline import Deadline
from loshu.core.errors import unknown_name
from loshu.core.grounds import is_in_doubt
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.core.outcome import Count, Outcome
from loshu.core.stored import Record
from loshu.core.verdict import Verdict, judge, require_limit
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.grid import kernel, picture, search
from loshu.grid.board import Finder
from loshu.grid.grids import unpacked
from loshu.grid.puzzle import Puzzle, numbers

# The module of `loshu.grid` that has each method's `solutions`. It is imported on first use.
METHODS = {"auto": "kernel", "search": "search", "sat": "sat", "ip": "ip"}


class Result(Outcome[Puzzle], Drawable):
    """A verdict with up to two solutions, which draws itself."""

    def scenes(self, rings: Iterable[Cell] = ()) -> list[Scene]:
        """Draw two solutions with their differences ringed, or one grid with `rings` ringed."""
        if self.verdict is not Verdict.MULTIPLE:
            return [picture.scene(self.puzzle, self.solution, rings=rings)]
        labels = _("One solution"), _("Another")
        return [
            picture.scene(self.puzzle, grid, rings=self.differences(), label=label)
            for grid, label in zip(self.solutions, labels, strict=True)
        ]

    def figure(self) -> Figure:
        return picture.figure(self.puzzle, self.scenes(), self.verdict_sentences())

    def to_json(self) -> Record:
        """Return the result as JSON, with the symbols unless they are the numbers from 1."""
        symbols = self.puzzle.symbols
        is_numbers = symbols == numbers(len(symbols))
        return super().to_json() | ({} if is_numbers else {"symbols": symbols})


def finder_for(method: str) -> Finder:
    if method.lower() not in METHODS:
        raise unknown_name(_("method"), method, list(METHODS))
    return _finder_in(METHODS[method.lower()])


@cache
def _finder_in(module: str) -> Finder:
    find: Finder = import_module(f"loshu.grid.{module}").solutions
    return find


Method = Annotated[
    str, Option("METHOD", "auto, search, sat, or ip (integer program).", check=finder_for)
]


def solve(puzzle: Puzzle, deadline: Deadline, method: str = "auto") -> Result:
    return result_of(puzzle, finder_for(method)(puzzle.board, 2, deadline))


def result_of(puzzle: Puzzle, solutions: Iterable[bytes]) -> Result:
    """Run a search for two solutions, check them, and return the Result."""
    verdict, found = judge(solutions, puzzle.board.accepts)
    return Result(puzzle, verdict, tuple(unpacked(grid, puzzle.size) for grid in found))


def count(puzzle: Puzzle, limit: int | None, deadline: Deadline) -> Count:
    require_limit(limit)
    limit = min(limit or search.ENDLESS, search.ENDLESS - 1)
    result = solve(puzzle, deadline)  # counting alone can take very long to find that there is none
    found, finished = len(result.solutions), result.verdict is not Verdict.UNKNOWN
    if result.verdict is Verdict.MULTIPLE and found <= limit and not is_in_doubt(puzzle):
        counted, finished = kernel.tally(puzzle.board, limit + 1, deadline)  # to know if it's exact
        found = max(found, counted)
    return Count.up_to(found, limit, finished)
