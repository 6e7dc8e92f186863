"""Steps as scenes. A small grid is drawn whole. Of a large one, only the line or a window is.

Beside the grid go *copies* of the step's line: its cells before, placements of its runs, and its
cells after. A *spot* is a row and a column of the scene, which is larger than the grid.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from loshu.core.bits import members
from loshu.core.cell import Cell, Grid
from loshu.draw.scene import Item, Paint, Ring, Role, Scene, Shade, Text, ruled
from loshu.nonogram import picture
from loshu.nonogram.clues import Line
from loshu.nonogram.explaining.line_state import Masks, decided, undecided
from loshu.nonogram.explaining.line_view import LineView
from loshu.nonogram.explaining.position import Snapshot, grid_of
from loshu.nonogram.explaining.techniques.reason import LineTechnique
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.step import Candidate

WHOLE_SIDE = 20
_FOLD = 60  # a longer line goes on below
_AROUND = 2  # the cells that a window shows beyond those that matter
_TRIAL = "#b4bac2"  # for ink that is only tried out

Spot = tuple[int, int]
Chain = Sequence[Sequence[Candidate]]
"""The assumption, and then what each step under it places."""


class Glyph(NamedTuple):
    """What a cell shows. With no text it is a block, of ink if it has no paint."""

    text: str = ""
    paint: str | None = None
    tag: str = ""  # stands for the paint in plain text


class LineCopy(NamedTuple):
    """One copy of a line, with the sign that labels it and the mask of its ringed places."""

    sign: Glyph
    glyphs: dict[int, Glyph]  # by place
    rings: int = 0


def _glyph(puzzle: Puzzle, value: int) -> Glyph:
    """Return a value's glyph. A colour bears its letter, so that it reads in black and white."""
    if value == 0:
        return Glyph("×")
    return Glyph(puzzle.symbols[value], puzzle.palette[value]) if puzzle.colours > 1 else Glyph()


def _cells(view: LineView, sign: str, rings: int = 0) -> LineCopy:
    """Return a copy that shows the line's settled cells."""
    values = enumerate(decided(view.masks, view.size))
    glyphs = {place: _glyph(view.puzzle, value) for place, value in values if value is not None}
    return LineCopy(Glyph(sign), glyphs, rings)


