"""How many square pictures are fair puzzles, counted in full."""

from dataclasses import dataclass
from typing import NamedTuple

from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.messages import _
from loshu.core.options import Jobs, Order, Timeout
from loshu.core.stored import Record
from loshu.draw.scene import Table
from loshu.jobs import each_result
from loshu.nonogram.maths.inputs import as_whole
from loshu.verbs.research import Contents, ResearchResult

MOST_COUNTED = 5  # a picture is one 32-bit word


class Tally(NamedTuple):
    pictures: int
    distinct: int  # clue sets
    unique: int
    line_solvable: int


@dataclass(frozen=True)
class Census(ResearchResult):
    """Counts of the black and white pictures of one size. They are None if time ran out."""

    counts = "count", *Tally._fields[1:]
    json_fields = "size", *counts, "timed_out"

    size: int
    count: int | None = None
    distinct: int | None = None  # clue sets
    unique: int | None = None
    line_solvable: int | None = None
    by_filled: tuple[Tally, ...] = ()  # by the number of filled cells, from 0

    def to_json(self) -> Record:
        rows = [
            {"filled": filled, **dict(zip(self.counts, map(str, tally), strict=True))}
            for filled, tally in enumerate(self.by_filled)
        ]
        return super().to_json() | {"by_filled": rows}

    def to_csv(self) -> str:
        rows = [("filled", *self.counts), *((n, *tally) for n, tally in enumerate(self.by_filled))]
        return "".join(",".join(map(str, row)) + "\n" for row in rows)

    def contents(self) -> Contents:
        if self.timed_out:
            yield _("Unknown: time ran out before the count was complete.")
            return
        heading = _("Filled"), _("Pictures"), _("Clue sets"), _("Unique"), _("Line-solvable")
        rows = ((str(n), *(f"{v:,}" for v in tally)) for n, tally in enumerate(self.by_filled))
        totals = {key: f"{getattr(self, key):,}" for key in self.counts}
        yield Table(heading, tuple(rows), (_("All"), *totals.values()), names=1)
        yield _(
            "The {count} pictures of {size}×{size} have {distinct} different sets of clues. "
            "{unique} have one solution, and line logic alone solves {line_solvable}."
        ).format(size=self.size, **totals)


def census(size: Order, *, jobs: Jobs = None, timeout: Timeout = None) -> Census:
    """Count the black and white pictures of `size`×`size`, up to 5×5, by visiting every one.

    The result has their `count`, the number of `distinct` sets of clues, and how many pictures are
    `unique` and `line_solvable`. `jobs` is the number of threads, and `timeout` is in seconds.

    >>> from loshu import nonogram
    >>> found = nonogram.census(3)
    >>> found.count, found.distinct, found.unique
    (512, 445, 384)
    """
    if (side := as_whole(size, _("the size"), 1)) > MOST_COUNTED:
        cause = _("a census stops at size {most}; an experiment samples larger pictures")
        raise LimitError(cause.format(most=MOST_COUNTED))
    from loshu.nonogram.maths import enumeration

    deadline, starts = Deadline(timeout), enumeration.starts(side)
    try:
        parts = list(each_result("nonogram census", enumeration.tally, starts, jobs, deadline))
    except OutOfTime:
        return Census(side, timed_out=True)
    columns = [list(map(sum, zip(*kind, strict=True))) for kind in zip(*parts, strict=True)]
    count, distinct, unique, line_solvable = map(sum, columns)
    return Census(side, count, distinct, unique, line_solvable, tuple(map(Tally, *columns)))
