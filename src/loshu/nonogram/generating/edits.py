"""The two ways to help a solver: repainting cells, or giving them from the start."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from loshu.core.chance import Chance
from loshu.nonogram.generating.canvas import Canvas

_SPECK, _JOIN = 4.0, 1.0  # what it adds to paint a lone cell, and to join shapes
_SAMPLE, _LEAST_SAMPLE = 6, 200  # cells that are looked at for each edit wanted, and in all


class Edit(NamedTuple):
    cost: float  # the harm to the picture, from 1
    cell: int
    colour: int


class Editor(ABC):
    """Makes and undoes the edits of a canvas. `made` holds those in force, by cell.

    No cell is offered twice, except to fill a blank, so every series of edits ends.
    """

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.original = canvas, bytes(canvas.cells)
        self.made: dict[int, Edit] = {}

    @abstractmethod
    def offers(self, cell: int) -> Iterator[Edit]: ...

    @abstractmethod
    def _apply(self, cell: int, edit: Edit | None) -> None: ...

    def put(self, cell: int, edit: Edit | None) -> Edit | None:
        """Put an edit in force at a cell, or none. Return the one that was there, for undoing."""
        before = self.made.pop(cell, None)
        if edit:
            self.made[cell] = edit
        self._apply(cell, edit)
        return before

    def make(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            self.put(edit.cell, edit)

    def shortlist(self, cells: Sequence[int], most: int, chance: Chance) -> list[Edit]:
        """Return a sample of the edits of these cells, in which the cheap ones are likelier."""
        sample = chance.shuffled(cells)[: max(_SAMPLE * most, _LEAST_SAMPLE)]
        edits = [edit for cell in sample for edit in self.offers(cell)]
        edits = edits or [edit for cell in cells for edit in self.offers(cell)]
        return sorted(edits, key=lambda e: e.cost * e.cost * (0.2 + chance.fraction()))[:most]

    def reset(self, made: dict[int, Edit]) -> None:
        """Put exactly these edits in force."""
        for cell in sorted(self.made.keys() | made.keys()):
            self.put(cell, made.get(cell))


class Hinter(Editor):
    """Gives cells as starting hints, and leaves the picture as it is."""

    def offers(self, cell: int) -> Iterator[Edit]:
        colour = self.canvas.cells[cell]
        if cell not in self.canvas.given:
            yield Edit(1.0 if colour else 1.2, cell, colour)  # a filled cell is clearer in print

    def _apply(self, cell: int, edit: Edit | None) -> None:
        self.canvas.give(cell, edit is not None)


class Painter(Editor):
    """Repaints cells. An open line always has an open blank, so some edit is always on offer."""

    def offers(self, cell: int) -> Iterator[Edit]:
        own, ring = self.canvas.cells[cell], self.canvas.ring(cell)
        if cell in self.canvas.given or (own and cell in self.made):
            return
        colours = {0, *ring} - {own} if own else {*ring} - {0} or {max(self.original) or 1}
        for colour in sorted(colours):
            if colour or self._can_erase(cell, ring):
                yield Edit(_cost(ring, own, colour), cell, colour)

    def extensions(self, stalled: list[int], most: int, chance: Chance) -> Iterator[list[Edit]]:
        """Yield ways to lengthen a run until it overlaps itself, for where no single cell helps.

        Each fills the open blanks of a line that is close to an overlap, outwards from the
        line's longest run. Thin drawings need them.
        """
        canvas = self.canvas
        lines: dict[int, list[int]] = {}
        for cell in stalled:
            row, column = divmod(cell, canvas.width)
            lines.setdefault(row, []).append(cell)
            lines.setdefault(canvas.height + column, []).append(cell)
        ranked = []
        for cells in lines.values():
            runs = [list(run) for colour, run in groupby(cells, canvas.cells.__getitem__) if colour]
            blanks = [cell for cell in cells if not canvas.cells[cell]]
            if runs and blanks:
                run = max(runs, key=len)
                lack = max(len(blanks) - len(runs) - len(run), 2)
                ranked.append((lack * (1 + chance.fraction()), run, blanks))
        for _lack, run, blanks in sorted(ranked)[:most]:
            colour = canvas.cells[run[0]]
            nearest = sorted(blanks, key=lambda cell: abs(2 * cell - run[0] - run[-1]))
            yield [Edit(_cost(canvas.ring(cell), 0, colour), cell, colour) for cell in nearest]

    def _can_erase(self, cell: int, ring: list[int]) -> bool:
        """Return False if erasing would cut a thin line, or go on eating one away."""
        before = self.canvas.ring(cell, self.original)
        return _arcs(ring, 0) < 2 and all(
            now or not was for was, now in zip(before, ring, strict=True)
        )

    def _apply(self, cell: int, edit: Edit | None) -> None:
        self.canvas.paint(cell, edit.colour if edit else self.original[cell])


def _cost(ring: list[int], old: int, new: int) -> float:
    """Return the harm of repainting a cell. It is least where that only smooths an edge."""
    sides = ring[::2]
    roughening = 1 + (4 + sides.count(old) - sides.count(new)) / 4
    return roughening + (_SPECK if new not in sides else _JOIN * (_arcs(ring, new) > 1))


def _arcs(ring: list[int], colour: int) -> int:
    """Count the separate groups of a colour in the ring around a cell."""
    return sum(ring[place] == colour != ring[place - 1] for place in range(len(ring)))
