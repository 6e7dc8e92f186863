"""Few smooth pictures are hard, so those are reached by moving their edges a cell at a time."""

from collections.abc import Callable, Iterator

from loshu.core.chance import Chance
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.easing import rated
from loshu.nonogram.generating.shapes import LEAST_SMOOTH_SIDE
from loshu.steps.rating import Grade

MOST_STALLED = 220  # which keeps the proof of uniqueness and the rating quick
_SLACK = 0.15  # of rating that a step may lose, to get off a peak
# By the neighbours that a step makes unlike, less those that it makes alike.
_ODDS = {1: 0.5, 2: 0.15, 3: 0.05, 4: 0.02}


class Walk:
    """Each step is taken back unless the caller keeps it. None strays further from `filled`."""

    def __init__(self, canvas: Canvas, filled: range, chance: Chance) -> None:
        self.canvas, self._filled, self._chance = canvas, filled, chance
        self.stalled = canvas.stalled()
        self._is_kept = False

    def steps(self, most: int) -> Iterator[list[int]]:
        """The cells that line logic leaves open, after each step that leaves one solution."""
        canvas = self.canvas
        for _step in range(most):
            cell, colour = self._choose()
            old, before = canvas.cells[cell], self._stray()
            canvas.paint(cell, colour)
            self._is_kept = False
            if colour != old and self._stray() <= before:
                now = canvas.stalled()
                if not now or (len(now) <= MOST_STALLED and canvas.is_unique()):
                    yield now
            if not self._is_kept:
                canvas.paint(cell, old)

    def keep(self, stalled: list[int]) -> None:
        self.stalled, self._is_kept = stalled, True

    def _stray(self) -> int:
        total = len(self.canvas.cells) - self.canvas.cells.count(0)
        return max(self._filled[0] - total, total - self._filled[-1], 0)

    def _choose(self) -> tuple[int, int]:
        """A cell, mostly in line with the stalled ones, and a neighbour's colour for it."""
        canvas, chance, width = self.canvas, self._chance, self.canvas.width
        if min(width, canvas.height) < LEAST_SMOOTH_SIDE:
            return chance.below(len(canvas.cells)), chance.below(canvas.colours + 1)
        for _try in range(100):
            row, column = divmod(chance.below(len(canvas.cells)), width)
            if self.stalled and chance.below(4):
                row = chance.choice(self.stalled) // width
            if self.stalled and chance.below(4):
                column = chance.choice(self.stalled) % width
            cell = row * width + column
            old, ring = canvas.cells[cell], canvas.ring(cell)
            colour, sides = chance.choice(ring), ring[::2]
            odds = _ODDS.get(sides.count(old) - sides.count(colour), 1)
            if colour != old and chance.fraction() < odds:
                break
        return cell, colour


def climb_by_lines(walk: Walk, wanted: Grade, steps: int) -> bool:
    """Up to medium or hard, by steps that lower the rating little if at all."""
    best = 0.0
    for stalled in walk.steps(steps):
        if not stalled:
            rating, grade = rated(walk.canvas)
            if grade is wanted:
                return True
            if rating >= best - _SLACK and grade is not Grade.HARD:
                best = rating
                walk.keep(stalled)
    return False


def climb_to_expert(walk: Walk, steps: int) -> bool:
    for stalled in walk.steps(steps):
        if stalled:
            if walk.canvas.yields_to_contradictions():
                return True
        else:
            walk.keep(stalled)
    return False


def wander(walk: Walk, is_done: Callable[[], bool], least: int, steps: int) -> bool:
    """Among extreme puzzles, for at least `least` steps and then until it is done."""
    for stalled in walk.steps(steps):
        if stalled and not walk.canvas.yields_to_contradictions():
            walk.keep(stalled)
            if (least := least - 1) <= 0 and is_done():
                return True
    return False
