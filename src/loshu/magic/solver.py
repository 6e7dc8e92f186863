"""Verdicts and counts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Unpack

from loshu.core.cell import Cell, cell_at, in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.grounds import is_in_doubt
from loshu.core.messages import _, some
from loshu.core.options import Jobs, Limit, Timeout
from loshu.core.outcome import Count, Outcome
from loshu.core.verdict import Verdict, judge, require_limit
from loshu.draw import Drawable, number_squares
from loshu.draw.scene import Figure, Panel
from loshu.io.puzzle import PuzzleLike
from loshu.magic import lattice, search
from loshu.magic.formats import FORMATS, takes_puzzle, under
from loshu.magic.lines import lines_of, obstacle
from loshu.magic.maths.build import BUILT, build
from loshu.magic.maths.census import MOST_COUNTED, count_all
from loshu.magic.options import Rules
from loshu.magic.properties import line_name
from loshu.magic.puzzle import LARGE, Puzzle
from loshu.magic.search import Cells
from loshu.verbs.many import Solutions, answers, puzzles_in, solutions_of

_ENDLESS = 2**64 - 2


class Result(Outcome[Puzzle], Drawable):
    """A verdict with up to two solutions, which draws itself."""

    def panels(self, rings: Iterable[Cell] = ()) -> list[Panel]:
        givens = self.puzzle.givens
        if self.puzzle.size > LARGE and self.verdict in (Verdict.NONE, Verdict.UNKNOWN):
            return []
        if self.verdict is not Verdict.MULTIPLE:
            return [number_squares.panel(self.solution or givens, givens, rings=rings)]
        return [
            number_squares.panel(grid, givens, rings=self.differences(), label=label)
            for grid, label in zip(self.solutions, (_("One solution"), _("Another")), strict=True)
        ]

    def sentences(self) -> Iterator[str]:
        yield from self.verdict_sentences()
        if self.verdict is Verdict.NONE:
            yield from plain_faults(self.puzzle)
        elif self.verdict is Verdict.MULTIPLE and self.puzzle.stock() is None:
            yield _("There are infinitely many.")

    def figure(self) -> Figure:
        notes = (*self.puzzle.statement(), *self.sentences())
        return Figure(tuple(self.panels()), self.puzzle.credits.heading(), notes)


def plain_faults(puzzle: Puzzle) -> Iterator[str]:
    """The reasons for no solution that need no search."""
    cells, stock, total = puzzle.cells(), puzzle.stock(), puzzle.total()
    if stock:
        if reason := _obstacle(puzzle):
            yield reason
        if sum(stock) != (total or 0) * puzzle.size:
            text = _("The numbers add up to {all}, which {n} rows of {sum} can't share.")
            text = (
                text
                if isinstance(puzzle.sum, int)
                else _("The numbers add up to {all}, which {n} rows can't share equally.")
            )
            yield text.format(all=sum(stock), n=puzzle.size, sum=total)
            return
        spare = Counter(value for value in cells if value is not None) - Counter(stock)
        if spare:
            places = [f"{cell_at(at, puzzle.size)}={n}" for at, n in enumerate(cells) if n in spare]
            yield _("These are repeated, or not among the numbers: {clues}.").format(
                clues=some(places)
            )
            if puzzle.numbers is None:
                yield _("A normal square holds 1 to {n}.").format(n=len(cells))
                return
    elif puzzle.size == 3 and puzzle.kind != "semi-magic" and (total or 0) % 3:
        text = _("At order 3 the sum is three times the centre, and 3 does not divide {sum}.")
        yield text.format(sum=total)
    lines = list(lines_of(puzzle.size, "semi-magic" if puzzle.kind == "semi-magic" else "magic"))
    full = [(line, [cells[cell] for cell in line.cells]) for line in lines]
    sums = [(line, sum(filter(None, values))) for line, values in full if None not in values]
    wrong = [
        (line, found) for line, found in sums if found != (sums[0][1] if total is None else total)
    ]
    for line, found in wrong[:5]:
        yield _("{line} adds up to {found}, not {sum}.").format(
            line=line_name(line.name), found=found, sum=sums[0][1] if total is None else total
        )


def find(puzzle: Puzzle, limit: int, deadline: Deadline) -> Iterator[Cells]:
    if puzzle.stock() is None:
        return lattice.solutions(puzzle, limit, deadline)
    if _obstacle(puzzle):
        return iter(())
    if _is_blank(puzzle) and puzzle.kind in BUILT and puzzle.size > 1:
        array = build(puzzle.size, kind=puzzle.kind).array
        return (tuple(image.ravel().tolist()) for image in (array, array.T)[:limit])
    return search.solutions(puzzle, limit, deadline)


def _obstacle(puzzle: Puzzle) -> str | None:
    """Numbers in equal steps are 1 to n² in disguise, so the same squares can't exist."""
    steps = {b - a for a, b in pairwise(puzzle.numbers or (1, 2))}
    return obstacle(puzzle.size, puzzle.kind) if len(steps) == 1 and steps != {0} else None


def _is_blank(puzzle: Puzzle) -> bool:
    is_usual = puzzle.numbers is None and puzzle.sum is None
    return is_usual and all({*row} == {None} for row in puzzle.givens)


def result_of(puzzle: Puzzle, deadline: Deadline) -> Result:
    verdict, found = judge(find(puzzle, 2, deadline), partial(puzzle.accepts, deadline=deadline))
    return Result(puzzle, verdict, tuple(in_rows(cells, puzzle.size) for cells in found))


@takes_puzzle
def solve(puzzle: Puzzle, *, timeout: Timeout = None, **rules: Unpack[Rules]) -> Result:
    """The verdict, with up to two completions. A blank is None, NaN or a masked cell."""
    return result_of(puzzle := under(puzzle, rules), Deadline(timeout)).about(puzzle)


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each puzzle, and return the columns `verdict` and `solution`."""
    return solutions_of(answers(solve, puzzles_in(FORMATS, puzzles), jobs, timeout))


@takes_puzzle
def count(
    puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None, **rules: Unpack[Rules]
) -> Count:
    """The number of completions, rotations and reflections included."""
    require_limit(limit)
    return _count(puzzle := under(puzzle, rules), limit, Deadline(timeout)).about(puzzle)


def _count(puzzle: Puzzle, limit: int | None, deadline: Deadline) -> Count:
    result = result_of(puzzle, deadline)
    found, finished = len(result.solutions), result.verdict is not Verdict.UNKNOWN
    if result.verdict is not Verdict.MULTIPLE or is_in_doubt(puzzle):
        return Count.up_to(found, limit, finished)
    if puzzle.stock() is None:
        return Count(limit or found, exact=False, infinite=True)
    if _is_blank(puzzle) and limit is None and puzzle.size <= MOST_COUNTED:
        try:
            return Count(
                count_all(puzzle.size, puzzle.kind, deadline.without_progress(), None)[0],
                exact=True,
            )
        except OutOfTime:
            return Count.up_to(found, limit, finished=False)
    counted, finished = search.tally(puzzle, min(limit or _ENDLESS, _ENDLESS) + 1, deadline)
    return Count.up_to(max(found, counted), limit, finished)
