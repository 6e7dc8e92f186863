"""Writes a grid with bars and dashes between its boxes."""

from loshu.core.cell import in_rows
from loshu.grid.alphabet import joint_for
from loshu.grid.rules import Boxes
from loshu.sudoku.puzzle import Puzzle


def _ruled(puzzle: Puzzle, joint: str, bar: str, crossing: str) -> str:
    """Draw the grid with `joint` between cells, `bar` between boxes, and dashes between bands."""
    boxes = next((rule for rule in puzzle.rules if isinstance(rule, Boxes)), None)
    height, width = (boxes.rows, boxes.columns) if boxes else (puzzle.size, puzzle.size)
    room = max(map(len, puzzle.symbols))
    lines: list[str] = []
    for number, row in enumerate(puzzle.marks(puzzle.givens)):
        boxed = in_rows([mark.rjust(room) for mark in row], width)
        groups = list(map(joint.join, boxed))
        if number and number % height == 0:
            lines.append(crossing.join("-" * len(group) for group in groups))
        lines.append(bar.join(groups))
    return "\n".join(lines) + "\n"


def write(puzzle: Puzzle) -> str:
    return _ruled(puzzle, " ", " | ", "-+-")


def write_ss(puzzle: Puzzle) -> str:
    return _ruled(puzzle, joint_for(puzzle.symbols), "|", "-")
