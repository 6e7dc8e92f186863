"""Nonograms as scenes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Protocol

from loshu.core.cell import Cell, Grid
from loshu.core.credits import Credits
from loshu.draw import icons
from loshu.draw.scene import Figure, Item, Line, Paint, Ring, Role, Scene, Text, Weight, brightness
from loshu.nonogram import clues
from loshu.nonogram.board import Board
from loshu.nonogram.palette import BLACK, UNKNOWN, WHITE

SCALE = 0.5
_COUNTING_STEP = 5
_LIKE_PAPER = 235  # a brightness


class Puzzle(Protocol):
    """What a picture needs of a puzzle. The class itself imports this module, to draw itself."""

    @property
    def board(self) -> Board: ...
    @property
    def palette(self) -> tuple[str, ...]: ...
    @property
    def symbols(self) -> tuple[str, ...]: ...
    @property
    def credits(self) -> Credits: ...
    def tag(self, colour: int) -> str: ...


def figure(
    puzzle: Puzzle, scenes: Sequence[Scene], notes: Iterable[str] = (), is_solved: bool = False
) -> Figure:
    """Add the words. An icon's title names the picture, so it comes only with the picture."""
    credit = icons.credit_for(puzzle.credits.copyright)
    is_secret = credit and not is_solved and all(scene.left for scene in scenes)  # all have clues
    title = "" if is_secret else puzzle.credits.heading()
    return Figure(tuple(scenes), title, tuple(notes), credit=credit)


def alone(puzzle: Puzzle, grid: Grid, rings: Iterable[Cell] = (), label: str = "") -> Scene:
    """Draw a picture without its clues. An unknown cell shows a question mark."""
    unknown = (
        Text(c + 0.5, r + 0.5, UNKNOWN, Role.FOUND)
        for r, row in enumerate(grid)
        for c, value in enumerate(row)
        if value is None
    )
    items: list[Item] = [*_paints(puzzle, grid, 0, 0), *_frame(puzzle, 0, 0), *unknown]
    marks = (Ring(*cell) for cell in rings)
    return Scene(puzzle.board.width, puzzle.board.height, (*items, *marks), label, scale=SCALE)


def with_clues(
    puzzle: Puzzle, grid: Grid | None = None, rings: Collection[Cell | clues.Line] = ()
) -> Scene:
    """Draw the puzzle as it is printed. A cell that is known to be blank shows a cross."""
    lines, height = [clue or () for clue in puzzle.board.clues], puzzle.board.height
    left, top = (max(1, *map(len, side)) for side in (lines[:height], lines[height:]))
    items: list[Item] = [*_paints(puzzle, grid or (), top, left), *_frame(puzzle, top, left)]
    ground = None if puzzle.palette[0] == WHITE else puzzle.palette[0]
    role = Role.GIVEN if ground else Role.FOUND  # blue can't be read on every ground
    for r, row in enumerate(grid or ()):
        blanks = (c for c, value in enumerate(row) if value == 0)
        items += (Text(left + c + 0.5, top + r + 0.5, "×", role, paint=ground) for c in blanks)
    if grid and any(None in row for row in grid):
        items += _pale_symbols(puzzle, grid, top, left)
    # A row and a cell are both pairs, so they are told apart by type.
    items += (Ring(top + cell.row, left + cell.column) for cell in rings if isinstance(cell, Cell))
    ringed = set(rings)
    for index, clue in enumerate(lines):
        line = puzzle.board.line(index)
        for back, (length, colour) in enumerate(reversed(clue or [clues.Run(0, 0)]), 1):
            r, c = top + line.number, left - back
            if line.kind == "column":
                r, c = top - back, left + line.number
            paint = puzzle.palette[colour] if colour and puzzle.board.colours > 1 else None
            tag = puzzle.tag(colour) if colour else ""
            items.append(Text(c + 0.5, r + 0.5, str(length), Role.GIVEN, 1.15, paint, tag))
            if line in ringed:
                items.append(Ring(r, c))
    size = left + puzzle.board.width, top + puzzle.board.height
    return Scene(*size, tuple(items), left=left, top=top, scale=SCALE)


def _pale_symbols(puzzle: Puzzle, grid: Grid, top: int, left: int) -> Iterator[Text]:
    """Yield the symbol of each painted cell that is so pale that it would pass for an open one."""
    is_pale = [brightness(colour) > _LIKE_PAPER for colour in puzzle.palette]
    for r, row in enumerate(grid, top):
        for c, value in enumerate(row, left):
            if value and is_pale[value]:
                paint = puzzle.palette[value]
                yield Text(c + 0.5, r + 0.5, puzzle.symbols[value], Role.GIVEN, paint=paint)


def _paints(puzzle: Puzzle, grid: Grid, top: int, left: int) -> Iterator[Paint]:
    is_black = puzzle.palette == (WHITE, BLACK)
    symbols = ["·", *("█" if puzzle.board.colours == 1 else puzzle.symbols[1:])]
    for r, row in enumerate(grid, top):
        c = left
        for value, run in groupby(row):
            length = len(list(run))
            if value is not None and (value or not is_black):
                yield Paint(
                    r, c, length, None if is_black else puzzle.palette[value], symbols[value]
                )
            c += length


def _frame(puzzle: Puzzle, top: int, left: int) -> Iterator[Line]:
    """Yield the grid's lines, of which every fifth is thicker to help counting."""
    right, bottom = left + puzzle.board.width, top + puzzle.board.height

    def weight(step: int, last: int) -> Weight:
        if step in (0, last):
            return Weight.HEAVY
        return Weight.THIN if step % _COUNTING_STEP else Weight.MEDIUM

    # Inner lines run on between the clues.
    for c in range(puzzle.board.width + 1):
        yield Line(left + c, 0, left + c, top, Weight.THIN)
        yield Line(left + c, top, left + c, bottom, weight(c, puzzle.board.width))
    for r in range(puzzle.board.height + 1):
        yield Line(0, top + r, left, top + r, Weight.THIN)
        yield Line(left, top + r, right, top + r, weight(r, puzzle.board.height))
