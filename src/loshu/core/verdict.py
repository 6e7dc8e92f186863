"""The verdict: whether a puzzle has no solution, one or several."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TypeVar

from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.messages import _

S = TypeVar("S")  # a solution


class Verdict(StrEnum):
    NONE = "none"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, solutions: int) -> "Verdict":
        """Return the verdict for a number of solutions."""
        return (cls.NONE, cls.UNIQUE, cls.MULTIPLE)[min(solutions, 2)]

    def sentence(self) -> str:
        return {
            Verdict.NONE: _("None: the puzzle has no solution."),
            Verdict.UNIQUE: _("Unique: the puzzle has exactly one solution."),
            Verdict.MULTIPLE: _("Multiple: the puzzle has more than one solution."),
            Verdict.UNKNOWN: _("Unknown: time ran out before a verdict."),
        }[self]


def judge(solutions: Iterable[S], accepts: Callable[[S], bool]) -> tuple[Verdict, list[S]]:
    """Run a search for two solutions, and return the verdict and the solutions found.

    Each one must pass `accepts`, an independent check, so that a solver's bug can't go unnoticed.
    """
    found: list[S] = []
    try:
        for grid in solutions:
            if grid in found or not accepts(grid):
                raise RuntimeError("a solver gave a wrong solution; please report this puzzle")
            found.append(grid)
    except OutOfTime:
        if len(found) < 2:
            return Verdict.UNKNOWN, found
    return Verdict.of(len(found)), found


def require_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise IllegalError(_("the limit must be at least 1, not {limit}").format(limit=limit))
