"""A name that a puzzle shares with its rotations, reflections and recolourings."""

from collections.abc import Iterator
from typing import NamedTuple

from loshu.nonogram.clues import Clue
from loshu.nonogram.formats import takes_puzzle
from loshu.nonogram.puzzle import Puzzle, known_cells
from loshu.verbs.sequence import id_of


class _View(NamedTuple):
    """A puzzle's clues and givens in one of its eight orientations."""

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    givens: list[tuple[int, int, int]]  # row, column, colour

    def transposed(self) -> "_View":
        return _View(self.columns, self.rows, [(c, r, colour) for r, c, colour in self.givens])

    def upside_down(self) -> "_View":
        last = len(self.rows) - 1
        givens = [(last - r, c, colour) for r, c, colour in self.givens]
        return _View(self.rows[::-1], tuple(clue[::-1] for clue in self.columns), givens)

    def numbers(self) -> Iterator[int]:
        """Yield its numbers, renaming colours as they appear. Stored ids depend on this order."""
        names = {0: 0}
        yield from (len(self.columns), len(self.rows))
        for clue in self.rows + self.columns:
            yield len(clue)
            for length, colour in clue:
                yield from (length, names.setdefault(colour, len(names)))
        for r, c, colour in sorted(self.givens):
            yield from (r, c, names.setdefault(colour, len(names)))


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """Return an id that a puzzle shares with its rotations, reflections and recolourings.

    It depends on the clues and the given cells, and not on the palette, goal or credits.

    >>> from loshu import nonogram
    >>> nonogram.puzzle_id("##/#.") == nonogram.puzzle_id(".#/##")
    True
    """
    givens = [(*divmod(cell, puzzle.width), colour) for cell, colour in known_cells(puzzle.givens)]
    views = [_View(puzzle.rows, puzzle.columns, givens)]
    for _turn in range(3):
        views.append(views[-1].transposed().upside_down())
    views += [view.transposed() for view in views]
    smallest = min(tuple(view.numbers()) for view in views)
    return id_of(" ".join(map(str, ("nonogram", *smallest))).encode())
