"""Games side by side: a move is a move in any one of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.messages import _
from loshu.draw.scene import Scene
from loshu.games import words
from loshu.games.budget import Budget
from loshu.games.move import Change, Move, NimMove
from loshu.games.position import Position


def _in_game(part: int, sentence: object) -> str:
    return _("Game {part}: {sentence}").format(part=part, sentence=sentence)


class InPart(NamedTuple):
    part: int
    move: Move

    def __str__(self) -> str:
        return _in_game(self.part, self.move)

    def changes(self) -> list[Change]:
        return [change._replace(part=self.part) for change in self.move.changes()]

    def typed(self) -> str:
        return f"{self.part}: {self.move.typed()}"


@dataclass(frozen=True, init=False, repr=False)
class Sum(Position):
    name = "sum"

    parts: tuple[Position, ...]

    def __init__(self, *parts: Position) -> None:
        for part in parts:
            if not isinstance(part, Position):
                raise IllegalError(f"a sum is made of positions, and {quoted(part)} is none")
        vars(self).update(parts=tuple(chain.from_iterable(map(summands, parts))))

    def moves(self) -> Iterator[InPart]:
        for number, part in enumerate(self.parts, 1):
            yield from (InPart(number, move) for move in part.moves())

    def moved(self, move: InPart) -> Self:
        parts = (
            part.moved(move.move) if number == move.part else part.passed()
            for number, part in enumerate(self.parts, 1)
        )
        return self._with(parts=tuple(parts))

    def read_move(self, text: str) -> InPart:
        if not (found := re.fullmatch(r"\D*(\d{1,9})\s*:(.*)", text.strip())):
            raise UnreadableError(self.move_form())
        words.require_place(int(found[1]), len(self.parts))
        return InPart(int(found[1]), self.parts[int(found[1]) - 1].read_move(found[2]))

    def move_form(self) -> str:
        forms = (f"{number}: {part.move_form()}" for number, part in enumerate(self.parts, 1))
        return " ".join([_("Type the game's number and a colon, then the move."), *forms])

    def passed(self) -> Self:
        return self._with(parts=tuple(part.passed() for part in self.parts))

    @property
    def partisan(self) -> bool:
        return any(part.partisan for part in self.parts)

    def nim_heaps(self, budget: Budget) -> list[int] | None:
        heaps: list[int] = []
        for part in self.parts:
            if (own := part.heaps_in_sum(budget)) is None:
                return None
            heaps += own
        return heaps

    def moves_changing(self, change: int, budget: Budget) -> Iterator[InPart]:
        for number, part in enumerate(self.parts, 1):
            yield from (InPart(number, move) for move in part.moves_changing(change, budget))

    def lists_all_moves(self, budget: Budget) -> bool:
        return all(part.lists_all_moves(budget) for part in self.parts)

    def canonical(self) -> Self:
        return self._with(parts=tuple(part.canonical() for part in self.parts))

    def size(self) -> int:
        return sum(1 + part.size() for part in self.parts)

    def words(self) -> list[str]:
        return [part.spelt() for part in self.parts]

    def spelt(self) -> str:
        return " + ".join(self.words())

    def scenes(self) -> list[Scene]:
        return [
            replace(scene, label=f"{number}: {part.name}")
            for number, part in enumerate(self.parts, 1)
            for scene in part.scenes()
        ]

    def state(self) -> Iterator[str]:
        drawn = bool(self.scenes())
        for number, part in enumerate(self.parts, 1):
            sentences = part.figure().notes if drawn else part.state()
            yield from (_in_game(number, sentence) for sentence in sentences)

    def remarks(self, budget: Budget) -> Iterator[str]:
        for number, part in enumerate(self.parts, 1):
            yield from (_in_game(number, sentence) for sentence in part.remarks(budget))

    def nim_move(self, move: InPart, budget: Budget) -> NimMove | None:
        return self.parts[move.part - 1].nim_move(move.move, budget)

    def gloss(self, move: InPart) -> str | None:
        return self.parts[move.part - 1].gloss(move.move)

    def reply_to(self, move: InPart) -> tuple[Move, str] | None:
        reply = self.parts[move.part - 1].reply_to(move.move)
        return (InPart(move.part, reply[0]), reply[1]) if reply else None


def summands(position: Position) -> tuple[Position, ...]:
    return position.parts if isinstance(position, Sum) else (position,)
