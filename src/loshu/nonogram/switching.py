"""Switching components: the parts in which two solutions differ, each of which can switch alone."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from loshu.core.cell import Cell, cell_at
from loshu.nonogram.board import Board
from loshu.nonogram.clues import lines_of

Kind = Literal["elementary", "isolated", "larger"]

# In a 4×4 window, the eight cells that share a side with its middle 2×2.
SIDES = [(0, 1), (0, 2), (1, 0), (2, 0), (1, 3), (2, 3), (3, 1), (3, 2)]


class Component(NamedTuple):
    """Elementary is a 2×2 checkerboard. Isolated is one whose eight side neighbours are blank."""

    kind: Kind
    cells: tuple[Cell, ...]


def components(board: Board, first: bytes, second: bytes) -> list[Component]:
    """Split the cells in which two solutions differ into components, by union-find."""
    parents: dict[int, int] = {}

    def root(cell: int) -> int:
        while parents.setdefault(cell, cell) != cell:
            parents[cell] = parents[parents[cell]]
            cell = parents[cell]
        return cell

    pairs = zip(lines_of(first, board.width), lines_of(second, board.width), strict=True)
    for line, (one, other) in enumerate(pairs):
        cells = board.cells_of(line)
        for swept in _swept_ranges(one, other) if one != other else ():
            changed = [cells[place] for place in swept if one[place] != other[place]]
            for cell in changed:
                parents[root(cell)] = root(changed[0])
    groups: dict[int, list[Cell]] = {}
    for cell in sorted(parents):
        groups.setdefault(root(cell), []).append(cell_at(cell, board.width))
    return [Component(_kind(board, first, cells), tuple(cells)) for cells in groups.values()]


def switches(board: Board, picture: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Yield rectangles whose two diagonals can trade colours. No two of them interfere.

    In each of a rectangle's four lines one run slides by a cell. So k of them give 2**k solutions.
    """
    width = board.width
    moves: tuple[set[tuple[int, int]], ...] = (set(), set())  # (from, to) in rows, and in columns
    for line, colours in enumerate(lines_of(picture, width)):
        cells, padded = board.cells_of(line), b"\xff\xff" + colours + b"\xff\xff"
        for start, end, colour in _runs(colours) if board.clues[line] is not None else ():
            for lost, gained, beyond in ((start, end, end + 1), (end - 1, start - 1, start - 2)):
                if padded[gained + 2] == 0 and padded[beyond + 2] != colour:
                    moves[line >= board.height].add((cells[lost], cells[gained]))
    across, down = moves
    sideways: dict[int, list[int]] = {}
    for lost, gained in sorted(across):
        sideways.setdefault(lost, []).append(gained)
    taken = {cell for cell, _ in board.limits}
    for a, below in sorted(down):
        for beside in sideways.get(a, ()):
            b = below + beside - a
            fits = (b, below) in across and (b, beside) in down and picture[a] == picture[b]
            if fits and taken.isdisjoint(corners := (a, b, beside, below)):
                taken.update(c + step for c in corners for step in (0, 1, -1, width, -width))
                yield corners


def switched(board: Board, picture: bytes) -> bytes | None:
    """Return another solution that differs in four cells, if there is one."""
    for a, b, beside, below in switches(board, picture):
        other = bytearray(picture)
        other[a], other[b], other[beside], other[below] = 0, 0, picture[a], picture[a]
        return bytes(other)
    return None


def _runs(cells: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield each run's start, end and colour."""
    start = 0
    for colour, run in groupby(cells):
        end = start + len(list(run))
        if colour:
            yield start, end, colour
        start = end


def _swept_ranges(one: bytes, other: bytes) -> list[range]:
    """Return the places that moved runs cross. Runs that must move together share a range."""
    ranges: list[range] = []
    last_colour = 0
    for (start, end, colour), (start2, end2, _) in zip(_runs(one), _runs(other), strict=True):
        if start != start2:
            begin = min(start, start2)
            if ranges and begin < ranges[-1].stop + (colour == last_colour):
                begin = ranges.pop().start
            ranges.append(range(begin, max(end, end2)))
        last_colour = colour
    return ranges


def _kind(board: Board, picture: bytes, cells: list[Cell]) -> Kind:
    r, c = cells[0]
    if cells != [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)]:
        return "larger"
    is_inside = 0 < r < board.height - 2 and 0 < c < board.width - 2
    sides = (picture[(r - 1 + down) * board.width + c - 1 + across] for down, across in SIDES)
    return "isolated" if is_inside and not any(sides) else "elementary"
