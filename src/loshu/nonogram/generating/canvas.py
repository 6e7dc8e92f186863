"""A picture being edited, which can be asked thousands of times a second what logic leaves open.

Line logic and contradictions each have one fixed point, so no answer here depends on the
order in which a solver works.
"""

from array import array
from functools import lru_cache
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from loshu import _native
from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.nonogram.board import Board
from loshu.nonogram.clues import clue_of, lines_of
from loshu.nonogram.explaining.rating import rate
from loshu.nonogram.palette import spare_colour
from loshu.nonogram.puzzle import Puzzle
from loshu.nonogram.search import ENDLESS
from loshu.steps.rating import Grade

_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


@lru_cache(maxsize=4096)
def _packed_clue(line: bytes) -> bytes:
    clue = clue_of(line)
    return array("i", [len(clue), *chain.from_iterable(clue)]).tobytes()


def _open_in(masks: "bytes | array[int]") -> list[int]:
    """Do what `board.open_in` does, but faster, with NumPy."""
    cells = np.frombuffer(masks, np.uint64)
    places: list[int] = np.flatnonzero(cells & cells - np.uint64(1)).tolist()
    return places


class Canvas:
    """A picture that the kernels take in place of a Board. It repacks only changed clues."""

    def __init__(self, picture: bytes, width: int, colours: int, deadline: Deadline) -> None:
        self.width, self.height, self.colours = width, len(picture) // width, colours
        self.cells, self.deadline = bytearray(picture), deadline
        self.given: set[int] = set()
        self.solves = 0  # a measure of work that is the same on every machine
        self._any_colour = (2 << colours) - 1
        self.packed_cells = array("Q", [self._any_colour]) * len(picture)
        self._clues = [_packed_clue(line) for line in lines_of(picture, width)]

    @property
    def packed_clues(self) -> NDArray[np.intc]:
        return np.frombuffer(b"".join(self._clues), np.intc)

    @property
    def _board(self) -> Board:
        return cast("Board", self)

    def paint(self, cell: int, colour: int) -> None:
        cells, width = self.cells, self.width
        row, column = divmod(cell, width)
        cells[cell] = colour
        self._clues[row] = _packed_clue(bytes(cells[row * width : (row + 1) * width]))
        self._clues[self.height + column] = _packed_clue(bytes(cells[column::width]))

    def give(self, cell: int, is_given: bool = True) -> None:
        """Make a cell a given, or an ordinary cell again. A given must not be painted."""
        (self.given.add if is_given else self.given.discard)(cell)
        self.packed_cells[cell] = 1 << self.cells[cell] if is_given else self._any_colour

    def ring(self, cell: int, picture: bytes | None = None) -> list[int]:
        """Return the eight colours around a cell, clockwise from above. The margin is blank."""
        (row, column), width, height = divmod(cell, self.width), self.width, self.height
        return [
            (picture or self.cells)[cell + down * width + across]
            if 0 <= row + down < height and 0 <= column + across < width
            else 0
            for down, across in _RING
        ]

    def puzzle(self, like: Puzzle | None = None) -> Puzzle:
        """Return the picture as a puzzle, with the palette and the credits of `like` if given."""
        givens = [colour if cell in self.given else None for cell, colour in enumerate(self.cells)]
        details: dict[str, Any] = {"palette": map(spare_colour, range(self.colours + 1))}
        if like:
            details = {key: vars(like)[key] for key in ("palette", "symbols", "credits", "unread")}
        rows = in_rows(self.cells, self.width)
        return Puzzle.from_picture(rows, givens=in_rows(givens, self.width), **details)

    def rating(self) -> tuple[float, Grade]:
        """Return the rating and the grade of a picture that is known to be unique."""
        rating = rate(self.puzzle(), timeout=self.deadline.remaining())
        if rating.rating is None or rating.grade is None:
            raise OutOfTime
        return rating.rating, rating.grade

    def _deduce(self) -> bytes:
        self.solves += 1
        masks = _native.nonogram_deduce(self._board, False, self.deadline)
        self.deadline.check()
        assert masks  # the picture is a solution
        return masks

    def stalled(self) -> list[int]:
        """Return the cells that line logic leaves open."""
        return _open_in(self._deduce())

    def is_at_most_expert(self) -> bool:
        """Return True if line logic and contradictions solve it, without nested ones.

        Probing is a little stronger, so it can't stand in for this test.
        """
        givens = self.packed_cells
        try:
            while _open_in(masks := array("Q", self._deduce())):
                refuted = _native.nonogram_refuted(self._board, masks, 0, self.deadline)
                self.deadline.check()
                if not refuted:
                    return False
                for cell, colour in refuted:
                    masks[cell] ^= 1 << colour
                self.packed_cells = masks
            return True
        finally:
            self.packed_cells = givens

    def is_unique(self, effort: int = ENDLESS) -> bool:
        """Return True if a search of at most `effort` proves that there is no other solution."""
        known = bytes(self.cells)
        found, finished = _native.nonogram_search(self._board, known, 2, effort, self.deadline)
        self.deadline.check()
        return finished and len(found) == 1
