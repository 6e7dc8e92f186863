"""Clauses, to solve or to write for another SAT solver."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, compress

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime

_LITERALS_AT_ONCE = 1 << 19  # each is a string while it is written


class Formula:
    """A conjunction of clauses over variables 1, 2, …, where -v is "not v"."""

    def __init__(self) -> None:
        self.variables = 0
        self.clauses = 0
        self.literals = array("i")  # each clause ends in 0

    def variable(self) -> int:
        """Return a new variable."""
        self.variables += 1
        return self.variables

    def add(self, clause: Sequence[int]) -> None:
        self.literals.extend(clause)
        self.literals.append(0)
        self.clauses += 1

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        negated = [-literal for literal in literals]
        self.literals.fromlist([x for a, b in combinations(negated, 2) for x in (a, b, 0)])
        self.clauses += len(literals) * (len(literals) - 1) // 2

    def dimacs(self, comments: Iterable[str]) -> str:
        """Write the formula in the DIMACS CNF format."""
        lines = [f"c {comment}\n" for comment in comments]
        lines.append(f"p cnf {self.variables} {self.clauses}\n")
        for start in range(0, len(self.literals), _LITERALS_AT_ONCE):
            piece = self.literals[start : start + _LITERALS_AT_ONCE]
            lines.append("".join([f"{literal} " if literal else "0\n" for literal in piece]))
        return "".join(lines)

    def solutions(self, shown: int, limit: int, deadline: Deadline) -> Iterator[list[int]]:
        """Yield up to `limit` solutions, as the true variables among the first `shown`.

        No solution has all the true variables of an earlier one.
        """
        finished, truths = _native.sat_solutions(
            self.variables, self.literals, shown, limit, deadline
        )
        for start in range(0, len(truths), shown):
            yield list(compress(range(1, shown + 1), truths[start : start + shown]))
        if not finished:
            raise OutOfTime
