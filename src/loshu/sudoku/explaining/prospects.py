"""Whether logic has anything left to find, in a puzzle that has several solutions."""

from loshu.grid.board import Board
from loshu.grid.search import solutions
from loshu.sudoku.explaining.techniques.layout import members, values_of
from loshu.sudoku.explaining.techniques.position import Position


def board_of(p: Position, board: Board) -> Board:
    """The position, with its candidates binding."""
    every = (1 << p.size) - 1
    allowed = (every if value else mask for value, mask in zip(p.values, p.masks, strict=True))
    return Board(board.geometry, bytes(p.values), tuple(allowed))


class Prospects:
    """It follows one position down, and remembers which candidates are in some solution."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._possible: set[tuple[int, int]] = set()

    def __call__(self, p: Position) -> bool:
        if p.with_count(1):
            return True
        board, deadline = board_of(p, self._board), p.deadline.without_progress()
        for cell in members(p.unsolved):
            for value in values_of(p.masks[cell]):
                if (cell, value) not in self._possible:
                    deadline.check()
                    found = next(solutions(board.with_values([(cell, value)]), 1, deadline), None)
                    if found is None:
                        return True
                    self._possible.update(enumerate(found))
        return False
