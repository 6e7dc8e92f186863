"""Switching components: the parts in which two solutions differ, each of which can switch alone."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from loshu.core.cell import Cell, cell_at
from loshu.nonogram.board import Board
from loshu.nonogram.clues import lines_of


class Component(NamedTuple):
    """Elementary is a 2×2 checkerboard. Isolated is one whose eight side neighbours are blank."""

    kind: Literal["elementary", "isolated", "larger"]
    cells: tuple[Cell, ...]


def components(board: Board, first: bytes, second: bytes) -> list[Component]:
    parents: dict[int, int] = {}

    def root(cell: int) -> int:
        while parents.setdefault(cell, cell) != cell:
            parents[cell] = parents[parents[cell]]
            cell = parents[cell]
        return cell

    pairs = zip(lines_of(first, board.width), lines_of(second, board.width), strict=True)
    for line, (one, other) in enumerate(pairs):
        cells = board.cells_of(line)
        for stretch in _stretches(one, other) if one != other else ():
            changed = [cells[place] for place in stretch if one[place] != other[place]]
            for cell in changed:
                parents[root(cell)] = root(changed[0])
    groups: dict[int, list[Cell]] = {}
    for cell in sorted(parents):
        groups.setdefault(root(cell), []).append(cell_at(cell, board.width))
    return [Component(_kind(board, first, cells), tuple(cells)) for cells in groups.values()]


def switches(board: Board, picture: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Rectangles of cells whose two diagonals can trade colours, and no two of which interfere.

    In each of its four lines one run slides by a cell. So k of them give 2**k solutions.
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
    """Another solution that differs in four cells, if there is one."""
    for a, b, beside, below in switches(board, picture):
        other = bytearray(picture)
        other[a], other[b], other[beside], other[below] = 0, 0, picture[a], picture[a]
        return bytes(other)
    return None


def _runs(cells: bytes) -> Iterator[tuple[int, int, int]]:
    """Each run's start, end and colour."""
    start = 0
    for colour, run in groupby(cells):
        end = start + len(list(run))
        if colour:
            yield start, end, colour
        start = end


def _stretches(one: bytes, other: bytes) -> list[range]:
    """What the moved runs sweep. Runs that would collide if only one moved share a stretch."""
    stretches: list[range] = []
    last_colour = 0
    for (start, end, colour), (start2, end2, _) in zip(_runs(one), _runs(other), strict=True):
        if start != start2:
            begin = min(start, start2)
            if stretches and begin < stretches[-1].stop + (colour == last_colour):
                begin = stretches.pop().start
            stretches.append(range(begin, max(end, end2)))
        last_colour = colour
    return stretches


def _kind(
    board: Board, picture: bytes, cells: list[Cell]
) -> Literal["elementary", "isolated", "larger"]:
    r, c = cells[0]
    if cells != [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)]:
        return "larger"
    if not (0 < r < board.height - 2 and 0 < c < board.width - 2):
        return "elementary"
    sides = [
        (r + a, c + b) for near in (0, 1) for far in (-1, 2) for a, b in ((near, far), (far, near))
    ]
    return "elementary" if any(picture[y * board.width + x] for y, x in sides) else "isolated"
