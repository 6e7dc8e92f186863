"""Solving magic square puzzles, and counting their solutions."""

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
from loshu.core.stored import Record
from loshu.core.verdict import Verdict, judge, require_limit
from loshu.draw import Drawable, number_squares
from loshu.draw.scene import Figure, Panel
from loshu.io.puzzle import PuzzleLike
from loshu.magic import lattice, search
from loshu.magic.formats import FORMATS, takes_puzzle, under
from loshu.magic.lines import lines_of, why_none
from loshu.magic.options import Rules
from loshu.magic.properties import line_name
from loshu.magic.puzzle import LARGE, Puzzle
from loshu.magic.search import Cells
from loshu.verbs.many import Solutions, answers, puzzles_in, solutions_of

_ENDLESS = 2**64 - 2
_SHOWN_LINES = 5


class Result(Outcome[Puzzle], Drawable):
    """A verdict with up to two solutions, which draws itself."""

    def panels(self, rings: Iterable[Cell] = ()) -> list[Panel]:
        """Draw the solution, both solutions, or else the clues, with rings round some cells."""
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
            yield from obvious_faults(self.puzzle)
        elif self.verdict is Verdict.MULTIPLE and self.puzzle.allowed_numbers() is None:
            yield _("There are infinitely many.")

    def to_json(self) -> Record:
        return self.puzzle.written(super().to_json())

    def figure(self) -> Figure:
        notes = (*self.puzzle.statement(), *self.sentences())
        return Figure(tuple(self.panels()), self.puzzle.credits.heading(), notes)


def obvious_faults(puzzle: Puzzle) -> Iterator[str]:
    """Yield the reasons for having no solution that need no search."""
    cells, numbers, total = puzzle.cells(), puzzle.allowed_numbers(), puzzle.total()
    if numbers:
        if reason := _why_none(puzzle):
            yield reason
        if sum(numbers) != (total or 0) * puzzle.size:
            if puzzle.stated_sum() is not None:
                text = _("The numbers add up to {all}, which {n} rows of {sum} can't share.")
            else:
                text = _("The numbers add up to {all}, which {n} rows can't share equally.")
            yield text.format(all=sum(numbers), n=puzzle.size, sum=total)
            return
        if spare := Counter(value for value in cells if value is not None) - Counter(numbers):
            places = [f"{cell_at(at, puzzle.size)}={n}" for at, n in enumerate(cells) if n in spare]
            text = _("These are repeated, or not among the numbers: {clues}.")
            yield text.format(clues=some(places))
            if puzzle.numbers is None:
                yield _("A normal square holds 1 to {n}.").format(n=len(cells))
                return
    elif (
        puzzle.size == 3
        and puzzle.kind != "semi-magic"
        and not puzzle.notation
        and (total or 0) % 3
    ):
        text = _("At order 3 the sum is three times the centre, and 3 does not divide {sum}.")
        yield text.format(sum=total)
    lines = lines_of(puzzle.size, "semi-magic" if puzzle.kind == "semi-magic" else "magic")
    held = {line.name: [cells[cell] for cell in line.cells] for line in lines}
    sums = {name: sum(filter(None, values)) for name, values in held.items() if None not in values}
    wanted = next(iter(sums.values()), None) if total is None else total
    for name in [name for name in sums if sums[name] != wanted][:_SHOWN_LINES]:
        text = _("{line} adds up to {found}, not {sum}.")
        yield text.format(line=line_name(name), found=sums[name], sum=wanted)


def find(puzzle: Puzzle, limit: int, deadline: Deadline) -> Iterator[Cells]:
    """Return up to `limit` solutions, from the method that suits the puzzle."""
    if puzzle.allowed_numbers() is None:
        return lattice.solutions(puzzle, limit, deadline)
    if _why_none(puzzle):
        return iter(())
    if _is_blank(puzzle) and puzzle.size > 1:
        from loshu.magic.maths.build import BUILT, build  # which needs NumPy

        if puzzle.kind in BUILT:
            array = build(puzzle.size, kind=puzzle.kind).array
            return (tuple(image.ravel().tolist()) for image in (array, array.T)[:limit])
    return search.solutions(puzzle, limit, deadline)


