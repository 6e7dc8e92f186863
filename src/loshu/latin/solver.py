"""Verdicts and counts."""

from collections.abc import Callable, Iterable

from loshu.core.cell import Cell
from loshu.core.deadline import Deadline
from loshu.core.errors import unknown_name
from loshu.core.grounds import is_in_doubt
from loshu.core.messages import _
from loshu.core.outcome import Count, Outcome
from loshu.core.verdict import Verdict, judge, require_limit
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.latin import ip, picture, sat, search
from loshu.latin.board import Board, Finder
from loshu.latin.grids import unpacked
from loshu.latin.puzzle import Puzzle

METHODS: dict[str, Finder] = {"search": search.solutions, "sat": sat.solutions, "ip": ip.solutions}

Tally = Callable[[Board, int, Deadline], tuple[int, bool]]


class Result(Outcome[Puzzle], Drawable):
    """A verdict with up to two solutions, which draws itself."""

    def scenes(self, rings: Iterable[Cell] = ()) -> list[Scene]:
        """Two solutions with their differences marked, or one grid with `rings` marked."""
        if self.verdict is not Verdict.MULTIPLE:
            return [picture.scene(self.puzzle, self.solution, rings=rings)]
        labels = _("One solution"), _("Another")
        return [
            picture.scene(self.puzzle, grid, rings=self.differences(), label=label)
            for grid, label in zip(self.solutions, labels, strict=True)
        ]

    def figure(self) -> Figure:
        return picture.figure(self.puzzle, self.scenes(), self.verdict_sentences())


def finder_for(method: str, usual: Finder = search.solutions) -> Finder:
    if method != "auto" and method not in METHODS:
        raise unknown_name("method", method, ["auto", *METHODS])
    return METHODS.get(method, usual)


def result_of(puzzle: Puzzle, solutions: Iterable[bytes]) -> Result:
    verdict, found = judge(solutions, puzzle.board.accepts)
    return Result(puzzle, verdict, tuple(unpacked(grid, puzzle.size) for grid in found))


def count_of(
    puzzle: Puzzle, limit: int | None, deadline: Deadline, finder: Finder, tally: Tally
) -> Count:
    require_limit(limit)
    limit = min(limit or search.ENDLESS, search.ENDLESS - 1)
    # Clause learning settles the cases in which plain counting would wander.
    result = result_of(puzzle, finder(puzzle.board, 2, deadline))
    found, finished = len(result.solutions), result.verdict is not Verdict.UNKNOWN
    if result.verdict is Verdict.MULTIPLE and found <= limit and not is_in_doubt(puzzle):
        counted, finished = tally(puzzle.board, limit + 1, deadline)  # one more tells if it's exact
        found = max(found, counted)
    return Count.up_to(found, limit, finished)
