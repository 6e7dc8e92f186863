"""Clauses, and CryptoMiniSat to solve them."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from loshu.core.deadline import Deadline
from loshu.engines.background import wait_for

# The solver can't be interrupted, so it runs in slices. They are counted in conflicts, because
# slices of time would make the solutions found depend on the machine.
_SLICE_CONFLICTS = 50_000
_SLICE_SECONDS = 30.0  # only a backstop, for a formula whose conflicts are very slow
_LITERALS_AT_ONCE = 1 << 19  # loading holds the GIL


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
        if not clause:  # pycryptosat skips an empty clause in a flat array, so spell out "false"
            self.add([self.variable()])
            clause = [-self.variables]
        self.literals.extend(clause)
        self.literals.append(0)
        self.clauses += 1

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        negated = [-literal for literal in literals]
        self.literals.fromlist([x for a, b in combinations(negated, 2) for x in (a, b, 0)])
        self.clauses += len(literals) * (len(literals) - 1) // 2

    def pieces(self) -> Iterator["array[int]"]:
        """Yield the literals in parts of a bounded size, cut between clauses."""
        start = 0
        while start < len(self.literals):
            end = self.literals.index(0, min(start + _LITERALS_AT_ONCE, len(self.literals) - 1)) + 1
            yield self.literals[start:end]
            start = end

    def dimacs(self, comments: Iterable[str]) -> str:
        """Write the formula in the DIMACS CNF format."""
        lines = [f"c {comment}\n" for comment in comments]
        lines.append(f"p cnf {self.variables} {self.clauses}\n")
        lines += (
            "".join([f"{literal} " if literal else "0\n" for literal in piece])
            for piece in self.pieces()
        )
        return "".join(lines)


class Solver:
    """An incremental SAT solver. Don't use it again once its deadline has passed."""

    def __init__(self, formula: Formula, deadline: Deadline) -> None:
        import pycryptosat

        self._deadline = deadline
        self._solver = pycryptosat.Solver()
        if formula.variables:  # so that a solution covers variables that no clause names
            self.add([formula.variables, -formula.variables])
        for piece in formula.pieces():
            deadline.check()
            self._solver.add_clauses(piece)

    def add(self, clause: Iterable[int]) -> None:
        self._solver.add_clause(list(clause))

    def solve(self, assumptions: Sequence[int] = ()) -> Sequence[bool] | None:
        """Return each variable's value by its number, or None if there is no solution."""
        from loshu.engines import interrupts

        def one_slice() -> tuple[bool | None, Sequence[bool] | None]:
            seconds = min(_SLICE_SECONDS, self._deadline.remaining() + 0.01)
            with interrupts.guarded():
                return self._solver.solve(  # type: ignore[no-any-return]
                    list(assumptions), time_limit=seconds, confl_limit=_SLICE_CONFLICTS
                )

        while True:
            satisfiable, values = wait_for(one_slice, self._deadline, interrupts.reclaim)
            if satisfiable is not None:
                return values if satisfiable else None
