"""Verdicts and counts. `timeout` is in seconds."""

from collections.abc import Iterable

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.core.grounds import is_in_doubt
from loshu.core.messages import _
from loshu.core.options import Jobs, Limit, Timeout
from loshu.core.outcome import Count, Outcome
from loshu.core.verdict import Verdict, judge, require_limit
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.io.puzzle import PuzzleLike
from loshu.nonogram import picture, search, switching
from loshu.nonogram.formats import FORMATS, takes_puzzle
from loshu.nonogram.puzzle import Puzzle, packed
from loshu.verbs.many import Solutions, answers, puzzles_in, solutions_of


class Result(Outcome[Puzzle], Drawable):
    """A verdict with up to two solutions, which draws itself."""

    def scenes(self) -> list[Scene]:
        if self.solution:
            return [picture.alone(self.puzzle, self.solution)]
        if self.verdict is not Verdict.MULTIPLE:
            return [picture.with_clues(self.puzzle, self.puzzle.givens)]
        rings, labels = self.differences(), (_("One solution"), _("Another"))
        return [
            picture.alone(self.puzzle, grid, rings, label)
            for grid, label in zip(self.solutions, labels, strict=True)
        ]

    def figure(self) -> Figure:
        return picture.figure(self.puzzle, self.scenes(), self.verdict_sentences())


def decide(puzzle: Puzzle, deadline: Deadline) -> tuple[Verdict, list[bytes]]:
    """Starts from the file's goal picture, if that fits the clues."""
    board = puzzle.board
    goal = packed(puzzle.solution) if puzzle.solution else b""
    known = goal if goal and board.accepts(goal) else b""
    return judge(search.solutions(board, 2, deadline, known), board.accepts)


@takes_puzzle
def solve(puzzle: Puzzle, *, timeout: Timeout = None) -> Result:
    """The verdict, with up to two solutions."""
    verdict, found = decide(puzzle, Deadline(timeout))
    return Result(puzzle, verdict, tuple(in_rows(grid, puzzle.width) for grid in found))


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each puzzle, and return the columns `verdict` and `solution`."""
    return solutions_of(answers(solve, puzzles_in(FORMATS, puzzles), jobs, timeout))


@takes_puzzle
def count(puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None) -> Count:
    """The number of solutions, or a lower bound where the limit or the timeout comes first."""
    require_limit(limit)
    deadline = Deadline(timeout)
    verdict, found = decide(puzzle, deadline)
    total, finished = len(found), verdict is not Verdict.UNKNOWN
    if verdict is Verdict.MULTIPLE:
        total = max(total, 1 << sum(1 for _switch in switching.switches(puzzle.board, found[0])))
    if verdict is Verdict.MULTIPLE and total <= (limit or total) and not is_in_doubt(puzzle):
        deadline.announce(Count(total, exact=False).bound())
        enough = limit + 1 if limit and limit < search.ENDLESS else 0  # one more tells exactness
        counted, finished = search.tally(puzzle.board, found[0], enough, deadline)
        total = counted if finished else max(total, counted)
    return Count.up_to(total, limit, finished)
