"""What the mathematics takes: boxes and no other rule, and sometimes a full grid."""

from loshu.core.cell import cell_at
from loshu.core.errors import IllegalError, LimitError, UnsupportedError, quoted
from loshu.core.limits import MAX_UNAVOIDABLE_GRID
from loshu.core.stored import whole
from loshu.grid.rules import Boxes
from loshu.sudoku.puzzle import Puzzle

_RULE_NAMES = {
    "boxes": "two shapes of box",
    "diagonals": "a diagonal rule",
    "regions": "jigsaw regions",
    "allowed": "pencil marks that bind",
}


def boxes_of(puzzle: Puzzle) -> Boxes:
    """Any other rule changes which grids are valid, and which symmetries keep them so."""
    first, last = puzzle.rules[0], puzzle.rules[-1]
    if first is not last or not isinstance(first, Boxes):
        other = _RULE_NAMES.get(last.type, f"the rule {last.type!r}")
        raise UnsupportedError(f"this works only with plain boxes, and the puzzle has {other}")
    return first


def shape(box: Boxes) -> tuple[int, int]:
    return box.rows, box.columns


def require_grid(grid: Puzzle) -> Boxes:
    """A full, valid grid whose sets of cells the kernels can hold."""
    box, most = boxes_of(grid), MAX_UNAVOIDABLE_GRID
    if (size := grid.size) > most:
        raise LimitError(f"this works on grids up to {most}x{most}, not {size}x{size}")
    if (empty := grid.board.givens.find(0)) >= 0:
        raise IllegalError(
            f"a full grid is needed, and {cell_at(empty, size)} is empty; solve the puzzle first"
        )
    if clash := next(grid.board.geometry.clashes(grid.board.givens), None):
        symbol = grid.symbol(grid.board.givens[clash.first])
        unit = f"{clash.unit.kind} {clash.unit.number}"
        raise IllegalError(f"the grid is not valid: {unit} has {quoted(symbol)} twice")
    return box


def require_whole(value: object, what: str, least: int) -> int:
    if (number := whole(value)) is None or number < least:
        raise IllegalError(f"{what} must be a whole number from {least} up, not {quoted(value)}")
    return number
