"""Verdicts and counts."""

from collections.abc import Iterable

from loshu.core.cell import in_rows, packed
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
from loshu.nonogram.puzzle import Puzzle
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
    """Return the verdict and up to two solutions, starting from the goal picture if that fits."""
    board = puzzle.board
    goal = packed(puzzle.solution) if puzzle.solution else b""
    known = goal if goal and board.accepts(goal) else b""
    return judge(search.solutions(board, 2, deadline, known), board.accepts)


@takes_puzzle
def solve(puzzle: Puzzle, *, timeout: Timeout = None) -> Result:
    """Return the puzzle's `verdict`, with up to two `solutions`.

    `solution` is set if there is exactly one. After `timeout` seconds the verdict is unknown.

    >>> from loshu import nonogram
    >>> result = nonogram.solve(nonogram.Puzzle(rows=[[2], [1]], columns=[[2], [1]]))
    >>> str(result.verdict), result.solution
    ('unique', ((1, 1), (1, 0)))
    """
    verdict, found = decide(puzzle, Deadline(timeout))
    return Result(puzzle, verdict, tuple(in_rows(grid, puzzle.width) for grid in found))


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each puzzle, and return the columns `verdict` and `solution`.

    `jobs` is the number of threads, and `timeout` is in seconds for each puzzle.

    >>> from loshu import nonogram
    >>> [str(verdict) for verdict in nonogram.solve_many(["##/#.", "#./.#"])["verdict"]]
    ['unique', 'multiple']
    """
    return solutions_of(answers(solve, puzzles_in(FORMATS, puzzles), jobs, timeout))


@takes_puzzle
def count(puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None) -> Count:
    """Return the number of solutions as `count`, and whether that is `exact`.

    It is a lower bound if `limit` solutions or `timeout` seconds are passed first.

    >>> from loshu import nonogram
    >>> found = nonogram.count("#../.#./..#")
    >>> found.count, found.exact
    (6, True)
    """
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
