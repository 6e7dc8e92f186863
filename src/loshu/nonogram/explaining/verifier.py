"""The independent checker of explanations. It reads the JSON record and nothing else.

It shares no reasoning with the techniques or the solvers: a clue is an automaton, whose states
are followed cell by cell.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline
from loshu.core.errors import quoted
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.nonogram.puzzle import Puzzle, known_cells
from loshu.nonogram.solver import solve
from loshu.steps.explanation import Explanation
from loshu.steps.verification import Flaw, Verification, read_cell, record_of, replay, results_of

Spot = tuple[int, int]
Values = frozenset[int]
Cells = dict[Spot, Values]
Runs = list[tuple[int, int]]


def verify(
    explanation: Explanation[Any, Any] | Record, *, timeout: float | None = None
) -> Verification:
    """Check that each step of an explanation, or of its JSON record, follows from its premises.

    Return a `Verification`, with `ok`, the number of steps `confirmed` and the first `flaw`.
    Sentences are not judged. `timeout` bounds the solver, which only confirms a verdict that the
    steps don't.

    >>> from loshu import nonogram
    >>> nonogram.verify(nonogram.explain("rows: 2/1 columns: 1/2")).ok
    True
    """
    record = record_of(explanation)
    checker = _Checker(puzzle := Puzzle.from_json(record))

    def verdict() -> Verdict:
        return solve(replace(puzzle, solution=None, unread=()), timeout=timeout).verdict

    return replay(record, lambda step: checker.take(step, checker.cells), checker.ending, verdict)


class _Fit(NamedTuple):
    """What all the placements of a clue have between them."""

    values: list[Values]  # of each cell
    earliest: list[int]  # start of each run, from 1
    latest: list[int]


def _fit(runs: Runs, cells: list[Values]) -> _Fit | None:
    """Return what the placements of a clue on these cells have between them, or None for none.

    A state of the automaton is a cell of a run, or the blank between two runs. A forward pass finds
    the states that each cell can reach, and a backward pass keeps those that lead to the clue's
    end.
    """
    states, firsts, leaps = [0], [], 0
    for index, (length, colour) in enumerate(runs):
        if length > len(cells):
            return None
        if index and colour != runs[index - 1][1]:  # the blank before this run may be left out
            leaps |= 1 << len(states) - 2
        firsts.append(len(states))
        states += [colour] * length + [0]
    having = dict.fromkeys(states, 0)
    for state, value in enumerate(states):
        having[value] |= 1 << state

    reached, now = [], 1
    for values in cells:
        now = now << 1 | now & having[0] | (now & leaps) << 2
        now &= sum(mask for value, mask in having.items() if value in values)
        reached.append(now)
    useful = 3 << len(states) >> 2  # the last run's last cell, or the blank after it
    for place in reversed(range(len(cells))):
        now = reached[place] = reached[place] & useful
        useful = now >> 1 | now & having[0] | now >> 2 & leaps
    if not reached[0]:
        return None
    starts = [[p for p, now in enumerate(reached, 1) if now >> first & 1] for first in firsts]
    possible = [frozenset(v for v, mask in having.items() if now & mask) for now in reached]
    return _Fit(possible, [own[0] for own in starts], [own[-1] for own in starts])


class _Checker:
    """The puzzle's lines by name, and the checker's own record of each cell's possible values."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.deadline = puzzle, Deadline()
        self.anything = frozenset(range(puzzle.colours + 1))
        self.cells: Cells = {}
        self.lines: dict[str, tuple[list[Spot], Runs]] = {}
        for r, clue in enumerate(puzzle.rows):
            self.lines[f"r{r + 1}"] = [(r, c) for c in range(puzzle.width)], list(clue)
        for c, clue in enumerate(puzzle.columns):
            self.lines[f"c{c + 1}"] = [(r, c) for r in range(puzzle.height)], list(clue)
        for spots, runs in self.lines.values():
            in_clue = frozenset([0, *(colour for _length, colour in runs)])
            allowed = in_clue if puzzle.colours > 1 else self.anything
            self.cells |= {spot: self.cells.get(spot, allowed) & allowed for spot in spots}
        for cell, given in known_cells(puzzle.givens):
            self.cells[divmod(cell, puzzle.width)] = frozenset([given])

    def take(self, step: Record, cells: Cells) -> None:
        """Confirm a step and apply it to the cells, or raise Flaw."""
        self.deadline.poll()
        if step.get("assumes_unique"):
            raise Flaw("no nonogram step may assume that the solution is unique")
        allowed: Cells = {}
        for premise in step["premises"]:
            follow = self._refute if "assume" in premise else self._read_line
            for spot, values in follow(premise, cells, step["technique"]).items():
                allowed[spot] = allowed.get(spot, values) & values
        claims = [(c["cell"], *self._statement(c, holds=holds)) for c, holds in results_of(step)]
        for name, spot, values in claims:
            if not allowed.get(spot, self.anything) <= values:
                raise Flaw(f"its premises do not give what it says of {name}")
            if cells[spot] <= values:
                raise Flaw(f"what it says of {name} was already known")
            cells[spot] &= values

    def _statement(self, item: Record, *, holds: bool) -> tuple[Spot, Values]:
        """Return a statement's cell, and the values that the statement leaves it."""
        row, column = read_cell(item["cell"], self.puzzle.height, self.puzzle.width)
        value = self._values([item["value"]])
        return (row, column), value if holds else self.anything - value

    def _values(self, values: list[Any]) -> Values:
        for value in values:
            if type(value) is not int or value not in self.anything:
                raise Flaw(f"{quoted(value)} is no value of the puzzle")
        return frozenset(values)

    def _cited(self, premise: Record, cells: Cells) -> tuple[list[Spot], list[Values], _Fit | None]:
        """Check a cited line. Return its cells, their cited values, and the placements left."""
        if not isinstance(name := premise["line"], str):
            raise TypeError(name)
        if name not in self.lines:
            raise Flaw(f"{quoted(name)} is no line of the grid")
        spots, runs = self.lines[name]
        if [tuple(run) if isinstance(run, list) else (run, 1) for run in premise["clue"]] != runs:
            raise Flaw(f"it misquotes the clue of {name}")
        cited = [
            self.anything if v is None else self._values(v if isinstance(v, list) else [v])
            for v in premise["known"]
        ]
        for (r, c), values in zip(spots, cited, strict=True):
            if not cells[r, c] <= values:
                raise Flaw(f"what it cites of r{r + 1}c{c + 1} is not known at that point")
        return spots, cited, _fit(runs, cited)

    def _read_line(self, premise: Record, cells: Cells, technique: str) -> Cells:
        """Check a line's premise, and return the values that it leaves the line's cells."""
        spots, cited, fit = self._cited(premise, cells)
        if technique.endswith("contradiction"):
            raise Flaw("a contradiction needs an assumption")
        if technique == "overlap" and any(values != self.anything for values in cited):
            raise Flaw("overlap rests on the clue alone")
        if technique == "forcing" and any(0 not in values for values in cited):
            raise Flaw("forcing does not rest on filled cells")
        if fit is None:
            raise Flaw(f"the clue of {premise['line']} does not fit the cells that it cites")
        if (premise["earliest"], premise["latest"]) != (fit.earliest, fit.latest):
            raise Flaw("those are not the earliest and the latest starts of the runs")
        return dict(zip(spots, fit.values, strict=True))

    def _refute(self, premise: Record, cells: Cells, technique: str) -> Cells:
        """Check a contradiction, and return the values that it leaves the assumed cell."""
        is_nested = any("assume" in p for step in premise["steps"] for p in step["premises"])
        if technique != ("nested-contradiction" if is_nested else "contradiction"):
            raise Flaw(f"its assumptions are not those of {quoted(technique)}")
        if type(holds := premise["assume"]["holds"]) is not bool:
            raise Flaw("`holds` is neither true nor false")
        spot, assumed = self._statement(premise["assume"], holds=holds)
        trial = cells | {spot: cells[spot] & assumed}
        for number, step in enumerate(premise["steps"], 1):
            try:
                self.take(step, trial)
            except Flaw as flaw:
                raise Flaw(f"in its part {number}, {flaw}") from None
        if self._cited(premise["clash"], trial)[2]:
            raise Flaw(f"the clue of {premise['clash']['line']} still fits, so there is no clash")
        return {spot: cells[spot] - assumed}

    def ending(self) -> Record:
        """Return what the record must state about the position that the steps reach."""
        lines = self.lines.values()
        fits = all(_fit(runs, [self.cells[spot] for spot in spots]) for spots, runs in lines)
        left = [f"r{r + 1}c{c + 1}" for (r, c), values in self.cells.items() if len(values) > 1]
        known = [min(values) if len(values) == 1 else None for values in self.cells.values()]
        grid = in_rows(known, self.puzzle.width)
        truths: Record = {"grid": grid, "solved": fits and not left, "open": left}
        if not (fits and left):
            truths["verdict"] = "unique" if fits else "none"
        return truths
