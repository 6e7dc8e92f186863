"""Hands constraints to the native engine, in `native/grid/`, and reads back what it derives."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, compress
from typing import NamedTuple

from loshu import _native
from loshu.grid.constraints import AllDifferent, Constraint, Machine, Sum, Unit, machine_of, set_of


class GroupedSum(NamedTuple):
    """A sum that the engine was given, or a *leftover* that it derived by the rule of 45.

    A leftover is the `units` less the `cages` or, if that has no cells to add, the reverse.
    """

    sum: Sum
    groups: tuple[tuple[int, ...], ...]  # of its cells; those of a group differ
    units: tuple[Unit, ...]
    cages: tuple[int, ...]  # places among the constraints


def solver(
    size: int, units: tuple[Unit, ...], constraints: Iterable[Constraint]
) -> _native.GridSolver:
    """Return the engine for some units and constraints. It knows each of those by its place."""
    differents, sums, words, machines = [], [], [], dict[Machine, int]()
    for place, each in enumerate(constraints):
        if isinstance(each, AllDifferent):
            differents.append(each.cells)
        elif isinstance(each, Sum):
            cells = list(compress(each.cells, each.weights))  # a line may cancel a cell out
            sums.append((place, cells, list(filter(None, each.weights)), each.total))
        else:
            words.append(
                (place, each.cells, machines.setdefault(machine_of(each, size), len(machines)))
            )
    tables = [(machine.moves, machine.accepting) for machine in machines]
    areas = _areas(size, units) if sums and units else array("i")
    return _native.GridSolver(size, packed_units(units), areas, differents, sums, tables, words)


def sums_of(solver: _native.GridSolver, units: Sequence[Unit]) -> dict[int, GroupedSum]:
    """Return the engine's sums by their places. The leftovers come after all the constraints."""
    found = {}
    for place, groups, total, numbers, cages in sorted(_native.grid_sums(solver)):
        terms = sorted((cell, weight) for weight, cells in groups for cell in cells)
        parts = tuple(units[number] for number in numbers)
        found[place] = GroupedSum(
            Sum.weighted(terms, total),
            tuple(tuple(sorted(cells)) for _weight, cells in groups),
            parts,
            tuple(cages),
        )
    return found


@lru_cache(maxsize=16)
def packed_units(units: tuple[Unit, ...]) -> "array[int]":
    """Return the units' cells end to end, as the native code takes them."""
    return array("H", chain.from_iterable(unit.cells for unit in units))


@lru_cache(maxsize=16)
def _areas(size: int, units: tuple[Unit, ...]) -> "array[int]":
    """List the boxes, and then the rule of 45's areas: units, and neighbouring lines or boxes.

    A unit is given by its place, and each list ends in -1.
    """
    boxes = [at for at, unit in enumerate(units) if unit.kind in ("box", "region")][:size]
    ends = list(combinations(range(size + 1), 2))
    areas: list[Sequence[int]] = [[at] for at in range(len(units))]
    areas += (range(first + a, first + b) for first in (0, size) for a, b in ends if b > a + 1)
    areas += _neighbouring({at: set_of(units[at].cells) for at in boxes}, size)
    lists = [boxes or range(size), *sorted(areas, key=len)]  # a Latin square has rows for boxes
    return array("i", (at for each in lists for at in (*each, -1)))


def _neighbouring(boxes: dict[int, int], size: int) -> Iterator[tuple[int, ...]]:
    """Yield each two or three boxes that are joined side by side."""
    left = set_of(range(0, size * size, size))
    halo = {
        at: c << size | c >> size | c << 1 & ~left | (c & ~left) >> 1 for at, c in boxes.items()
    }
    for count in (2, 3):
        for group in combinations(boxes, count):
            if sum(bool(halo[a] & boxes[b]) for a, b in combinations(group, 2)) >= count - 1:
                yield group
