"""What a technique finds, and the three kinds of premise that it can rest on."""

from typing import NamedTuple

from loshu.core.cell import Cell, names
from loshu.core.stored import Record
from loshu.grid.geometry import Unit
from loshu.steps.step import Candidate, records


class Options(NamedTuple):
    """All of one cell's candidates or, with a unit, all of one value's places there."""

    cells: tuple[Cell, ...]
    values: tuple[int, ...]
    unit: Unit | None = None

    def candidates(self) -> list[Candidate]:
        return [Candidate(cell, value) for cell in self.cells for value in self.values]

    def to_json(self) -> Record:
        unit = {"unit": f"{self.unit.kind} {self.unit.number}"} if self.unit else {}
        return {"type": "options", "cells": names(self.cells), "values": list(self.values)} | unit


class Deadly(NamedTuple):
    """Two values for each cell. A solution within them would have a twin, with the others."""

    cells: tuple[Cell, ...]
    pairs: tuple[tuple[int, ...], ...]
    guardians: tuple[Candidate, ...]  # the cells' other candidates, of which one must be true

    def to_json(self) -> Record:
        return {"type": "deadly", "cells": names(self.cells), "pairs": list(map(list, self.pairs))}


class Claim(NamedTuple):
    candidate: Candidate
    holds: bool


class Case(NamedTuple):
    """An assumption and what follows: a clash, or else the result of the step that has the case."""

    assume: Claim
    steps: tuple["Deduction", ...]
    clash: Options | None  # with no candidate in it
    because: tuple[Claim, ...]  # what that clash or result follows from

    def to_json(self) -> Record:
        return {
            "type": "case",
            "assume": self.assume.candidate.to_json() | {"holds": self.assume.holds},
            "steps": [step.to_json() for step in self.steps],
            "clash": self.clash.to_json() if self.clash else None,
        }


Premise = Options | Deadly | Case


class Deduction(NamedTuple):
    premises: tuple[Premise, ...]
    remove: tuple[Candidate, ...] = ()
    place: tuple[Candidate, ...] = ()
    extra: int = 0  # tenths above its technique's rating
    rank: tuple[int, ...] = ()  # of those with the same rating, the least is taken
    is_chain: bool = False  # each premise has two options, and its second rules out the next first
    aside: tuple[Candidate, ...] = ()  # set apart from the other options: fins, or a second side
    details: tuple[int, ...] = ()  # what its technique's sentences need besides
    # Only under an assumption:
    technique: str = ""
    because: tuple[Claim, ...] = ()

    @property
    def options(self) -> list[Options]:
        return [premise for premise in self.premises if isinstance(premise, Options)]

    @property
    def cases(self) -> list[Case]:
        return [premise for premise in self.premises if isinstance(premise, Case)]

    @property
    def deadly(self) -> Deadly | None:
        return next((premise for premise in self.premises if isinstance(premise, Deadly)), None)

    def to_json(self) -> Record:
        return {
            "technique": self.technique,
            "premises": [premise.to_json() for premise in self.premises],
            "place": records(self.place),
            "remove": records(self.remove),
        }


def length_bonus(nodes: int) -> int:
    """A tenth for each of 4, 6, 8, 12, 16, 24... that the nodes, less two, exceed."""
    bonus = 0
    while nodes - 2 > (6 if bonus % 2 else 4) << bonus // 2:
        bonus += 1
    return bonus
