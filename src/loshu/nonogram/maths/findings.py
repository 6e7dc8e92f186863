"""What an experiment's samples add up to, at one size and density."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Self

from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.nonogram.maths import intervals, isolated
from loshu.nonogram.maths.intervals import Interval
from loshu.nonogram.maths.sampling import Sample, Setting


@dataclass(frozen=True, kw_only=True)
class Finding(Setting):
    """The shares and means at one setting, with 95% confidence intervals."""

    samples: int
    out_of_time: int  # samples, in the verdict or in a count
    unknown: int  # those of them that have no verdict
    unique: Interval  # a share
    line_solvable: Interval
    isolated: Interval  # a mean for each picture
    isolated_expected: float
    k: Interval  # the isolated components that switch independently
    log2_solutions: Interval  # a lower bound, unless every sample is counted
    counted: int  # samples whose solutions were counted in full
    delta: float | None
    epsilon: float | None
    chance_of_fewer: float | None  # at most, of fewer than 2**(delta·cells) solutions
    seen_fewer: int | None  # samples not proved to have so many

    @classmethod
    def of(cls, setting: Setting, samples: Counter[Sample]) -> Self:
        def values(field: str) -> Counter[Any]:
            """Count how many samples have each value of a field."""
            return Counter(map(attrgetter(field), samples.elements()))

        total, verdicts, bits = samples.total(), values("verdict"), values("bits")
        bound = isolated.bound(**vars(setting))
        return cls(
            **vars(setting),
            samples=total,
            out_of_time=values("timed_out")[True],
            unknown=verdicts[Verdict.UNKNOWN],
            unique=intervals.share(verdicts[Verdict.UNIQUE], total, verdicts[Verdict.UNKNOWN]),
            line_solvable=intervals.share(values("line_solvable")[True], total),
            isolated=intervals.mean(values("isolated")),
            isolated_expected=intervals.rounded(isolated.expected(**vars(setting))),
            k=intervals.mean(values("independent")),
            log2_solutions=intervals.mean(bits),
            counted=values("exact")[True],
            delta=bound and bound.delta,
            epsilon=bound and bound.epsilon,
            chance_of_fewer=bound and bound.chance,
            seen_fewer=bound and sum(b < bound.delta * setting.cells for b in bits.elements()),
        )

    @property
    def size(self) -> str:
        return f"{self.width}×{self.height}"

    def to_json(self) -> Record:
        """Return a flat record, which is a row of CSV too. An interval adds `_low` and `_high`."""
        record: Record = {}
        for name, value in vars(self).items():
            if isinstance(value, Interval):
                record |= {name: value.value, f"{name}_low": value.low, f"{name}_high": value.high}
            else:
                record[name] = value
        return record
