"""The first answer to any puzzle."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from loshu.core.messages import _, ngettext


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


@dataclass(frozen=True)
class Count:
    """A number of solutions. Where it is not exact, it is a proved lower bound."""

    count: int
    exact: bool
    timed_out: bool = False

    def __str__(self) -> str:
        if self.exact:
            text = ngettext("Exactly {n} solution.", "Exactly {n} solutions.", self.count)
        else:
            text = ngettext("At least {n} solution.", "At least {n} solutions.", self.count)
            text += " " + (_("Time ran out.") if self.timed_out else _("The limit was reached."))
        return text.format(n=self.count)

    def to_json(self) -> dict[str, Any]:
        return {"count": str(self.count), "exact": self.exact, "timed_out": self.timed_out}
