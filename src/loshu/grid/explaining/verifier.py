"""The independent checker. It knows the rules and plain logic, and no technique and no solution.

Each premise says that one of some candidates is true. A conclusion follows if, once it is denied,
no choice of one candidate from each premise is free of clashes.

`rule_checker.py` reads the premises that cite a variant's rules.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache, partial
from itertools import count
from typing import Self

from loshu.core.cell import cell_at, in_rows, names
from loshu.core.deadline import Deadline
from loshu.core.errors import quoted
from loshu.core.grounds import with_unread
from loshu.core.stored import Record, whole
from loshu.core.verdict import Verdict
from loshu.grid.explaining.rule_checker import RuleChecker, Test
from loshu.grid.puzzle import Puzzle
from loshu.grid.solver import solve
from loshu.steps.verification import Flaw, Verification, read_cell, record_of, replay, results_of

Candidate = tuple[int, int]
Claim = tuple[Candidate, bool]

_MOST_TRIES = 200_000  # for one conclusion; the hardest pattern needs a few thousand


def verify(kind: type[Puzzle], explanation: object, timeout: float | None) -> Verification:
    """Check each step of an explanation of this kind of puzzle, or of its JSON record."""
    record = record_of(explanation)
    puzzle = with_unread(kind.from_json(record), ())  # the steps follow the rules as read
    try:
        checker = _Checker(puzzle, cache(lambda: solve(puzzle, Deadline(timeout)).verdict))
    except Flaw as flaw:
        return Verification(0, str(flaw))
    return replay(record, checker.take, checker.ending, checker.verdict)


class _Checker:
    """The rules, and the checker's own pencil marks: the `live` candidates and those `placed`."""

    def __init__(self, puzzle: Puzzle, verdict: Callable[[], Verdict]) -> None:
        self.puzzle, self.size = puzzle, puzzle.size
        self.verdict = verdict  # the solver's, since the record's own could be forged
        self.values = range(1, self.size + 1)
        self.units = {f"{u.kind} {u.number}": u.cells for u in puzzle.board.geometry.units}
        self.every_unit = [set(unit.cells) for unit in puzzle.board.geometry.units]
        self.rules = RuleChecker(puzzle.board.geometry, self.candidates_of)
        self.peers = self.rules.peers
        masks = enumerate(puzzle.board.masks())
        self.allowed = {(cell, v) for cell, mask in masks for v in self.values if mask >> v - 1 & 1}
        self.live, self.placed = set(self.allowed), dict[int, int]()
        for cell, value in enumerate(puzzle.board.givens):
            if value:
                self.accept(((cell, value), True))

    def candidates_of(self, cell: int) -> list[int]:
        return [value for value in self.values if (cell, value) in self.live]

    def ending(self) -> Record:
        """Return what the record must state about the position that the steps reach."""
        values = [self.placed.get(cell) for cell in range(self.size**2)]
        left = [cell_at(cell, self.size) for cell, value in enumerate(values) if not value]
        solved = not left and self.puzzle.board.accepts(bytes(filter(None, values)))
        return {"grid": in_rows(values, self.size), "open": names(left), "solved": solved}

    def cell(self, name: object) -> int:
        row, column = read_cell(name, self.size, self.size)
        return row * self.size + column

    def value(self, value: object) -> int:
        if (number := whole(value)) is None or number not in self.values:
            raise Flaw(f"{quoted(value)} is no value from 1 to {self.size}")
        return number

    def candidate(self, record: Record) -> Candidate:
        return self.cell(record["cell"]), self.value(record["value"])

    def spell(self, claim: Claim) -> str:
        (cell, value), holds = claim
        return f"{cell_at(cell, self.size)} is {'' if holds else 'not '}{self.puzzle.symbol(value)}"

    def clash(self, a: Candidate, b: Candidate) -> bool:
        """Return True if two candidates can't both be true."""
        return a[1] != b[1] if a[0] == b[0] else a[1] == b[1] and b[0] in self.peers[a[0]]

    def can_choose(
        self,
        premises: list[set[Candidate]],
        tries: Iterator[int],
        allows: Callable[[list[Candidate]], bool],
        chosen: list[Candidate],
    ) -> bool:
        """Return True if one candidate can be chosen from each premise, as the rules allow."""
        if not premises:
            return allows(chosen)
        if next(tries) > _MOST_TRIES:
            raise Flaw("its premises are too tangled to check")
        first, *rest = sorted(premises, key=len)
        for choice in first:
            left = [{c for c in p if not self.clash(choice, c)} for p in rest if choice not in p]
            if self.can_choose(left, tries, allows, [*chosen, choice]):
                return True
        return False

    def allows(self, tests: list[Test], false: set[Candidate], chosen: list[Candidate]) -> bool:
        """Return True if the cited rules can hold, with some candidates false and some chosen."""

        def values(cell: int) -> list[int]:
            live = [(cell, v) for v in self.candidates_of(cell) if (cell, v) not in false]
            return [each[1] for each in live if not any(self.clash(each, true) for true in chosen)]

        return all(test(values) for test in tests)

    def accept(self, claim: Claim) -> None:
        """Write a claim into the pencil marks."""
        (cell, value), holds = claim
        if not holds:
            self.live.discard((cell, value))
            return
        self.placed[cell] = value
        self.live -= {(cell, other) for other in self.values if other != value}
        self.live -= {(peer, value) for peer in self.peers[cell]}

    def shows(self, claim: Claim) -> bool:
        """Return True if the pencil marks already show the claim."""
        (cell, value), holds = claim
        return self.placed.get(cell) == value if holds else (cell, value) not in self.live

    def take(self, step: Record, is_nested: bool = False) -> None:
        """Confirm a step and apply it, or raise Flaw."""
        may_assume_unique = not is_nested and step["assumes_unique"] is True
        claims = [(self.candidate(item), holds) for item, holds in results_of(step)]
        premises, cases, tests = [], [], []
        for premise in step["premises"]:
            if premise["type"] == "options":
                premises.append(self._options(premise))
            elif premise["type"] == "deadly":
                premises.append(self._guardians(premise, may_assume_unique))
            elif premise["type"] in ("rule", "leftover"):
                tests.append(self.rules.read(premise, self.cell, self.units))
            elif premise["type"] == "case":
                cases.append(self._case(premise))
            else:
                raise Flaw(f"{quoted(premise['type'])} is no type of premise")
        for claim in claims:
            # If the claim is false, so is each assumption that leads to it or to a clash.
            denied = [claim, *(a for a, end in cases if end is None or end.shows(claim))]
            false = {candidate for candidate, holds in denied if holds}
            true = [{candidate} for candidate, holds in denied if not holds]
            left = [premise - false for premise in premises + true]
            if self.can_choose(left, count(), partial(self.allows, tests, false), []):
                raise Flaw(f"its premises don't show that {self.spell(claim)}")
        for claim in claims:
            self.accept(claim)

    def _options(self, premise: Record) -> set[Candidate]:
        """Return a premise's candidates, after checking that it leaves out no live one."""
        cells = [self.cell(name) for name in premise["cells"]]
        values = [self.value(value) for value in premise["values"]]
        if (unit := premise.get("unit")) is None:
            (cell,) = cells
            whole = {(cell, value) for value in self.values}
        elif unit in self.units:
            (value,) = values
            whole = {(cell, value) for cell in self.units[unit]}
        else:
            raise Flaw(f"{quoted(unit)} is no unit of the puzzle")
        cited = {(cell, value) for cell in cells for value in values}
        if omitted := whole & self.live - cited:
            raise Flaw(f"a premise overlooks that perhaps {self.spell((min(omitted), True))}")
        return cited

    def _guardians(self, premise: Record, may_assume_unique: bool) -> set[Candidate]:
        """Return a deadly pattern's other candidates, after checking that it is deadly.

        A solution within the pairs gives another, when each cell takes its other value.
        """
        if not may_assume_unique:
            raise Flaw("it uses a deadly pattern, but does not say `assumes_unique`")
        if self.verdict() is not Verdict.UNIQUE:
            raise Flaw("it assumes that the puzzle has one solution, which is not proved")
        named = zip(premise["cells"], premise["pairs"], strict=True)
        pairs = {self.cell(name): set(map(self.value, pair)) for name, pair in named}
        swaps = all(len(p) == 2 and {(c, v) for v in p} <= self.allowed for c, p in pairs.items())
        counts = (Counter(v for c in unit & {*pairs} for v in pairs[c]) for unit in self.every_unit)
        if not pairs or not swaps or any({*times.values()} - {2} for times in counts):
            raise Flaw("its pattern is not deadly")
        if self.rules.ruled & {*pairs}:
            raise Flaw("its pattern is not deadly, since a swap could break a further rule")
        others = {(c, v) for c, pair in pairs.items() for v in self.values if v not in pair}
        return others & self.live

    def _case(self, case: Record) -> tuple[Claim, Self | None]:
        """Return a case's assumption, and the position that it leads to, or None for a clash."""
        if type(holds := case["assume"]["holds"]) is not bool:
            raise Flaw("an assumption's `holds` must be true or false")
        assumption = self.candidate(case["assume"]), holds
        inner = copy(self)
        inner.live, inner.placed = self.live.copy(), self.placed.copy()
        inner.accept(assumption)
        for step in case["steps"]:
            inner.take(step, is_nested=True)
        if case["clash"] is None:
            return assumption, inner
        if case["clash"].get("type") in ("rule", "leftover"):
            if self.rules.read(case["clash"], self.cell, self.units)(inner.candidates_of):
                raise Flaw("the rule that it calls broken can still hold")
        elif inner._options(case["clash"]):
            raise Flaw("a clash must have no candidate in it")
        return assumption, None
