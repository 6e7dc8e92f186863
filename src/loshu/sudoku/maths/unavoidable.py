"""Unavoidable sets: cells of a full grid that can be refilled another way, and so need a clue.

The *degree* of a set is the number of clues that it needs when every other cell is a clue. A set is
*minimal* if no part of it has the same degree. The native kernel finds the minimal sets of degree
1, and each higher degree is built from the one before.
"""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, combinations
from string import ascii_lowercase
from typing import Annotated

from loshu.core.bits import members
from loshu.core.cell import Cell, cell_at
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_UNAVOIDABLE_CELLS
from loshu.core.messages import _, ngettext, some
from loshu.core.numbers import require_whole
from loshu.core.options import Option, Timeout
from loshu.draw.scene import Item, Role, Scene, Table, Text
from loshu.grid import picture
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.maths.clue_search import ClueSearch, minimal_sets
from loshu.sudoku.maths.requirements import require_grid
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.research import Contents, ResearchResult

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
class CellSet(ResearchResult):
    """Some cells of a grid, and their degree. It is 0 if they are not an unavoidable set."""

    json_fields = "cells", "degree"

    grid: Puzzle = field(repr=False)
    cells: tuple[Cell, ...]
    degree: int | None

    def contents(self) -> Contents:
        yield picture.scene(self.grid, rings=self.cells)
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
        yield text.format(n=self.degree, cells=some(self.cells))


@dataclass(frozen=True)
class Unavoidable(ResearchResult):
    """All of a grid's minimal sets of one degree with up to `size` cells, the smallest first."""

    json_fields = "size", "count", "timed_out", "sets"

    grid: Puzzle
    size: int
    degree: int
    sets: tuple[CellSet, ...] | None

    def by_size(self) -> dict[int, int]:
        """Return how many of the sets have each number of cells."""
        return dict(Counter(len(each.cells) for each in self.sets or ()))

    def disjoint(self) -> list[CellSet]:
        """Pick sets that share no cell, greedily. Their degrees add up to a bound on the clues."""
        taken, used = [], set[Cell]()
        for each in self.sets or ():
            if used.isdisjoint(each.cells):
                taken.append(each)
                used.update(each.cells)
        return taken

    @property
    def count(self) -> int | None:
        return None if self.sets is None else len(self.sets)

    def contents(self) -> Contents:
        if self.timed_out:
            yield _("Unknown: time ran out before all the sets were found.")
            return
        text = _("Minimal unavoidable sets of degree {degree} and up to {size} cells: {count}.")
        yield text.format(degree=self.degree, size=self.size, count=f"{self.count:,}")
        if drawn := self.disjoint():
            yield _lettered(self.grid, drawn)
            rows = tuple((str(size), f"{count:,}") for size, count in self.by_size().items())
            yield Table((_("Cells"), _("Sets")), rows, names=1)
            text = _("The {n} marked share no cell, so a puzzle needs at least {clues} clues.")
            bound = text.format(n=len(drawn), clues=len(drawn) * self.degree)
            yield bound if len(drawn) > 1 else _("One of the smallest is marked.")


