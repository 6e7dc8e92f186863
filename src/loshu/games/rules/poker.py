"""Poker Nim: players keep what they take, and may put some back instead of taking."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.games.notation import naturals, read_numbers, shorten
from loshu.games.rules.heaps import Take
from loshu.games.rules.nim import NimLike


class Poker(NimLike):
    """Poker Nim. Of the two `reserves`, that of the player to move comes first.

    >>> from loshu import games
    >>> games.Poker(3, 4, reserves=(2, 6)).after("add 2 to heap A")
    <poker 5 4 reserves 6 0>
    """

    name = "poker"
    rules = staticmethod(
        lambda: _("Take from one heap into your reserve, or add from your reserve to one heap.")
    )
    partisan = True

    reserves: tuple[int, int]

    def __init__(self, *sizes: int | Iterable[int], reserves: Iterable[int] = (0, 0)) -> None:
        super().__init__(*sizes)
        both = naturals([reserves], _("reserve"))
        if len(both) != 2:
            raise IllegalError(_("give two reserves: the mover's, then the other player's"))
        self._set(reserves=both)

    @classmethod
    def read(cls, text: str) -> Self:
        heaps, marked, reserves = text.lower().partition("reserves")
        both = read_numbers(reserves.lstrip(" :="), _("reserve")) if marked else (0, 0)
        return cls(read_numbers(heaps), reserves=both)

    def moves(self) -> Iterator[Take]:
        yield from super().moves()
        for heap, size in enumerate(self.sizes, 1):
            yield from (Take(heap, size, size + added + 1) for added in range(self.reserves[0]))

    def moved(self, move: Take) -> Self:
        own, other = self.reserves
        return super().moved(move)._with(reserves=(other, own + move.taken))

    def read_move(self, text: str) -> Take:
        if phrase := re.fullmatch(r"(?i)\s*add (\S+)(?: to(?: heap)? (\w+))?[ .]*", text):
            text = f"{phrase[2] or ''} +{phrase[1]}"
        numbers, adds = re.subn(r"(?<!\S)\+ ?(?=\d\S*\s*$)", "", text)
        if not adds:
            return self._take(*self._heap_and_count(text))
        heap, count = self._heap_and_count(numbers)
        if not count:
            raise IllegalError(_("A move must add at least one."))
        if count > self.reserves[0]:
            raise IllegalError(_("Your reserve has only {n}.").format(n=shorten(self.reserves[0])))
        return Take(heap, self.sizes[heap - 1], self.sizes[heap - 1] + count)

    def move_help(self) -> str:
        return super().move_help() + " " + _("To add from your reserve, put + before the amount.")

    def passed(self) -> Self:
        return self._with(reserves=self.reserves[::-1])

    def canonical(self) -> Self:
        return self._with(sizes=tuple(sorted(self.sizes)))  # an empty heap can be refilled

    def words(self) -> list[object]:
        return [*self.sizes, "reserves", *self.reserves]

    def status(self) -> Iterator[str]:
        own, other = map(shorten, self.reserves)
        text = _("The player to move has {own} in reserve, and the other has {other}.")
        yield text.format(own=own, other=other)

    def short_name(self) -> str:
        return "{} ({}, {})".format(super().short_name(), *self.reserves)

    def disguise(self) -> Iterator[str]:
        yield _("The heaps are Nim heaps as they stand, and the reserves don't count.")
        yield _(
            "Adding beans does not help the loser. The winner takes the same beans off again, so "
            "the heaps are as they were, and the loser's reserve is smaller. It soon runs out."
        )

    def theory(self) -> Iterator[str]:
        yield _(
            "The reserves don't change who wins. If the loser adds beans to a heap, "
            "the winner takes the same beans off again."
        )

    def reply_to(self, move: Take) -> tuple[Take, str] | None:
        if move.taken > 0:
            return None
        return Take(move.heap, move.after, move.before), _("That takes the added beans off again.")
