"""A new puzzle with what is known about it, and the options that every generator takes."""

from collections.abc import Callable, Iterable
from dataclasses import field
from typing import Annotated, Any, Generic

from loshu.core.frozen import frozen
from loshu.core.options import Option
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.io.puzzle import P, PuzzleLike
from loshu.steps.rating import Grade
from loshu.verbs.ranges import Range

HowMany = Annotated[int, Option("N", "How many puzzles.", least=1)]
Side = Annotated[int, Option("N", "The order.")]
Clues = Annotated[Range, Option("RANGE", "How many, a range such as 24-28, or any.")]
Minimal = Annotated[bool, Option("", "Every clue must be needed.")]
Repeats = Annotated[bool, Option("", "Allow equivalent puzzles, though not identical ones.")]
Exclude = Annotated[
    Iterable[PuzzleLike],
    Option("FILE", "Make none that is equivalent to one in here.", is_repeated=True),
]


@frozen()
class Generated(Drawable, Generic[P]):
    """A new puzzle, with its id and, if it was rated, its rating and grade."""

    puzzle: P  # with its solution
    id: str  # equivalent puzzles have the same id
    rating: float | None = None  # None unless the request needed it
    grade: Grade | None = None
    seed: int | None = field(default=None, kw_only=True)  # of the sequence that it is from

    def figure(self) -> Figure:
        return self.puzzle.figure()

    def to_json(self) -> Record:
        facts = {"id": self.id, "rating": self.rating, "seed": self.seed, "grade": self.grade}
        return self.puzzle.to_json() | facts


def excluding(
    puzzles: Iterable[P],
    ids_of: Callable[[P], Iterable[str]],
    solution_id: Callable[[Any], str] | None = None,
    *,
    repeats: bool = False,
) -> Callable[[Any], bool]:
    """Return a function that says whether a draft (see `sequence.py`) is among the puzzles.

    With `solution_id`, a full grid among them excludes every puzzle with an equivalent solution.
    With `repeats`, a puzzle excludes only the drafts that have its very clues.
    """
    if repeats:
        clues = {
            (id, *(value or 0 for row in puzzle.givens or () for value in row))
            for puzzle in puzzles
            for id in ids_of(puzzle)
        }
        return lambda draft: (draft[0], *(value or 0 for value in draft[1])) in clues
    ids, grids = set[str](), set[str]()
    for puzzle in puzzles:
        (grids if solution_id and puzzle.is_full else ids).update(ids_of(puzzle))
    if solution_id and grids:
        return lambda draft: draft[0] in ids or solution_id(draft) in grids
    return lambda draft: draft[0] in ids
