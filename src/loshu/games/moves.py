"""What the moves of all games have in common, and the players who make them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from loshu.core.messages import _
from loshu.core.stored import Record

OPPONENT = {"white": "black", "black": "white", "left": "right", "right": "left", None: None}
PLAYER_NAMES: dict[str | None, Callable[[], str]] = {
    "white": lambda: _("White"),
    "black": lambda: _("Black"),
    "left": lambda: _("Left"),
    "right": lambda: _("Right"),
    None: lambda: _("The player to move"),
}


class Change(NamedTuple):
    """What a move does to one heap, turtle, line or step. Places and parts count from 1."""

    place: int
    before: str
    after: str
    part: int | None = None  # of a sum of games

    def to_json(self) -> Record:
        record = {"place": self.place, "from": self.before, "to": self.after}
        return record if self.part is None else {"part": self.part} | record


class NimMove(NamedTuple):
    """What a move does to the Nim heap that stands for its part of the position."""

    before: int
    after: int


class Move(Protocol):
    """A move of any game. `str(move)` is a sentence."""

    def changes(self) -> Sequence[Change]:
        """Return what the move does to each place that it touches."""

    def typed(self) -> str:
        """Return the short form that a player types."""


def move_json(move: Move) -> Record:
    changes = [change.to_json() for change in move.changes()]
    return {"text": str(move), "typed": move.typed(), "changes": changes}


def in_game(part: int, sentence: object) -> str:
    return _("Game {part}: {sentence}").format(part=part, sentence=sentence)


class InPart(NamedTuple):
    """A move in one part of a sum, counted from 1."""

    part: int
    move: Move

    def __str__(self) -> str:
        return in_game(self.part, self.move)

    def changes(self) -> list[Change]:
        return [change._replace(part=self.part) for change in self.move.changes()]

    def typed(self) -> str:
        return f"{self.part}: {self.move.typed()}"
