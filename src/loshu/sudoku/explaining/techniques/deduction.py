"""What a technique finds, and the three kinds of premise that it can rest on."""

from collections.abc import Iterable
from typing import NamedTuple

from loshu.core.cell import Cell, names
from loshu.core.stored import Record, as_json, fields_of
from loshu.grid.geometry import Unit
from loshu.steps.step import Candidate


class Options(NamedTuple):
    """The premise that one of these candidates is true.

    They are all of one cell's candidates or, with a unit, all of one value's places in that unit.
    """

    cells: tuple[Cell, ...]
    values: tuple[int, ...]
    unit: Unit | None = None

    def candidates(self) -> list[Candidate]:
        return [Candidate(cell, value) for cell in self.cells for value in self.values]

    def where(self) -> str:
        """Name the unit, as in "in row 3"."""
        assert self.unit
        return self.unit.where()

    def to_json(self) -> Record:
        unit = {"unit": f"{self.unit.kind} {self.unit.number}"} if self.unit else {}
        return {"type": "options", "cells": names(self.cells), "values": list(self.values)} | unit


class Deadly(NamedTuple):
    """The premise that a unique puzzle can't keep these cells within their pairs of values."""

    cells: tuple[Cell, ...]
    pairs: tuple[tuple[int, ...], ...]
    guardians: tuple[Candidate, ...]  # the cells' other candidates, of which one must be true

    def to_json(self) -> Record:
        return {"type": "deadly", "cells": names(self.cells), "pairs": list(map(list, self.pairs))}


class Claim(NamedTuple):
    """That a candidate is true, or that it is false."""

    candidate: Candidate
    holds: bool


class Case(NamedTuple):
    """A premise that follows an assumption, to a clash or to the result of its own deduction."""

    assume: Claim
    steps: tuple["Deduction", ...]
    clash: Options | None  # with no candidate in it
    because: tuple[Claim, ...]  # what that clash or result follows from

    def to_json(self) -> Record:
        return {
            "type": "case",
            "assume": self.assume.candidate.to_json() | {"holds": self.assume.holds},
            "steps": as_json(self.steps),
            "clash": as_json(self.clash),
        }


class Deduction(NamedTuple):
    """Candidates to remove or to place, with the premises from which that follows."""

    premises: tuple[Options | Deadly | Case, ...]
    remove: tuple[Candidate, ...] = ()
    place: tuple[Candidate, ...] = ()
    extra: int = 0  # tenths above its technique's rating
    rank: tuple[int, ...] = ()  # of those with the same rating, the least is taken
    is_chain: bool = False  # each premise has two options, and its second rules out the next first
    set_apart: tuple[Candidate, ...] = ()  # drawn in squares: fins, one colour, or a second set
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

    @property
    def cells(self) -> list[Cell]:
        """The cells that the options name, in reading order."""
        return cells_of(self.options)

    @property
    def few_units(self) -> list[Unit]:
        """The options' units, if each has one and they are few enough to point a player to."""
        units = dict.fromkeys(options.unit for options in self.options)
        return list(filter(None, units)) if all(units) and len(units) <= 4 else []

    def to_json(self) -> Record:
        return fields_of(self, "technique", "premises", "place", "remove")


def length_bonus(nodes: int) -> int:
    """Return the tenths that a chain of so many nodes adds to its rating.

    It adds one for each of 4, 6, 8, 12, 16, 24... that its nodes, less two, exceed.
    """
    bonus = 0
    while nodes - 2 > (6 if bonus % 2 else 4) << bonus // 2:
        bonus += 1
    return bonus


def cells_of(premises: Iterable[Options]) -> list[Cell]:
    """Return the cells that the premises name, in reading order."""
    return sorted({cell for options in premises for cell in options.cells})


def values_in(premises: Iterable[Options]) -> list[int]:
    """Return the values that the premises name, in rising order."""
    return sorted({value for options in premises for value in options.values})
