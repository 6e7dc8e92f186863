"""Making a puzzle by *digging*: fill a random grid, and then remove clues while it stays valid.

A solver is asked only whether a solution exists or is unique. Which one it finds first never
matters, so a seed makes the same puzzle with any solver.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, Self, TypeVar

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.grid import kernel, search
from loshu.grid.board import Board
from loshu.grid.diagnosis import are_implied
from loshu.grid.geometry import Geometry

Orbit = Sequence[int]  # cells that are clues together or not at all
Orbits = tuple[tuple[int, ...], ...]
"""The cells, in sets that a symmetry makes clues together or not at all."""


class Diggable(Protocol):
    """A puzzle of any family from which clues can be removed."""

    def clues(self) -> list[int]: ...
    def without(self, *cells: int) -> Self: ...


D = TypeVar("D", bound=Diggable)


def random_grid(geometry: Geometry, chance: Chance, deadline: Deadline) -> bytes:
    """Return a random full grid.

    Each cell in turn takes the first value, in a random order, that still leaves a solution.
    """
    board = Board(geometry, bytes(geometry.size**2))
    if not (witness := next(search.solutions(board, 1, deadline), None)):
        raise IllegalError(_("these rules have no solution, even without clues"))
    for cell in range(len(witness)):
        deadline.check()
        possible = (board.propagate() or ())[cell]
        for value in chance.shuffled(range(1, geometry.size + 1)):
            tried = board.with_values([(cell, value)])
            if value != witness[cell] and possible >> value - 1 & 1:
                witness = next(search.solutions(tried, 1, deadline), witness)
            if value == witness[cell]:
                board = tried
                break
    return board.givens


def singles_solve(board: Board) -> bool:
    """Return True if singles, and any further rules one at a time, solve the board."""
    masks = board.propagate()
    return masks is not None and sum(map(int.bit_count, masks)) == len(masks)


def is_unique(board: Board, deadline: Deadline) -> bool:
    return len(list(kernel.solutions(board, 2, deadline))) == 1


def dug(
    puzzle: D,
    orbits: Iterable[Orbit],
    is_sound: Callable[[D], bool],
    deadline: Deadline,
    least: int = 0,
) -> D:
    """Remove each orbit in turn, if that leaves the puzzle sound and with `least` clues or more."""
    clues = {*puzzle.clues()}
    for orbit in orbits:
        deadline.check()
        if (dropped := clues.intersection(orbit)) and len(clues) - len(dropped) >= least:
            fewer = puzzle.without(*dropped)
            if is_sound(fewer):
                puzzle, clues = fewer, clues - dropped
    return puzzle


def dug_while_unique(
    board: Board, orbits: Iterable[Orbit], deadline: Deadline, least: int = 0
) -> Board:
    """Remove each orbit of a unique puzzle in turn, if the other clues force it.

    Unlike `dug`'s test, `are_implied` knows which clues went, and so can often skip their solution.
    """
    for orbit in orbits:
        cells = [cell for cell in orbit if board.givens[cell]]
        left = len(board.givens) - board.givens.count(0) - len(cells)
        if cells and left >= least and are_implied(board, cells, deadline):
            board = board.without(*cells)
    return board