def _placements(view: LineView, shown: list[list[int]]) -> Iterator[LineCopy]:
    """Yield a copy for each placement, which is a list of the runs' starts."""
    puzzle = view.puzzle
    signs = "«»" if shown == view.state.extremes() else "ABCDEFGH"
    for sign, starts in zip(signs, shown, strict=False):
        glyphs: dict[int, Glyph] = {}
        for start, (length, colour) in zip(starts, view.clue, strict=True):
            look = _glyph(puzzle, colour) if puzzle.colours > 1 else Glyph("", _TRIAL, "o")
            glyphs |= dict.fromkeys(range(start, start + length), look)
            if puzzle.colours == 1:
                glyphs[start + (length - 1) // 2] = Glyph(str(length), _TRIAL)
        yield LineCopy(Glyph(sign), glyphs)


def _lacking(view: LineView, cited: Masks, after: Masks) -> Iterator[LineCopy]:
    """Yield a copy for each value that open cells are cited or found to lack, with dashes there."""
    for value in sorted({0, *(run.colour for run in view.clue)}):
        found = view.masks[value] & ~after[value] & undecided(after)
        if lacking := undecided(view.masks) & ~cited[value] | found:
            dashes = dict.fromkeys(members(lacking), Glyph("–"))
            yield LineCopy(_glyph(view.puzzle, value), dashes, found)


class _Sheet:
    """A scene that grows to hold what is put on it."""

    def __init__(self, start: Scene | None = None) -> None:
        self.start = start or Scene(0, 0, (), scale=picture.SCALE)
        self.items: list[Item] = list(self.start.items)
        self._used = set(product(range(self.start.height), range(self.start.width)))

    def put(self, spot: Spot, look: Glyph, role: Role = Role.FOUND) -> None:
        row, column = spot
        self._used.add(spot)
        if look.text:
            role = Role.GIVEN if look.paint else role
            self.items.append(Text(column + 0.5, row + 0.5, look.text, role, 1.1, *look[1:]))
            return
        block = Paint(row, column, 1, look.paint, look.tag or "█")
        last = self.items[-1] if self.items else None
        if (
            isinstance(last, Paint)
            and last._replace(column=last.column + last.length, length=1) == block
        ):
            self.items[-1] = last._replace(length=last.length + 1)  # which keeps files small
        else:
            self.items.append(block)

    def number(self, spot: Spot, index: int) -> None:
        self._used.add(spot)
        self.items.append(Text(spot[1] + 0.5, spot[0] + 0.5, str(index + 1), Role.FOUND, 0.85))

    def rule(self, first: Spot, last: Spot) -> None:
        self._used.update(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))
        self.items += ruled(first[1], first[0], last[1] + 1, last[0] + 1)

    def put_copies(
        self, copies: list[LineCopy], part: range, at: Callable[[int, int], Spot]
    ) -> None:
        """Draw part of each copy after its sign. `at` gives the spot of a copy's place."""
        self.rule(at(0, part[0]), at(len(copies) - 1, part[-1]))
        for index, copy in enumerate(copies):
            self.put(at(index, part[0] - 1), copy.sign, Role.GIVEN)
            for place in sorted(copy.glyphs.keys() & part):
                self.put(at(index, place), copy.glyphs[place])
            self.items += (Ring(*at(index, p)) for p in members(copy.rings) if p in part)

    def scene(self, label: str = "") -> Scene:
        height, width = (max(side) + 1 for side in zip(*self._used, strict=True))
        # Text would otherwise show the unused corners as open cells.
        spots = product(range(self.start.top, height), range(self.start.left, width))
        unused = (spot for spot in spots if spot not in self._used)
        voids = (Text(column + 0.5, row + 0.5, "", Role.FOUND) for row, column in unused)
        items = (*self.items, *voids)
        return replace(self.start, width=width, height=height, items=items, label=label)


def _whole(puzzle: Puzzle, grid: Grid, marked: Collection[Cell | Line]) -> _Sheet:
    """Draw the grid with its clues, and the numbers of the rows and columns opposite them."""
    sheet = _Sheet(picture.with_clues(puzzle, grid, marked))
    left, top = sheet.start.left, sheet.start.top
    for row in range(puzzle.height):
        sheet.number((top + row, left + puzzle.width), row)
    for column in range(puzzle.width):
        sheet.number((top + puzzle.height, left + column), column)
    for view in (LineView(puzzle, line) for line in marked if isinstance(line, Line)):
        cells = map(view.cell, range(view.size))
        sheet.items += (Shade(top + r, left + c) for r, c in cells if grid[r][c] is None)
    return sheet


def _beside(sheet: _Sheet, view: LineView, copies: list[LineCopy]) -> Scene:
    """Add the copies under the grid for a row, or to its right for a column."""
    left, top = sheet.start.left, sheet.start.top
    below, right = top + view.puzzle.height + 1, left + view.puzzle.width + 1
    if view.line.kind == "row":
        sheet.put_copies(copies, range(view.size), lambda copy, p: (below + copy, left + p))
    else:
        sheet.put_copies(copies, range(view.size), lambda copy, p: (top + p, right + copy))
    return sheet.scene()


def _line_alone(view: LineView, copies: list[LineCopy]) -> Scene:
    """Draw the copies without the grid. A column too is laid from left to right."""
    sheet, size = _Sheet(), view.size
    for fold, start in enumerate(range(0, size, _FOLD)):
        part, top = range(start, min(start + _FOLD, size)), fold * (len(copies) + 1)

        def at(copy: int, place: int, top: int = top, start: int = start) -> Spot:
            return top + 1 + copy, 1 + place - start

        sheet.put_copies(copies, part, at)
        for place in part:
            sheet.number(at(-1, place), place)
    return sheet.scene(view.opening())


