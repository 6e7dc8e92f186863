"""Running the claims, and comparing each published figure with the computed one."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from loshu.core.deadline import OutOfTime
from loshu.core.errors import unknown_name
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.reproduce.claims import Basis, Claim, claims
from loshu.reproduce.computations import Runner

_ERRORS_ALLOWED = 3  # standard errors, for an estimate

Value = int | tuple[int, ...]


@dataclass(frozen=True)
class Outcome(Drawable):
    """A claim's `published` figure beside the `computed` one, which is None if time ran out.

    A computation that several claims share counts in the `seconds` of the first.
    """

    id: str
    claim: str
    source: str
    basis: Basis
    published: Value
    computed: Value | None
    standard_error: int | None
    seconds: float

    @property
    def agrees(self) -> bool | None:
        """Whether the figures are equal, or close enough for an estimate. None if time ran out."""
        if self.computed is None:
            return None
        ours, theirs = self.computed, self.published
        if self.standard_error and isinstance(ours, int) and isinstance(theirs, int):
            return abs(ours - theirs) <= _ERRORS_ALLOWED * self.standard_error
        return ours == theirs

    def _verdict(self) -> str:
        if not self.agrees:
            return _("Time ran out.") if self.agrees is None else _("They DISAGREE.")
        return {
            "exact": _("They agree."),
            "estimate": _("Ours is only an estimate. They agree within three standard errors."),
            "sample": _("They agree, but only those cases were checked."),
        }[self.basis]

    def figure(self) -> Figure:
        ours = _as_text(self.computed, ",", "; ") or "?"
        if self.standard_error:
            ours = f"{self.computed:.4g} ± {self.standard_error:.2g}"
        theirs = _as_text(self.published, ",", "; ")
        seconds = f"{self.seconds:.1f}"
        notes = (
            _("Published: {value} ({source})").format(value=theirs, source=self.source),
            _("Computed:  {value}, in {seconds} s").format(value=ours, seconds=seconds),
            self._verdict(),
        )
        return Figure((), self.claim, tuple(f"  {note}" for note in notes))

    @property
    def ok(self) -> bool:
        return bool(self.agrees)

    @property
    def timed_out(self) -> bool:
        return self.agrees is None

    def to_json(self) -> Record:
        figures = ("published", "computed", "standard_error")
        texts = {key: _as_text(getattr(self, key), "", " ") for key in figures}
        return vars(self) | texts | {"seconds": round(self.seconds, 3), "agrees": self.agrees}


def _as_text(value: Value | None, thousands: str, separator: str) -> str | None:
    numbers = (value,) if isinstance(value, int) else value
    return separator.join(format(number, thousands) for number in numbers) if numbers else None


def run(
    names: Iterable[str] = (),
    *,
    all: bool = False,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Iterator[Outcome]:
    """Compute published figures again, and yield an `Outcome` for each.

    `names` are families, or the ids of claims. By default every family is run. Claims that take
    minutes are run only if they are named, or with `all`. `jobs` is the number of threads, and
    `timeout` the seconds allowed for each computation.

    >>> from loshu import reproduce
    >>> (outcome,) = reproduce.run(["magic-4"])
    >>> outcome.published, outcome.computed, outcome.agrees
    (880, 880, True)
    """
    table, runner = list(claims()), Runner(jobs, timeout)
    families = {claim.id: claim.id.partition("-")[0] for claim in table}
    wanted = {name.lower() for name in ([names] if isinstance(names, str) else names)}
    for name in sorted(wanted - {*families, *families.values()}):
        raise unknown_name(_("claim"), name, [*dict.fromkeys(families.values()), *families])
    return (
        _outcome(claim, runner)
        for claim in table
        if claim.id in wanted
        or ((all or claim.is_quick) and (not wanted or families[claim.id] in wanted))
    )


def _outcome(claim: Claim, runner: Runner) -> Outcome:
    start, error = time.perf_counter(), None
    value: Any
    try:
        value = claim.compute(runner)
    except OutOfTime:
        value = None
    if claim.basis == "estimate" and value:
        value, error = map(round, value)
    seconds = time.perf_counter() - start
    return Outcome(
        claim.id, claim.text, claim.source, claim.basis, claim.published, value, error, seconds
    )
