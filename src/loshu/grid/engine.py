"""Hands constraints to the native engine, in `native/grid/`."""

from array import array
from collections.abc import Iterable, Sequence

from loshu import _native
from loshu.grid.constraints import AllDifferent, Constraint, Machine, Sum, machine_of, set_of

Group = tuple[int, list[int]]
"""A weight, and cells of a sum that have that weight and that all see each other."""


def model(
    size: int,
    units: "array[int]",
    constraints: Iterable[Constraint],
    peers: Sequence[int],
    *,
    apart: bool = False,
) -> _native.GridModel:
    """Return the engine's model, which any number of searches may share.

    With `apart`, each deduction rests on one constraint alone, as an explanation needs.
    """
    built, machines = _native.GridModel(size, units, apart), dict[Machine, int]()
    for source, each in enumerate(constraints):
        if isinstance(each, AllDifferent):
            built.add_different(each.cells)
        elif isinstance(each, Sum):
            built.add_sum(source, groups_of(each, peers), each.total)
        else:
            if (machine := machine_of(each, size)) not in machines:
                machines[machine] = built.add_machine(machine.moves, machine.accepting)
            built.add_word(source, each.cells, machines[machine], _all_differ(each.cells, peers))
    built.finish()
    return built


def _all_differ(cells: Sequence[int], peers: Sequence[int]) -> bool:
    members = set_of(cells)
    return all((members & peers[cell]).bit_count() == len(cells) - 1 for cell in cells)


def groups_of(constraint: Sum, peers: Sequence[int]) -> list[Group]:
    """Cut a sum into few groups. Different values add up to fewer totals than any values do."""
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
