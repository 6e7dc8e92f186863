"""Random pictures over sizes and densities."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from numbers import Real
from typing import Annotated, Any

from loshu.core import stored
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, LimitError, quoted
from loshu.core.limits import MAX_NONOGRAM_SIDE
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.draw import Drawable, terminal
from loshu.draw.scene import Figure
from loshu.jobs import lasting_seed, run_stage
from loshu.nonogram.maths import finding_figures
from loshu.nonogram.maths.findings import Finding
from loshu.nonogram.maths.lists import parse_densities, parse_sizes
from loshu.nonogram.maths.sampling import Plan, Sample, Setting, examine_shard

Size = int | tuple[int, int]  # a square's side, or a width and a height

SIZES, DENSITIES, SAMPLES, COUNT_UP_TO = (5, 10, 20, 50), (0.3, 0.5, 0.7, 0.9), 100, 10
MOST_SETTINGS, MOST_SAMPLES = 1_000, 1_000_000
_CELLS_A_SHARD, _SAMPLES_A_SHARD = 100_000, 250


@dataclass(frozen=True)
class Experiment(Drawable):
    """It prints as tables, and draws itself as plots."""

    seed: int
    findings: tuple[Finding, ...]  # by size, and then by density

    @property
    def timed_out(self) -> bool:
        return any(finding.out_of_time for finding in self.findings)

    def to_json(self) -> stored.Record:
        findings = [finding.to_json() for finding in self.findings]
        return {"seed": self.seed, "timed_out": self.timed_out, "findings": findings}

    def to_csv(self) -> str:
        records = [finding.to_json() | {"seed": self.seed} for finding in self.findings]
        rows: list[Iterable[object]] = [records[0], *(record.values() for record in records)]
        return "".join(",".join("" if v is None else str(v) for v in row) + "\n" for row in rows)

    def tables(self) -> Figure:
        return finding_figures.tables(self.findings, self.seed)

    def figure(self) -> Figure:
        return finding_figures.plots(self.findings, self.seed)

    def __str__(self) -> str:
        return terminal.plain_text(terminal.render(self.tables()))


_list = partial(Option, "LIST", is_repeated=True)
Sizes = Annotated[
    Iterable[Size],
    _list("Such as 10,20x15 or FROM:TO:STEP.", flags=("--size", "--sizes"), parse=parse_sizes),
]
Densities = Annotated[
    Iterable[float],
    _list(
        "A cell's chance of being filled, such as 0.3,0.5 or FROM:TO:STEP.",
        flags=("--density", "--densities"),
        parse=parse_densities,
    ),
]


def experiment(
    sizes: Sizes = SIZES,
    densities: Densities = DENSITIES,
    *,
    samples: Annotated[int, Option("N", "Pictures at each size and density.")] = SAMPLES,
    seed: Seed = None,
    count_up_to: Annotated[int, Option("N", "Count solutions up to N×N cells.")] = COUNT_UP_TO,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Experiment:
    """Draws `samples` pictures at each size and density. `timeout` is for each picture.

    Solutions are counted on grids of up to `count_up_to` squared cells, and bounded on larger ones.
    """
    settings = _settings(sizes, densities)
    samples = _whole(samples, "the number of samples", 1, MOST_SAMPLES)
    count_up_to = _whole(count_up_to, "the side to count up to", 0, MAX_NONOGRAM_SIDE)
    if seed is None:
        seed = lasting_seed(None, lambda drawn: Chance(drawn).below(1 << 32))
    seed = _whole(seed, "the seed", 0, (1 << 64) - 1)
    progress, work = Deadline(timeout), partial(examine_shard, Plan(seed, count_up_to, timeout))
    findings: list[Finding] = []
    found, done, cells = Counter[Sample](), 0, samples * sum(s.cells for s in settings)
    shards = _shards(settings, samples)
    with closing(run_stage("experiment", work, shards, jobs, Deadline(), _is_final)) as results:
        for result in results:
            setting = settings[len(findings)]
            found.update(map(Sample._make, result))
            if found.total() == samples:
                findings.append(Finding.of(setting, found))
                found.clear()
            done += len(result) * setting.cells
            progress.poll(100 * done // cells)
    return Experiment(seed, tuple(findings))


def _shards(settings: list[Setting], samples: int) -> Iterable[tuple[Setting, int, int]]:
    for setting in settings:
        step = min(max(_CELLS_A_SHARD // setting.cells, 1), _SAMPLES_A_SHARD)
        for first in range(0, samples, step):
            yield setting, first, min(step, samples - first)


def _is_final(samples: list[tuple[Any, ...]]) -> bool:
    return not any(Sample(*sample).timed_out for sample in samples)


def _settings(sizes: Iterable[Size], densities: Iterable[float]) -> list[Setting]:
    if not (isinstance(sizes, Iterable) and isinstance(densities, Iterable)):
        raise IllegalError("give the sizes and the densities as lists, such as [10] and [0.5]")
    shapes = [_shape(size) for size in islice(sizes, MOST_SETTINGS + 1)]
    shares = [_density(density) for density in islice(densities, MOST_SETTINGS + 1)]
    if not (shapes and shares):
        raise IllegalError("an experiment needs at least one size and one density")
    if len(shapes) * len(shares) > MOST_SETTINGS:
        raise LimitError(f"the limit is {MOST_SETTINGS:,} pairs of a size and a density")
    return list(dict.fromkeys(Setting(*shape, share) for shape in shapes for share in shares))


def _shape(size: Size) -> tuple[int, int]:
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    width, height = (_whole(side, "a side", 1, MAX_NONOGRAM_SIDE) for side in sides)
    return width, height


def _density(density: object) -> float:
    if not (isinstance(density, Real) and 0 <= float(density) <= 1):
        raise IllegalError(f"a density is a number from 0 to 1, not {quoted(density)}")
    return abs(float(density))  # -0.0 is 0


def _whole(value: object, what: str, least: int, most: int) -> int:
    if isinstance(value, str) or (number := stored.whole(value)) is None or number < least:
        raise IllegalError(f"{what} is a whole number from {least} up, not {quoted(value)}")
    if number > most:
        raise LimitError(f"{what} is {quoted(number)[1:-1]}, and the limit is {most:,}")
    return number
