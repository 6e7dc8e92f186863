"""The Silver Dollar game, without the dollar: slide a coin left along a strip, passing none."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, Self

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.draw.scene import Disc, Scene
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.moves import Change, NimMove
from loshu.games.notation import move_numbers, naturals, read_numbers, shorten
from loshu.games.position import Position


class Shift(NamedTuple):
    """A move of a coin from one square to another."""

    coin: int  # from 1, from the left
    start: int
    end: int

    def __str__(self) -> str:
        text = _("Slide the coin on square {start} to square {end}.")
        return text.format(start=self.start, end=self.end)

    def changes(self) -> list[Change]:
        return [Change(self.coin, str(self.start), str(self.end))]

    def typed(self) -> str:
        return f"{self.start} {self.end}"


class SilverDollar(Position):
    """The Silver Dollar game, with coins on the given squares, which count from 1.

    >>> from loshu import games
    >>> print(*games.SilverDollar(2, 5, 9).winning_moves())
    Slide the coin on square 9 to square 7.
    """

    name = "silver-dollar"
    rules = staticmethod(lambda: _("Slide a coin to the left, without passing another."))

    squares: tuple[int, ...]

    def __init__(self, *squares: int | Iterable[int]) -> None:
        ordered = sorted(naturals(squares, _("coin")))
        for left, right in pairwise([0, *ordered]):
            if not right:
                raise IllegalError(_("the squares count from 1, so no coin can be on square 0"))
            if left == right:
                cause = _("two coins are on square {square}")
                raise IllegalError(cause.format(square=shorten(right)))
        self._set(squares=tuple(ordered))

    @classmethod
    def read(cls, text: str) -> Self:
        """Read the squares, or the strip itself with an o for each coin."""
        if re.fullmatch(r"[-._oO\s]+", text):
            strip = "".join(text.split())
            return cls([square for square, mark in enumerate(strip, 1) if mark in "oO"])
        return cls(read_numbers(text, _("coin")))

    def _gap(self, coin: int) -> int:
        """Return the number of empty squares just left of a coin."""
        return self.squares[coin - 1] - (self.squares[coin - 2] if coin > 1 else 0) - 1

    def _shift(self, coin: int, distance: int) -> Shift:
        return Shift(coin, self.squares[coin - 1], self.squares[coin - 1] - distance)

    def _heap_coins(self) -> range:
        """Return the coins whose gaps are Nim heaps: every other one, from the rightmost."""
        return range(2 - len(self.squares) % 2, len(self.squares) + 1, 2)

    def moves(self) -> Iterator[Shift]:
        for coin in range(1, len(self.squares) + 1):
            yield from (self._shift(coin, distance + 1) for distance in range(self._gap(coin)))

    def moved(self, move: Shift) -> Self:
        squares = self.squares
        return self._with(squares=(*squares[: move.coin - 1], move.end, *squares[move.coin :]))

    def read_move(self, text: str) -> Shift:
        start, end = move_numbers(text, (2,), self.move_help())
        if start not in self.squares:
            text = _("There is no coin on square {square}.")
            raise IllegalError(text.format(square=shorten(start)))
        coin = self.squares.index(start) + 1
        if not 0 < start - end <= self._gap(coin):
            raise IllegalError(_("A coin slides left, over empty squares only."))
        return Shift(coin, start, end)

    def move_help(self) -> str:
        return _("Type the coin's square, then the square to slide it to: 9 6.")

    def nim_heaps(self, budget: Budget) -> list[int]:
        return list(map(self._gap, self._heap_coins()))

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Shift]:
        for coin in self._heap_coins():
            gain = (self._gap(coin) ^ change) - self._gap(coin)
            if gain < 0:
                yield self._shift(coin, -gain)
            elif coin > 1 and gain <= self._gap(coin - 1):
                yield self._shift(coin - 1, gain)

    def nim_move(self, move: Shift) -> NimMove:
        distance = move.start - move.end
        if move.coin in self._heap_coins():
            return NimMove(self._gap(move.coin), self._gap(move.coin) - distance)
        return NimMove(self._gap(move.coin + 1), self._gap(move.coin + 1) + distance)

    def words(self) -> tuple[int, ...]:
        return self.squares

    def scenes(self) -> list[Scene]:
        coins = (Disc(0, square - 1) for square in self.squares)
        return picture.board(1, max(self.squares, default=0), coins, row_labels=False)

    def heap_names(self) -> list[str]:
        text = _("the gap before square {n}")
        return [text.format(n=self.squares[coin - 1]) for coin in self._heap_coins()]

    def at_random(self, chance: Chance, growth: int) -> Self:
        last, squares = min(max(*self.squares, 2 * len(self.squares)), 2**52) + growth, set[int]()
        while len(squares) < len(self.squares):
            squares.add(1 + chance.below(last))
        return self._with(squares=tuple(sorted(squares)))

    def disguise(self) -> Iterator[str]:
        yield _(
            "Pair the coins from the right. A coin left over pairs with the end of the strip. The "
            "gap inside each pair is a Nim heap, which sliding the right-hand coin makes smaller."
        )
        yield _(
            "Sliding a left-hand coin widens a gap, but that does not help the loser. The winner "
            "slides its partner just as far, and the gaps are as they were. Coins only go left, "
            "so this can't go on for ever."
        )

    def theory(self) -> Iterator[str]:
        yield _("Pair the coins from the right. The gap inside each pair stands for a Nim heap.")
