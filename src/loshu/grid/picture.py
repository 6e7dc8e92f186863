"""Squares as scenes."""

import math
from collections.abc import Iterable, Iterator
from typing import Protocol

from loshu.core.cell import Cell, Grid, cell_at
from loshu.core.credits import Credits
from loshu.core.messages import _
from loshu.draw.scene import Figure, Item, Line, Ring, Role, Scene, Shade, Text, Weight, ruled
from loshu.grid.board import Board
from loshu.grid.geometry import Geometry
from loshu.grid.grids import Marks
from loshu.grid.rules import Allowed, Diagonals, Rule


class Puzzle(Protocol):
    """What a picture needs of a puzzle. The class itself imports this module, to draw itself."""

    @property
    def board(self) -> Board: ...
    @property
    def rules(self) -> tuple[Rule, ...]: ...
    @property
    def credits(self) -> Credits: ...
    @property
    def candidates(self) -> Marks | None: ...
    def symbol(self, value: int) -> str: ...


def figure(puzzle: Puzzle, scenes: Iterable[Scene], notes: Iterable[str] = ()) -> Figure:
    rules = [_diagonal_note(rule) for rule in puzzle.rules if isinstance(rule, Diagonals)]
    if _has_both(puzzle.board.geometry):
        rules.append(_("The boxes, shaded and plain in turn, also hold each symbol once."))
    return Figure(tuple(scenes), puzzle.credits.heading(), (*rules, *notes))


def _has_both(geometry: Geometry) -> bool:
    return {"box", "region"} <= {unit.kind for unit in geometry.units}


def _diagonal_note(rule: Diagonals) -> str:
    if rule.only:
        return _("The marked diagonal also holds each symbol once.")
    return _("Both diagonals also hold each symbol once.")


def marks_of(puzzle: Puzzle) -> Marks | None:
    binding = (rule.grid for rule in puzzle.rules if isinstance(rule, Allowed))
    return puzzle.candidates or next(binding, None)


def scene(
    puzzle: Puzzle,
    filled: Grid | None = None,
    *,
    rings: Iterable[Cell] = (),
    marks: Marks | None = None,
    label: str = "",
) -> Scene:
    """The clues, with `filled` in the other cells, and pencil marks in those still empty."""
    size, givens = puzzle.board.size, puzzle.board.givens
    items = [*_frame(puzzle.board.geometry), *(Ring(*cell) for cell in rings)]
    for r in range(size):
        for c in range(size):
            if given := givens[r * size + c]:
                items.append(Text(c + 0.5, r + 0.5, puzzle.symbol(given), Role.GIVEN))
            elif filled and (value := filled[r][c]):
                items.append(Text(c + 0.5, r + 0.5, puzzle.symbol(value), Role.FOUND))
            elif marks:
                for mark in marks[r][c] or ():
                    x, y, room = mark_place(size, Cell(r, c), mark)
                    items.append(Text(x, y, puzzle.symbol(mark), Role.NOTE, room))
    return Scene(size, size, tuple(items), label)


def mark_place(size: int, cell: Cell, value: int) -> tuple[float, float, float]:
    """A pencil mark's centre, and the side of its room."""
    across = math.isqrt(size - 1) + 1
    down, (y, x) = math.ceil(size / across), divmod(value - 1, across)
    left, top = cell.column + 0.05, cell.row + 0.05
    return left + 0.9 * (x + 0.5) / across, top + 0.9 * (y + 0.5) / down, 0.9 / across


def _frame(geometry: Geometry) -> Iterator[Item]:
    size = geometry.size
    groups: list[list[int]] = [[] for _cell in range(size * size)]
    has_both = _has_both(geometry)
    for number, unit in enumerate(geometry.units):
        if unit.kind == "box" and has_both:  # heavy lines for both would cut the grid to pieces
            yield from _lesser_box([cell_at(cell, size) for cell in unit.cells])
        elif unit.kind in ("box", "region"):
            for cell in unit.cells:
                groups[cell].append(number)
        elif unit.kind == "diagonal":
            yield from (Shade(*cell_at(cell, size)) for cell in unit.cells if not has_both)
            start = 0 if unit.number == 1 else size
            yield Line(start, 0, size - start, size, Weight.GUIDE)
    yield from ruled(0, 0, size, size)
    for cell, group in enumerate(groups):
        r, c = cell_at(cell, size)
        if c and group != groups[cell - 1]:
            yield Line(c, r, c, r + 1, Weight.HEAVY)
        if r and group != groups[cell - size]:
            yield Line(c, r, c + 1, r, Weight.HEAVY)


def _lesser_box(cells: list[Cell]) -> Iterator[Item]:
    (top, left), (bottom, right) = cells[0], (cells[-1].row + 1, cells[-1].column + 1)
    if (top // (bottom - top) + left // (right - left)) % 2:
        yield from (Shade(*cell) for cell in cells)
    yield Line(left, top, right, top, Weight.MEDIUM)
    yield Line(left, top, left, bottom, Weight.MEDIUM)
