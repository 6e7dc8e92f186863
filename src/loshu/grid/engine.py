"""Hands constraints to the native engine, in `native/grid/`."""

from array import array
from collections.abc import Iterable, Sequence

from loshu import _native
from loshu.grid.constraints import AllDifferent, Constraint, Machine, Sum, machine_of, set_of

Group = tuple[int, list[int]]
"""A weight, and cells of a sum that have that weight and that all see each other."""


def solver(
    size: int, units: "array[int]", constraints: Iterable[Constraint], peers: Sequence[int]
) -> _native.GridSolver:
    """Return the engine for some constraints, which it knows by their places in the list."""
    differents, sums, words, machines = [], [], [], dict[Machine, int]()
    for source, each in enumerate(constraints):
        if isinstance(each, AllDifferent):
            differents.append(each.cells)
        elif isinstance(each, Sum):
            sums.append((source, groups_of(each, peers), each.total))
        else:
            machine = machines.setdefault(machine_of(each, size), len(machines))
            words.append((source, each.cells, machine, all_differ(each.cells, peers)))
    tables = [(machine.moves, machine.accepting) for machine in machines]
    return _native.GridSolver(size, units, differents, sums, tables, words)


def all_differ(cells: Sequence[int], peers: Sequence[int]) -> bool:
    """Return True if each of the cells sees all the others."""
    earlier = 0
    for cell in cells:
        if earlier & ~peers[cell]:
            return False
        earlier |= 1 << cell
    return True


def groups_of(constraint: Sum, peers: Sequence[int]) -> list[Group]:
    """Cut a sum into few groups. Different values add up to fewer totals than any values do."""
    if len({*constraint.weights}) == 1 and all_differ(constraint.cells, peers):
        return [(constraint.weights[0], list(constraint.cells))]
    sets: dict[int, int] = {}
    for cell, weight in zip(constraint.cells, constraint.weights, strict=True):
        sets[weight] = sets.get(weight, 0) | 1 << cell
    groups = []
    for weight, left in sets.items():
        cells = [cell for cell in constraint.cells if left >> cell & 1]
        while near := cells:
            group, open_ = [], left
            while near:  # take the cell that keeps most others in reach
                counts = [(peers[cell] & open_).bit_count() for cell in near]
                if min(counts) == len(near) - 1:
                    group += near
                    break
                group.append(best := near[counts.index(max(counts))])
                open_ &= peers[best]
                near = [cell for cell in near if open_ >> cell & 1]
            groups.append((weight, group))
            left &= ~set_of(group)
            cells = [cell for cell in cells if left >> cell & 1]
    return groups
