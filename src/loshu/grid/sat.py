"""Solving by SAT: a variable for each candidate, and exactly one for each cell and unit's value."""

from collections.abc import Iterable, Iterator, Sequence

from loshu.core.deadline import Deadline
from loshu.engines.sat import Formula, Solver
from loshu.grid.board import Board
from loshu.grid.constraints import values_in
from loshu.grid.geometry import Geometry


def encode(
    geometry: Geometry, masks: Sequence[int], deadline: Deadline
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
    return formula, variables


def solutions(
    board: Board, limit: int, deadline: Deadline, known: Iterable[bytes] = ()
) -> Iterator[bytes]:
    """Yield up to `limit` solutions besides the `known`. Singles are applied before encoding."""
    deadline.check()
    if (masks := board.propagate()) is None:
        return
    formula, variables = encode(board.geometry, masks, deadline)
    solver = Solver(formula, deadline)

    def forbid(grid: bytes) -> None:
        solver.add(-cell[value] for cell, value in zip(variables, grid, strict=True))

    for grid in known:
        forbid(grid)
    for _ in range(limit):
        if (truth := solver.solve()) is None:
            return
        grid = bytes(next(value for value in cell if truth[cell[value]]) for cell in variables)
        yield grid
        forbid(grid)
