"""A constraint as a decision diagram, which the SAT and integer models encode.

A diagram has a layer of edges for each of the constraint's cells. An edge has a value, and leads
from a node of its layer to one of the next. The paths from the first layer to the last are just the
ways to satisfy the constraint.
"""

from collections.abc import Sequence
from typing import NamedTuple

from loshu.core.deadline import Deadline
from loshu.core.limits import MAX_ENCODED_CASES
from loshu.core.messages import _
from loshu.grid.constraints import Automaton, Sum, Table, machine_of, too_many_cases, values_in


class Edge(NamedTuple):
    start: int
    value: int
    end: int


def layers_of(
    constraint: Sum | Table | Automaton, size: int, masks: Sequence[int], deadline: Deadline
) -> list[list[Edge]]:
    """Return the edges that lie on some path, given each cell's candidates.

    A node is a state of the constraint's machine or, for a sum, the total so far.
    """
    machine = None if isinstance(constraint, Sum) else machine_of(constraint, size)
    layers, nodes = [], {0}
    for place, cell in enumerate(constraint.cells):
        deadline.check()
        moves = [(node, value) for node in sorted(nodes) for value in values_in(masks[cell])]
        if isinstance(constraint, Sum):
            edges = [Edge(n, v, n + constraint.weights[place] * v) for n, v in moves]
        elif machine:
            edges = [
                Edge(n, v, end) for n, v in moves if (end := machine.moves[n * size + v - 1]) >= 0
            ]
        layers.append(edges)
        if sum(map(len, layers)) > MAX_ENCODED_CASES:
            raise too_many_cases(_("a rule"), MAX_ENCODED_CASES)
        nodes = {edge.end for edge in edges}
    if isinstance(constraint, Sum):
        nodes &= {constraint.total}
    elif machine:
        nodes = {node for node in nodes if machine.accepting[node]}
    for edges in reversed(layers):
        edges[:] = [edge for edge in edges if edge.end in nodes]
        nodes = {edge.start for edge in edges}
    return layers
