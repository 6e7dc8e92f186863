"""A player's clashes and candidates, found from the rules alone and never from the solution."""

from loshu.core.cell import Cell, cells_at, in_rows
from loshu.grid.constraints import mask_of, values_in
from loshu.grid.grids import packed
from loshu.grid.puzzle import Puzzle


def clashing_cells(puzzle: Puzzle) -> tuple[Cell, ...]:
    """Return the clues and entries that repeat a symbol in some unit."""
    clashes = puzzle.board.geometry.clashes(packed(puzzle.position()))
    return cells_at(sorted({cell for clash in clashes for cell in clash[:2]}), puzzle.size)


def candidates(puzzle: Puzzle) -> tuple[tuple[list[int], ...], ...]:
    """Return, for each empty cell, the values that none of its peers has."""
    grid, masks = packed(puzzle.position()), list(puzzle.board.masks())
    for unit in puzzle.board.geometry.units:
        taken = mask_of(filter(None, (grid[cell] for cell in unit.cells)))
        for cell in unit.cells:
            masks[cell] &= ~taken
    marks = [[] if value else values_in(mask) for value, mask in zip(grid, masks, strict=True)]
    return in_rows(marks, puzzle.size)
