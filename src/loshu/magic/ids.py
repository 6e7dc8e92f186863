"""The id that equivalent puzzles share."""

from fractions import Fraction
from typing import Any

from loshu.core.stored import to_line
from loshu.magic.formats import takes_puzzle
from loshu.magic.puzzle import Puzzle
from loshu.verbs.sequence import id_of


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """Return an id that a puzzle shares with its rotations and reflections.

    Users store ids, so they stay the same in every version.

    >>> from loshu import magic
    >>> magic.puzzle_id("8 1 . / . . . / . . .") == magic.puzzle_id(". 1 8 / . . . / . . .")
    True
    """
    grid, numbers, total = _valued([puzzle.givens, puzzle.numbers, puzzle.sum])
    images: list[str] = []
    for _turn in range(4):
        grid = tuple(zip(*grid[::-1], strict=True))
        images += to_line(grid), to_line(grid[::-1])
    return id_of((min(images) + to_line([numbers, total, puzzle.kind])).encode())


def _valued(part: Any) -> Any:
    """Spell each fraction in its lowest terms, so that an id does not depend on the notation."""
    if isinstance(part, tuple | list):
        return list(map(_valued, part))
    return str(Fraction(part)) if isinstance(part, Fraction) else part
