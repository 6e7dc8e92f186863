"""A Sudoku is a Latin square with boxes, or with regions in their place."""

from loshu.core.cell import Grid
from loshu.core.errors import IllegalError, LimitError
from loshu.core.limits import MAX_SUDOKU_SIZE, MIN_SUDOKU_SIZE
from loshu.core.messages import _
from loshu.grid import puzzle
from loshu.grid.rules import (
    Allowed as Allowed,
    Boxes as Boxes,
    Diagonals as Diagonals,
    Regions as Regions,
    Rule,
)


class Puzzle(puzzle.Puzzle):
    """A Sudoku: rows of clues, with None or 0 for an empty cell, and any further rules.

    It has the usual boxes, unless its rules include other `Boxes` or `Regions`.

    >>> from loshu import sudoku
    >>> rows = [[1, 2, 0, 4], [0, 4, 0, 0], [0, 0, 4, 0], [4, 0, 0, 1]]
    >>> sudoku.solve(sudoku.Puzzle(rows)).solution[0]
    (1, 2, 3, 4)
    """

    family = "sudoku"

    @staticmethod
    def _all_rules(size: int, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        require_size(size)
        if any(isinstance(rule, Boxes | Regions) for rule in rules):
            return rules
        if boxes := Boxes.usual(size):
            return (boxes, *rules)
        cause = _("a {size}x{size} grid has no boxes")
        raise IllegalError(cause.format(size=size)).advising(_("give its regions with --regions"))

    def extras(self) -> list[str]:
        return super().extras() + ["symbols"] * (self.symbols != puzzle.numbers(self.size))

    def in_line(self, grid: Grid) -> str:
        joint = "" if max(map(len, self.symbols)) == 1 else ","
        return joint.join(map(joint.join, self.marks(grid)))


def require_size(size: int) -> None:
    if not MIN_SUDOKU_SIZE <= size <= MAX_SUDOKU_SIZE:
        error = LimitError if size > MAX_SUDOKU_SIZE else IllegalError
        cause = _("a Sudoku has from {least} to {most} rows, not {size}")
        raise error(cause.format(least=MIN_SUDOKU_SIZE, most=MAX_SUDOKU_SIZE, size=size))
