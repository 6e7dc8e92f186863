"""Working a puzzle as a person would: always by the easiest technique that gives something."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from loshu.core.deadline import Deadline
from loshu.nonogram.explaining.position import Position, Removal
from loshu.nonogram.explaining.strip import LineState, Masks
from loshu.nonogram.explaining.techniques import CONTRADICTION, NESTED, contradiction
from loshu.nonogram.explaining.techniques.contradiction import Proof
from loshu.nonogram.explaining.techniques.reason import LineTechnique, Reason, losses
from loshu.steps.techniques import Technique


class LineMove(NamedTuple):
    technique: LineTechnique
    line: int
    reasons: list[Reason]


Move = LineMove | Proof
"""A step, before it is put into words."""

_Try = tuple[int, int, int, Masks]
"""A technique's rank, minus all that the line has to give, the line, and its state then."""


def removals_of(move: Move, position: Position) -> list[Removal]:
    if isinstance(move, Proof):
        return [(move.cell, move.colour)]
    return position.removals(move.line, losses(move.reasons, position.lines[move.line]))


def simplest(
    techniques: Iterable[LineTechnique], line: int, state: LineState, unwanted: Masks
) -> LineMove | None:
    for technique in techniques:
        if reasons := technique.reasons(state, unwanted):
            return LineMove(technique, line, reasons)
    return None


class Ladder:
    def __init__(self, position: Position, techniques: Sequence[Technique], deadline: Deadline):
        self.position, self.techniques, self.deadline = position, techniques, deadline
        self.line_techniques = [t for t in techniques if isinstance(t, LineTechnique)]
        self._changed = set(range(len(position.lines)))
        self._unfinished = set(self._changed)
        self._productive: dict[int, LineState] = {}  # the lines from which something follows
        self._queue: list[_Try] = []

    @property
    def scarcity(self) -> float:
        """Before the move on offer: the unfinished lines for each that has something to give."""
        return len(self._unfinished) / max(len(self._productive), 1)

    def moves(self) -> Iterator[Move]:
        """Each is made once the caller has seen the position before it. They end at a clash."""
        made = 0
        while self._look_again() and (move := self._easiest()):
            yield move
            self._changed.update(self.position.remove(removals_of(move, self.position)))
            self.deadline.poll(made := made + 1)

    def _look_again(self) -> bool:
        """At the lines that have changed. False at a clash."""
        while self._changed:
            self.deadline.check()
            state = self.position.state(line := self._changed.pop())
            if state.kept is None:
                return False
            if not state.open:
                self._unfinished.discard(line)
            if state.kept == state.masks:
                self._productive.pop(line, None)
            else:
                self._productive[line] = state
                heappush(self._queue, (0, -sum(map(int.bit_count, state.lost)), line, state.masks))
        return True

    def _easiest(self) -> Move | None:
        """A technique is tried on a line only when every easier one has failed on all of them."""
        while self._queue:
            rank, promise, line, masks = heappop(self._queue)
            if masks != self.position.lines[line] or rank == len(self.line_techniques):
                continue
            technique, state = self.line_techniques[rank], self._productive[line]
            if reasons := technique.reasons(state, state.lost):
                return LineMove(technique, line, reasons)
            heappush(self._queue, (rank + 1, promise, line, masks))
        return next(iter(self.proofs()), None)

    def proofs(self, *, all: bool = False) -> list[Proof]:
        """The contradictions that are switched on, with a nested one only if there is no other."""
        position, deadline = self.position, self.deadline
        if position.is_full() or CONTRADICTION not in self.techniques:
            return []
        if found := contradiction.contradictions(position, deadline, all=all):
            return found
        # Where the totals differ, adding up says at once what a search would take ages to show.
        if NESTED not in self.techniques or position.board.unequal_totals():
            return []
        proof = contradiction.nested_contradiction(position, self._wrong, deadline)
        return [proof] if proof else []

    def line_moves(self) -> Iterator[LineMove]:
        """All that are available, without the cells that an easier technique gives."""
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
        """Once the moves have ended: whether techniques that are switched off would go further."""
        position, board = self.position, self.position.board
        if position.is_full() or position.broken_line() is not None or board.unequal_totals():
            return False
        if any(any(position.state(line).lost) for line in range(len(position.lines))):
            return True
        return any(map(int.__and__, self._wrong, position.cells))

    @cached_property
    def _wrong(self) -> "array[int]":
        return contradiction.wrong_colours(self.position, self.deadline)
