"""Feasibility problems in integer variables, and their LP and MPS files.

HiGHS can write both formats, but GLPK refuses its LP files (the objective is empty) and reads its
MPS files only as free MPS.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loshu.core.frozen import frozen

_TERMS_A_LINE = 6  # some readers stop at 255 characters


class Equation(NamedTuple):
    """A weighted sum of variables equals `total`. By default, exactly one of them is 1."""

    name: str
    variables: Sequence[int]
    weights: Sequence[int] | None = None
    total: int = 1

    def terms(self) -> dict[int, int]:
        """Return each variable once, with its total weight."""
        if self.weights is None:
            return dict.fromkeys(self.variables, 1)
        terms = dict.fromkeys(self.variables, 0)
        for variable, weight in zip(self.variables, self.weights, strict=True):
            terms[variable] += weight
        return terms


@frozen()
class Program:
    """Variables 0, 1, … by name, some of them fixed. The objective is 0."""

    names: list[str]
    equations: list[Equation]
    fixed: dict[int, int]
    binary: bool = True  # or else they are any integers

    def lp(self, comments: Sequence[str]) -> str:
        """Write the program in the CPLEX LP format."""
        lines = [f"\\ {comment}" for comment in comments]
        lines += ["Minimize", f" zero: 0 {self.names[0]}", "Subject To"]
        for equation in self.equations:
            terms = [self._term(*term) for term in equation.terms().items()]
            text = "\n   ".join(_wrapped(terms)).removeprefix("+ ")
            lines.append(f" {equation.name}: {text} = {equation.total}")
        lines.append("Bounds")
        lines += [f" {self.names[variable]} = {value}" for variable, value in self.fixed.items()]
        free = [name for variable, name in enumerate(self.names) if variable not in self.fixed]
        lines += [] if self.binary else [f" {name} free" for name in free]
        # Declaring a fixed variable binary would set its bounds back to 0 and 1.
        general = [self.names[variable] for variable in self.fixed] if self.binary else self.names
        for section, names in (("Generals", general), ("Binaries", free * self.binary)):
            if names:
                lines += [section, *(f" {line}" for line in _wrapped(names))]
        return "\n".join([*lines, "End", ""])

    def mps(self, comments: Sequence[str]) -> str:
        """Write the program in free MPS, which is also fixed MPS if no name passes 8 characters."""

        def card(kind: str, first: str, second: str, value: object = "") -> str:
            return f" {kind:2} {first:8}  {second:8}  {value}".rstrip()

        rows_of: list[list[tuple[str, int]]] = [[] for _ in self.names]
        for equation in self.equations:
            for variable, weight in equation.terms().items():
                rows_of[variable].append((equation.name, weight))
        lines = [f"* {comment}" for comment in comments]
        lines += ["NAME          loshu", "ROWS", " N  zero"]
        lines += [f" E  {equation.name}" for equation in self.equations]
        lines += ["COLUMNS", card("", "MARKER", "'MARKER'", " " * 15 + "'INTORG'")]
        for name, rows in zip(self.names, rows_of, strict=True):
            lines += [card("", name, *row) for row in rows]
        lines += [card("", "MARKER", "'MARKER'", " " * 15 + "'INTEND'"), "RHS"]
        lines += [card("", "rhs", equation.name, equation.total) for equation in self.equations]
        lines.append("BOUNDS")
        for variable, name in enumerate(self.names):
            if variable in self.fixed:
                lines.append(card("FX", "bound", name, self.fixed[variable]))
            elif self.binary:
                lines.append(card("UP", "bound", name, 1))
            else:
                lines.append(card("FR", "bound", name))
        return "\n".join([*lines, "ENDATA", ""])

    def _term(self, variable: int, weight: int) -> str:
        factor = "" if abs(weight) == 1 else f"{abs(weight)} "
        return f"{'-' if weight < 0 else '+'} {factor}{self.names[variable]}"


def _wrapped(words: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(words), _TERMS_A_LINE):
        yield " ".join(words[start : start + _TERMS_A_LINE])
