"""Steps as scenes. A small grid is drawn whole. Of a large one, only the line or a window is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import product

from loshu.core.cell import Cell, Grid
from loshu.draw.scene import Item, Paint, Ring, Role, Scene, Shade, Text, ruled
from loshu.nonogram import picture
from loshu.nonogram.clues import Line
from loshu.nonogram.explaining.lanes import TRIAL, Face, Lane, face
from loshu.nonogram.explaining.position import Snapshot, grid_of
from loshu.nonogram.explaining.strip import places
from loshu.nonogram.explaining.wording import Words
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.step import Candidate

WHOLE_SIDE = 20
_FOLD = 60  # a longer line goes on below
_AROUND = 2  # the cells that a window shows beyond those that matter

Spot = tuple[int, int]
Chain = Sequence[Sequence[Candidate]]
"""The assumption, and then what each step under it places."""


class _Sheet:
    """A scene that grows to hold what is put on it."""

    def __init__(self, start: Scene | None = None) -> None:
        self.start = start or Scene(0, 0, (), scale=picture.SCALE)
        self.items: list[Item] = list(self.start.items)
        self._used = set(product(range(self.start.height), range(self.start.width)))

    def put(self, spot: Spot, look: Face, role: Role = Role.FOUND) -> None:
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

    def lanes(self, lanes: Sequence[Lane], part: range, at: Callable[[int, int], Spot]) -> None:
        """`at` gives the spot of a lane's place. A lane's sign goes before the first."""
        self.rule(at(0, part[0]), at(len(lanes) - 1, part[-1]))
        for index, lane in enumerate(lanes):
            self.put(at(index, part[0] - 1), lane.sign, Role.GIVEN)
            for place in sorted(lane.faces.keys() & part):
                self.put(at(index, place), lane.faces[place])
            self.items += (Ring(*at(index, p)) for p in places(lane.rings) if p in part)

    def scene(self, label: str = "") -> Scene:
        height, width = (max(side) + 1 for side in zip(*self._used, strict=True))
        # Text would otherwise show the unused corners as open cells.
        unused = sorted(
            set(product(range(self.start.top, height), range(self.start.left, width))) - self._used
        )
        voids = (Text(column + 0.5, row + 0.5, "", Role.FOUND) for row, column in unused)
        items = (*self.items, *voids)
        return replace(self.start, width=width, height=height, items=items, label=label)


def _is_small(puzzle: Puzzle) -> bool:
    return max(puzzle.width, puzzle.height) <= WHOLE_SIDE


def _cells_of(puzzle: Puzzle, line: Line) -> list[Cell]:
    size = puzzle.width if line.kind == "row" else puzzle.height
    return [Words(puzzle, line).cell(place) for place in range(size)]


def _whole(puzzle: Puzzle, grid: Grid, marked: Collection[Cell | Line]) -> _Sheet:
    """With the clues, and the numbers of the rows and columns opposite them."""
    sheet = _Sheet(picture.with_clues(puzzle, grid, marked))
    left, top = sheet.start.left, sheet.start.top
    for row in range(puzzle.height):
        sheet.number((top + row, left + puzzle.width), row)
    for column in range(puzzle.width):
        sheet.number((top + puzzle.height, left + column), column)
    for line in (line for line in marked if isinstance(line, Line)):
        unknown = [(r, c) for r, c in _cells_of(puzzle, line) if grid[r][c] is None]
        sheet.items += (Shade(top + r, left + c) for r, c in unknown)
    return sheet


def _beside(sheet: _Sheet, puzzle: Puzzle, line: Line, lanes: Sequence[Lane]) -> Scene:
    """Lanes go under the grid for a row, and to its right for a column."""
    left, top = sheet.start.left, sheet.start.top
    if line.kind == "row":
        below = top + puzzle.height + 1
        sheet.lanes(lanes, range(puzzle.width), lambda lane, p: (below + lane, left + p))
    else:
        right = left + puzzle.width + 1
        sheet.lanes(lanes, range(puzzle.height), lambda lane, p: (top + p, right + lane))
    return sheet.scene()


def _line_alone(puzzle: Puzzle, line: Line, lanes: Sequence[Lane]) -> Scene:
    """A column too is laid from left to right."""
    sheet, size = _Sheet(), len(_cells_of(puzzle, line))
    for fold, start in enumerate(range(0, size, _FOLD)):
        part, top = range(start, min(start + _FOLD, size)), fold * (len(lanes) + 1)

        def at(lane: int, place: int, top: int = top, start: int = start) -> Spot:
            return top + 1 + lane, 1 + place - start

        sheet.lanes(lanes, part, at)
        for place in part:
            sheet.number(at(-1, place), place)
    return sheet.scene(Words(puzzle, line).opening())


def _with(grid: Grid, placed: Iterable[Candidate]) -> Grid:
    rows = [list(row) for row in grid]
    for (row, column), value in placed:
        rows[row][column] = value
    return tuple(map(tuple, rows))


def glance(puzzle: Puzzle, rows: Snapshot, marked: Collection[Cell | Line]) -> Scene:
    return marked_grid(puzzle, grid_of(rows, puzzle.width), marked)


def marked_grid(puzzle: Puzzle, grid: Grid, marked: Collection[Cell | Line]) -> Scene:
    return _whole(puzzle, grid, marked).scene()


def of_line(
    puzzle: Puzzle, rows: Snapshot, line: Line, placed: Sequence[Candidate], lanes: Sequence[Lane]
) -> Scene:
    if not _is_small(puzzle):
        return _line_alone(puzzle, line, lanes)
    grid = _with(grid_of(rows, puzzle.width), placed)
    return _beside(_whole(puzzle, grid, [line, *(c.cell for c in placed)]), puzzle, line, lanes)


def of_chain(
    puzzle: Puzzle, rows: Snapshot, chain: Chain, clash: Line, lanes: Sequence[Lane]
) -> tuple[Scene, ...]:
    grid, assumed = grid_of(rows, puzzle.width), chain[0][0].cell
    if _is_small(puzzle):
        sheet = _whole(puzzle, grid, [clash, assumed])
        _number_chain(sheet, puzzle, chain, (sheet.start.top, sheet.start.left))
        return (_beside(sheet, puzzle, clash, lanes),)
    sheet, corner = _window(puzzle, grid, [c.cell for placed in chain for c in placed])
    _number_chain(sheet, puzzle, chain, corner)
    sheet.items.append(Ring(corner[0] + assumed.row, corner[1] + assumed.column))
    return sheet.scene(), _line_alone(puzzle, clash, lanes)


def _window(puzzle: Puzzle, grid: Grid, cells: list[Cell]) -> tuple[_Sheet, Spot]:
    """Also gives the spot at which the grid's first cell would be."""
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
            sheet.put((top + row, left + column), face(puzzle, value))
    return sheet, (top, left)


def _number_chain(sheet: _Sheet, puzzle: Puzzle, chain: Chain, corner: Spot) -> None:
    for number, placed in enumerate(chain):
        for (row, column), value in placed:
            paint = puzzle.palette[value] if puzzle.colours > 1 else TRIAL
            tag = puzzle.symbols[value] if value else "×"
            look = Face(str(number or "?"), paint if value else None, tag)
            sheet.put((corner[0] + row, corner[1] + column), look)