def _why_none(puzzle: Puzzle) -> str | None:
    """Return why no such square exists, if its numbers are in equal steps and so act as 1 to n²."""
    steps = {b - a for a, b in pairwise(puzzle.numbers or (1, 2))}
    return why_none(puzzle.size, puzzle.kind) if len(steps) == 1 and steps != {0} else None


def _is_blank(puzzle: Puzzle) -> bool:
    """Return True if the puzzle has no clues, and no stated numbers or sum."""
    is_usual = puzzle.numbers is None and puzzle.sum is None
    return is_usual and all({*row} == {None} for row in puzzle.givens)


def result_of(puzzle: Puzzle, deadline: Deadline) -> Result:
    """Search for two solutions, check them, and return the verdict."""
    verdict, found = judge(find(puzzle, 2, deadline), partial(puzzle.accepts, deadline=deadline))
    return Result(puzzle, verdict, tuple(in_rows(cells, puzzle.size) for cells in found))


@takes_puzzle
def solve(puzzle: Puzzle, *, timeout: Timeout = None, **rules: Unpack[Rules]) -> Result:
    """Return the `verdict` on a partly filled square, with up to two `solutions`.

    A blank is None, NaN or a masked cell. `numbers`, `sum` and `kind` replace the puzzle's own
    rules. If `timeout` seconds pass first, the verdict is `unknown`.

    >>> from loshu import magic
    >>> magic.solve("8 . . / . . . / . 9 .").solution
    ((8, 1, 6), (3, 5, 7), (4, 9, 2))
    """
    return result_of(puzzle := under(puzzle, rules), Deadline(timeout)).with_grounds(puzzle)


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each puzzle, and return the columns `verdict` and `solution`.

    `jobs` is the number of threads, and `timeout` is the time allowed for each puzzle.

    >>> from loshu import magic
    >>> verdicts, solutions = magic.solve_many(["8 . . / . . . / . 9 .", "1 2 . / . . . / . . ."])
    >>> print(*verdicts)
    unique none
    """
    return solutions_of(answers(solve, puzzles_in(FORMATS, puzzles), jobs, timeout))


@takes_puzzle
def count(
    puzzle: Puzzle, *, limit: Limit = None, timeout: Timeout = None, **rules: Unpack[Rules]
) -> Count:
    """Return the `count` of a puzzle's solutions, with rotations and reflections included.

    It stops after `limit` solutions or `timeout` seconds, and `exact` is then false. `numbers`,
    `sum` and `kind` replace the puzzle's own rules.

    >>> from loshu import magic
    >>> magic.count(". . . / . 5 . / . . .").count
    8
    """
    require_limit(limit)
    return _count(puzzle := under(puzzle, rules), limit, Deadline(timeout)).with_grounds(puzzle)


def _count(puzzle: Puzzle, limit: int | None, deadline: Deadline) -> Count:
    result = result_of(puzzle, deadline)
    found, finished = len(result.solutions), result.verdict is not Verdict.UNKNOWN
    if result.verdict is not Verdict.MULTIPLE or is_in_doubt(puzzle):
        return Count.up_to(found, limit, finished)
    if puzzle.allowed_numbers() is None:
        return Count(limit or found, exact=False, infinite=True)
    if _is_blank(puzzle) and limit is None:
        from loshu.magic.maths.census import MOST_COUNTED, count_all

        if puzzle.size <= MOST_COUNTED:
            try:
                counted = count_all(puzzle.size, puzzle.kind, deadline.without_progress(), None)[0]
            except OutOfTime:
                return Count.up_to(found, limit, finished=False)
            return Count(counted, exact=True)
    counted, finished = search.tally(puzzle, min(limit or _ENDLESS, _ENDLESS) + 1, deadline)
    return Count.up_to(max(found, counted), limit, finished)
