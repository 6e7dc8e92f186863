"""A nonogram as the solvers see it. Lines are numbered rows first, then columns."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby
from typing import Self

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.core.frozen import frozen
from loshu.nonogram.clues import Clue, Line, lines_of, totals


@frozen()
class Board:
    """Clues, and limits on single cells. The kernels read `packed_clues` and `packed_cells`."""

    width: int
    height: int
    colours: int  # beside blank
    clues: tuple[Clue | None, ...]  # None leaves a line free
    limits: tuple[tuple[int, int], ...] = ()  # (cell, mask of its colours), bit 0 for blank

    @cached_property
    def packed_clues(self) -> "array[int]":
        packed = array("i")
        for clue in self.clues:
            packed.append(-1 if clue is None else len(clue))
            packed.extend(chain.from_iterable(clue or ()))
        return packed

    @cached_property
    def packed_cells(self) -> "array[int]":
        masks = array("Q", [self.any_colour]) * (self.width * self.height if self.limits else 0)
        for cell, mask in self.limits:
            masks[cell] &= mask
        return masks

    @property
    def any_colour(self) -> int:
        return (2 << self.colours) - 1

    def line(self, index: int) -> Line:
        return Line("row", index) if index < self.height else Line("column", index - self.height)

    def cells_of(self, line: int) -> range:
        if line < self.height:
            return range(line * self.width, (line + 1) * self.width)
        return range(line - self.height, self.width * self.height, self.width)

    def with_colours(self, cells: Iterable[tuple[int, int]]) -> Self:
        """Return a copy in which these cells are known to have these colours."""
        return replace(
            self, limits=(*self.limits, *((cell, 1 << colour) for cell, colour in cells))
        )

    def with_clue(self, line: int, clue: Clue | None) -> Self:
        return replace(self, clues=(*self.clues[:line], clue, *self.clues[line + 1 :]))

    def unequal_totals(self) -> dict[int, tuple[int, int]]:
        """Return each colour that the rows and columns count differently, with both counts."""
        clues = [clue for clue in self.clues if clue is not None]
        if len(clues) < len(self.clues):
            return {}
        rows, columns = totals(clues[: self.height]), totals(clues[self.height :])
        return {c: (rows[c], columns[c]) for c in sorted(rows | columns) if rows[c] != columns[c]}

    def deduce(
        self, deadline: Deadline, *, probing: bool = False, runs: bool = False
    ) -> Sequence[int] | None:
        """Return each cell's mask after line logic and any probing, or None at a contradiction."""
        masks = _native.nonogram_deduce(self, probing, deadline, runs)
        if (probing or runs) and masks is not None:
            deadline.check()  # it may have stopped early
        return None if masks is None else array("Q", masks)

    def broken_lines(self, picture: bytes) -> Iterator[int]:
        """Yield the lines that a picture does not fit. This shares no code with the solvers."""
        for line, (clue, cells) in enumerate(
            zip(self.clues, lines_of(picture, self.width), strict=True)
        ):
            runs = [(len(list(run)), colour) for colour, run in groupby(cells) if colour]
            if clue is not None and tuple(runs) != clue:
                yield line

    def accepts(self, picture: bytes) -> bool:
        """Return True if the picture is a solution."""
        allowed = all(mask >> picture[cell] & 1 for cell, mask in self.limits)
        return allowed and next(self.broken_lines(picture), None) is None


def open_in(masks: Sequence[int]) -> list[int]:
    """Return the cells whose masks allow more than one colour."""
    return [cell for cell, mask in enumerate(masks) if mask & mask - 1]
