"""Whether one puzzle is fit to print: it is proved unique, and then rated."""

from dataclasses import dataclass

from loshu.book.diagrams import require_grid
from loshu.book.kinds import Kind
from loshu.core.cell import Grid
from loshu.core.errors import IllegalError, LoshuError, quoted
from loshu.core.grounds import is_in_doubt
from loshu.core.messages import _
from loshu.core.stored import Record, unread_remark
from loshu.core.verdict import Verdict
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.steps import techniques
from loshu.steps.rating import Grade, Rating
from loshu.steps.techniques import Technique
from loshu.verbs.generated import Generated

_Made = Generated[BasePuzzle]


class UnfinishedError(LoshuError):
    """Time ran out on a puzzle."""


@dataclass(frozen=True)
class Entry:
    """A puzzle that is fit to print."""

    kind: Kind
    puzzle: BasePuzzle
    solution: Grid  # which the solver proved the only one. A game's is empty.
    id: str
    rating: float | None
    grade: Grade | None
    origin: str  # for messages: its file and line
    repair: str = ""  # what was done to the user's picture, to make it a valid puzzle

    def sides(self) -> str:
        return f"{len(self.solution[0])} × {len(self.solution)}" if self.solution else ""

    def record(self) -> Record:
        """Return the stored puzzle, with its answer and what is known of it."""
        facts = {"id": self.id, "rating": self.rating, "grade": self.grade}
        return self.puzzle.to_json() | (facts if self.solution else {})

    def unread(self) -> str:
        """Say what its file held that was not read, if anything."""
        return f"{self.origin}: {'; '.join(self.puzzle.unread)}" if self.puzzle.unread else ""

    def repaired(self) -> str:
        """Say what was done to its picture, if anything."""
        return self.repair and f"{self.origin}: {self.repair}"

    def hardest(self, timeout: float) -> Technique | None:
        """Return the hardest technique that `explain` uses on it, if its family has that verb."""
        explain = getattr(self.kind.family and self.kind.family.library, "explain", None)
        if not explain:
            return None
        if (explained := explain(self.puzzle, timeout=timeout)).timed_out:
            cause = _("time ran out before {puzzle} was rated")
            raise UnfinishedError(cause.format(puzzle=name_of(self.puzzle)))
        return techniques.hardest(step.row for step in explained.steps)

    def difficulty(self) -> tuple[float, int, int]:
        """Return a sort key. Without a rating, the larger and emptier grid is the harder."""
        givens = () if self.kind.pages.is_picture else self.puzzle.givens or ()
        cells = sum(map(len, self.solution))
        return self.rating or 0, cells, sum(row.count(None) for row in givens)


def entry_of(
    kind: Kind, puzzle: BasePuzzle, origin: str, timeout: float, made: _Made | None = None
) -> Entry:
    """Solve and rate a puzzle, or raise if it is not fit to print."""
    if not (family := kind.family):
        if puzzle.to_json()["timed_out"]:
            raise UnfinishedError(_("time ran out before the position was solved"))
        kind.pages.answer(puzzle, ())
        return Entry(kind, puzzle, (), id_of(kind, puzzle), None, None, origin)
    solution = _unique_solution(family, puzzle, timeout)
    rated: _Made | Rating | None = made if made and made.grade else None
    if family.teacher and not rated:
        rated = family.teacher.rate(puzzle, timeout=timeout)
        if rated.timed_out:
            cause = _("time ran out before {puzzle} was rated")
            raise UnfinishedError(cause.format(puzzle=name_of(puzzle)))
    rating, grade = (rated.rating, rated.grade) if rated else (None, None)
    puzzle = puzzle.unplayed(solution)
    id = made.id if made else id_of(kind, puzzle)
    require_grid(family.pages.answer(puzzle, solution))
    return Entry(kind, puzzle, solution, id, rating, grade, origin)


def _unique_solution(family: AnyFamily, puzzle: BasePuzzle, timeout: float) -> Grid:
    """Return the only solution, or raise an error that says what is wrong with the puzzle."""
    result, called = family.library.solve(puzzle, timeout=timeout), name_of(puzzle)
    if result.verdict_as_read:
        cause = _("{puzzle} is not unique without what was {unread}")
        raise IllegalError(cause.format(puzzle=called, unread=unread_remark(puzzle.unread)))
    if puzzle.doubtful and is_in_doubt(puzzle):  # a wrong clue in print can't be taken back
        cause = _("{puzzle} is {unread}")
        raise IllegalError(
            cause.format(puzzle=called, unread=unread_remark(puzzle.unread))
        ).advising(_("if those are right, convert it to a text format first"))
    if result.verdict is Verdict.UNKNOWN:
        cause = _("time ran out before {puzzle} was proved unique")
        raise UnfinishedError(cause.format(puzzle=called))
    if not result.solution:
        cause = (
            _("{puzzle} has no solution")
            if result.verdict is Verdict.NONE
            else _("{puzzle} has more than one solution")
        )
        advice = _("`loshu {family} check` says why").format(family=family.name)
        raise IllegalError(cause.format(puzzle=called)).advising(advice)
    if puzzle.givens == result.solution:
        raise IllegalError(_("{puzzle} has no empty cell").format(puzzle=called))
    stated = puzzle.solution or result.solution
    rows = zip(stated, result.solution, strict=True)
    if any(a not in (None, b) for pair in rows for a, b in zip(*pair, strict=True)):
        cause = _("the solution that the file gives for {puzzle} is wrong")
        raise IllegalError(cause.format(puzzle=called))
    return result.solution


def id_of(kind: Kind, puzzle: BasePuzzle) -> str:
    return kind.family.library.puzzle_id(puzzle) if kind.family else str(puzzle.to_json()["id"])


def name_of(puzzle: BasePuzzle) -> str:
    title = puzzle.credits.title
    return _("the puzzle {title}").format(title=quoted(title)) if title else _("the puzzle")
