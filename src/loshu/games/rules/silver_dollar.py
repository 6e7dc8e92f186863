"""The Silver Dollar game, without the dollar: slide a coin left along a strip, passing none."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.draw.scene import Disc, Scene
from loshu.games import picture, words
from loshu.games.budget import Budget
from loshu.games.move import Change, NimMove
from loshu.games.position import Position
from loshu.games.words import short


class Shift(NamedTuple):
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


@dataclass(frozen=True, init=False, repr=False)
class SilverDollar(Position):
    """`SilverDollar(2, 5, 9)`: the coins' squares, from 1."""

    name = "silver-dollar"

    squares: tuple[int, ...]

    def __init__(self, *squares: int | Iterable[int]) -> None:
        ordered = sorted(words.naturals(squares, "coin"))
        for left, right in pairwise([0, *ordered]):
            if not right:
                raise IllegalError("the squares count from 1, so no coin can be on square 0")
            if left == right:
                raise IllegalError(f"two coins are on square {short(right)}")
        vars(self).update(squares=tuple(ordered))

    @classmethod
    def read(cls, text: str) -> Self:
        """The squares, or the strip itself with an o for each coin."""
        if re.fullmatch(r"[-._oO\s]+", text):
            strip = "".join(text.split())
            return cls([square for square, mark in enumerate(strip, 1) if mark in "oO"])
        return cls(words.numbers(text, "coin"))

    def _gap(self, coin: int) -> int:
        """The empty squares just left of it."""
        return self.squares[coin - 1] - (self.squares[coin - 2] if coin > 1 else 0) - 1

    def _shift(self, coin: int, distance: int) -> Shift:
        return Shift(coin, self.squares[coin - 1], self.squares[coin - 1] - distance)

    def _counted(self) -> range:
        """The coins whose gaps are heaps: every other one, from the rightmost."""
        return range(2 - len(self.squares) % 2, len(self.squares) + 1, 2)

    def moves(self) -> Iterator[Shift]:
        for coin in range(1, len(self.squares) + 1):
            yield from (self._shift(coin, distance + 1) for distance in range(self._gap(coin)))

    def moved(self, move: Shift) -> Self:
        squares = self.squares
        return self._with(squares=(*squares[: move.coin - 1], move.end, *squares[move.coin :]))

    def read_move(self, text: str) -> Shift:
        start, end = words.in_move(text, (2,), self.move_form())
        if start not in self.squares:
            raise IllegalError(
                _("There is no coin on square {square}.").format(square=short(start))
            )
        coin = self.squares.index(start) + 1
        if not 0 < start - end <= self._gap(coin):
            raise IllegalError(_("A coin slides left, over empty squares only."))
        return Shift(coin, start, end)

    def move_form(self) -> str:
        return _("Type the coin's square, then the square to slide it to: 9 6.")

    def nim_heaps(self, budget: Budget) -> list[int]:
        return list(map(self._gap, self._counted()))

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Shift]:
        for coin in self._counted():
            gain = (self._gap(coin) ^ change) - self._gap(coin)
            if gain < 0:
                yield self._shift(coin, -gain)
            elif coin > 1 and gain <= self._gap(coin - 1):
                yield self._shift(coin - 1, gain)

    def nim_move(self, move: Shift, budget: Budget) -> NimMove:
        distance = move.start - move.end
        if move.coin in self._counted():
            return NimMove(self._gap(move.coin), self._gap(move.coin) - distance)
        return NimMove(self._gap(move.coin + 1), self._gap(move.coin + 1) + distance)

    def size(self) -> int:
        return len(self.squares)

    def words(self) -> tuple[int, ...]:
        return self.squares

    def scenes(self) -> list[Scene]:
        coins = (Disc(0, square - 1) for square in self.squares)
        return picture.board(1, max(self.squares, default=0), coins, row_labels=False)

    def remarks(self, budget: Budget) -> Iterator[str]:
        yield _("Pair the coins from the right. The gap inside each pair stands for a Nim heap.")