def marked_grid(puzzle: Puzzle, grid: Grid, marked: Collection[Cell | Line]) -> Scene:
    """Draw the grid, with rings on the marked cells and shading on the marked lines."""
    return _whole(puzzle, grid, marked).scene()


def of_line(
    before: Snapshot, view: LineView, row: LineTechnique, after: Masks, placed: Sequence[Candidate]
) -> Scene:
    """Draw a line technique's step, which leaves the line with the masks `after`."""
    cited, settled = row.cited(view), undecided(view.masks) & ~undecided(after)
    copies = [
        _cells(view, "?"),
        *_placements(cited, row.shows(cited.state)),
        _cells(replace(view, masks=after), "=", settled),
        *_lacking(view, cited.masks, after),
    ]
    if view.puzzle.size > WHOLE_SIDE:
        return _line_alone(view, copies)
    grid = [list(values) for values in grid_of(before, view.puzzle.width)]
    for cell, value in placed:
        grid[cell.row][cell.column] = value
    marked: list[Cell | Line] = [view.line, *(cell for cell, _value in placed)]
    return _beside(_whole(view.puzzle, tuple(map(tuple, grid)), marked), view, copies)


def of_contradiction(before: Snapshot, chain: Chain, clash: LineView) -> tuple[Scene, ...]:
    """Draw an assumption, its numbered consequences and the line that fails."""
    puzzle, copies = clash.puzzle, [_cells(clash, "!"), *_lacking(clash, clash.masks, clash.masks)]
    grid, assumed = grid_of(before, puzzle.width), chain[0][0].cell
    if puzzle.size <= WHOLE_SIDE:
        sheet = _whole(puzzle, grid, [clash.line, assumed])
        _number_chain(sheet, puzzle, chain, (sheet.start.top, sheet.start.left))
        return (_beside(sheet, clash, copies),)
    sheet, corner = _window(puzzle, grid, [c.cell for placed in chain for c in placed])
    _number_chain(sheet, puzzle, chain, corner)
    sheet.items.append(Ring(corner[0] + assumed.row, corner[1] + assumed.column))
    return sheet.scene(), _line_alone(clash, copies)


def _window(puzzle: Puzzle, grid: Grid, cells: list[Cell]) -> tuple[_Sheet, Spot]:
    """Draw the part of the grid around these cells. Also return the spot of the grid's corner."""
    rows, columns = (
        range(max(min(side) - _AROUND, 0), min(max(side) + _AROUND + 1, size))
        for side, size in zip(zip(*cells, strict=True), (puzzle.height, puzzle.width), strict=True)
    )
    sheet, top, left = _Sheet(), 1 - rows[0], 1 - columns[0]
    sheet.rule((1, 1), (len(rows), len(columns)))
    for row in rows:
        sheet.number((top + row, 0), row)
    for column in columns:
        sheet.number((0, left + column), column)
    for row, column in product(rows, columns):
        if (value := grid[row][column]) is not None:
            sheet.put((top + row, left + column), _glyph(puzzle, value))
    return sheet, (top, left)


def _number_chain(sheet: _Sheet, puzzle: Puzzle, chain: Chain, corner: Spot) -> None:
    """Mark the assumption with "?", and each consequence with its step's number."""
    for number, placed in enumerate(chain):
        for (row, column), value in placed:
            paint = puzzle.palette[value] if puzzle.colours > 1 else _TRIAL
            tag = puzzle.symbols[value] if value else "×"
            look = Glyph(str(number or "?"), paint if value else None, tag)
            sheet.put((corner[0] + row, corner[1] + column), look)
