from functools import partial
from typing import Annotated

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.options import Jobs, Limit, Option, Seed, Timeout
from loshu.core.outcome import Checked, Count, Outcome
from loshu.core.verdict import Verdict
from loshu.draw.scene import Figure
from loshu.verbs.generated import Exclude, Generated, HowMany, excluding
from loshu.verbs.sequence import Stream
from toy.puzzle import FORMATS, Puzzle, solutions

Length = Annotated[int, Option("N", "How many cells the row has.", least=3, most=7)]


class Result(Outcome):
    def figure(self):
        scene = self.puzzle.scene(self.solution or self.puzzle.givens)
        return Figure((scene,), notes=tuple(self.verdict_sentences()))


class Report(Checked, Result):
    pass


@FORMATS.takes_puzzle
def solve(puzzle, *, timeout: Timeout = None):
    found = tuple(solutions(puzzle, 2, Deadline(timeout)))
    return Result(puzzle, Verdict.of(len(found)), found)


@FORMATS.takes_puzzle
def check(puzzle, *, timeout: Timeout = None):
    result = solve(puzzle, timeout=timeout)
    return Report(puzzle, result.verdict, result.solutions, complete=True)


@FORMATS.takes_puzzle
def count(puzzle, *, limit: Limit = None, timeout: Timeout = None):
    found = list(solutions(puzzle, limit and limit + 1, Deadline(timeout)))
    return Count.up_to(len(found), limit, finished=True)


def puzzle_id(puzzle):
    return puzzle.in_line(puzzle.givens)


def attempt(length, shard, deadline):
    chance = Chance(shard[1])
    (row,) = chance.choice(list(solutions(Puzzle(((None,) * length,)), None, deadline)))
    puzzle = Puzzle((tuple(value if chance.below(2) else None for value in row),))
    return (
        [(puzzle_id(puzzle), puzzle.givens)]
        if solve(puzzle).solution and not puzzle.is_full
        else []
    )


def generate(
    count: HowMany = 1,
    *,
    length: Length = 5,
    exclude: Exclude = (),
    seed: Seed = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
):
    def made(id, givens, seed):
        return Generated(Puzzle(givens), id, seed=seed)

    known = excluding(exclude, lambda puzzle: [puzzle_id(puzzle)])
    work = partial(attempt, length)
    return Stream("toys", work, made, count, exclude=known, seed=seed, jobs=jobs, timeout=timeout)
