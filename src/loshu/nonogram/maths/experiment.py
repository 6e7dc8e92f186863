"""Experiments: how often random pictures are fair puzzles, at each size and density."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import Annotated, Any

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.limits import MAX_NONOGRAM_SIDE
from loshu.core.messages import _
from loshu.core.options import Jobs, Option, Seed, Timeout
from loshu.jobs import lasting_seed, run_stage
from loshu.nonogram.maths.findings import Finding
from loshu.nonogram.maths.inputs import Size, as_whole, parse_densities, parse_sizes, settings_of
from loshu.nonogram.maths.results import Experiment
from loshu.nonogram.maths.sampling import Plan, Sample, Setting, examine_shard

SIZES, DENSITIES, SAMPLES, COUNT_UP_TO = (5, 10, 20, 50), (0.3, 0.5, 0.7, 0.9), 100, 10
MOST_SAMPLES = 1_000_000
_CELLS_A_SHARD, _SAMPLES_A_SHARD = 100_000, 250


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
    """Draw `samples` random pictures at each size and density, and measure their puzzles.

    A size is a side or (width, height). A density is each cell's chance of being filled. Solutions
    are counted on grids of up to `count_up_to` squared cells, and bounded on larger ones. `seed`
    repeats the pictures, `jobs` is the number of threads, and `timeout` is seconds a picture.

    The result has one of its `findings` for each size and density, and `to_csv()`.

    >>> from loshu import nonogram
    >>> sparse, dense = nonogram.experiment([8], [0.2, 0.9], samples=20, seed=1).findings
    >>> sparse.unique.high < dense.unique.low
    True
    """
    settings = [Setting(*each) for each in settings_of(sizes, densities)]
    samples = as_whole(samples, _("the number of samples"), 1, MOST_SAMPLES)
    count_up_to = as_whole(count_up_to, _("the side to count up to"), 0, MAX_NONOGRAM_SIDE)
    if seed is None:
        seed = lasting_seed(None, lambda drawn: Chance(drawn).below(1 << 32))
    seed = as_whole(seed, _("the seed"), 0, (1 << 64) - 1)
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
    """Return True if more time could not change these samples, so a journal may keep them."""
    return not any(Sample(*sample).timed_out for sample in samples)
