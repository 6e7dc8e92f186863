"""Solving by SAT: a variable for each candidate, and exactly one for each cell and unit's value.

Any other constraint adds a variable for each edge and node of its diagram.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from loshu.core.deadline import Deadline
from loshu.engines.sat import Formula
from loshu.grid.board import Board
from loshu.grid.constraints import AllDifferent, Constraint, values_in
from loshu.grid.diagram import Edge, layers_of
from loshu.grid.geometry import Geometry


def encode(
    geometry: Geometry, constraints: Iterable[Constraint], masks: Sequence[int], deadline: Deadline
) -> tuple[Formula, list[dict[int, int]]]:
    """Return the formula, and each cell's variables by value."""
    formula = Formula()
    variables = [{value: formula.variable() for value in values_in(mask)} for mask in masks]
    for cell in variables:
        deadline.check()
        formula.exactly_one(list(cell.values()))
    for unit in geometry.units:
        deadline.check()
        cells = [variables[cell] for cell in unit.cells]
        for value in range(1, geometry.size + 1):
            formula.exactly_one([cell[value] for cell in cells if value in cell])
    for constraint in constraints:
        cells = [variables[cell] for cell in constraint.cells]
        if isinstance(constraint, AllDifferent):
            for first, second in combinations(cells, 2):
                for value in first.keys() & second.keys():
                    formula.add([-first[value], -second[value]])
        elif cells:
            _add_diagram(formula, layers_of(constraint, geometry.size, masks, deadline), cells)
    return formula, variables


def _add_diagram(formula: Formula, layers: list[list[Edge]], cells: list[dict[int, int]]) -> None:
    """Make each true value, and each true node, lie on a true edge."""
    nodes = {0: formula.variable()}
    formula.add([nodes[0]])
    for edges, cell in zip(layers, cells, strict=True):
        ends = {end: formula.variable() for end in dict.fromkeys(edge.end for edge in edges)}
        through: dict[int, list[int]] = {
            v: [] for v in (*nodes.values(), *cell.values(), *ends.values())
        }
        for start, value, end in edges:
            edge = formula.variable()
            for part in (nodes[start], cell[value], ends[end]):
                formula.add([-edge, part])
                through[part].append(edge)
        for part, its_edges in through.items():
            formula.add([-part, *its_edges])
        nodes = ends


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Yield up to `limit` solutions. Propagation and the rule of 45 come before the encoding."""
    deadline.check()
    if (masks := board.propagate()) is None:
        return
    geometry = board.geometry
    stated = [constraint for _rule, constraint in geometry.constraints]
    leftovers = [each.sum for each in geometry.sums.values() if each.cages]
    formula, variables = encode(geometry, stated + leftovers, masks, deadline)
    values = {variable: value for cell in variables for value, variable in cell.items()}
    for true in formula.solutions(len(values), limit, deadline):
        yield bytes(values[variable] for variable in true)
