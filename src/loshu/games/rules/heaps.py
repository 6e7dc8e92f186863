"""What the games on heaps of beans share."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError
from loshu.core.messages import _, some
from loshu.draw.scene import Scene
from loshu.games import picture
from loshu.games.moves import Change, Move
from loshu.games.notation import (
    letter,
    move_numbers,
    naturals,
    place_of,
    read_numbers,
    require_place,
    shorten,
)
from loshu.games.position import Position

_PHRASE = re.compile(
    r"(?:(?:take|remove|tire|tirar) )?(?P<count>\S+)"
    r"(?: (?:from|da|de)(?: heap| pilha)? (?P<heap>\d+|[a-z]{1,5}))?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"(?ai)\s*(?:heap )?([a-z]{1,5})(?=[\s,]*\d)")
_SMALLEST_MODEL = 7  # beans, up to which a random heap may go


class Take(NamedTuple):
    """A move in which a heap, counted from 1, changes size, and `apart` may split off it."""

    heap: int
    before: int
    after: int
    apart: int = 0

    @property
    def taken(self) -> int:
        """How many beans are taken, which is negative where some are added."""
        return self.before - self.after - self.apart

    def __str__(self) -> str:
        if self.taken < 0:
            text = _("Add {n} to heap {heap}, making {after}.")
        elif not self.apart:
            text = _("Take {n} from heap {heap}, leaving {after}.")
        elif self.taken:
            text = _("Take {n} from heap {heap}, leaving {after} and {apart}.")
        else:
            text = _("Split heap {heap} into {after} and {apart}.")
        return text.format(
            n=abs(self.taken), heap=letter(self.heap), after=self.after, apart=self.apart
        )

    def changes(self) -> list[Change]:
        after = f"{self.after}+{self.apart}" if self.apart else str(self.after)
        return [Change(self.heap, str(self.before), after)]

    def typed(self) -> str:
        if self.taken < 0:
            return f"{self.heap} +{-self.taken}"
        return f"{self.heap} {self.taken}" + (f" {self.apart}" if self.apart else "")


class HeapGame(Position):
    """A game on heaps of beans. A subclass need only give `moves`."""

    sizes: tuple[int, ...]

    def __init__(self, *sizes: int | Iterable[int]) -> None:
        self._set(sizes=naturals(sizes))

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(read_numbers(text))

    def moved(self, move: Any) -> Self:
        left = (move.after, move.apart) if move.apart else (move.after,)
        return self._with(sizes=self.sizes[: move.heap - 1] + left + self.sizes[move.heap :])

    def read_move(self, text: str) -> Move:
        """Look for the move among all of them. A game with too many to list needs its own."""
        if (move := self._take(*self._heap_and_count(text))) not in self.moves():
            raise IllegalError(_("The rules don't allow that move."))
        return move

    def move_help(self) -> str:
        if len(self.sizes) == 1:
            return _("Type how many to take.")
        return _("Type the heap's letter, then how many to take: B 3.")

    def _heap_and_count(self, text: str) -> tuple[int, int]:
        """Read "B 3", "2 3" or "take 3 from B", or "3" alone where there is one heap."""
        if phrase := _PHRASE.fullmatch(text.strip(" .")):
            text = f"{phrase['heap'] or ''} {phrase['count']}"
        counts = (1, 2) if len(self.sizes) == 1 else (2,)
        numbers = move_numbers(self._numbered(text), counts, self.move_help())
        heap, count = [1, *numbers][-2:]
        require_place(heap, len(self.sizes))
        return heap, count

    def _numbered(self, text: str) -> str:
        """Put a heap's number in place of the letter that starts a move."""
        if not (found := _LETTER.match(text)) or len(found[1]) > len(letter(len(self.sizes))):
            return text
        if (place := place_of(found[1])) > len(self.sizes):
            cause = _("There is no heap {heap}: they run from A to {last}.")
            raise IllegalError(cause.format(heap=found[1].upper(), last=letter(len(self.sizes))))
        return f"{place} {text[found.end() :]}"

    def _take(self, heap: int, count: int) -> Take:
        """Return the move that takes `count` from a heap, or raise if the heap lacks them."""
        size = self.sizes[heap - 1]
        if count > size:
            text = _("Heap {heap} has only {n}.") if size else _("Heap {heap} is empty.")
            raise IllegalError(text.format(heap=letter(heap), n=shorten(size)))
        if not count:
            raise IllegalError(_("A move must take at least one."))
        return Take(heap, size, size - count)

    def heap_names(self) -> list[str]:
        # In most games a heap's value is not its size, so the two need different names.
        text = _("heap {heap}") if self.name == "nim" else _("Nim heap for {heap}")
        return [text.format(heap=letter(place)) for place in range(1, len(self.sizes) + 1)]

    def short_name(self) -> str:
        return " ".join(map(str, self.sizes))

    def at_random(self, chance: Chance, growth: int) -> Self:
        most = min(max(*self.sizes, _SMALLEST_MODEL), 2**52) + growth
        # A lone heap should take some thought.
        least = 1 if self.sizes[1:] else max(most // 3 - growth, 1)
        return self._with(
            sizes=tuple(least + chance.below(most - least + 1) for _heap in self.sizes)
        )

    def canonical(self) -> Self:
        return self._with(sizes=tuple(sorted(filter(None, self.sizes))))

    def size(self) -> int:
        return len(self.sizes)

    def words(self) -> Sequence[object]:
        return self.sizes or (0,)

    def scenes(self) -> list[Scene]:
        return picture.beans(self.sizes)

    def summary(self) -> str:
        return _("Heaps: {heaps}.").format(heaps=some(self.sizes, shorten))
