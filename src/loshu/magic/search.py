"""Completing a square with given numbers, by the native search."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from loshu import _native
from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_MAGIC_BLANKS
from loshu.core.messages import _, grouped
from loshu.magic.puzzle import Puzzle

_WIDEST_SPREAD = 2**54  # so that the sum of all the blanks fits the kernel's integers

Cells = tuple[int, ...]
OpenLines = list[tuple[list[int], int]]  # each line's blanks, and what they must add up to


class Problem(NamedTuple):
    """A puzzle as the kernel takes it: only the blanks, and the numbers `left` for them.

    `scaled` has those numbers shifted to start at 0, and divided by any common factor.
    """

    cells: list[int | None]
    blanks: list[int]
    left: list[int]
    scaled: list[int]
    lines: list[list[int]]
    totals: list[int]

    def run(self, limit: int, keep: bool, deadline: Deadline) -> tuple[int, bool, bytes]:
        """Search. Return the count, whether it ended in time and, with `keep`, the solutions."""
        is_dense = len(self.lines) > 2 * math.isqrt(len(self.cells)) + 2
        return _native.magic_search(
            self.scaled, self.lines, self.totals, is_dense, limit, keep, deadline
        )

    def filled(self, indices: bytes) -> Cells:
        """Turn one of the kernel's solutions into a full square."""
        found = dict(zip(self.blanks, (self.left[index] for index in indices), strict=True))
        return tuple(found[at] if value is None else value for at, value in enumerate(self.cells))


def require_blanks(blanks: int) -> None:
    if blanks > MAX_MAGIC_BLANKS:
        cause = _("{n} blank cells are over the limit of {most}")
        raise LimitError(cause.format(n=grouped(blanks), most=MAX_MAGIC_BLANKS))


def problem_of(puzzle: Puzzle, deadline: Deadline) -> Problem | None:
    """Return the problem for the kernel, or None if the puzzle plainly has no solution."""
    cells, total = puzzle.cells(), puzzle.total()
    assert total is not None  # since the numbers are given
    open_lines = []
    check = puzzle.time_check(deadline)
    for line in puzzle.lines():
        check()
        share = puzzle.divided(total * len(line.cells), puzzle.size)
        if share * puzzle.size != total * len(line.cells):
            return None
        blanks = [cell for cell in line.cells if cells[cell] is None]
        open_lines.append((blanks, share - sum(cells[cell] or 0 for cell in line.cells)))
    if cells.count(None) > MAX_MAGIC_BLANKS:
        open_lines = _fill_last_cells(cells, open_lines)
    unused = Counter(puzzle.allowed_numbers())
    for row in in_rows(cells, puzzle.size):
        check()
        unused.subtract(value for value in row if value is not None)
    if min(unused.values()) < 0 or sum(puzzle.allowed_numbers() or ()) != total * puzzle.size:
        return None
    return _scaled(cells, sorted(unused.elements()), open_lines)


def _fill_last_cells(cells: list[int | None], lines: OpenLines) -> OpenLines:
    """Fill each line that has one blank, which may bring a large square within the limit."""
    while forced := {blanks[0]: rest for blanks, rest in lines if len(blanks) == 1}:
        for cell, value in forced.items():
            cells[cell] = value
        lines = [
            ([c for c in blanks if c not in forced], rest - sum(forced.get(c, 0) for c in blanks))
            for blanks, rest in lines
        ]
    return lines


def _scaled(cells: list[int | None], left: list[int], lines: OpenLines) -> Problem | None:
    """Scale the numbers and the lines' totals. Return None if a total is out of reach."""
    require_blanks(len(left))
    least = left[0] if left else 0
    common = math.lcm(*(number.denominator for number in left))
    unit = Fraction(math.gcd(*(int((number - least) * common) for number in left)) or 1, common)
    scaled = [(number - least) // unit for number in left]
    if scaled and scaled[-1] >= _WIDEST_SPREAD:
        raise LimitError(_("the numbers left to place are over the limit of 2^54 steps apart"))
    blanks = [cell for cell, value in enumerate(cells) if value is None]
    places = {cell: place for place, cell in enumerate(blanks)}
    problem = Problem(cells, blanks, left, scaled, [], [])
    for line, rest in lines:
        steps, remainder = divmod(rest - least * len(line), unit)
        if remainder or not 0 <= steps <= len(line) * max(scaled, default=0):
            return None
        if line:
            problem.lines.append([places[cell] for cell in line])
            problem.totals.append(steps)
    return problem


def solutions(puzzle: Puzzle, limit: int, deadline: Deadline) -> Iterator[Cells]:
    """Yield up to `limit` solutions, or raise OutOfTime on the way."""
    if problem := problem_of(puzzle, deadline):
        count, finished, data = problem.run(limit, True, deadline)
        width = len(problem.blanks)
        yield from (problem.filled(data[at * width : (at + 1) * width]) for at in range(count))
        if not finished:
            raise OutOfTime


@cache
def every_square(order: int, kind: str) -> tuple[Cells, ...]:
    """Return all normal squares of a small order, sorted so that the search's order is hidden."""
    return tuple(sorted(solutions(Puzzle([[None] * order] * order, kind=kind), 2**32, Deadline())))


def tally(puzzle: Puzzle, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """Count the solutions up to the limit, and say whether that was done in time."""
    try:
        problem = problem_of(puzzle, deadline)
    except OutOfTime:
        return 0, False
    return problem.run(limit, False, deadline)[:2] if problem else (0, True)
