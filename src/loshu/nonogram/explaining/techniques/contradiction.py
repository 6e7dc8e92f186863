"""Contradiction: assume a cell, follow the lines to a clash, and keep only what led there.

The native kernel says which assumption to try. Here complete line logic follows it in a *trial*
position, with further assumptions where lines give out. Then the trace is trimmed, from the clash
backwards, to the *links* that the clash needs. Links get techniques' names only in a `Step`.
"""

from array import array
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.nonogram import diagnosis, search
from loshu.nonogram.explaining.line_state import LineState, Masks
from loshu.nonogram.explaining.position import Position, Removal
from loshu.nonogram.explaining.techniques import CONTRADICTION, NESTED
from loshu.steps.techniques import Technique

_TRIED = 3  # the kernel's quickest is not always the shortest, once it has been trimmed
_QUICK_CHOICES = 400  # of inner assumptions in one proof, before they are chosen with care


class Link(NamedTuple):
    """The colours that one line's cells lose, on the way to a clash."""

    line: int
    lost: Masks


class Proof(NamedTuple):
    """A proof that the cell does not have the colour."""

    cell: int
    colour: int
    links: "tuple[Link | Proof, ...]"
    clash: int  # the line whose clue no longer fits

    @property
    def technique(self) -> Technique:
        return NESTED if any(isinstance(link, Proof) for link in self.links) else CONTRADICTION

    @property
    def length(self) -> int:
        """The number of lines that the proof reads."""
        return 1 + sum(link.length if isinstance(link, Proof) else 1 for link in self.links)


class _Solved(NamedTuple):
    """A line that was solved in a trial: its state before, and what that removed."""

    line: int
    state: LineState
    removals: list[Removal]


class _Postponed(NamedTuple):
    """An inner contradiction. Most turn out not to matter, and are never worked out."""

    position: Position
    removal: Removal


_Choice = Callable[[Position, Deadline], Removal | None]
"""Picks the next assumption in a trial, where line logic refutes none."""


class _TooLong(Exception):
    """A proof has needed too many inner assumptions."""


def contradictions(position: Position, deadline: Deadline, *, all: bool = False) -> list[Proof]:
    """Return short proofs that need no further assumption, the shortest first."""
    start = position.fork(keep_trail=False)
    found = _refuted(start, 0 if all else _TRIED, deadline)
    return sorted(
        (_prove(start, removal, _best_split, deadline)[0] for removal in found),
        key=lambda p: p.length,
    )


class Nester:
    """Finds a puzzle's nested contradictions.

    Inner assumptions are chosen quickly, until a proof grows very long. That proof and all later
    ones are then made by looking ahead, which takes longer for each choice but needs far fewer.
    """

    def __init__(self, deadline: Deadline, may_look_ahead: bool) -> None:
        self._deadline, self._may_look_ahead, self._looks_ahead = deadline, may_look_ahead, False

    def proof(self, position: Position, wrong: "array[int]") -> Proof | None:
        """Return a proof with assumptions inside. `wrong` only steers it: see `wrong_colours`."""
        if not (removal := _worth_nesting(position, wrong, self._deadline)):
            return None
        start, choices = position.fork(keep_trail=False), count()

        def quickly(trial: Position, deadline: Deadline) -> Removal | None:
            if next(choices) == _QUICK_CHOICES and self._may_look_ahead:
                raise _TooLong
            return _worth_nesting(trial, trial.cells, deadline)

        if not self._looks_ahead:
            with suppress(_TooLong):
                return _prove(start, removal, quickly, self._deadline)[0]
        self._looks_ahead = True
        return _prove(start, removal, _best_split, self._deadline)[0]


def wrong_colours(position: Position, deadline: Deadline) -> "array[int]":
    """Return for each cell the mask of its wrong colours, or 0 if the solutions differ there."""
    board, quiet = position.as_board(), deadline.without_progress()
    found = list(search.solutions(board, 2, quiet))
    wrong = position.cells[:]
    for cell, colour in enumerate(found[0] if found else ()):
        wrong[cell] ^= 1 << colour
    for cell in diagnosis.open_cells(board, found[0], quiet) if found[1:] else ():
        wrong[cell] = 0
    return wrong


def _refuted(position: Position, most: int, deadline: Deadline) -> list[Removal]:
    """Return up to `most` assumptions that line logic refutes, or all of them for 0."""
    found = _native.nonogram_refuted(position.board, position.cells, most, deadline)
    deadline.check()  # it may have stopped early
    return found


