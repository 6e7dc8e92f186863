"""Solving as an integer program. Variable size * cell + v - 1 says that the cell holds value v.

A sum is one equation. Cells that differ have one for each value, with a variable that says that the
value is absent. Any other constraint is a flow of 1 through its diagram, with a variable an edge.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from loshu.core.cell import cell_at
from loshu.core.deadline import Deadline
from loshu.engines.ip import Solver
from loshu.engines.program import Equation, Program
from loshu.grid.board import Board
from loshu.grid.constraints import AllDifferent, Constraint, Sum
from loshu.grid.diagram import layers_of

# Short, so that a 9×9 fits the eight characters of fixed MPS.
_PREFIXES = {"row": "row", "column": "col", "box": "box", "region": "reg", "diagonal": "diag"}
_PREFIXES |= {"extra-region": "ext", "group": "grp"}

Terms = list[tuple[int, int]]
"""Variables, each with its weight."""


def variable_names(size: int) -> list[str]:
    cells = (cell_at(cell, size) for cell in range(size * size))
    return [f"x_{cell}_{value}" for cell in cells for value in range(1, size + 1)]


def fixed_variables(board: Board) -> dict[int, int]:
    """Return the variables that are fixed: to 1 for a clue, and to 0 for a value not allowed."""
    size = board.size
    fixed = {size * cell + board.givens[cell] - 1: 1 for cell in board.clues()}
    for cell, mask in enumerate(board.allowed or ()):
        if given := board.givens[cell]:
            mask = 0 if not mask >> given - 1 & 1 else -1  # a clue that is not allowed: no solution
        fixed |= {size * cell + bit: 0 for bit in range(size) if not mask >> bit & 1}
    return fixed


def program(board: Board, deadline: Deadline) -> Program:
    """Return the model: each cell has one value, each unit each value once, and rules hold."""
    size = board.size
    equations = [
        Equation(str(cell_at(cell, size)), range(size * cell, size * (cell + 1)))
        for cell in range(size * size)
    ]
    counts = dict.fromkeys(_PREFIXES, 0)  # two sets of regions would repeat their own numbers
    for unit in board.geometry.units:
        counts[unit.kind] += 1
        for bit in range(size):
            name = f"{_PREFIXES[unit.kind]}{counts[unit.kind]}_{bit + 1}"
            equations.append(Equation(name, [size * cell + bit for cell in unit.cells]))
    names, numbers = variable_names(size), Counter[str]()
    for rule, constraint in board.geometry.constraints:
        prefix = rule.type.replace("-", "")[:4]
        for terms, total in _equations(constraint, size, names, deadline):
            numbers[prefix] += 1
            variables, weights = zip(*terms, strict=True)
            equations.append(Equation(f"{prefix}_{numbers[prefix]}", variables, weights, total))
    return Program(names, equations, fixed_variables(board))


def _equations(
    constraint: Constraint, size: int, names: list[str], deadline: Deadline
) -> Iterator[tuple[Terms, int]]:
    """Yield a constraint's equations, and add its own variables to `names`."""

    def new_variable() -> int:
        names.append(f"y{len(names) - size**3 + 1}")
        return len(names) - 1

    if isinstance(constraint, AllDifferent):
        for bit in range(size):
            yield [(size * cell + bit, 1) for cell in constraint.cells] + [(new_variable(), 1)], 1
    elif isinstance(constraint, Sum):
        terms = zip(constraint.cells, constraint.weights, strict=True)
        yield (
            [(size * c + bit, w * (bit + 1)) for c, w in terms for bit in range(size)],
            constraint.total,
        )
    else:
        layers = layers_of(constraint, size, [(1 << size) - 1] * size**2, deadline)
        inflow: dict[int, Terms] = {}
        for cell, edges in zip(constraint.cells, layers, strict=True):
            by_value = [[(size * cell + bit, -1)] for bit in range(size)]
            by_start, inflow = inflow, {}
            for start, value, end in edges:
                by_value[value - 1].append((edge := new_variable(), 1))
                if start in by_start:  # the first layer has no inflow, and its cell's sum is 1
                    by_start[start].append((edge, -1))
                inflow.setdefault(end, []).append((edge, 1))
            yield from ((terms, 0) for terms in (*by_value, *by_start.values()))


def ones_of(point: Sequence[float], size: int) -> list[int]:
    """Return the cells' variables that are 1 in a solution."""
    return [variable for variable, value in enumerate(point[: size**3]) if value > 0.5]


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Yield up to `limit` solutions. A no-good cut forbids each one before the next solve."""
    deadline.check()
    solver = Solver(program(board, deadline), deadline)
    for _ in range(limit):
        if (point := solver.solve()) is None:
            return
        yield bytes(variable % board.size + 1 for variable in ones_of(point, board.size))
        solver.forbid(ones_of(point, board.size))
