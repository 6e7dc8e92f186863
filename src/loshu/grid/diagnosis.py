"""The searches behind a setter's report. Each may raise OutOfTime."""

from collections import Counter

from loshu.core.deadline import Deadline
from loshu.core.diagnosis import minimal_conflict, varying_cells
from loshu.grid import kernel
from loshu.grid.board import Board

_SAMPLE_CELLS = 40_000  # how many cells of solutions to weigh when choosing a clue


def find(board: Board, limit: int, deadline: Deadline) -> list[bytes]:
    """Return up to `limit` solutions."""
    deadline.check()
    return list(kernel.solutions(board, limit, deadline))


def redundant(board: Board, deadline: Deadline) -> list[int]:
    """Return the clues of a unique puzzle that could each be dropped, alone."""
    # A full unit gives back any one of its clues, which spares a large square its searches.
    units = (unit.cells for unit in board.geometry.units)
    full = {cell for cells in units if all(board.givens[c] for c in cells) for cell in cells}
    return [cell for cell in board.clues() if cell in full or _is_implied(board, cell, deadline)]


def _is_implied(board: Board, cell: int, deadline: Deadline) -> bool:
    """Return True if the other clues force the clue in this cell."""
    return not find(board.without(cell).banning(cell, board.givens[cell]), 1, deadline)


def open_cells(board: Board, first: bytes, second: bytes, deadline: Deadline) -> list[int]:
    """Return the cells that differ among all solutions, given two of them."""

    def differing_at(cell: int) -> bytes | None:
        nonlocal board
        if others := find(board.banning(cell, first[cell]), 1, deadline):
            return others[0]
        board = board.with_values([(cell, first[cell])])  # proved, so it may help later searches
        return None

    cells = [cell for cell, mask in enumerate(board.propagate() or ()) if mask.bit_count() > 1]
    return varying_cells(cells, first, differing_at, (c for c in cells if first[c] != second[c]))


def clues_to_add(board: Board, wanted: bytes | None, deadline: Deadline) -> list[tuple[int, int]]:
    """Return a few (cell, value), all needed, that leave one solution: the wanted one if given."""
    added: list[tuple[int, int]] = []
    sample = max(2, _SAMPLE_CELLS // len(board.givens))
    while len(found := find(board, sample, deadline)) > 1:
        if len(found) < sample:
            clue = _rarest(found, wanted)
        else:  # a depth-first sample varies in few cells, and so says little
            wanted = wanted or found[0]
            counts = [mask.bit_count() for mask in board.propagate() or ()]
            cell = counts.index(max(counts))
            clue = cell, wanted[cell]
        added.append(clue)
        board = board.with_values([clue])
    for clue in added.copy():
        if _is_implied(board, clue[0], deadline):
            board = board.without(clue[0])
            added.remove(clue)
    return sorted(added)


def conflict(board: Board, deadline: Deadline) -> list[int]:
    """Return clues that have no solution together, though any fewer of them have one."""

    def only(clues: list[int]) -> Board:
        deadline.check()
        return blank.with_values([(cell, board.givens[cell]) for cell in clues])

    blank = board.without(*board.clues())
    clash = next(board.geometry.clashes(board.givens), None)
    return minimal_conflict(
        [clash.first, clash.second] if clash else board.clues(),
        lambda clues: only(clues).propagate() is None,
        lambda clues: not find(only(clues), 1, deadline),
    )


def _rarest(solutions: list[bytes], wanted: bytes | None) -> tuple[int, int]:
    """Return the (cell, value) that fewest of the solutions have, among those in `wanted`."""
    return min(
        (times, (cell, value))
        for cell, values in enumerate(zip(*solutions, strict=True))
        for value, times in Counter(values).items()
        if wanted is None or wanted[cell] == value
    )[1]
