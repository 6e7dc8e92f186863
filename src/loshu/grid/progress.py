"""How a player's grid stands against the rules. It gives nothing of the solution away."""

from typing import NamedTuple

from loshu.core.cell import Cell, cell_at, in_rows
from loshu.grid.geometry import mask_of, values_in
from loshu.grid.grids import packed
from loshu.grid.puzzle import Puzzle


class Progress(NamedTuple):
    clashes: list[Cell]  # that repeat a symbol in some unit
    solved: bool


def progress(puzzle: Puzzle) -> Progress:
    grid = packed(puzzle.position())
    cells = {cell for clash in puzzle.board.geometry.clashes(grid) for cell in clash[:2]}
    is_solved = all(grid) and puzzle.board.accepts(grid)
    return Progress([cell_at(cell, puzzle.size) for cell in sorted(cells)], is_solved)


def candidates(puzzle: Puzzle) -> tuple[tuple[list[int], ...], ...]:
    """The values of each empty cell that no peer has."""
    grid, masks = packed(puzzle.position()), list(puzzle.board.masks())
    for unit in puzzle.board.geometry.units:
        taken = mask_of(filter(None, (grid[cell] for cell in unit.cells)))
        for cell in unit.cells:
            masks[cell] &= ~taken
    marks = [[] if value else values_in(mask) for value, mask in zip(grid, masks, strict=True)]
    return in_rows(marks, puzzle.size)
