"""What a puzzle of any family has, and how it is stored."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeVar

from loshu.core.cell import Grid
from loshu.core.credits import Credits
from loshu.core.stored import Record, header, unread_json
from loshu.draw import Drawable
from loshu.io.source import Text

WORK = ("entries", "candidates", "corner_marks", "highlights")  # a player's
_OPTIONAL = (*WORK, "solution")


def marks_in_line(marks: Iterable[Iterable[str]]) -> str:
    """Spell a square on one line, with / between its rows."""
    return " / ".join(map(" ".join, marks))


class BasePuzzle(Drawable):
    """A family's `Puzzle` is a frozen dataclass that extends this, with the fields that it needs.

    `solution` is what a file states, which `check` compares and `solve` does not trust.
    """

    family: ClassVar[str]
    givens: Grid | None
    credits: Credits
    unread: tuple[str, ...]  # the parts of its input that the reader could not account for
    entries: Grid | None  # a player's
    candidates: tuple[tuple[tuple[int, ...] | None, ...], ...] | None  # a player's pencil marks
    solution: Grid | None

    @property
    def size(self) -> int:
        """The number of cells on its longer side."""
        return len(self.givens or ())

    @property
    def doubtful(self) -> tuple[str, ...]:
        """The names of the cells or lines that could not be read for sure in its image."""
        return tuple(unread_json(self.unread).get("doubtful", ()))

    @property
    def is_full(self) -> bool:
        return bool(self.givens) and not any(None in row for row in self.givens or ())

    @abstractmethod
    def to_json(self) -> Record:
        """Return the stored puzzle. `stored` adds the fields that every family has."""

    def stored(self, **fields: object) -> Record:
        """Return a record with these fields, after the header and before any player's work."""
        optional = {name: grid for name in _OPTIONAL if (grid := getattr(self, name, None))}
        return header(self.family, self.credits, self.unread) | fields | optional

    def with_facts(self) -> Record:
        """Return the stored puzzle, with the id, rating and other facts that its file gave."""
        own = self.to_json()
        return own | {key: fact for key, fact in self.credits.facts.items() if key not in own}

    def further_rules(self) -> dict[str, str]:
        """Return each rule that a plain puzzle of its family lacks: its type, and a phrase."""
        return {}

    def extras(self) -> list[str]:
        """Return the names of its parts beyond the clues, which a format may lack room for."""
        return [name for name in _OPTIONAL if getattr(self, name, None)]

    def symbol(self, value: int) -> str:
        return str(value)

    def marks(self, grid: Grid) -> list[list[str]]:
        """Return a grid's cells as symbols, with a dot for a blank."""
        return [["." if value is None else self.symbol(value) for value in row] for row in grid]

    def in_line(self, grid: Grid) -> str:
        """Return a grid as one line of text."""
        return marks_in_line(self.marks(grid))

    def changed(self, **fields: Any) -> Self:
        """Return a copy with other values. Fields that this family lacks are passed over."""
        own: Any = self
        kept = {name: value for name, value in fields.items() if name in own.__dataclass_fields__}
        return replace(own, **kept)  # type: ignore[no-any-return]

    def unplayed(self, solution: Grid | None = None) -> Self:
        """Return the puzzle without a player's work, and with this solution or none."""
        return self.changed(**dict.fromkeys(WORK), solution=solution)

    def filled(self, grid: Grid) -> Self:
        """Return the puzzle whose clues are this grid."""
        return self.changed(givens=grid, **dict.fromkeys(_OPTIONAL))


P = TypeVar("P", bound=BasePuzzle)

PuzzleLike = BasePuzzle | Text | Iterable[object]
"""A Puzzle, text in any format, a `Path`, lists, an array, or a stored puzzle's dictionary."""
