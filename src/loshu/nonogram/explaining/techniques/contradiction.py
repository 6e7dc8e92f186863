"""Contradiction: assume a cell, follow the lines to a clash, and keep only what led there.

The native kernel says which assumption to try. A proof is found here with complete line logic,
and its links get their techniques' names only when it is told.
"""

from array import array
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.nonogram import diagnosis, search
from loshu.nonogram.explaining.position import Fact, Position
from loshu.nonogram.explaining.strip import May, Strip
from loshu.nonogram.explaining.techniques import CONTRADICTION, NESTED
from loshu.steps.techniques import Technique

_RIVALS = 3  # the kernel's quickest is not always the shortest, once it has been trimmed


class Link(NamedTuple):
    line: int
    lost: May


class Proof(NamedTuple):
    """That the cell does not have the colour."""

    cell: int
    colour: int
    links: "tuple[Link | Proof, ...]"
    clash: int  # the line whose clue no longer fits

    @property
    def technique(self) -> Technique:
        return NESTED if any(isinstance(link, Proof) for link in self.links) else CONTRADICTION

    @property
    def length(self) -> int:
        """The lines that it looks at."""
        return 1 + sum(link.length if isinstance(link, Proof) else 1 for link in self.links)


class _Solved(NamedTuple):
    line: int
    strip: Strip
    facts: list[Fact]


class _Postponed(NamedTuple):
    """An inner contradiction. Most turn out not to matter, and are never worked out."""

    position: Position
    fact: Fact


def contradictions(position: Position, deadline: Deadline, *, all: bool = False) -> list[Proof]:
    """Short ones that need no further assumption, the shortest first."""
    start = position.fork(keep_trail=False)
    found = _refuted(start, 0 if all else _RIVALS, deadline)
    return sorted((_prove(start, fact, deadline)[0] for fact in found), key=lambda p: p.length)


def nested_contradiction(
    position: Position, wrong: "array[int]", deadline: Deadline
) -> Proof | None:
    """`wrong` is from `wrong_colours`. It only steers: no proof rests on it."""
    fact = _worth_nesting(position, wrong, deadline)
    return fact and _prove(position.fork(keep_trail=False), fact, deadline)[0]


def wrong_colours(position: Position, deadline: Deadline) -> "array[int]":
    """For each cell on which the solutions agree, the mask of its other colours."""
    board, quiet = position.as_board(), deadline.without_progress()
    found = list(search.solutions(board, 2, quiet))
    wrong = position.cells[:]
    for cell, colour in enumerate(found[0] if found else ()):
        wrong[cell] ^= 1 << colour
    for cell in diagnosis.open_cells(board, found[0], quiet) if found[1:] else ():
        wrong[cell] = 0
    return wrong


def _refuted(position: Position, most: int, deadline: Deadline) -> list[Fact]:
    found = _native.nonogram_refuted(position.board, position.cells, most, deadline)
    deadline.check()  # it may have stopped early
    return found


def _worth_nesting(position: Position, wrong: "array[int]", deadline: Deadline) -> Fact | None:
    found = _native.nonogram_nesting(position.board, position.cells, wrong, deadline)
    deadline.check()
    return found


def _prove(position: Position, fact: Fact, deadline: Deadline) -> tuple[Proof, set[Fact]]:
    """Also gives the facts of the trail, and of the assumption, that the proof rests on."""
    trial = position.fork()
    trace: list[_Solved | _Postponed] = []
    changed = trial.remove(trial.others(*fact))
    while (clash := _follow(trial, changed, trace, deadline)) is None:
        # The trial has no solution, so any further assumption fails too.
        simple = _refuted(trial, 1, deadline)
        inner = simple[0] if simple else _worth_nesting(trial, trial.cells, deadline)
        assert inner, "the assumption led to a solution"
        trace.append(_Postponed(trial.fork(), inner))
        changed = trial.remove([inner])
    links, clash, needs = _trimmed(trial, trace, clash, deadline)
    return Proof(*fact, tuple(links), clash), needs


def _follow(
    trial: Position, changed: list[int], trace: list[_Solved | _Postponed], deadline: Deadline
) -> int | None:
    """Solves lines, nearest first, until one clashes or none changes."""
    queue = deque(dict.fromkeys(changed))
    while queue:
        deadline.check()
        strip = trial.strip(line := queue[0])
        if strip.kept is None:
            return line
        if strip.kept != strip.may:
            trace.append(_Solved(line, strip, facts := trial.facts(line, strip.lost)))
            queue += [other for other in dict.fromkeys(trial.remove(facts)) if other not in queue]
        queue.popleft()
    return None


def _trimmed(
    trial: Position, trace: list[_Solved | _Postponed], clash: int, deadline: Deadline
) -> tuple[list[Link | Proof], int, set[Fact]]:
    """Works back from the clash."""
    needs = _Needs(trial)
    needs.add_for(clash, trial.strip(clash), lambda kept: kept is None)
    links: list[Link | Proof] = []
    for event in reversed(trace):
        deadline.check()
        if isinstance(event, _Solved):
            if link := needs.link_for(event):
                links.append(link)
        elif event.fact in needs.facts:
            proof, inner_needs = _prove(event.position, event.fact, deadline)
            assumed = set(event.position.others(*event.fact))
            if assumed & inner_needs:
                links.append(proof)
                needs.facts = (needs.facts - {event.fact}) | (inner_needs - assumed)
            else:  # it clashes without its assumption, so nothing after it is needed
                links, clash, needs.facts = [*reversed(proof.links)], proof.clash, inner_needs
    return links[::-1], clash, needs.facts


class _Needs:
    """The facts of a trial's trail that the links kept so far rest on."""

    def __init__(self, trial: Position) -> None:
        self.facts: set[Fact] = set()
        self._trial = trial
        self._latest_first: dict[int, list[Fact]] = {}
        for fact in reversed(trial.trail):
            for line in trial.lines_through(fact[0]):
                self._latest_first.setdefault(line, []).append(fact)

    def link_for(self, event: _Solved) -> Link | None:
        if not (wanted := self.facts.intersection(event.facts)):
            return None
        self.facts -= wanted
        lost = [0] * len(event.strip.may)
        for cell, colour in wanted:
            lost[colour] |= 1 << self._trial.places[event.line].index(cell)
        self.add_for(
            event.line, event.strip, lambda kept: not any(map(int.__and__, kept or (), lost))
        )
        return Link(event.line, tuple(lost))

    def add_for(self, line: int, strip: Strip, follows: Callable[[May | None], bool]) -> None:
        """Forgets each fact of the line that it can, so long as the conclusion still follows."""
        for cell, colour in self._latest_first.get(line, ()):
            may = list(strip.may)
            may[colour] |= 1 << self._trial.places[line].index(cell)
            if (cell, colour) in self.facts or may[colour] == strip.may[colour]:
                continue
            if follows((weaker := strip.knowing(tuple(may))).kept):
                strip = weaker
            else:
                self.facts.add((cell, colour))
