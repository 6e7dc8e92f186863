"""Each claim beside our own value."""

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
from loshu.reproduce.lab import Lab

_ERRORS_ALLOWED = 3  # standard errors, for an estimate

Value = int | tuple[int, ...]


@dataclass(frozen=True)
class Outcome(Drawable):
    """`computed` is None if time ran out. A computation that claims share is timed in the first."""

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
        if self.computed is None:
            return None
        if (
            self.standard_error
            and isinstance(self.computed, int)
            and isinstance(self.published, int)
        ):
            return abs(self.computed - self.published) <= _ERRORS_ALLOWED * self.standard_error
        return self.computed == self.published

    def _verdict(self) -> str:
        if not self.agrees:
            return _("Time ran out.") if self.agrees is None else _("They DISAGREE.")
        return {
            "exact": _("They agree."),
            "estimate": _("Ours is only an estimate. They agree within three standard errors."),
            "sample": _("They agree, but only those cases were checked."),
        }[self.basis]

    def figure(self) -> Figure:
        ours = _spelt(self.computed, ",", "; ") or "?"
        if self.standard_error:
            ours = f"{self.computed:.4g} ± {self.standard_error:.2g}"
        notes = (
            _("Published: {value} ({source})").format(
                value=_spelt(self.published, ",", "; "), source=self.source
            ),
            _("Computed:  {value}, in {seconds} s").format(
                value=ours, seconds=f"{self.seconds:.1f}"
            ),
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
        spelt = {key: _spelt(getattr(self, key), "", " ") for key in figures}
        return vars(self) | spelt | {"seconds": round(self.seconds, 3), "agrees": self.agrees}


def _spelt(value: Value | None, thousands: str, joint: str) -> str | None:
    numbers = (value,) if isinstance(value, int) else value
    return joint.join(format(number, thousands) for number in numbers) if numbers else None


def run(
    names: Iterable[str] = (),
    *,
    all: bool = False,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Iterator[Outcome]:
    """The quick claims, or `all` of them. `names` are families, or the ids of any claims."""
    table, lab = list(claims()), Lab(jobs, timeout)
    families = {claim.id: claim.id.partition("-")[0] for claim in table}
    wanted = {name.lower() for name in ([names] if isinstance(names, str) else names)}
    for name in sorted(wanted - {*families, *families.values()}):
        raise unknown_name("claim", name, [*dict.fromkeys(families.values()), *families])
    return (
        _outcome(claim, lab)
        for claim in table
        if claim.id in wanted
        or ((all or claim.is_quick) and (not wanted or families[claim.id] in wanted))
    )


def _outcome(claim: Claim, lab: Lab) -> Outcome:
    start, error = time.perf_counter(), None
    value: Any
    try:
        value = claim.compute(lab)
    except OutOfTime:
        value = None
    if claim.basis == "estimate" and value:
        value, error = map(round, value)
    seconds = time.perf_counter() - start
    return Outcome(
        claim.id, claim.text, claim.source, claim.basis, claim.published, value, error, seconds
    )
