"""What an experiment's samples add up to, at one size and density."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Self

from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.nonogram.maths import intervals, isolated
from loshu.nonogram.maths.intervals import Interval
from loshu.nonogram.maths.sampling import Sample, Setting


@dataclass(frozen=True, kw_only=True)
class Finding:
    width: int
    height: int
    density: float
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
        def number(test: Callable[[Sample], bool]) -> int:
            return sum(times for sample, times in samples.items() if test(sample))

        def mean(field: str) -> Interval:
            return intervals.mean(Counter(getattr(s, field) for s in samples.elements()))

        grid, total = (setting.width, setting.height, setting.density), samples.total()
        unknown, bound = number(lambda s: s.verdict == Verdict.UNKNOWN), isolated.bound(*grid)
        return cls(
            width=setting.width,
            height=setting.height,
            density=setting.density,
            samples=total,
            out_of_time=number(lambda s: s.timed_out),
            unknown=unknown,
            unique=intervals.share(number(lambda s: s.verdict == Verdict.UNIQUE), total, unknown),
            line_solvable=intervals.share(number(lambda s: s.line_solvable), total),
            isolated=mean("isolated"),
            isolated_expected=intervals.rounded(isolated.expected(*grid)),
            k=mean("independent"),
            log2_solutions=mean("bits"),
            counted=number(lambda s: s.exact),
            delta=bound.delta if bound else None,
            epsilon=bound.epsilon if bound else None,
            chance_of_fewer=bound.chance if bound else None,
            seen_fewer=number(lambda s: s.bits < bound.delta * setting.cells) if bound else None,
        )

    @property
    def size(self) -> str:
        return f"{self.width}×{self.height}"

    def to_json(self) -> Record:
        """Flat, so that it is a row of CSV too: an interval adds `_low` and `_high`."""
        record: Record = {}
        for name in (field.name for field in fields(self)):
            if isinstance(value := getattr(self, name), Interval):
                record |= {name: value.value, f"{name}_low": value.low, f"{name}_high": value.high}
            else:
                record[name] = value
        return record
