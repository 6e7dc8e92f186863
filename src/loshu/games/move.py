"""What the moves of every game have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Change(NamedTuple):
    """What a move does to one heap, turtle, line or step. Places and parts count from 1."""

    place: int
    before: str
    after: str
    part: int | None = None  # of a sum of games


class NimMove(NamedTuple):
    """What a move does to the Nim heap that stands for it."""

    before: int
    after: int


class Move(Protocol):
    """It prints as a sentence."""

    def changes(self) -> Sequence[Change]: ...

    def typed(self) -> str:
        """The short form that a player types."""
        ...
