"""A puzzle that is fit to print."""

from dataclasses import dataclass

from loshu.core.cell import Grid
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.steps.rating import Grade


@dataclass(frozen=True)
class Entry:
    family: AnyFamily
    puzzle: BasePuzzle
    solution: Grid  # as the solver found it, which also proved it the only one
    id: str
    rating: float | None
    grade: Grade | None
    origin: str  # for messages: its file and line

    def sides(self) -> str:
        return f"{len(self.solution[0])} × {len(self.solution)}"

    def difficulty(self) -> tuple[float, int, int]:
        """A square has no rating, so the larger and the emptier counts as the harder."""
        givens = () if self.family.pages.is_picture else self.puzzle.givens or ()
        cells = len(self.solution) * len(self.solution[0])
        return self.rating or 0, cells, sum(row.count(None) for row in givens)


@dataclass(frozen=True)
class Chapter:
    """A section, with its puzzles in order."""

    name: str
    entries: tuple[Entry, ...]
    per_page: int | None = None
