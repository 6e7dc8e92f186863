"""Runs, clues and lines. A picture is `bytes`, row by row, with 0 for blank and colours from 1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from loshu.core.messages import _


class Run(NamedTuple):
    """One number of a clue: so many neighbouring cells of one colour. Colours count from 1.

    >>> from loshu.nonogram import Puzzle, Run
    >>> Puzzle([[Run(1), Run(1, colour=2)]], [[Run(1)], [Run(1, colour=2)]]).colours
    2
    """

    length: int
    colour: int = 1


Clue = tuple[Run, ...]


class Line(NamedTuple):
    """A row or a column. It counts from 0 and prints from 1, as `r3` or `c5`."""

    kind: Literal["row", "column"]
    number: int

    def __str__(self) -> str:
        return f"{self.kind[0]}{self.number + 1}"

    def words(self) -> str:
        text = _("Row {number}") if self.kind == "row" else _("Column {number}")
        return text.format(number=self.number + 1)


def clue_of(cells: Iterable[int]) -> Clue:
    """Return the clue of a line of cells."""
    return tuple([Run(len(list(run)), colour) for colour, run in groupby(cells) if colour])


def lines_of(picture: bytes, width: int) -> list[bytes]:
    """Return a picture's rows, and then its columns."""
    rows = [picture[start : start + width] for start in range(0, len(picture), width)]
    return rows + [picture[column::width] for column in range(width)]


def gaps(clue: Clue) -> list[int]:
    """Return the blank cells needed after each run: one if the next has the same colour."""
    return [int(run.colour == following.colour) for run, following in pairwise(clue)] + [0]


def room_needed(clue: Clue) -> int:
    """Return the length of the shortest line that fits a clue."""
    return sum(run.length for run in clue) + sum(gaps(clue))


def totals(clues: Sequence[Clue]) -> Counter[int]:
    """Count the cells of each colour in some clues."""
    cells: Counter[int] = Counter()
    for clue in clues:
        for length, colour in clue:
            cells[colour] += length
    return cells
