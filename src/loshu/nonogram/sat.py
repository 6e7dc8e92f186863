"""Solving by SAT, on the cells that are still open.

A run's variables say "it starts at or before p". A cell then takes a run's colour if the run
starts by it and not too early to reach it, and is blank between one run's end and the next's start.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.engines.sat import Formula, Solver
from loshu.nonogram.board import Board, open_in
from loshu.nonogram.clues import Clue, gaps

MAX_VARIABLES = 2_000_000  # about a gigabyte in the solver
TRUE = 1  # the first variable


class TooLarge(Exception):
    """The formula would not fit in memory."""


class Model:
    """A board as clauses in a solver, which can be asked for one solution after another."""

    def __init__(self, board: Board, masks: Sequence[int], deadline: Deadline) -> None:
        """`masks` are the board's, after line logic at least."""
        narrowed = replace(board, limits=tuple(enumerate(masks)))
        bounds = _native.nonogram_start_ranges(narrowed, deadline)
        if sum(bounds[1::2]) - sum(bounds[::2]) > MAX_VARIABLES:
            raise TooLarge
        self._masks, self._formula = masks, Formula()
        self._formula.add([self._formula.variable()])
        self._open = {cell: self._choice(masks[cell]) for cell in open_in(masks)}
        ranges = zip(bounds[::2], bounds[1::2], strict=True)
        for line, clue in enumerate(board.clues):
            deadline.check()
            if clue:
                self._add_line(board.cells_of(line), clue, [next(ranges) for _ in clue])
        self._solver = Solver(self._formula, deadline)

    def solve(self, *assumptions: int, brief: bool = False) -> bytes | None:
        """Return a solution in which the literals hold. A `brief` try may raise Undecided."""
        if (truth := self._solver.solve(assumptions, brief=brief)) is None:
            return None
        picture = bytearray(mask.bit_length() - 1 for mask in self._masks)
        for cell, literals in self._open.items():
            picture[cell] = next(c for c, x in literals.items() if truth[abs(x)] == (x > 0))
        return bytes(picture)

    def forbid(self, picture: bytes) -> None:
        self._solver.add(-literals[picture[cell]] for cell, literals in self._open.items())

    def fix(self, cell: int, colour: int) -> None:
        self._solver.add([self.holds(cell, colour)])

    def holds(self, cell: int, colour: int) -> int:
        """Return the literal for "the cell has this colour"."""
        if cell in self._open:
            return self._open[cell].get(colour, -TRUE)
        return TRUE if self._masks[cell] >> colour & 1 else -TRUE

    def _choice(self, mask: int) -> dict[int, int]:
        """Make a literal for each colour in the mask, of which exactly one holds."""
        colours = [colour for colour in range(mask.bit_length()) if mask >> colour & 1]
        if len(colours) == 2:
            variable = self._formula.variable()
            return {colours[0]: -variable, colours[1]: variable}
        literals = {colour: self._formula.variable() for colour in colours}
        self._formula.exactly_one(list(literals.values()))
        return literals

    def _add(self, *literals: int) -> None:
        if TRUE not in literals:
            self._formula.add([literal for literal in literals if literal != -TRUE])

    def _order(self, first: int, last: int) -> Callable[[int], int]:
        """Make the literals "starts at or before p" for a run that starts from first to last."""
        base = self._formula.variables + 1 - first
        self._formula.variables += last - first
        for place in range(first, last - 1):
            self._formula.add([-(base + place), base + place + 1])
        return lambda place: -TRUE if place < first else TRUE if place >= last else base + place

    def _add_line(self, cells: range, clue: Clue, ranges: list[tuple[int, int]]) -> None:
        starts_by = [self._order(first, last) for first, last in ranges]
        for j, ((length, colour), gap) in enumerate(zip(clue, gaps(clue), strict=False)):
            own, (first, last) = starts_by[j], ranges[j]
            if first < last:
                for p in range(first, last + length):
                    self._add(-own(p), own(p - length), self.holds(cells[p], colour))
            if j + 1 < len(clue):
                for p in range(ranges[j + 1][0], last + length + gap):
                    self._add(-starts_by[j + 1](p), own(p - length - gap))
        for j in range(len(clue) + 1):  # the blanks before run j, or after the last
            begin = ranges[j - 1][0] + clue[j - 1].length if j else 0
            for p in range(begin, ranges[j][1] if j < len(clue) else len(cells)):
                previous_ended = starts_by[j - 1](p - clue[j - 1].length) if j else TRUE
                next_started = starts_by[j](p) if j < len(clue) else -TRUE
                self._add(-previous_ended, next_started, self.holds(cells[p], 0))
