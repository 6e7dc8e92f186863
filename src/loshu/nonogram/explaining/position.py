"""What is known of every cell, while a puzzle is being worked."""

import copy
from array import array
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from loshu.core.bits import members
from loshu.core.cell import Grid
from loshu.nonogram.board import Board
from loshu.nonogram.explaining.line_state import LineState, Masks, decided, line_state_of, undecided

Removal = tuple[int, int]
"""A cell, and a colour that it loses."""

Snapshot = tuple[Masks, ...]
"""The masks of each row. Rows that have not changed are shared with the snapshot before."""


class Position:
    """Each cell's possible colours, kept both by cell and by line.

    Lines are numbered as the board's: rows first, then columns. `trail` lists the removals so far.
    """

    def __init__(self, board: Board) -> None:
        """At the start a cell may be blank, or have a colour that is in both of its clues."""
        self.board, self.clues = board, [clue or () for clue in board.clues]
        self.places = [board.cells_of(line) for line in range(len(self.clues))]
        has = [sum({1, *(1 << run.colour for run in clue)}) for clue in self.clues]
        if board.colours == 1:  # here an empty line is a step of its own, as players make it
            has = [board.any_colour] * len(has)
        rows, columns = has[: board.height], has[board.height :]
        self.cells = array("Q", [row & column for row in rows for column in columns])
        self.lines = [*_start(rows, columns, board.colours), *_start(columns, rows, board.colours)]
        self.trail: list[Removal] = []
        for cell, mask in board.limits:
            # A given colour stands even where a clue lacks it, and that line then clashes.
            for colour in members(self.cells[cell] ^ mask):
                self._flip(cell, colour)

    def fork(self, *, keep_trail: bool = True) -> Self:
        """Return a copy that can be changed on its own."""
        other = copy.copy(self)
        other.cells, other.lines = self.cells[:], self.lines[:]
        other.trail = self.trail[:] if keep_trail else []
        return other

    def state(self, line: int) -> LineState:
        return line_state_of(self.clues[line], len(self.places[line]), self.lines[line])

    def lines_through(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.board.width)
        return row, self.board.height + column

    def removals(self, line: int, lost: Masks) -> list[Removal]:
        """Turn the places of a line that lose each colour into removals."""
        cells = self.places[line]
        return [(cells[p], colour) for colour, mask in enumerate(lost) for p in members(mask)]

    def others(self, cell: int, colour: int) -> list[Removal]:
        """Return the removals that give the cell this colour."""
        return [(cell, other) for other in members(self.cells[cell]) if other != colour]

    def remove(self, removals: list[Removal]) -> list[int]:
        """Make the removals, and return the lines that change."""
        self.trail += removals
        return [line for removal in removals for line in self._flip(*removal)]

    def _flip(self, cell: int, colour: int) -> tuple[int, int]:
        """Switch one colour of a cell on or off, and return the cell's row and column."""
        self.cells[cell] ^= 1 << colour
        row, column = self.lines_through(cell)
        for line, place in ((row, column - self.board.height), (column, row)):
            masks = list(self.lines[line])
            masks[colour] ^= 1 << place
            self.lines[line] = tuple(masks)
        return row, column

    def broken_line(self) -> int | None:
        """Return a line whose clue can't be placed, if there is one."""
        return next((n for n in range(len(self.lines)) if self.state(n).kept is None), None)

    def is_full(self) -> bool:
        return not any(map(undecided, self.lines[: self.board.height]))

    def snapshot(self) -> Snapshot:
        return tuple(self.lines[: self.board.height])

    def as_board(self) -> Board:
        return replace(self.board, limits=tuple(enumerate(self.cells)))


def _start(own: list[int], crossing: list[int], colours: int) -> Iterator[Masks]:
    """Yield the first masks of the rows or of the columns, from the colours in each line's clue."""
    everywhere = [
        sum(1 << place for place, has in enumerate(crossing) if has >> colour & 1)
        for colour in range(colours + 1)
    ]
    for has in own:
        yield tuple(mask if has >> colour & 1 else 0 for colour, mask in enumerate(everywhere))


def grid_of(rows: Snapshot, width: int) -> Grid:
    return tuple(decided(masks, width) for masks in rows)
