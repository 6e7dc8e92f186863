"""A random walk among unique pictures, which moves the edges of their shapes a cell at a time."""

from collections.abc import Callable, Iterator

from loshu.core.chance import Chance
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.shapes import LEAST_SMOOTH_SIDE

_MOST_STALLED = 220  # which keeps the proof of uniqueness and the rating quick
# A step's odds, by the neighbours that it makes unlike, less those that it makes alike.
_ODDS = {1: 0.5, 2: 0.15, 3: 0.05, 4: 0.02}


def is_quick_and_unique(canvas: Canvas, stalled: list[int]) -> bool:
    """Return True if line logic leaves few cells open, and the picture is the only solution."""
    return not stalled or (len(stalled) <= _MOST_STALLED and canvas.is_unique())


def walk(
    canvas: Canvas, filled: range, steps: int, keeps: Callable[[list[int]], bool], chance: Chance
) -> Iterator[list[int]]:
    """Repaint one cell at a time, and yield the stalled cells after each step that is kept.

    A step is kept if it takes the number of filled cells no further from `filled`, the puzzle
    stays unique, and `keeps` accepts its stalled cells. Any other is undone.
    """

    def density_error() -> int:
        total = len(canvas.cells) - canvas.cells.count(0)
        return max(filled[0] - total, total - filled[-1], 0)

    stalled = canvas.stalled()
    for _step in range(steps):
        cell, colour = _choose(canvas, stalled, chance)
        old, error = canvas.cells[cell], density_error()
        canvas.paint(cell, colour)
        is_allowed = colour != old and density_error() <= error
        if is_allowed and is_quick_and_unique(canvas, now := canvas.stalled()) and keeps(now):
            yield (stalled := now)
        else:
            canvas.paint(cell, old)


def _choose(canvas: Canvas, stalled: list[int], chance: Chance) -> tuple[int, int]:
    """Return a cell, mostly in line with the stalled ones, and a neighbour's colour for it."""
    width = canvas.width
    if min(width, canvas.height) < LEAST_SMOOTH_SIDE:
        return chance.below(len(canvas.cells)), chance.below(canvas.colours + 1)
    for _try in range(100):
        row, column = divmod(chance.below(len(canvas.cells)), width)
        if stalled and chance.below(4):
            row = chance.choice(stalled) // width
        if stalled and chance.below(4):
            column = chance.choice(stalled) % width
        cell = row * width + column
        old, ring = canvas.cells[cell], canvas.ring(cell)
        colour, sides = chance.choice(ring), ring[::2]
        odds = _ODDS.get(sides.count(old) - sides.count(colour), 1)
        if colour != old and chance.fraction() < odds:
            break
    return cell, colour
