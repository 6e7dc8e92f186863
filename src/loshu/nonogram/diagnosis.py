"""The searches behind an author's report. Each may raise OutOfTime."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.core.diagnosis import minimal_conflict
from loshu.nonogram import search
from loshu.nonogram.board import Board
from loshu.nonogram.clues import Clue, Run, room_needed


class Undecided(Exception):
    """A brief search gave up without an answer."""


def is_solvable(board: Board, deadline: Deadline) -> bool:
    deadline.check()
    return next(search.solutions(board, 1, deadline), None) is not None


def _quick_solutions(board: Board, limit: int, deadline: Deadline) -> list[bytes]:
    """Return up to `limit` solutions, or raise Undecided if a brief search does not end."""
    found, finished = search.briefly(board, limit, deadline)
    deadline.check()
    if not finished:
        raise Undecided
    return found


def open_cells(board: Board, known: bytes, deadline: Deadline) -> list[int]:
    """Return the cells that are not the same in all solutions, of which `known` is one."""
    effort = search.patience(board) // 4
    varies = _native.nonogram_variations(board, known, effort, search.MAX_VARIABLES, deadline)
    deadline.check()  # it may have stopped early
    return [cell for cell, state in enumerate(varies) if state]


def conflict(board: Board, deadline: Deadline, *, brief: bool) -> tuple[list[int], list[int]]:
    """Return lines and given cells that have no solution together, though any fewer have one.

    With `brief`, raise Undecided rather than make a long search.
    """
    lines = len(board.clues)

    def only(items: Sequence[int]) -> Board:
        deadline.check()
        kept = set(items)
        clues = tuple(clue if line in kept else None for line, clue in enumerate(board.clues))
        limits = tuple(limit for item, limit in enumerate(board.limits, lines) if item in kept)
        return replace(board, clues=clues, limits=limits)

    def fails_by_lines(items: Sequence[int]) -> bool:
        return only(items).deduce(deadline) is None

    def fails(items: Sequence[int]) -> bool:
        part = only(items)
        return not (_quick_solutions(part, 1, deadline) if brief else is_solvable(part, deadline))

    items = minimal_conflict(
        list(range(lines + len(board.limits))), fails_by_lines, fails, in_blocks=True
    )
    cells = [board.limits[item - lines][0] for item in items if item >= lines]
    return [item for item in items if item < lines], cells


def typos(board: Board, suspects: Sequence[int], deadline: Deadline) -> list[tuple[int, Clue, int]]:
    """Find changes of one number that give solutions: the line, its new clue, and 1 or 2.

    A wrong length or colour is likelier than a number too many or too few, so it goes first.
    """
    suspects = [line for line in suspects if board.with_clue(line, None).deduce(deadline)]
    # The cells of each colour that a row, or a column, would have to gain to even the totals.
    for_row = {c: columns - rows for c, (rows, columns) in board.unequal_totals().items()}
    for_column = {colour: -cells for colour, cells in for_row.items()}
    for edits in (_changes, _insertions_and_deletions):
        found = []
        for line in suspects:
            lacking = for_row if line < board.height else for_column
            for clue in dict.fromkeys(edits(board.clues[line] or (), lacking)):
                if room_needed(clue) <= len(board.cells_of(line)):
                    with suppress(Undecided):
                        if solutions := _quick_solutions(board.with_clue(line, clue), 2, deadline):
                            found.append((line, clue, len(solutions)))
        if found:
            return sorted(found, key=lambda typo: typo[2])
    return []


def _changes(clue: Clue, lacking: dict[int, int]) -> Iterator[Clue]:
    """Yield the clues that gain the `lacking` cells by changing one run's length or colour."""
    for j, (length, colour) in enumerate(clue):
        if lacking.keys() == {colour} and length + lacking[colour] > 0:
            yield (*clue[:j], Run(length + lacking[colour], colour), *clue[j + 1 :])
        for other in lacking:
            if other != colour and lacking == {colour: -length, other: length}:
                yield (*clue[:j], Run(length, other), *clue[j + 1 :])


def _insertions_and_deletions(clue: Clue, lacking: dict[int, int]) -> Iterator[Clue]:
    """Yield the clues that gain the `lacking` cells by one run more or less."""
    if len(lacking) == 1:
        ((colour, cells),) = lacking.items()
        for j in range(len(clue) + 1):
            if cells > 0:
                yield (*clue[:j], Run(cells, colour), *clue[j:])
            elif clue[j : j + 1] == ((-cells, colour),):
                yield clue[:j] + clue[j + 1 :]
