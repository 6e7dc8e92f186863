"""A player's clashes and candidates, found from the rules alone and never from the solution."""

from bisect import bisect_left
from collections.abc import Iterator

from loshu.core.cell import Cell, cells_at, in_rows, packed
from loshu.grid.constraints import set_of, values_in
from loshu.grid.geometry import Geometry
from loshu.grid.puzzle import Puzzle
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import Filled, Frame


def clashing_cells(puzzle: Puzzle) -> tuple[Cell, ...]:
    """Return the clues and entries that repeat a symbol in some unit, or that break a rule."""
    geometry, grid = puzzle.board.geometry, packed(puzzle.position())
    repeats = (cell for clash in geometry.clashes(grid) for cell in clash[:2])
    return tuple(sorted({*cells_at(repeats, puzzle.size), *rule_breakers(geometry, grid)}))


def rule_breakers(geometry: Geometry, grid: bytes) -> Iterator[Cell]:
    """Yield the filled cells that break a rule beyond the units."""
    filled = {cell: value for cell, value in zip(geometry.frame.cells, grid, strict=True) if value}
    for rule in geometry.broken(grid):
        yield from _culprits(rule, filled, geometry.frame)


def _culprits(rule: Rule, filled: Filled, frame: Frame) -> Iterator[Cell]:
    """Yield the cells of one minimal conflict after another, until the rest obey the rule."""
    rest = list(filled)

    def breaks(cells: list[Cell]) -> bool:
        return not rule.holds({cell: filled[cell] for cell in cells}, frame)

    if breaks([]):  # no grid obeys it
        yield from (cell for cell in rule.named_cells() if cell in filled)
        return
    while breaks(rest):
        conflict: list[Cell] = []
        end = len(rest)
        while not breaks(conflict):  # the shortest start of the rest that breaks it ends in one
            end = bisect_left(range(end), True, key=lambda n: breaks(conflict + rest[: n + 1]))
            conflict.append(rest.pop(end))
        yield from conflict


def candidates(puzzle: Puzzle) -> tuple[tuple[list[int], ...], ...]:
    """Return, for each empty cell, the values that none of its peers has."""
    grid, board = packed(puzzle.position()), puzzle.board
    holders = {v: set_of(at for at, held in enumerate(grid) if held == v) for v in set(grid)}
    marks = [
        [] if value else [v for v in values_in(mask) if not peers & holders.get(v, 0)]
        for value, mask, peers in zip(grid, board.masks(), board.geometry.peers, strict=True)
    ]
    return in_rows(marks, puzzle.size)
