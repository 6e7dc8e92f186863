"""What a generated magic square holds: 1 to n², the user's numbers, or any with a given sum."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Annotated

from loshu.core.cell import in_rows
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, quoted
from loshu.core.limits import MAX_MAGIC_PUZZLE_ORDER
from loshu.core.messages import _, either, grouped
from loshu.core.options import Option
from loshu.grid.square import require_order
from loshu.io.numbers import number_of
from loshu.magic import search
from loshu.magic.fractions import notation_of
from loshu.magic.maths.build import build
from loshu.magic.options import parse_numbers
from loshu.magic.puzzle import Puzzle
from loshu.verbs.ranges import Range, as_range

Numbers = Annotated[str | Iterable[int] | None, Option("LIST", "If not 1 to n²: 2,4,...,18.")]
Sums = Annotated[int | Range, Option("RANGE", "Every line's, or a range to draw from: 30-99.")]

_USUAL_ORDER = 4
_LARGEST_SUM = 10**15  # up to which a range's ends are exact
_TRIES = 500


@dataclass(frozen=True)
class Contents:
    size: int
    numbers: tuple[int, ...] | None = None
    sums: tuple[int, int] | None = None  # the least and the most

    def puzzle(self, cells: Sequence[int | None], full: Sequence[int]) -> Puzzle:
        """Return the puzzle with these clues and this solution, which states its rules."""
        total = sum(full[: self.size]) if self.sums else None
        givens, solution = in_rows(cells, self.size), in_rows(full, self.size)
        return Puzzle(givens, numbers=self.numbers, sum=total, solution=solution)

    def square(self, chance: Chance, deadline: Deadline) -> Puzzle:
        """Return a random full square."""
        numbers = self.numbers or range(1, self.size**2 + 1)
        if self.sums:
            cells = _with_sum(self.size, self.sums, chance)
        elif len({b - a for a, b in pairwise(numbers)}) == 1:  # equal steps keep any square magic
            cells = [numbers[rank] for rank in _ranks(self.size, chance)]
        else:
            cells = _arranged(
                Puzzle([[None] * self.size] * self.size, numbers=numbers), chance, deadline
            )
        return self.puzzle(cells, cells)


def contents_of(size: int | None, numbers: str | Iterable[int] | None, sums: Range) -> Contents:
    """Check the options, and refuse those that no square can meet."""
    listed = (
        parse_numbers(numbers)
        if isinstance(numbers, str)
        else [*(() if numbers is None else numbers)]
    )
    if size is None:
        size = math.isqrt(len(listed) - 1) + 1 if listed else _USUAL_ORDER
    if (size := require_order(size, MAX_MAGIC_PUZZLE_ORDER)) < 3:
        raise IllegalError(_("a puzzle needs an order from 3 up"))
    ends = None if sums is None else _sums_in(sums, size)
    if not listed:
        return Contents(size, sums=ends)
    if len(listed) != size**2:
        cause = _("a square of order {size} takes {wanted} numbers, not {n}")
        raise IllegalError(cause.format(size=size, wanted=size**2, n=len(listed)))
    ordered = Puzzle([[None] * size] * size, numbers=listed).numbers or ()
    if notation_of(ordered):
        raise IllegalError(_("a generated square holds only whole numbers"))
    total, rest = divmod(sum(ordered), size)
    if rest:
        cause = _("the numbers add up to {sum}, which {size} rows can't share")
        raise IllegalError(cause.format(sum=sum(ordered), size=size))
    if ends and not ends[0] <= total <= ends[1]:
        cause = _("these numbers make the sum {total}, not {sums}")
        raise IllegalError(cause.format(total=total, sums=sums))
    return Contents(size, ordered)


def _sums_in(given: Range, size: int) -> tuple[int, int]:
    one = number_of(str(given).strip())  # as a range, -9 would mean up to 9
    low, high = (
        as_range(given, _("the sum"), either(["50", "30-99"])) if one is None else (one, one)
    )
    if max(-low, high) > _LARGEST_SUM or math.ceil(low) > high:
        cause = _("a sum is a whole number up to {most}, not {given}")
        raise IllegalError(cause.format(most=grouped(_LARGEST_SUM), given=quoted(given)))
    least, most = math.ceil(low), int(high)
    if size == 3 and most // 3 * 3 < least:
        cause = _("a sum of order 3 is three times the centre, so it can't be {given}")
        raise IllegalError(cause.format(given=given))
    return least, most


def _ranks(size: int, chance: Chance) -> list[int]:
    """Return a random square of 0 to n² - 1."""
    return [entry - 1 for entry in chain(*build(size, seed=chance.word()).tolist())]


def _with_sum(size: int, sums: tuple[int, int], chance: Chance) -> list[int]:
    """Return a square with one of the sums.

    Each entry becomes first + step × rank, and one cell of every line takes what is left over. The
    entries are positive if the sum is large enough, and all differ if a few tries can make them so.
    """
    unit = 3 if size == 3 else 1  # order 3 has no set of cells with one in every line
    least, most = -(-sums[0] // unit), sums[1] // unit
    total, usual = unit * (least + chance.below(most - least + 1)), size * (size**2 - 1) // 2
    tries = []
    for _try in range(_TRIES):
        step = 1 + chance.below(max((total - size) // usual, 1))
        first, rest = divmod(total - step * usual, size)
        cells = [first + step * rank for rank in _ranks(size, chance)]
        for cell in _transversal(size, chance) if rest else ():
            cells[cell] += rest
        tries.append(cells)
        if len({*cells}) == len(cells):
            break
    return max(tries, key=lambda cells: len({*cells}))


def _transversal(size: int, chance: Chance) -> list[int]:
    """Return cells of which each row, column and diagonal has one. The order is over 3."""
    while True:
        places = list(enumerate(chance.shuffled(range(size))))
        if sum(r == c for r, c in places) == 1 == sum(r + c == size - 1 for r, c in places):
            return [r * size + c for r, c in places]


def _arranged(blank: Puzzle, chance: Chance, deadline: Deadline) -> list[int]:
    """Search for a square of the numbers. Each cell takes the first, at random, that allows one."""
    if not (witness := next(search.solutions(blank, 1, deadline), None)):
        raise IllegalError(_("these numbers make no magic square"))
    puzzle = blank
    for cell in range(len(witness)):
        for value in chance.shuffled(sorted({*witness[cell:]})):
            tried = puzzle.with_cells({cell: value})
            if value != witness[cell]:
                witness = next(search.solutions(tried, 1, deadline), witness)
            if value == witness[cell]:
                puzzle = tried
                break
    return list(witness)
