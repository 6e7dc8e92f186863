"""One random picture, and what can be proved about its clues."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.verdict import Verdict, judge
from loshu.nonogram import search, switching
from loshu.nonogram.board import Board, open_in
from loshu.nonogram.clues import clue_of, lines_of
from loshu.nonogram.maths import isolated


@dataclass(frozen=True)
class Setting:
    """One size and density of an experiment."""

    width: int
    height: int
    density: float  # each cell's chance of being filled

    @property
    def cells(self) -> int:
        return self.width * self.height

    def picture(self, seed: int, index: int) -> bytes:
        """Draw one random picture, which is the same whatever else the experiment holds."""
        name = f"{seed:x} {self.width} {self.height} {self.density.hex()} {index}"
        fraction, density = Chance(int.from_bytes(name.encode(), "big")).fraction, self.density
        return bytes([fraction() < density for _cell in range(self.cells)])


class Sample(NamedTuple):
    """What was found out about one picture."""

    isolated: int
    independent: int  # of those: the k of the bound 2**k
    verdict: str
    line_solvable: bool
    bits: float  # log2 of the number of solutions, or of a proved lower bound
    exact: bool
    timed_out: bool  # in the verdict, or in a count


def examine(picture: bytes, width: int, *, counting: bool, deadline: Deadline) -> Sample:
    """Decide whether a picture's clues are unique, by the cheapest argument that settles it."""
    board = Board(width, len(picture) // width, 1, tuple(map(clue_of, lines_of(picture, width))))
    places = isolated.places(picture, width)
    k = len(isolated.independent(places))
    least, by_lines = 1 << max(k, sum(1 for _switch in switching.switches(board, picture))), False
    if least > 1:
        verdict = Verdict.MULTIPLE
    elif (masks := board.deduce(deadline)) and not open_in(masks):
        verdict, by_lines = Verdict.UNIQUE, True
    else:
        verdict, found = judge(search.solutions(board, 2, deadline, picture), board.accepts)
        least = len(found)
    exact, timed_out = verdict is Verdict.UNIQUE, verdict is Verdict.UNKNOWN
    if counting and verdict is Verdict.MULTIPLE:
        counted, exact = search.tally(board, picture, 0, deadline)
        least, timed_out = counted if exact else max(least, counted), not exact
    return Sample(len(places), k, verdict.value, by_lines, math.log2(least), exact, timed_out)


@dataclass(frozen=True)
class Plan:
    """What all the shards of an experiment share. Journals depend on the order of the fields."""

    seed: int
    count_up_to: int
    timeout: float | None = field(compare=False)  # a job may be resumed with another


def examine_shard(
    plan: Plan, shard: tuple[Setting, int, int], whole: Deadline
) -> list[tuple[Any, ...]]:
    """Examine a shard: a setting, a first index and a count. Journals need plain tuples."""
    (setting, first, count), samples = shard, []
    counting = setting.cells <= plan.count_up_to**2
    for index in range(first, first + count):
        picture = setting.picture(plan.seed, index)
        deadline = Deadline(plan.timeout).without_progress()
        deadline.poll()
        samples.append(tuple(examine(picture, setting.width, counting=counting, deadline=deadline)))
    return samples
