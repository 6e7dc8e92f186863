"""Where no one cell helps, as in a thin drawing, a run is drawn out until it overlaps itself."""

from itertools import groupby

from loshu.core.chance import Chance
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.edits import Edit, harm


def strokes(canvas: Canvas, stalled: list[int], most: int, chance: Chance) -> list[list[Edit]]:
    """For lines that are near to giving something: their open blanks, outwards from a run."""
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
    return [_outwards(canvas, run, blanks) for _lack, run, blanks in sorted(ranked)[:most]]


def _outwards(canvas: Canvas, run: list[int], blanks: list[int]) -> list[Edit]:
    colour = canvas.cells[run[0]]
    nearest = sorted(blanks, key=lambda cell: abs(2 * cell - run[0] - run[-1]))
    return [Edit(harm(canvas.ring(cell), 0, colour), cell, colour) for cell in nearest]
