"""Rules that take from one heap and may split it: octal games, subtraction games and Grundy's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_TAKE
from loshu.core.messages import _, grouped
from loshu.games.notation import naturals, shorten

CODE = re.compile(r"\d?[.·,]\d+|\d[.·]")


@dataclass(frozen=True)
class HeapRule:
    """The amounts that a move may take, by the number of heaps that it leaves."""

    leaving_none: tuple[int, ...]
    leaving_one: tuple[int, ...]
    leaving_two: tuple[int, ...]
    unequal: bool = False  # the two heaps must differ

    @classmethod
    def octal(cls, code: str) -> Self:
        """Read a code, whose digit k adds 1, 2 and 4 if taking k may leave no heap, one and two."""
        if not isinstance(code, str) or not CODE.fullmatch(code):
            cause = _("an octal code is text such as '0.77', not {code}")
            raise UnreadableError(cause.format(code=quoted(code)))
        whole, fraction = re.split("[.·,]", code)
        digits = [int(digit) for digit in (whole or "0") + fraction]
        if max(digits) > 7:
            cause = _("the code {code} has the digit {digit}, over 7")
            raise IllegalError(cause.format(code=quoted(code), digit=max(digits)))
        if digits[0] not in (0, 4):
            cause = _("the code {code} must start with 0 or 4, or play never ends")
            raise IllegalError(cause.format(code=quoted(code)))
        _require_take(len(digits) - 1)
        none, one, two = (
            tuple(take for take, digit in enumerate(digits) if digit & bit) for bit in (1, 2, 4)
        )
        return cls(none, one, two)

    @classmethod
    def subtraction(cls, takes: Iterable[int]) -> Self:
        ordered = tuple(sorted(set(naturals([takes], _("take")))))
        if not ordered or not ordered[0]:
            cause = _("a subtraction game needs the amounts that may be taken, from 1 up")
            raise IllegalError(cause)
        _require_take(ordered[-1])
        return cls(ordered, ordered, ())

    @property
    def longest_take(self) -> int:
        return max((*self.leaving_none, *self.leaving_one, *self.leaving_two), default=0)

    def code(self) -> str:
        """Return the rule as an octal code."""
        digits = [0] * (max(self.longest_take, 1) + 1)
        for bit, takes in ((1, self.leaving_none), (2, self.leaving_one), (4, self.leaving_two)):
            for take in takes:
                digits[take] += bit
        return f"{digits[0]}.{''.join(map(str, digits[1:]))}"

    def remains(self, heap: int, *, splits: bool = True) -> Iterator[tuple[int, int]]:
        """Yield what each move leaves: a larger heap, and a smaller one that may be 0."""
        yield from ((heap - take, 0) for take in self.leaving_one if take < heap)
        if heap in self.leaving_none:
            yield 0, 0
        for take in self.leaving_two if splits else ():
            for small in range(1, (heap - take - self.unequal) // 2 + 1):
                yield heap - take - small, small


GRUNDY = HeapRule((), (), (0,), unequal=True)


def _require_take(take: int) -> None:
    if take > MAX_TAKE:
        cause = _("a take of {take} is over the limit of {most}")
        raise LimitError(cause.format(take=shorten(take), most=grouped(MAX_TAKE)))
