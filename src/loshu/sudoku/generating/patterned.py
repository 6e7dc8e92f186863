"""Clues in given cells: change their values while the number of solutions tends to fall."""

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.grid import kernel
from loshu.grid.board import Board

_TRIES = 4_000
_COUNTED = 20_000  # solutions; past that, any change will do


def _count(board: Board, limit: int, deadline: Deadline) -> int:
    if len(found := list(kernel.solutions(board, 2, deadline))) < 2 or limit <= 2:
        return len(found)
    count, finished = kernel.tally(board, limit, deadline)
    if not finished:
        raise OutOfTime
    return min(count, limit)


def unique_in(
    full: Board, pattern: tuple[int, ...], chance: Chance, deadline: Deadline
) -> Board | None:
    board = full.without(*{*range(len(full.givens))} - {*pattern})
    count = _count(board, _COUNTED, deadline)
    for _try in range(_TRIES):
        if count == 1:
            return board
        deadline.check()
        # Near the end, a change of one clue nearly always leaves no solution.
        cells = {chance.choice(pattern) for _clue in range(1 + (count < 100))}
        changed = board.without(*cells)
        for cell in sorted(cells):
            seen = {
                changed.givens[at]
                for u in board.geometry.units
                if cell in u.cells
                for at in u.cells
            }
            values = sorted({*range(1, board.size + 1)} - seen) or [board.givens[cell]]
            changed = changed.with_values([(cell, chance.choice(values))])
        # A somewhat worse count is sometimes taken, to get out of a hollow.
        worse = chance.fraction()
        tolerated = min(int(count * (1 + 2 * worse * worse * worse)) + 1, _COUNTED)
        if (
            changed != board
            and 0 < (new := _count(changed, min(tolerated + 1, _COUNTED), deadline)) <= tolerated
        ):
            board, count = changed, new
    return None
