"""Choosing the next step: always the easiest that the table of techniques offers.

The *ladder* is that table, read from the easiest technique up. A *move* is a deduction with the
technique that found it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from loshu.core.verdict import Verdict
from loshu.grid.board import Board
from loshu.grid.explaining.techniques import Technique
from loshu.grid.explaining.techniques.deduction import Deduction
from loshu.grid.explaining.techniques.layout import members, values_of
from loshu.grid.explaining.techniques.position import Position
from loshu.grid.search import solutions


class Move(NamedTuple):
    technique: Technique
    deduction: Deduction

    @property
    def rating(self) -> float:
        return self.technique.rating_with(self.deduction.extra)


def _difficulty(move: Move) -> tuple[float, tuple[int, ...]]:
    return move.rating, move.deduction.rank


class Ladder:
    """Finds moves by the techniques in `rows`.

    `can_go_on` says whether any sound step remains. It is asked before the nets are tried, since
    they would search without end.
    """

    def __init__(
        self, rows: Sequence[Technique], can_go_on: Callable[[Position], bool] = lambda p: True
    ) -> None:
        self.can_go_on = can_go_on
        self._tiers = [list(g) for _key, g in groupby(rows, lambda row: row.tier or row.id)]
        # The direct techniques are easier than a naked single only with no pencil marks to read.
        self._with_marks = sorted(self._tiers, key=lambda rows: "singles" not in rows[0].groups)

    def _order(self, p: Position) -> Iterator[list[Technique]]:
        """Yield the tiers from the easiest up. A tier is the rows that are searched together."""
        asked = False
        for rows in self._with_marks if p.has_marks and not p.classic else self._tiers:
            if not rows[0].suits(p):
                continue
            if not asked and "nets" in rows[0].groups and not (asked := self.can_go_on(p)):
                return
            yield rows

    def easiest(self, p: Position) -> Move | None:
        """Return the easiest move that is available, or None if there is none."""
        p.deadline.check()
        for rows in self._order(p):
            best = None
            for row in rows:
                if best and row.rating > best.rating:
                    continue
                for deduction in row.find(p):
                    move = Move(row, deduction)
                    if not row.tier:
                        return move
                    best = min(best or move, move, key=_difficulty)
            if best:
                return best
        return None

    def every(self, p: Position) -> Iterator[Move]:
        """Yield every available move, with each result once for each technique.

        Nets reach nearly every candidate, so they are listed only when nothing else applies.
        """
        p.find_all, is_first = True, True
        for rows in self._order(p):
            if not is_first and "nets" in rows[0].groups:
                return
            p.deadline.check()
            moves = [Move(row, deduction) for row in rows for deduction in row.find(p)]
            results: dict[object, Move] = {}
            for move in sorted(moves, key=_difficulty) if rows[0].tier else moves:
                key = move.technique.id, move.deduction.place, frozenset(move.deduction.remove)
                results.setdefault(key, move)
            is_first &= not results
            yield from results.values()

    def climb(self, p: Position, is_solvable: bool = True) -> Iterator[Move]:
        """Yield the easiest move and then apply it, until the grid is full or none is left."""
        steps = 0
        while p.unsolved and (is_solvable or not p.clash()) and (move := self.easiest(p)):
            yield move
            p.apply(move.deduction)
            p.deadline.poll(steps := steps + 1)


def ladder_for(board: Board, verdict: Verdict, rows: Sequence[Technique]) -> Ladder:
    """Return the ladder of these rows, without uniqueness patterns unless uniqueness is proved."""
    if verdict is not Verdict.UNIQUE:
        rows = [row for row in rows if "uniqueness" not in row.groups]
    if verdict is Verdict.MULTIPLE:
        return Ladder(rows, partial(has_removable_candidate, board, set()))
    return Ladder(rows)


def has_removable_candidate(board: Board, possible: set[tuple[int, int]], p: Position) -> bool:
    """Return True if some candidate appears in no solution, or a naked single is still to place.

    `explain` stops on an ambiguous puzzle once this is false: no sound step remains. `possible`
    gathers the cells and values of the solutions seen, so that later calls search less.
    """
    if p.with_count(1):
        return True
    allowed = tuple(mask or (1 << p.size) - 1 for mask in p.masks)  # a solved cell has no mask
    board, deadline = Board(board.geometry, bytes(p.values), allowed), p.deadline.without_progress()
    for cell in members(p.unsolved):
        for value in values_of(p.masks[cell]):
            if (cell, value) not in possible:
                deadline.check()
                found = next(solutions(board.with_values([(cell, value)]), 1, deadline), None)
                if found is None:
                    return True
                possible.update(enumerate(found))
    return False
