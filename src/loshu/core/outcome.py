"""The base classes of what `solve`, `check` and `count` return in every family."""

from collections.abc import Iterator
from typing import Any, Generic, Protocol, TypeVar

from loshu.core.cell import Cell, Grid
from loshu.core.frozen import frozen
from loshu.core.grounds import Grounded
from loshu.core.messages import _, ngettext, some
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict


class Marked(Protocol):
    """The result of marking a filled grid against a puzzle, as a teacher marks an answer."""

    @property
    def right(self) -> bool: ...

    def faults(self, is_unfinished: bool) -> Iterator[str]: ...


P = TypeVar("P", covariant=True)
M = TypeVar("M", bound=Marked, covariant=True)


@frozen()
class Outcome(Grounded, Generic[P]):
    """The result of `solve`: a verdict, with up to two solutions.

    Even if the verdict is `unknown`, one solution may have been found before time ran out.
    """

    puzzle: P
    verdict: Verdict
    solutions: tuple[Grid, ...]

    @property
    def solution(self) -> Grid | None:
        """The solution, where there is exactly one."""
        return self.solutions[0] if self.verdict is Verdict.UNIQUE else None

    @property
    def timed_out(self) -> bool:
        return self.verdict is Verdict.UNKNOWN and not self.verdict_as_read

    def differences(self) -> list[Cell]:
        """Return the cells in which the two solutions differ."""
        pairs = zip(*self.solutions, strict=True) if len(self.solutions) == 2 else ()
        return [
            Cell(r, c)
            for r, (first, second) in enumerate(pairs)
            for c, value in enumerate(first)
            if value != second[c]
        ]

    def withheld_fields(self) -> dict[str, Any]:
        return super().withheld_fields() | {"solutions": ()}

    def to_json(self) -> Record:
        return {"verdict": self.verdict, "solutions": self.solutions} | self.grounds_json()


@frozen(kw_only=True)
class Checked(Outcome[P], Generic[P, M]):
    """The report of `check`: an Outcome, with the reasons for its verdict.

    Each family's `Report` extends this with findings of its own. A finding is None if it does not
    apply, or if time ran out first, in which case `complete` is False. `answer`, `stated_solution`
    and `entries` are the markings of the user's answer, the file's solution and a player's work.
    """

    complete: bool = False
    open: tuple[Cell, ...] | None = None  # the cells that vary among the solutions
    answer: M | None = None
    stated_solution: M | None = None
    entries: M | None = None

    @property
    def timed_out(self) -> bool:
        return not (self.complete or self.verdict_as_read)

    @property
    def ok(self) -> bool:
        """Whether the answer is right or, without one, the puzzle is unique and has no mistake."""
        if self.answer:
            return self.answer.right
        markings = (self.stated_solution, self.entries)
        return self.verdict is Verdict.UNIQUE and all(m.right for m in markings if m)

    def findings(self) -> Iterator[str]:
        """Yield the family's own sentences, which follow the verdict."""
        return iter(())

    def sentences(self) -> Iterator[str]:
        """Yield the whole report in words."""
        yield from self.verdict_sentences()
        yield from self.findings()
        yield from self.closing_sentences()

    def open_sentences(self) -> Iterator[str]:
        """Yield a sentence on the cells that vary among the solutions."""
        if self.open and len(self.open) > len(self.differences()):
            text = _("Among all the solutions, {n} cells vary: {cells}.")
            yield text.format(n=len(self.open), cells=some(self.open))
        elif self.open:
            yield _("Every other cell is the same in all the solutions.")

    def closing_sentences(self) -> Iterator[str]:
        """Yield a sentence for each marking, and one if time ran out."""
        for name, (right, wrong) in self.marking_words().items():
            if marking := getattr(self, name):
                faults = marking.faults(is_unfinished=name == "entries")
                yield right if marking.right else " ".join([wrong, *faults])
        if not self.complete and self.verdict is not Verdict.UNKNOWN:
            yield _("Time ran out before the report was complete.")

    def marking_words(self) -> dict[str, tuple[str, str]]:
        """Return the sentences for right and for wrong, by the name of the marking's field."""
        return {
            "stated_solution": (
                _("The file's solution is right."),
                _("The file's solution is not right."),
            ),
            "entries": (
                _("The player's work is right so far."),
                _("The player's work can't lead to a solution."),
            ),
            "answer": (_("The answer is right."), _("The answer is not right.")),
        }

    def to_json(self) -> Record:
        names = "timed_out", "open", "answer", "stated_solution", "entries"
        return super().to_json() | fields_of(self, *names)


@frozen()
class Count(Grounded):
    """The result of `count`: the number of solutions or, unless `exact`, a proved lower bound."""

    count: int
    exact: bool
    timed_out: bool = False
    infinite: bool = False

    @classmethod
    def up_to(cls, found: int, limit: int | None, finished: bool) -> "Count":
        """Return the count from a search that looked for one solution more than the limit."""
        if limit and found > limit:
            return cls(limit, exact=False)
        return cls(found, exact=finished, timed_out=not finished)

    @property
    def verdict(self) -> Verdict:
        if self.exact or self.count > 1:
            return Verdict.of(self.count)
        return Verdict.UNKNOWN if self.timed_out or self.verdict_as_read else Verdict.MULTIPLE

    def withheld_fields(self) -> dict[str, Any]:
        return {"count": 0, "exact": False}

    def digits(self) -> str:
        """Return the count in digits. `str` would refuse one of more than 4,300."""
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
        """Return the sentence that states the count as a lower bound."""
        text = ngettext("At least {n} solution.", "At least {n} solutions.", self.count)
        return text.format(n=self.digits())

    def to_json(self) -> dict[str, Any]:
        record = {"count": self.digits(), "exact": self.exact, "timed_out": self.timed_out}
        return record | ({"infinite": True} if self.infinite else {}) | self.grounds_json()
