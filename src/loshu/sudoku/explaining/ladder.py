"""Climbing the table of techniques: always the easiest step that is available."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from loshu.sudoku.explaining.techniques import Technique
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.position import Position


class Rung(NamedTuple):
    technique: Technique
    deduction: Deduction

    @property
    def rating(self) -> float:
        return round(self.technique.rating + self.deduction.extra / 10, 1)


def _ease(rung: Rung) -> tuple[float, tuple[int, ...]]:
    return rung.rating, rung.deduction.rank


class Ladder:
    """`follows` says whether logic can go on at all, since nets would search without end."""

    def __init__(
        self, rows: Sequence[Technique], follows: Callable[[Position], bool] = lambda p: True
    ) -> None:
        self.follows = follows
        self._contests = [list(g) for _key, g in groupby(rows, lambda row: row.contest or row.id)]
        # The direct techniques are easier than a naked single only with no pencil marks to read.
        self._with_marks = sorted(self._contests, key=lambda rows: "singles" not in rows[0].groups)

    def _order(self, p: Position) -> Iterator[list[Technique]]:
        asked = False
        for rows in self._with_marks if p.has_marks and not p.classic else self._contests:
            if not asked and "nets" in rows[0].groups and not (asked := self.follows(p)):
                return
            yield rows

    def easiest(self, p: Position) -> Rung | None:
        p.deadline.check()
        for rows in self._order(p):
            if not rows[0].contest:
                for deduction in rows[0].find(p):
                    return Rung(rows[0], deduction)
                continue
            best = None
            for row in rows:
                if not best or row.rating <= best.rating:
                    rungs = [Rung(row, deduction) for deduction in row.find(p)]
                    best = min([best, *rungs] if best else rungs, key=_ease, default=None)
            if best:
                return best
        return None

    def every(self, p: Position) -> Iterator[Rung]:
        """Nets reach nearly every candidate, so they are listed only when nothing else is there."""
        p.every, is_first = True, True
        for rows in self._order(p):
            if not is_first and "nets" in rows[0].groups:
                return
            p.deadline.check()
            rungs = [Rung(row, deduction) for row in rows for deduction in row.find(p)]
            results: dict[object, Rung] = {}
            for rung in sorted(rungs, key=_ease) if rows[0].contest else rungs:
                key = rung.technique.id, rung.deduction.place, frozenset(rung.deduction.remove)
                results.setdefault(key, rung)
            is_first &= not results
            yield from results.values()

    def climb(self, p: Position, is_solvable: bool = True) -> Iterator[Rung]:
        """Each step comes before it is applied to the position."""
        steps = 0
        while p.unsolved and (is_solvable or not p.clash()):
            if not (rung := self.easiest(p)):
                return
            yield rung
            p.apply(rung.deduction)
            p.deadline.poll(steps := steps + 1)
