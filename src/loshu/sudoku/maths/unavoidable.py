"""Unavoidable sets: cells of a grid that can be refilled another way, and so need a clue."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from string import ascii_lowercase
from typing import Annotated

from loshu.core.cell import Cell, cell_at, names
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_UNAVOIDABLE_CELLS
from loshu.core.messages import _, ngettext, some
from loshu.core.options import Option, Timeout
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Item, Role, Scene, Table, Text
from loshu.grid import picture
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.maths.degrees import next_degree
from loshu.sudoku.maths.hitting import Search, bits_of, cells_in, minimal_sets
from loshu.sudoku.maths.requirements import require_grid, require_whole
from loshu.sudoku.puzzle import Puzzle

_PAINTS = [
    "#ffd08a",
    "#a8d8f0",
    "#b8e0a8",
    "#f5b8c8",
    "#d0c0f0",
    "#f5ee98",
    "#98e0d0",
    "#d8c0a8",
    "#c8ccd2",
]


@dataclass(frozen=True)
class CellSet(Drawable):
    """`degree` is how many clues the cells need when all the others are clues. It is 0 for a set
    that is not unavoidable, and None if time ran out."""

    grid: Puzzle = field(repr=False)
    cells: tuple[Cell, ...]
    degree: int | None

    @property
    def timed_out(self) -> bool:
        return self.degree is None

    def to_json(self) -> Record:
        return {"cells": names(self.cells), "degree": self.degree}

    def figure(self) -> Figure:
        if self.degree is None:
            text = _("Unknown: time ran out before the degree was found.")
        elif not self.degree:
            text = _("Degree 0: the other cells leave only one way to fill {cells}.")
        else:
            text = ngettext(
                "Degree {n}: every puzzle of this grid has a clue among {cells}.",
                "Degree {n}: every puzzle of this grid has {n} clues or more among {cells}.",
                self.degree,
            )
        note = text.format(n=self.degree, cells=some(self.cells))
        return Figure((picture.scene(self.grid, rings=self.cells),), notes=(note,))


@dataclass(frozen=True)
class Unavoidable(Drawable):
    """All the minimal sets of a degree with up to `size` cells, the smallest first. None is out of
    time."""

    grid: Puzzle
    size: int
    degree: int
    sets: tuple[CellSet, ...] | None

    @property
    def timed_out(self) -> bool:
        return self.sets is None

    def by_size(self) -> dict[int, int]:
        return dict(Counter(len(each.cells) for each in self.sets or ()))

    def disjoint(self) -> list[CellSet]:
        """Sets that share no cell, taken greedily. Their degrees add up to a bound on the clues."""
        taken, used = [], set[Cell]()
        for each in self.sets or ():
            if used.isdisjoint(each.cells):
                taken.append(each)
                used.update(each.cells)
        return taken

    def to_json(self) -> Record:
        sets = None if self.sets is None else [each.to_json() for each in self.sets]
        count = None if sets is None else str(len(sets))
        return {"size": self.size, "count": count, "timed_out": self.timed_out, "sets": sets}

    def figure(self) -> Figure:
        if self.sets is None:
            return Figure((), notes=(_("Unknown: time ran out before all the sets were found."),))
        text = _("Minimal unavoidable sets of degree {degree} and up to {size} cells: {count}.")
        notes = [text.format(degree=self.degree, size=self.size, count=f"{len(self.sets):,}")]
        if not self.sets:
            return Figure((), notes=tuple(notes))
        if len(drawn := self.disjoint()) > 1:
            text = _("The {n} marked share no cell, so a puzzle needs at least {clues} clues.")
            notes.append(text.format(n=len(drawn), clues=len(drawn) * self.degree))
        else:
            notes.append(_("One of the smallest is marked."))
        rows = tuple((str(size), f"{count:,}") for size, count in self.by_size().items())
        table = Table((_("Cells"), _("Sets")), rows, names=1)
        return Figure((_lettered(self.grid, drawn), table), notes=tuple(notes))


def _lettered(grid: Puzzle, sets: list[CellSet]) -> Scene:
    """Each set has a letter and a colour."""
    number_of = {cell: number for number, each in enumerate(sets) for cell in each.cells}

    def marked(item: Item) -> Iterator[Item]:
        if not isinstance(item, Text):
            yield item
        elif (number := number_of.get(Cell(int(item.y), int(item.x)))) is None:
            yield item._replace(tag="·")
        else:
            yield item._replace(paint=_PAINTS[number % len(_PAINTS)])
            yield Text(item.x + 0.33, item.y + 0.28, ascii_lowercase[number], Role.NOTE, 0.36)

    scene = picture.scene(grid)
    return replace(scene, items=tuple(chain(*map(marked, scene.items))))


@takes_puzzle
def unavoidable(
    grid: Puzzle,
    *,
    size: Annotated[int, Option("N", "The most cells.", least=1)] = 12,
    degree: Annotated[int, Option("N", "Sets that need so many clues.", least=1)] = 1,
    timeout: Timeout = None,
) -> Unavoidable:
    """The sets of up to `size` cells that need `degree` clues, though no part of them does."""
    box, deadline = require_grid(grid), Deadline(timeout)
    size, degree = require_whole(size, "the size", 1), require_whole(degree, "the degree", 1)
    if size > MAX_UNAVOIDABLE_CELLS:
        raise LimitError(f"sets are listed up to {MAX_UNAVOIDABLE_CELLS} cells, not {size}")
    try:
        found = minimal_sets(box, grid.board.givens, size, deadline)
        for _lower in range(1, min(degree, size)):
            found = next_degree(found, size, deadline)
    except OutOfTime:
        return Unavoidable(grid, size, degree, None)
    places = [cell_at(cell, grid.size) for cell in range(grid.size**2)]
    ordered = sorted(sorted(map(cells_in, found)), key=len)
    sets = (CellSet(grid, tuple(map(places.__getitem__, cells)), degree) for cells in ordered)
    return Unavoidable(grid, size, degree, tuple(sets))


@takes_puzzle
def degree_of(
    grid: Puzzle,
    cells: Annotated[
        str | Iterable[str | tuple[int, int]],
        Option("CELLS", "Give the degree of these instead: r1c1,r1c4,..."),
    ],
    *,
    timeout: Timeout = None,
) -> CellSet:
    """The cells are `Cell`s, names such as "r3c5", or a text of names."""
    box, deadline = require_grid(grid), Deadline(timeout)
    items = re.split(r"[\s,;]+|(?<=\d)(?=[rR])", cells) if isinstance(cells, str) else cells
    chosen = tuple(sorted({_cell(item, grid.size) for item in items if item != ""}))
    if not chosen:
        raise IllegalError("no cell is given; name them as in r1c1,r1c4")
    bits = bits_of(row * grid.size + column for row, column in chosen)
    try:
        degree = Search.of(box, grid.board, deadline).fewest_clues(bits, deadline)
    except OutOfTime:
        degree = None
    return CellSet(grid, chosen, degree)


def _cell(item: str | tuple[int, int], size: int) -> Cell:
    if not isinstance(item, str):
        cell = Cell(*map(operator.index, item))
    elif found := re.fullmatch(r"r(\d{1,3})c(\d{1,3})", item.strip().lower()):
        cell = Cell(int(found[1]) - 1, int(found[2]) - 1)
    else:
        raise UnreadableError(f"{quoted(item)} is not a cell, such as r3c5")
    if not (0 <= cell.row < size and 0 <= cell.column < size):
        raise IllegalError(f"{cell} is outside the {size}x{size} grid")
    return cell
