"""A new puzzle, with what is known about it."""

from dataclasses import dataclass, field
from typing import Generic

from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.teaching.rating import Grade
from loshu.teaching.subject import P


@dataclass(frozen=True)
class Generated(Drawable, Generic[P]):
    puzzle: P  # with its solution
    id: str  # which equivalent puzzles share
    rating: float | None = None  # None unless the request needed it
    grade: Grade | None = None
    seed: int | None = field(default=None, kw_only=True)  # of the sequence that it is from

    def figure(self) -> Figure:
        return self.puzzle.figure()

    def to_json(self) -> Record:
        facts = {"seed": self.seed, "id": self.id, "rating": self.rating, "grade": self.grade}
        return self.puzzle.to_json() | facts
