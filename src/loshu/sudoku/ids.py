"""The id that equivalent puzzles share."""

from collections.abc import Sequence

from loshu.core.deadline import Deadline
from loshu.grid.board import Board
from loshu.grid.ids import board_id
from loshu.grid.rules import Boxes, Rule
from loshu.sudoku import minlex
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.puzzle import Puzzle

_LARGEST_LEAST = 16  # past that, a least form can take minutes


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """With plain boxes up to 16×16, the id of `canonical`. Otherwise only relabelling, and the
    turns, reflections and shuffles that keep the diagonals, count as the same puzzle."""
    return id_under(puzzle.rules, puzzle.board, Deadline())


def id_under(rules: tuple[Rule, ...], board: Board, deadline: Deadline) -> str:
    if len(rules) == 1 and isinstance(box := rules[0], Boxes) and board.size <= _LARGEST_LEAST:
        return minlex.id_of(box, minlex.least_of(box, board.givens, deadline).form)
    return board_id(board)


def classic_ids(puzzles: Sequence[bytes]) -> list[str]:
    """For plain 9×9 puzzles, in one call of the kernel."""
    box = Boxes(3, 3)
    return [minlex.id_of(box, each.form) for each in minlex.least_of_each(box, b"".join(puzzles))]