def _worth_nesting(position: Position, wrong: "array[int]", deadline: Deadline) -> Removal | None:
    """Return the most promising of the wrong colours to assume, if there is one."""
    found = _native.nonogram_nesting(position.board, position.cells, wrong, deadline)
    deadline.check()
    return found


def _best_split(position: Position, deadline: Deadline) -> Removal | None:
    found = _native.nonogram_split(position.board, position.cells, deadline)
    deadline.check()
    return found


def _prove(
    position: Position, removal: Removal, choose: _Choice, deadline: Deadline
) -> tuple[Proof, set[Removal]]:
    """Refute an assumption. Also return the earlier removals, and its own, that the proof needs."""
    trial = position.fork()
    trace: list[_Solved | _Postponed] = []
    changed = trial.remove(trial.others(*removal))
    while (clash := _follow(trial, changed, trace, deadline)) is None:
        # The trial has no solution, so any further assumption fails too.
        simple = _refuted(trial, 1, deadline)
        inner = simple[0] if simple else choose(trial, deadline)
        assert inner, "the assumption led to a solution"
        trace.append(_Postponed(trial.fork(), inner))
        changed = trial.remove([inner])
    links, clash, needs = _trimmed(trial, trace, clash, choose, deadline)
    return Proof(*removal, tuple(links), clash), needs


def _follow(
    trial: Position, changed: list[int], trace: list[_Solved | _Postponed], deadline: Deadline
) -> int | None:
    """Solve lines, nearest first. Return the one that clashes, or None once none changes."""
    queue = deque(dict.fromkeys(changed))
    while queue:
        deadline.check()
        state = trial.state(line := queue[0])
        if state.kept is None:
            return line
        if state.kept != state.masks:
            trace.append(_Solved(line, state, removals := trial.removals(line, state.lost)))
            queue += [
                other for other in dict.fromkeys(trial.remove(removals)) if other not in queue
            ]
        queue.popleft()
    return None


def _trimmed(
    trial: Position,
    trace: list[_Solved | _Postponed],
    clash: int,
    choose: _Choice,
    deadline: Deadline,
) -> tuple[list[Link | Proof], int, set[Removal]]:
    """Work back from the clash. Return the links that it needs, its line and their removals."""
    needs = _Needs(trial)
    needs.add_for(clash, trial.state(clash), lambda kept: kept is None)
    links: list[Link | Proof] = []
    for event in reversed(trace):
        deadline.check()
        if isinstance(event, _Solved):
            if link := needs.link_for(*event):
                links.append(link)
        elif event.removal in needs.removals:
            proof, inner_needs = _prove(event.position, event.removal, choose, deadline)
            assumed = set(event.position.others(*event.removal))
            if assumed & inner_needs:
                links.append(proof)
                needs.removals = (needs.removals - {event.removal}) | (inner_needs - assumed)
            else:  # it clashes without its assumption, so nothing after it is needed
                links, clash, needs.removals = [*reversed(proof.links)], proof.clash, inner_needs
    return links[::-1], clash, needs.removals


class _Needs:
    """The removals of a trial's trail that the links kept so far rest on."""

    def __init__(self, trial: Position) -> None:
        self.removals: set[Removal] = set()
        self._trial = trial
        self._latest_first: dict[int, list[Removal]] = {}
        for removal in reversed(trial.trail):
            for line in trial.lines_through(removal[0]):
                self._latest_first.setdefault(line, []).append(removal)

    def link_for(self, line: int, state: LineState, removals: list[Removal]) -> Link | None:
        """Return the part of a solved line that is needed, and note what that part needs."""
        if not (wanted := self.removals.intersection(removals)):
            return None
        self.removals -= wanted
        lost = [0] * len(state.masks)
        for cell, colour in wanted:
            lost[colour] |= 1 << self._trial.places[line].index(cell)
        self.add_for(line, state, lambda kept: not any(map(int.__and__, kept or (), lost)))
        return Link(line, tuple(lost))

    def add_for(self, line: int, state: LineState, follows: Callable[[Masks | None], bool]) -> None:
        """Add each removal in the line that a conclusion needs. `follows` tests the conclusion."""
        for cell, colour in self._latest_first.get(line, ()):
            masks = list(state.masks)
            masks[colour] |= 1 << self._trial.places[line].index(cell)
            if (cell, colour) in self.removals or masks[colour] == state.masks[colour]:
                continue
            if follows((weaker := state.with_masks(tuple(masks))).kept):
                state = weaker
            else:
                self.removals.add((cell, colour))