def _lettered(grid: Puzzle, sets: list[CellSet]) -> Scene:
    """Draw the grid, with a letter and a colour for each set."""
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
    """Return the minimal unavoidable `sets` of a full grid that have up to `size` cells.

    Every puzzle of the grid has at least `degree` clues in each of these sets, and that is true of
    no smaller part of one. If `timeout` seconds pass first, `sets` is None.

    >>> from loshu import sudoku
    >>> sudoku.unavoidable("1234341221434321", size=4).by_size()
    {4: 8}
    """
    box, deadline = require_grid(grid), Deadline(timeout)
    size, degree = (
        require_whole(size, _("the size"), 1),
        require_whole(degree, _("the degree"), 1),
    )
    if size > MAX_UNAVOIDABLE_CELLS:
        cause = _("sets are listed up to {most} cells, not {size}")
        raise LimitError(cause.format(most=MAX_UNAVOIDABLE_CELLS, size=size))
    try:
        found = minimal_sets(box, grid.board.givens, size, deadline)
        for _lower in range(1, min(degree, size)):
            found = _next_degree(found, size, deadline)
    except OutOfTime:
        return Unavoidable(grid, size, degree, None, timed_out=True)
    places = [cell_at(cell, grid.size) for cell in range(grid.size**2)]
    ordered = sorted(sorted(map(members, found)), key=len)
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
    """Return the `degree` of some cells of a full grid: the fewest clues that they need.

    All the other cells are taken to be clues. `cells` has (row, column) pairs from 0 or names such
    as "r3c5", or is one text of names. If `timeout` seconds pass first, the degree is None.

    >>> from loshu import sudoku
    >>> sudoku.degree_of("1234341221434321", "r1c1 r1c3 r2c1 r2c3").degree
    1
    """
    box, deadline = require_grid(grid), Deadline(timeout)
    items = re.split(r"[\s,;]+|(?<=\d)(?=[rR])", cells) if isinstance(cells, str) else cells
    chosen = tuple(sorted({_cell(item, grid.size) for item in items if item != ""}))
    if not chosen:
        raise IllegalError(_("no cell is given; name them as in r1c1,r1c4"))
    bits = sum(1 << row * grid.size + column for row, column in chosen)
    try:
        degree = ClueSearch.of(box, grid.board, deadline).fewest_clues(bits, deadline)
    except OutOfTime:
        return CellSet(grid, chosen, None, timed_out=True)
    return CellSet(grid, chosen, degree)


def _cell(item: str | tuple[int, int], size: int) -> Cell:
    if not isinstance(item, str):
        cell = Cell(*map(operator.index, item))
    elif found := re.fullmatch(r"r(\d{1,3})c(\d{1,3})", item.strip().lower()):
        cell = Cell(int(found[1]) - 1, int(found[2]) - 1)
    else:
        raise UnreadableError(_("{text} is not a cell, such as r3c5").format(text=quoted(item)))
    if not (0 <= cell.row < size and 0 <= cell.column < size):
        cause = _("{cell} is outside the {size}x{size} grid")
        raise IllegalError(cause.format(cell=cell, size=size))
    return cell


def _next_degree(sets: list[int], most: int, deadline: Deadline) -> list[int]:
    """From all the minimal sets of one degree with up to `most` cells, find those of the next.

    Sets are integers, with a bit for each cell. A set has degree d + 1 or more exactly when,
    whichever cell is made a clue, the rest holds a set of degree d. So start with a set of degree
    d, and while some cell is in all of those inside it, add one that lacks the cell.
    """
    found: set[int] = set()
    seen: set[int] = set()

    def grow(union: int, others: list[int]) -> None:
        deadline.check()
        fitting = [other for other in others if (union | other).bit_count() <= most]
        shared = reduce(operator.and_, (other for other in fitting if union | other == union))
        if not shared:
            found.add(union)
            return
        cell = shared & -shared
        for larger in {union | other for other in fitting if not other & cell} - seen:
            seen.add(larger)
            grow(larger, fitting)

    parts = [cells for cells in sets if cells.bit_count() < most]
    for place, first in enumerate(parts):
        seen.clear()
        grow(first, parts[place:])
    return _minimal(found, deadline)


def _minimal(sets: set[int], deadline: Deadline) -> list[int]:
    """Return the sets that have none of the others inside them."""
    kept: list[int] = []
    by_ends: dict[tuple[int, int], list[int]] = {}  # by their first and last cells
    for cells in sorted(sets, key=int.bit_count):
        deadline.check()
        listed = members(cells)
        inside = (other for ends in combinations(listed, 2) for other in by_ends.get(ends, ()))
        if all(other & cells != other for other in inside):
            kept.append(cells)
            by_ends.setdefault((listed[0], listed[-1]), []).append(cells)
    return kept
