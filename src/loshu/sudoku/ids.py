"""The id that equivalent puzzles share."""

from loshu.core.deadline import Deadline
from loshu.grid.board import Board
from loshu.grid.ids import board_id
from loshu.grid.rules import Rule
from loshu.sudoku import minlex
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.maths.requirements import plain_boxes
from loshu.sudoku.puzzle import Puzzle

_LARGEST_MINLEX = 16  # past that, a minlex form can take minutes


@takes_puzzle
def puzzle_id(puzzle: Puzzle) -> str:
    """Return an id that equivalent puzzles share, and that stays the same in every version.

    With plain boxes up to 16×16, it is the id of `canonical`. Other puzzles share an id only if
    they differ by a turn or a reflection or, where their rules allow, by relabelling or by a
    shuffle that keeps the diagonals.

    >>> from loshu import sudoku
    >>> puzzle = sudoku.parse("1..4.4...1.....1")
    >>> sudoku.puzzle_id(puzzle) == sudoku.puzzle_id(sudoku.transform(puzzle, seed=1))
    True
    """
    return id_under(puzzle.rules, puzzle.board, Deadline())


def id_under(rules: tuple[Rule, ...], board: Board, deadline: Deadline) -> str:
    """Return the id of a board that has these rules."""
    if (box := plain_boxes(rules)) and board.size <= _LARGEST_MINLEX:
        return minlex.of(box, board.givens, deadline).id
    return board_id(board)
