"""A rule's marking on a few blank cells, to stand beside its sentence in a book."""

from collections.abc import Iterator, Sequence

from loshu.core.cell import Cell
from loshu.draw.scene import Line, Scene, Weight, ruled
from loshu.grid.drawing.overlay import overlay
from loshu.grid.markings import Between, Chevron, Marking, Outline, Outside, Patch, Pill, Track

_ROW = Cell(0, 0), Cell(0, 1), Cell(0, 2)
_BLOCK = Cell(0, 0), Cell(0, 1), Cell(1, 0), Cell(1, 1)


def sample(markings: Sequence[Marking], symbols: Sequence[str]) -> Scene:
    """Draw one rule's markings again, moved to a scrap of grid."""
    moved = list(_moved(markings))
    width, height = 3, 1
    if isinstance(first := moved[0], Outside):
        width, height = 2, 1 + all(first.step)
    elif getattr(first, "cells", ()) == _BLOCK:
        width, height = 2, 2
    elif isinstance(last := moved[-1], Pill):
        width = len(last.cells) + 2
    lines = (Line(*line[:4], Weight.THIN) for line in ruled(0, 0, width, height))
    found = overlay(moved, width, height, symbols)
    return Scene(width, height, (*found.items, *lines), margins=found.margins)


def _moved(markings: Sequence[Marking]) -> Iterator[Marking]:
    first, last = markings[0], markings[-1]
    if isinstance(first, Track) and isinstance(last, Pill):
        cells = tuple(Cell(0, column) for column in range(min(len(last.cells), 2) + 2))
        yield from (first._replace(cells=cells[-3:]), Pill(cells[:-2]))
    elif isinstance(first, Track):
        yield first._replace(cells=_ROW)
    elif isinstance(first, Outline | Between | Pill):
        yield first._replace(cells=_ROW[:2])
    elif isinstance(first, Chevron):
        yield Chevron(*_ROW[:2])
    elif isinstance(first, Outside):
        yield first._replace(cell=_ROW[0], step=(1, 1) if all(first.step) else (0, 1))
    elif isinstance(first, Patch):
        yield from _patches(first, markings)
    else:
        yield first._replace(cells=_BLOCK)


def _patches(first: Patch, markings: Sequence[Marking]) -> Iterator[Marking]:
    patches = [marking for marking in markings if isinstance(marking, Patch)]
    left, middle, right = _ROW
    if len({patch.tag for patch in patches}) * 2 == len(patches) and first.tag.islower():
        yield from (first._replace(cell=cell) for cell in (left, right))  # a clone and its copy
        return
    yield first._replace(cell=middle)
    if isinstance(sign := markings[-1], Chevron):
        is_larger = any(patch.cell == sign.larger for patch in patches)
        for other in left, right:
            yield Chevron(middle, other) if is_larger else Chevron(other, middle)
