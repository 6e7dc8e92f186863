"""Choosing the next step as a person would: always by the easiest technique that applies.

The *ladder* is the table of techniques, read from the easiest up. A line is *productive* if
something follows from its clue and its known cells. A queue holds each productive line with the
next technique to try on it, so a line is looked at again only when it changes.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from loshu.core.deadline import Deadline
from loshu.nonogram.explaining.line_state import LineState, Masks
from loshu.nonogram.explaining.position import Position, Removal
from loshu.nonogram.explaining.techniques import (
    COMPLETED_LINE,
    CONTRADICTION,
    NESTED,
    contradiction,
)
from loshu.nonogram.explaining.techniques.contradiction import Proof
from loshu.nonogram.explaining.techniques.reason import LineTechnique, Reason, losses
from loshu.steps.techniques import Technique


class LineMove(NamedTuple):
    """What one technique finds in one line."""

    technique: LineTechnique
    line: int
    reasons: list[Reason]


Move = LineMove | Proof
"""A step, before it is put into words."""

_Try = tuple[int, int, int, Masks]
"""A queue entry: a technique's index, minus the line's number of removals, the line, its masks."""


def removals_of(move: Move, position: Position) -> list[Removal]:
    """Return the colours that a move removes from cells of the position."""
    if isinstance(move, Proof):
        return [(move.cell, move.colour)]
    return position.removals(move.line, losses(move.reasons, position.lines[move.line]))


def simplest(
    techniques: Iterable[LineTechnique], line: int, state: LineState, unwanted: Masks
) -> LineMove | None:
    """Return the move of the first technique that removes any of the `unwanted` colours."""
    for technique in techniques:
        if reasons := technique.reasons(state, unwanted):
            return LineMove(technique, line, reasons)
    return None


class Ladder:
    """Finds moves in a position, by the techniques that are switched on.

    With `skips_completed`, `moves` leaves alone the lines that only have blanks to cross out.
    Without `may_look_ahead`, a very long proof is found as any other, however slow that is.
    """

    def __init__(
        self,
        position: Position,
        techniques: Sequence[Technique],
        deadline: Deadline,
        *,
        skips_completed: bool = False,
        may_look_ahead: bool = True,
    ):
        self._skips_completed = skips_completed
        self.position, self.techniques, self.deadline = position, techniques, deadline
        self.line_techniques = [t for t in techniques if isinstance(t, LineTechnique)]
        self._changed = set(range(len(position.lines)))
        self._unfinished = set(self._changed)
        self._productive: dict[int, LineState] = {}  # the lines from which something follows
        self._queue: list[_Try] = []
        self._nester = contradiction.Nester(deadline, may_look_ahead)

    @property
    def scarcity(self) -> float:
        """How hard the current move is to find: the unfinished lines for each productive one."""
        return len(self._unfinished) / max(len(self._productive), 1)

    def moves(self) -> Iterator[Move]:
        """Yield the easiest move and then apply it, until none is left or a line clashes."""
        made = 0
        while self._look_again() and (move := self._easiest()):
            yield move
            self._changed.update(self.position.remove(removals_of(move, self.position)))
            self.deadline.poll(made := made + 1)

    def _look_again(self) -> bool:
        """Queue the lines that have changed. Return False if one of them clashes."""
        while self._changed:
            self.deadline.check()
            state = self.position.state(line := self._changed.pop())
            if state.kept is None:
                return False
            if not state.open:
                self._unfinished.discard(line)
            if state.kept == state.masks or (
                self._skips_completed and COMPLETED_LINE.reasons(state, state.lost)
            ):
                self._productive.pop(line, None)
            else:
                self._productive[line] = state
                heappush(self._queue, (0, -sum(map(int.bit_count, state.lost)), line, state.masks))
        return True

    def _easiest(self) -> Move | None:
        """Return the easiest move. Each technique fails on every line before the next is tried."""
        while self._queue:
            rank, priority, line, masks = heappop(self._queue)
            if masks != self.position.lines[line] or rank == len(self.line_techniques):
                continue
            technique, state = self.line_techniques[rank], self._productive[line]
            if reasons := technique.reasons(state, state.lost):
                return LineMove(technique, line, reasons)
            heappush(self._queue, (rank + 1, priority, line, masks))
        return next(iter(self.proofs()), None)

    def proofs(self, *, all: bool = False) -> list[Proof]:
        """Return short contradictions, or else a nested one, if those are switched on."""
        position, deadline = self.position, self.deadline
        if position.is_full() or CONTRADICTION not in self.techniques:
            return []
        if found := contradiction.contradictions(position, deadline, all=all):
            return found
        # Where the totals differ, adding up says at once what a search would take ages to show.
        if NESTED not in self.techniques or position.board.unequal_totals():
            return []
        proof = self._nester.proof(position, self._wrong)
        return [proof] if proof else []

    def line_moves(self) -> Iterator[LineMove]:
        """Yield every available line move, without the cells that an easier one gives."""
        rest = self.position.fork()
        for technique in self.line_techniques:
            removals: set[Removal] = set()
            for line, masks in enumerate(rest.lines):
                self.deadline.check()
                state = self.position.state(line)
                unwanted = tuple(map(int.__and__, state.lost, masks))
                if any(unwanted) and (move := simplest([technique], line, state, unwanted)):
                    removals.update(removals_of(move, rest))
                    yield move
            rest.remove(list(removals))

    def is_stuck(self) -> bool:
        """Once the moves have ended, return True if other techniques would go further."""
        position, board = self.position, self.position.board
        if position.is_full() or position.broken_line() is not None or board.unequal_totals():
            return False
        if any(any(position.state(line).lost) for line in range(len(position.lines))):
            return True
        return any(map(int.__and__, self._wrong, position.cells))

    @cached_property
    def _wrong(self) -> "array[int]":
        return contradiction.wrong_colours(self.position, self.deadline)
