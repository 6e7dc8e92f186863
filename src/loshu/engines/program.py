"""Feasibility problems in binary variables, and their LP and MPS files.

HiGHS can write both formats, but GLPK refuses its LP files (the objective is empty) and reads its
MPS files only as free MPS.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_TERMS_A_LINE = 6  # some readers stop at 255 characters


class Equation(NamedTuple):
    """Exactly one of the variables is 1."""

    name: str
    variables: Sequence[int]


@dataclass(frozen=True)
class Program:
    """Binary variables 0, 1, … by name, some of them fixed. The objective is 0."""

    names: list[str]
    equations: list[Equation]
    fixed: dict[int, int]

    def lp(self, comments: Sequence[str]) -> str:
        """In the CPLEX LP format."""
        lines = [f"\\ {comment}" for comment in comments]
        lines += ["Minimize", f" zero: 0 {self.names[0]}", "Subject To"]
        for name, variables in self.equations:
            lines.append(f" {name}: " + "\n   + ".join(self._wrapped(variables, " + ")) + " = 1")
        lines.append("Bounds")
        lines += [f" {self.names[variable]} = {value}" for variable, value in self.fixed.items()]
        # Declaring a fixed variable binary would set its bounds back to 0 and 1.
        free = [variable for variable in range(len(self.names)) if variable not in self.fixed]
        for section, variables in (("Generals", list(self.fixed)), ("Binaries", free)):
            if variables:
                lines += [section, *(f" {line}" for line in self._wrapped(variables, " "))]
        return "\n".join([*lines, "End", ""])

    def mps(self, comments: Sequence[str]) -> str:
        """In free MPS, which is also fixed MPS as long as no name passes eight characters."""

        def card(kind: str, first: str, second: str, value: object = "") -> str:
            return f" {kind:2} {first:8}  {second:8}  {value}".rstrip()

        rows_of: list[list[str]] = [[] for _ in self.names]
        for name, variables in self.equations:
            for variable in variables:
                rows_of[variable].append(name)
        lines = [f"* {comment}" for comment in comments]
        lines += ["NAME          loshu", "ROWS", " N  zero"]
        lines += [f" E  {equation.name}" for equation in self.equations]
        lines += ["COLUMNS", card("", "MARKER", "'MARKER'", " " * 15 + "'INTORG'")]
        for name, rows in zip(self.names, rows_of, strict=True):
            lines += [card("", name, row, 1) for row in rows]
        lines += [card("", "MARKER", "'MARKER'", " " * 15 + "'INTEND'"), "RHS"]
        lines += [card("", "rhs", equation.name, 1) for equation in self.equations]
        lines.append("BOUNDS")
        for variable, name in enumerate(self.names):
            kind = "FX" if variable in self.fixed else "UP"
            lines.append(card(kind, "bound", name, self.fixed.get(variable, 1)))
        return "\n".join([*lines, "ENDATA", ""])

    def _wrapped(self, variables: Sequence[int], joint: str) -> Iterator[str]:
        for start in range(0, len(variables), _TERMS_A_LINE):
            yield joint.join(self.names[v] for v in variables[start : start + _TERMS_A_LINE])
