"""The first answer to any puzzle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.messages import _, ngettext

S = TypeVar("S")  # a solution


class Verdict(StrEnum):
    NONE = "none"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, solutions: int) -> "Verdict":
        """The verdict once a search for two solutions has ended."""
        return (cls.NONE, cls.UNIQUE, cls.MULTIPLE)[min(solutions, 2)]

    def sentence(self) -> str:
        return {
            Verdict.NONE: _("None: the puzzle has no solution."),
            Verdict.UNIQUE: _("Unique: the puzzle has exactly one solution."),
            Verdict.MULTIPLE: _("Multiple: the puzzle has more than one solution."),
            Verdict.UNKNOWN: _("Unknown: time ran out before a verdict."),
        }[self]


def judge(solutions: Iterable[S], accepts: Callable[[S], bool]) -> tuple[Verdict, list[S]]:
    """Runs a search for two solutions to its end, and checks each one before believing it."""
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
        raise IllegalError(f"the limit must be at least 1, not {limit}")


@dataclass(frozen=True)
class Count:
    """A number of solutions. Where it is not exact, it is a proved lower bound."""

    count: int
    exact: bool
    timed_out: bool = False
    infinite: bool = False

    @classmethod
    def up_to(cls, found: int, limit: int | None, finished: bool) -> "Count":
        """From a search that looked for one solution more than the limit."""
        if limit and found > limit:
            return cls(limit, exact=False)
        return cls(found, exact=finished, timed_out=not finished)

    def digits(self) -> str:
        """`str` refuses an integer of more than 4,300 digits."""
        from decimal import Decimal

        return f"{Decimal(self.count):f}"

    def __str__(self) -> str:
        if self.infinite:
            return _("Infinitely many solutions.")
        if self.exact:
            text = ngettext("Exactly {n} solution.", "Exactly {n} solutions.", self.count)
        else:
            text = ngettext("At least {n} solution.", "At least {n} solutions.", self.count)
            text += " " + (_("Time ran out.") if self.timed_out else _("The limit was reached."))
        return text.format(n=self.digits())

    def to_json(self) -> dict[str, Any]:
        record = {"count": self.digits(), "exact": self.exact, "timed_out": self.timed_out}
        return record | {"infinite": True} if self.infinite else record
