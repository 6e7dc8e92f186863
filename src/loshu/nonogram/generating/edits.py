"""The two ways to help a solver: repainting cells, or giving them from the start."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from loshu.nonogram.generating.canvas import Canvas

_SPECK, _JOIN = 4.0, 1.0  # what it adds to paint a lone cell, and to join shapes


class Edit(NamedTuple):
    cost: float  # the harm to the picture, from 1
    cell: int
    colour: int


class Editor(ABC):
    """No cell is offered twice, except to fill a blank, so every series of edits ends."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.original = canvas, bytes(canvas.cells)
        self.made: dict[int, Edit] = {}

    @abstractmethod
    def offers(self, cell: int) -> Iterator[Edit]: ...

    @abstractmethod
    def _show(self, cell: int, edit: Edit | None) -> None: ...

    def put(self, cell: int, edit: Edit | None) -> Edit | None:
        """None restores the cell. It gives what undoes this."""
        before = self.made.pop(cell, None)
        if edit:
            self.made[cell] = edit
        self._show(cell, edit)
        return before

    def reset(self, made: dict[int, Edit]) -> None:
        for cell in sorted(self.made.keys() | made.keys()):
            self.put(cell, made.get(cell))


class Hinter(Editor):
    def offers(self, cell: int) -> Iterator[Edit]:
        colour = self.canvas.cells[cell]
        if cell not in self.canvas.given:
            yield Edit(1.0 if colour else 1.2, cell, colour)  # ink is the clearer hint in print

    def _show(self, cell: int, edit: Edit | None) -> None:
        self.canvas.give(cell, edit is not None)


class Painter(Editor):
    """An open line always has an open blank, so it never runs out of offers too soon."""

    def offers(self, cell: int) -> Iterator[Edit]:
        own, ring = self.canvas.cells[cell], self.canvas.ring(cell)
        if cell in self.canvas.given or (own and cell in self.made):
            return
        colours = {0, *ring} - {own} if own else {*ring} - {0} or {max(self.original) or 1}
        for colour in sorted(colours):
            if colour or self._can_erase(cell, ring):
                yield Edit(harm(ring, own, colour), cell, colour)

    def _can_erase(self, cell: int, ring: list[int]) -> bool:
        """Not if that would cut a stroke, or go on eating one away."""
        was_ink = self.canvas.ring(cell, self.original)
        return _arcs(ring, 0) < 2 and all(
            now or not was for was, now in zip(was_ink, ring, strict=True)
        )

    def _show(self, cell: int, edit: Edit | None) -> None:
        self.canvas.paint(cell, edit.colour if edit else self.original[cell])


def harm(ring: list[int], old: int, new: int) -> float:
    """Least where the cell only moves an edge, and leaves it smoother."""
    sides = ring[::2]
    roughening = 1 + (4 + sides.count(old) - sides.count(new)) / 4
    return roughening + (_SPECK if new not in sides else _JOIN * (_arcs(ring, new) > 1))


def _arcs(ring: list[int], colour: int) -> int:
    return sum(ring[place] == colour != ring[place - 1] for place in range(len(ring)))
