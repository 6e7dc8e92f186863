"""The `grid` key: each cell's value, pencil marks and region."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from loshu.core.cell import Cell, in_rows
from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.messages import _
from loshu.core.stored import Record, whole
from loshu.grid import rules
from loshu.grid.grids import rows_of
from loshu.grid.puzzle import Puzzle
from loshu.grid.rules import Boxes, Regions, Rule
from loshu.grid.rules.frame import Frame
from loshu.io.workbook import shading

Rows = list[list[Record]]

_MARKS = {"centerPencilMarks": "candidates", "cornerPencilMarks": "corner_marks"}
_SHADING = ("c", "cArray", "highlight")
_KNOWN = ("value", "given", "region", "givenPencilMarks", "candidates", *_MARKS, *_SHADING)


def rows_in(record: Record) -> Rows:
    rows = rows_of(record.get("grid", ()), _("the grid"))
    if not all(isinstance(cell, dict) for row in rows for cell in row):
        raise UnreadableError(_("a cell of the link's grid is not an object"))
    return rows


def values(rows: Rows, given: bool) -> list[list[Any]]:
    """Return the givens, or the player's entries."""
    return [[c.get("value") if bool(c.get("given")) is given else 0 for c in row] for row in rows]


def pencil_marks(rows: Rows) -> Record:
    """Return the player's marks, as keywords of `Puzzle`."""
    return {own: [[c.get(key) or None for c in row] for row in rows] for key, own in _MARKS.items()}


def allowed(rows: Rows) -> list[Rule]:
    """Return the rule of the setter's pencil marks, if any. A given overrides its cell's."""
    marks = [
        [
            None if c.get("given") and c.get("value") else c.get("givenPencilMarks") or None
            for c in r
        ]
        for r in rows
    ]
    return [rules.Allowed(marks)] if any(map(any, marks)) else []


def _labels(partition: Boxes | Regions | None, size: int) -> list[int]:
    """Return each cell's region, from 0. A size that has no boxes has its rows as regions."""
    if not partition:
        return [cell.row for cell in Frame(size).cells]
    units = partition.units(Frame(size))
    labels = {cell: label for label, unit in enumerate(units) for cell in unit.cells}
    return [labels[cell] for cell in range(size * size)]


def regions_of(rows: Rows) -> list[Rule]:
    """Return the boxes or the regions or, if some cells are in none, each region by itself.

    A cell names its region only where that is not its usual box.
    """
    frame, cells = Frame(size := len(rows)), [cell for row in rows for cell in row]
    members: dict[int, list[Cell]] = defaultdict(list)
    for at, cell, usual in zip(frame.cells, cells, _labels(Boxes.usual(size), size), strict=True):
        if (stated := cell.get("region", usual)) is not None:
            if (label := whole(stated)) is None or not 0 <= label < size:
                cause = _("{cell} is in region {region}, not from 0 to {most}")
                raise IllegalError(cause.format(cell=at, region=quoted(stated), most=size - 1))
            members[label].append(at)
    for label, own in members.items():
        if len(own) != size:
            cause = _("region {label} has {n} cells, not {wanted}")
            raise IllegalError(cause.format(label=quoted(label), n=len(own), wanted=size))
    if len(members) < size:
        return [rules.ExtraRegion(tuple(own)) for own in members.values()]
    labels = {cell: label for label, own in members.items() for cell in own}
    regions = Regions(in_rows([labels[cell] for cell in frame.cells], size))
    shapes = (Boxes(height, size // height) for height in range(2, size) if size % height == 0)
    return [next((b for b in shapes if _labels(b, size) == _labels(regions, size)), regions)]


def is_latin(regions: list[Rule]) -> bool:
    """Return True unless `regions_of` gave boxes, or regions other than the rows or columns."""
    if not regions or not isinstance(first := regions[0], Boxes | Regions):
        return True
    return isinstance(first, Regions) and (
        len({*first.grid}) == 1 or all(len({*row}) == 1 for row in first.grid)
    )


def unread(rows: Rows) -> Iterator[str]:
    """Yield the shading and the unknown keys, which may state a rule."""
    cells = {Cell(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    if shaded := [at for at, cell in cells.items() if _is_shaded(cell)]:
        yield shading(shaded)
    keys = {key for cell in cells.values() for key in cell if cell[key] and key not in _KNOWN}
    yield from (f"the cells' key {quoted(key)}" for key in sorted(keys)[:10])


def _is_shaded(cell: Record) -> bool:
    colours = str([cell[key] for key in _SHADING if cell.get(key)])
    return bool(re.search(r"\w", re.sub("(?i)#ffffff", "", colours)))


def allowed_values(puzzle: Puzzle) -> dict[Cell, list[int]]:
    """Return the values that each cell may take, where its rules list some but not all."""
    every, cells = range(1, puzzle.size + 1), Frame(puzzle.size).cells
    masks = zip(cells, puzzle.board.allowed or (), strict=False)
    listed = {cell: [v for v in every if mask >> v - 1 & 1] for cell, mask in masks}
    return {cell: own for cell, own in listed.items() if len(own) < puzzle.size}


def write(puzzle: Puzzle, partition: Boxes | Regions | None) -> Rows:
    """Return the rows of cells. Without a partition, each is in no region."""
    size, marks, cells = puzzle.size, allowed_values(puzzle), list[Record]()
    labels = _labels(partition, size) if partition else [None] * size**2
    for at, label, usual in zip(
        Frame(size).cells, labels, _labels(Boxes.usual(size), size), strict=True
    ):
        given, entry, centre, corner = (
            grid and grid[at.row][at.column]
            for grid in (puzzle.givens, puzzle.entries, puzzle.candidates, puzzle.corner_marks)
        )
        fields = {
            "value": given or entry,
            "given": bool(given),
            "givenPencilMarks": None if given else marks.get(at),
            "centerPencilMarks": centre,
            "cornerPencilMarks": corner,
        }
        cell: Record = {key: value for key, value in fields.items() if value}
        cells.append(cell if label == usual else cell | {"region": label})
    return [list(row) for row in in_rows(cells, size)]
