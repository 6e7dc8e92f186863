"""Estimating the number of normal magic squares, by Knuth's method.

A sample is one random path down the tree that the census walks in full, weighted by the number of
choices at each step. The samples are independent, and their mean is an unbiased estimate.
"""

import math
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from loshu import _native
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.options import Jobs, Option, Order, Seed, Timeout
from loshu.core.stored import Record
from loshu.grid.square import require_order
from loshu.jobs import lasting_seed, run_stage
from loshu.magic.maths.census import arrangements
from loshu.verbs.research import Contents, ResearchResult

MOST_ESTIMATED = 8  # a series is one machine word
LEAST_SAMPLES = 100
# By order: the samples in a shard, and the shards in a run unless the caller says otherwise.
_PLANS = {6: (2000, 200), 7: (100, 300), 8: (4, 250)}
_SMALL_PLAN = (10_000, 20)


@dataclass(frozen=True)
class Estimate(ResearchResult):
    """An estimate of the distinct squares, with an error that comes from the samples' spread."""

    counts = "count", "distinct", "standard_error"
    json_fields = *counts, "samples", "seed", "timed_out"

    size: int
    distinct: float | None  # None if time ran out before there were enough samples
    standard_error: float | None
    samples: int
    seed: int | None = None

    @property
    def count(self) -> float | None:
        """The estimate with rotations and reflections."""
        return None if self.distinct is None else 8 * self.distinct

    def to_json(self) -> Record:
        return {"size": self.size, "kind": "magic", "estimate": True} | super().to_json()

    def contents(self) -> Contents:
        if self.distinct is None or self.standard_error is None:
            yield _("Unknown: time ran out before the count was complete.")
            return
        yield _(
            "Order {order}: about {distinct} distinct magic squares, with a standard error of "
            "{error} ({share}), from {samples} samples."
        ).format(
            order=self.size,
            distinct=f"{self.distinct:.5g}",
            error=f"{self.standard_error:.2g}",
            share=f"{self.standard_error / (self.distinct or 1):.2%}",
            samples=f"{self.samples:,}",
        )
        yield _("With rotations and reflections, about {count}.").format(count=f"{self.count:.5g}")
        if self.timed_out:
            yield _("Time ran out.")


def estimate(
    size: Order,
    *,
    samples: Annotated[int | None, Option("N", "How many an estimate draws.")] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Estimate:
    """Estimate the `distinct` normal magic squares of order 3 to 8, with a `standard_error`.

    `samples` is how many to draw, from 100 up. A `seed` gives the same answer with any number of
    `jobs`. After `timeout` seconds, the estimate rests on the samples drawn so far.

    >>> from loshu import magic
    >>> found = magic.estimate(4, samples=2000, seed=1)
    >>> abs(found.distinct - 880) < 3 * found.standard_error
    True
    """
    if (order := require_order(size, MOST_ESTIMATED)) < 3:
        raise IllegalError(_("an estimate needs an order from 3 up; count the smaller ones"))
    batch, shards = _PLANS.get(order, _SMALL_PLAN)
    wanted = batch * shards if samples is None else samples
    if wanted < LEAST_SAMPLES:
        cause = _("a standard error needs at least {least} samples")
        raise IllegalError(cause.format(least=LEAST_SAMPLES))
    chance, deadline = Chance(lasting_seed(seed)), Deadline(timeout)
    plan = ((min(batch, wanted - start), chance.word()) for start in range(0, wanted, batch))
    drawn, total, squares = 0, 0.0, 0.0
    results = run_stage("magic estimate", partial(_sample, order), plan, jobs, deadline)
    with suppress(OutOfTime), closing(results):
        for count, first, second in results:
            drawn, total, squares = drawn + count, total + first, squares + second
            deadline.poll(100 * drawn // wanted)
    if drawn < LEAST_SAMPLES:
        return Estimate(order, None, None, drawn, chance.seed, timed_out=True)
    mean, scale = total / drawn, arrangements(order) / 8
    error = math.sqrt(max(squares / drawn - mean * mean, 0) / (drawn - 1))
    return Estimate(
        order, scale * mean, scale * error, drawn, chance.seed, timed_out=drawn < wanted
    )


def _sample(order: int, part: tuple[int, int], deadline: Deadline) -> tuple[int, float, float]:
    """Draw a part's samples from its seed. Return their number, sum, and sum of squares."""
    if (moments := _native.magic_sample_crossings(order, *part, deadline)) is None:
        raise OutOfTime
    return part[0], *moments
