"""Cutting a full grid into cages, and then again in parts while that brings the goal nearer."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from loshu.core.bits import members
from loshu.core.deadline import Deadline
from loshu.grid.board import Board
from loshu.grid.diagnosis import find, open_cells
from loshu.grid.explaining.techniques.position import Position
from loshu.grid.generating import grading
from loshu.grid.rules import Rule
from loshu.grid.rules.sketch import Sketch
from loshu.steps.rating import BANDS

_CUTS_A_CELL = 3  # tries at cutting cages afresh
_GRADED_CUTS = 25
# For each grade, how many false candidates propagation should leave in the average cell.
_SURPLUS = 0, 0, 0.1, 0.5, 4


@dataclass(frozen=True)
class Cutter:
    """Makes a puzzle of cages, whose solution is the sketch's."""

    kind: type[Rule]
    sketch: Sketch
    board: Callable[[list[Rule]], Board]  # adds the givens and the other rules to some cages
    is_gentle: bool  # whether propagation alone must solve it
    deadline: Deadline

    def puzzle(self, least: float, most: float) -> Board | None:
        """Return a unique puzzle that aims at this range of ratings, or None if none turned up."""
        if (cages := self._unique()) is None:
            return None
        if not self.is_gentle:
            cages = self._hardened(cages)
        return self.board(cages) if most > grading.BELOW_NETS else self._graded(cages, least, most)

    def _unique(self) -> list[Rule] | None:
        """Cut afresh around the cells that stay open, until there are none."""
        cells = len(self.sketch.frame.cells)
        left = self._unsettled(cages := self._cut([], 0))
        for _cut in range(_CUTS_A_CELL * cells):
            if not left:
                break
            self.deadline.check()
            kept = self._without_near(cages, self.sketch.chance.choice(left))
            others = self._cut(kept, -(len(left) > cells // 2))
            if len(others_left := self._unsettled(others)) <= len(left):
                cages, left = others, others_left
        return None if left else cages

    def _hardened(self, cages: list[Rule]) -> list[Rule]:
        """Leave propagation less to find. It is a far quicker guide to hardness than a rating."""
        cells = len(self.sketch.frame.cells)
        surplus, wanted = self._surplus(cages), _SURPLUS[self.sketch.hardness] * cells
        for _cut in range(_CUTS_A_CELL * cells):
            if surplus >= wanted:
                break
            others = self._cut(self._without_near(cages, self.sketch.chance.below(cells)), 1)
            if (more := self._surplus(others)) >= surplus and not self._unsettled(others):
                cages, surplus = others, more
        return cages

    def _graded(self, cages: list[Rule], least: float, most: float) -> Board | None:
        """Cut easier cages where the techniques are stuck, and else harder ones anywhere."""
        stuck, rating = self._try(cages, most)
        for _cut in range(_GRADED_CUTS):
            if not stuck and rating >= least:
                return self.board(cages)
            cell = self.sketch.chance.choice(members(stuck) or range(len(self.sketch.frame.cells)))
            others = self._cut(self._without_near(cages, cell), -1 if stuck else 1)
            if not self._unsettled(others):
                others_stuck, others_rating = self._try(others, most)
                if others_stuck.bit_count() <= stuck.bit_count():
                    cages, stuck, rating = others, others_stuck, others_rating
        return None

    def _unsettled(self, cages: list[Rule]) -> list[int]:
        """Return the cells that propagation leaves, or else that vary, and any cage of one."""
        board, named = self.board(cages), (rule.named_cells() for rule in cages)
        lone = [c for cells in named if len(cells) == 1 for c in board.geometry.frame.at(cells)]
        if self.is_gentle:
            masks = board.propagate() or ()
            return lone + [c for c, mask in enumerate(masks) if mask.bit_count() > 1]
        if len(found := find(board, 2, self.deadline)) > 1:
            return lone + open_cells(board, found[0], found[1], self.deadline)
        return lone

    def _surplus(self, cages: list[Rule]) -> int:
        """Return how many candidates propagation leaves, beyond one a cell."""
        return sum(mask.bit_count() - 1 for mask in self.board(cages).propagate() or ())

    def _try(self, cages: list[Rule], most: float) -> tuple[int, float]:
        """Return the set of cells that the wanted grade leaves open, and the highest rating."""
        position = Position(self.board(cages), self.deadline, classic=True)
        rating = grading.climb_below(position, most)
        return position.unsolved, rating

    def _cut(self, kept: list[Rule], harder: int) -> list[Rule]:
        """Return these cages, and new ones for the other cells."""
        free = set(self.sketch.frame.cells).difference(*(rule.named_cells() for rule in kept))
        hardness = min(max(self.sketch.hardness + harder, 0), len(BANDS))
        new = self.kind.invent(replace(self.sketch, free=free, hardness=hardness))
        return sorted([*kept, *new], key=Rule.named_cells)

    def _without_near(self, cages: list[Rule], cell: int) -> list[Rule]:
        """Return the cages that don't have this cell or one beside it."""
        frame = self.sketch.frame
        near = {frame.cells[cell], *frame.neighbours(frame.cells[cell])}
        return [rule for rule in cages if near.isdisjoint(rule.named_cells())]
