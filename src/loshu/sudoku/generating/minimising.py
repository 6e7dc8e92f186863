"""Removing the redundant clues from a puzzle."""

from dataclasses import dataclass, replace

from loshu.core.cell import Cell, cell_at
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import UnsupportedError
from loshu.core.grounds import is_in_doubt
from loshu.core.messages import _, ngettext, some
from loshu.core.options import Seed, Timeout
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.grid.generating.digging import dug_while_unique
from loshu.grid.grids import unpacked
from loshu.grid.solver import solve
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.generating.layouts import SymmetryName, orbits_of
from loshu.sudoku.puzzle import Puzzle


@dataclass(frozen=True)
class Minimised(Drawable):
    """A puzzle, and the clues that were removed. If time ran out, more may be redundant."""

    puzzle: Puzzle
    removed: tuple[Cell, ...]
    timed_out: bool = False

    def figure(self) -> Figure:
        left, drawn = len(self.puzzle.board.clues()), self.puzzle.figure()
        text = ngettext(
            "Removed {n} clue, which leaves {left}: {cells}.",
            "Removed {n} clues, which leaves {left}: {cells}.",
            len(self.removed),
        ).format(n=len(self.removed), left=left, cells=some(self.removed))
        notes = [text if self.removed else _("No clue was removed.")]
        return replace(drawn, notes=(*drawn.notes, *notes, *[_("Time ran out.")] * self.timed_out))

    def to_json(self) -> Record:
        return self.puzzle.to_json() | fields_of(self, "removed", "timed_out")


@takes_puzzle
def minimise(
    puzzle: Puzzle,
    *,
    symmetry: SymmetryName = None,
    seed: Seed = None,
    timeout: Timeout = None,
) -> Minimised:
    """Remove redundant clues from a unique puzzle. Return the `puzzle` and the cells `removed`.

    The clues are tried in reading order or, with a `seed`, in a random one. With a `symmetry`, such
    as "half-turn", clues that mirror each other go together or stay together. After `timeout`
    seconds it returns the puzzle as far as it has got.

    >>> from loshu import sudoku
    >>> len(sudoku.minimise("1234341221434321").removed)
    10
    """
    deadline, board, orbits = Deadline(timeout), puzzle.board, orbits_of(puzzle.size, symmetry)
    verdict = solve(puzzle, deadline).verdict
    if verdict in (Verdict.NONE, Verdict.MULTIPLE):
        verdict = Verdict.UNKNOWN if is_in_doubt(puzzle) else verdict
        cause = _("the verdict is {verdict}, and only a unique puzzle can be minimised")
        raise UnsupportedError(cause.format(verdict=verdict))
    timed_out = verdict is Verdict.UNKNOWN
    try:
        for orbit in () if timed_out else orbits if seed is None else Chance(seed).shuffled(orbits):
            board = dug_while_unique(board, [orbit], deadline)
    except OutOfTime:
        timed_out = True
    removed = (cell_at(c, puzzle.size) for c in puzzle.board.clues() if not board.givens[c])
    givens = unpacked(board.givens, puzzle.size)
    return Minimised(replace(puzzle, givens=givens, candidates=None), tuple(removed), timed_out)
