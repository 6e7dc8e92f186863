"""Verdicts and counts. `timeout` is in seconds."""

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.core.grounds import grounded, is_in_doubt
from loshu.core.messages import _
from loshu.core.outcome import Count, Outcome
from loshu.core.verdict import Verdict, judge, require_limit
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.nonogram import picture, search, switching
from loshu.nonogram.puzzle import Puzzle, packed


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
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"this takes a Puzzle, not {type(puzzle).__name__}; see nonogram.parse")
    board = puzzle.board
    goal = packed(puzzle.solution) if puzzle.solution else b""
    known = goal if goal and board.accepts(goal) else b""
    return judge(search.solutions(board, 2, deadline, known), board.accepts)


@grounded
def solve(puzzle: Puzzle, *, timeout: float | None = None) -> Result:
    """The verdict, with up to two solutions."""
    verdict, found = decide(puzzle, Deadline(timeout))
    return Result(puzzle, verdict, tuple(in_rows(grid, puzzle.width) for grid in found))


@grounded
def count(puzzle: Puzzle, *, limit: int | None = None, timeout: float | None = None) -> Count:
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
