"""Solving as an integer program. Variable size * cell + v - 1 says that the cell holds value v."""

from collections.abc import Iterator, Sequence

from loshu.core.cell import cell_at
from loshu.core.deadline import Deadline
from loshu.engines.ip import Solver
from loshu.engines.program import Equation, Program
from loshu.grid.board import Board

# Short, so that a 9×9 fits the eight characters of fixed MPS.
_PREFIXES = {"row": "row", "column": "col", "box": "box", "region": "reg", "diagonal": "diag"}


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


def program(board: Board) -> Program:
    """Return the model: each cell has one value, and each unit has each value once."""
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
    return Program(variable_names(size), equations, fixed_variables(board))


def ones_of(point: Sequence[float]) -> list[int]:
    """Return the variables that are 1 in a solution."""
    return [variable for variable, value in enumerate(point) if value > 0.5]


def solutions(board: Board, limit: int, deadline: Deadline) -> Iterator[bytes]:
    """Yield up to `limit` solutions. A no-good cut forbids each one before the next solve."""
    deadline.check()
    solver = Solver(program(board), deadline)
    for _ in range(limit):
        if (point := solver.solve()) is None:
            return
        yield bytes(variable % board.size + 1 for variable in ones_of(point))
        solver.forbid(ones_of(point))
