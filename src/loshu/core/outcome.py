"""What every family's results and reports have in common."""

from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from loshu.core.cell import Cell, Grid
from loshu.core.grounds import Grounded
from loshu.core.messages import _, ngettext
from loshu.core.stored import Record
from loshu.core.verdict import Verdict


class Marked(Protocol):
    @property
    def right(self) -> bool: ...


P = TypeVar("P")
M = TypeVar("M", bound=Marked)


@dataclass(frozen=True)
class Outcome(Grounded, Generic[P]):
    """A verdict with up to two solutions. Under `unknown`, one may have been found in time."""

    puzzle: P
    verdict: Verdict
    solutions: tuple[Grid, ...]

    @property
    def solution(self) -> Grid | None:
        """The solution, where there is exactly one."""
        return self.solutions[0] if self.verdict is Verdict.UNIQUE else None

    def differences(self) -> list[Cell]:
        """Where the two solutions differ."""
        pairs = zip(*self.solutions, strict=True) if len(self.solutions) == 2 else ()
        return [
            Cell(r, c)
            for r, (first, second) in enumerate(pairs)
            for c, value in enumerate(first)
            if value != second[c]
        ]

    def blank(self) -> dict[str, Any]:
        return super().blank() | {"solutions": ()}

    def to_json(self) -> Record:
        return {"verdict": self.verdict, "solutions": self.solutions} | self.grounds_json()


@dataclass(frozen=True, kw_only=True)
class Checked(Outcome[P], Generic[P, M]):
    """A finding is None where it does not apply, or where time ran out first (not `complete`)."""

    complete: bool = False
    answer: M | None = None
    stated_solution: M | None = None
    entries: M | None = None

    @property
    def timed_out(self) -> bool:
        return not (self.complete or self.verdict_as_read)

    @property
    def ok(self) -> bool:
        """The answer is right or, without one, the puzzle is unique and its file agrees."""
        if self.answer:
            return self.answer.right
        markings = (self.stated_solution, self.entries)
        return self.verdict is Verdict.UNIQUE and all(m.right for m in markings if m)


@dataclass(frozen=True)
class Count(Grounded):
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

    @property
    def verdict(self) -> Verdict:
        if self.exact or self.count > 1:
            return Verdict.of(self.count)
        return Verdict.UNKNOWN if self.timed_out or self.verdict_as_read else Verdict.MULTIPLE

    def blank(self) -> dict[str, Any]:
        return {"count": 0, "exact": False}

    def digits(self) -> str:
        """`str` refuses an integer of more than 4,300 digits."""
        from decimal import Decimal

        return f"{Decimal(self.count):f}"

    def __str__(self) -> str:
        if self.verdict_as_read:
            return " ".join(self.verdict_sentences())
        return " ".join([self._sentence(), *self.grounds_sentences()])

    def _sentence(self) -> str:
        if self.infinite:
            return _("Infinitely many solutions.")
        if self.exact:
            text = ngettext("Exactly {n} solution.", "Exactly {n} solutions.", self.count)
            return text.format(n=self.digits())
        why = _("Time ran out.") if self.timed_out else _("The limit was reached.")
        return f"{self.bound()} {why}"

    def bound(self) -> str:
        text = ngettext("At least {n} solution.", "At least {n} solutions.", self.count)
        return text.format(n=self.digits())

    def to_json(self) -> dict[str, Any]:
        record = {"count": self.digits(), "exact": self.exact, "timed_out": self.timed_out}
        return record | ({"infinite": True} if self.infinite else {}) | self.grounds_json()
