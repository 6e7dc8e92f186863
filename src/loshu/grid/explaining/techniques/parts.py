"""The parts of a variant's rules, each of which a solver looks at on its own.

A *part* is one constraint of a rule, such as a cage's sum or one pair of a whisper line, or a
leftover by the rule of 45. It is *narrowed* by removing the candidates that it can't use.
"""

import math
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import Literal

from loshu import _native
from loshu.core.cell import Cell, cells_at, names
from loshu.core.stored import Record
from loshu.grid import engine
from loshu.grid.constraints import (
    AllDifferent,
    Constraint,
    Sum,
    Unit,
    machine_of,
    mask_of,
    set_of,
    values_in,
)
from loshu.grid.geometry import Geometry, Imposed
from loshu.grid.rules.rule import PairRule

Masks = tuple[int, ...]
"""The candidates of a part's cells, in order. A solved cell has its one value."""
Kind = Literal["cell", "bounds", "pairs", "combinations", "sum", "arrangements", "leftover"]

_MOST_FILLINGS = 3_000  # to try one by one


@dataclass(frozen=True, eq=False)
class Part:
    """A constraint with its one rule or, for a leftover, the `units` less the sums of its rules."""

    geometry: Geometry
    constraint: Constraint
    sources: tuple[Imposed, ...]
    groups: tuple[tuple[int, ...], ...] = ()  # of a sum's cells, which differ within each
    units: tuple[Unit, ...] | None = None

    @cached_property
    def cells(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.constraint.cells))

    @cached_property
    def bits(self) -> int:
        return set_of(self.cells)

    @property
    def named_cells(self) -> tuple[Cell, ...]:
        return cells_at(self.cells, self.geometry.size)

    @cached_property
    def kind(self) -> Kind:
        """How a solver thinks of it."""
        rule = self.sources[0].rule
        if self.units is not None:
            return "leftover"
        if len(self.cells) == 1:
            return "cell"
        if rule.is_about_order:
            return "bounds"
        if isinstance(rule, PairRule):
            return "pairs"
        if self.is_cage or rule.type in ("cage", "arithmetic", "renban"):
            return "combinations"
        if isinstance(self.constraint, Sum):
            return "sum"
        return "pairs" if len(self.cells) == 2 else "arrangements"

    @property
    def is_cage(self) -> bool:
        """True for a plain sum of cells that all differ."""
        return (
            isinstance(self.constraint, Sum)
            and len(self.groups) == 1
            and {*self.constraint.weights} == {1}
        )

    @cached_property
    def _seeing(self) -> list[tuple[int, int]]:
        """The pairs of places in `cells` that can't have the same value."""
        peers, pairs = self.geometry.peers, combinations(enumerate(self.cells), 2)
        return [(i, j) for (i, a), (j, b) in pairs if peers[a] >> b & 1]

    @cached_property
    def _differing(self) -> tuple[tuple[int, ...], ...]:
        """The groups of cells whose differing the engine makes use of."""
        return self.groups or (self.cells,) * (len(self._seeing) == math.comb(len(self.cells), 2))

    @cached_property
    def is_tangled(self) -> bool:
        """True if it is short, and only some of its cells must differ, as in an L shape."""
        known = sum(math.comb(len(group), 2) for group in self._differing)
        return self.units is None and len(self.cells) <= 5 and len(self._seeing) > known

    @cached_property
    def _solver(self) -> _native.GridSolver:
        # A whole line would bring in its hidden singles, which are steps of their own.
        groups = [
            AllDifferent(g)
            for g in self._differing
            if self.groups or 1 < len(g) < self.geometry.size
        ]
        return engine.solver(self.geometry.size, (), [*groups, self.constraint])

    def fillings(self, masks: Masks) -> list[tuple[int, ...]] | None:
        """Return each way to fill the cells, or None if there are too many to try."""
        if math.prod(mask.bit_count() for mask in masks) > _MOST_FILLINGS:
            return None
        every = filter(self._allows, product(*map(values_in, masks)))
        return [values for values in every if all(values[i] != values[j] for i, j in self._seeing)]

    def _allows(self, values: tuple[int, ...]) -> bool:
        own, size, state = self.constraint, self.geometry.size, 0
        if isinstance(own, AllDifferent | Sum):
            return (
                isinstance(own, AllDifferent)
                or sum(map(int.__mul__, own.weights, values)) == own.total
            )
        machine = machine_of(own, size)
        for cell in own.cells:
            if (state := machine.moves[state * size + values[self.cells.index(cell)] - 1]) < 0:
                return False
        return bool(machine.accepting[state])

    def to_json(self) -> Record:
        def named(cells: tuple[int, ...]) -> list[str]:
            return names(cells_at(dict.fromkeys(cells), self.geometry.size))

        rules = [{"type": rule.type, "cells": named(each.cells)} for rule, each in self.sources]
        record: Record = {"type": "rule" if self.units is None else "leftover", "rules": rules}
        if self.units is not None:
            record["units"] = [f"{unit.kind} {unit.number}" for unit in self.units]
        groups = [self.cells] if self.is_tangled else self.groups
        return record | ({"groups": list(map(named, groups))} if self.groups else {})


@lru_cache(maxsize=1 << 14)  # most parts don't change between two steps
def narrowed(part: Part, masks: Masks) -> Masks | None:
    """Return the candidates that the part can use, or None if it can't be filled."""
    if part.is_tangled and (fillings := part.fillings(masks)) is not None:
        return tuple(map(mask_of, zip(*fillings, strict=True))) or None
    size = part.geometry.size
    grid = array("Q", [(1 << size) - 1]) * size**2
    for cell, mask in zip(part.cells, masks, strict=True):
        grid[cell] = mask
    left = _native.grid_propagate(part._solver, grid)
    return None if left is None else tuple([left[cell] for cell in part.cells])


@lru_cache(maxsize=1 << 12)
def combinations_for(masks: Masks, total: int) -> list[tuple[int, ...]]:
    """Return the sets of different candidates, one for each cell, that have this total."""
    values = sorted({value for mask in masks for value in values_in(mask)})
    sets = (each for each in combinations(values, len(masks)) if sum(each) == total)
    return [each for each in sets if all(mask_of(each) & mask for mask in masks)]


@lru_cache(maxsize=16)
def parts_of(geometry: Geometry) -> dict[int, Part]:
    """Return the parts, by the places that the engine knows them by."""
    return dict(_parts(geometry)) if geometry.constraints else {}


def _parts(geometry: Geometry) -> Iterator[tuple[int, Part]]:
    imposed, sums = geometry.constraints, geometry.sums
    for place, each in enumerate(imposed):
        # The peers see to two cells that differ, and a cage's sum to the cage's.
        is_covered = len(each.constraint.cells) <= 2 or any(
            other.rule is each.rule
            for other in imposed[max(place - 1, 0) : place + 2]
            if other is not each
        )
        if (
            not isinstance(each.constraint, AllDifferent)
            or not is_covered
            or len(each.constraint.cells) >= geometry.size
        ):
            yield (
                place,
                Part(
                    geometry, each.constraint, (each,), sums[place].groups if place in sums else ()
                ),
            )
    for place, (equation, groups, units, cages) in sums.items():
        if cages:
            yield (
                place,
                Part(geometry, equation, tuple(imposed[at] for at in sorted(cages)), groups, units),
            )
