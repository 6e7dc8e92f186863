"""Random full grids, for any rules."""

from loshu import _native
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.grid import digging
from loshu.grid.rules import Boxes
from loshu.sudoku.generating.request import Request

_LARGEST_SEARCHED = 12
_SWITCHES_A_LINE = 30


def random_grid(request: Request, chance: Chance, deadline: Deadline) -> bytes:
    if request.box == Boxes(3, 3):
        return _native.sudoku_random_grids(chance.word(), 1)
    if request.box and request.size > _LARGEST_SEARCHED:
        return _switched(request.box, chance)
    return digging.random_grid(request.geometry, chance, deadline)


def _switched(box: Boxes, chance: Chance) -> bytes:
    """A regular grid, stirred: two lines of a band trade the cells of a cycle, many times over."""
    size = box.rows * box.columns
    labels = chance.shuffled(range(1, size + 1))
    starts = [box.columns * (r % box.rows) + r // box.rows for r in range(size)]
    lines = [[labels[(start + c) % size] for c in range(size)] for start in starts]
    for width in (box.rows, box.columns) * _SWITCHES_A_LINE:
        for _switch in range(size):
            band = width * chance.below(size // width)
            first, second = (lines[band + chance.below(width)] for _line in range(2))
            cycle = [chance.below(size)]
            while (following := first.index(second[cycle[-1]])) != cycle[0]:
                cycle.append(following)
            for at in cycle:
                first[at], second[at] = second[at], first[at]
        lines = [list(column) for column in zip(*lines, strict=True)]
    return bytes(value for line in lines for value in line)
