"""Checks that a puzzle suits the mathematics: plain boxes, and sometimes a full grid."""

from loshu.core.cell import cell_at
from loshu.core.errors import IllegalError, LimitError, UnsupportedError
from loshu.core.limits import MAX_UNAVOIDABLE_GRID
from loshu.core.messages import _
from loshu.grid.permutations import require_no_repeat
from loshu.grid.rules import Boxes, Rule
from loshu.sudoku.puzzle import Puzzle


def plain_boxes(rules: tuple[Rule, ...]) -> Boxes | None:
    """Return the boxes if they are the only rule, and otherwise None."""
    return rules[0] if len(rules) == 1 and isinstance(rules[0], Boxes) else None


def boxes_of(puzzle: Puzzle) -> Boxes:
    """Return the puzzle's boxes. Raise if it has another rule, which changes the symmetries."""
    if box := plain_boxes(puzzle.rules):
        return box
    rule = puzzle.rules[-1].type
    other = {
        "boxes": _("two shapes of box"),
        "diagonals": _("a diagonal rule"),
        "regions": _("jigsaw regions"),
        "allowed": _("pencil marks that bind"),
    }.get(rule, _("the rule {type}").format(type=repr(rule)))
    cause = _("this works only with plain boxes, and the puzzle has {rule}")
    raise UnsupportedError(cause.format(rule=other))


def shape(box: Boxes) -> tuple[int, int]:
    """Return the rows and columns of a box, as the native kernels take them."""
    return box.rows, box.columns


def require_grid(grid: Puzzle) -> Boxes:
    """Return the boxes of a full, valid grid. Raise if it is not one, or is too large."""
    box, most = boxes_of(grid), MAX_UNAVOIDABLE_GRID
    if (size := grid.size) > most:
        cause = _("this works on grids up to {most}x{most}, not {size}x{size}")
        raise LimitError(cause.format(most=most, size=size))
    if (empty := grid.board.givens.find(0)) >= 0:
        cause = _("a full grid is needed, and {cell} is empty; solve the puzzle first")
        raise IllegalError(cause.format(cell=cell_at(empty, size)))
    require_no_repeat(grid, _("the grid is not valid"))
    return box
