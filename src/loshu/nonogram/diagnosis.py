"""The searches behind an author's report. Each may raise OutOfTime."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.core.diagnosis import minimal_conflict, varying_cells
from loshu.nonogram import sat, search
from loshu.nonogram.board import Board
from loshu.nonogram.clues import Clue, Run, room_needed

_VARIES, _UNDECIDED = 1, 2  # as the native search reports cells


class Stalled(Exception):
    """A search that was only worth a short try has not ended."""


def is_solvable(board: Board, deadline: Deadline) -> bool:
    deadline.check()
    return next(search.solutions(board, 1, deadline), None) is not None


def briefly(board: Board, limit: int, deadline: Deadline) -> list[bytes]:
    found, finished = _native.nonogram_search(board, b"", limit, search.patience(board), deadline)
    deadline.check()
    if not finished:
        raise Stalled
    return found


def open_cells(board: Board, known: bytes, deadline: Deadline) -> list[int]:
    """The cells that differ among all solutions."""
    states = _native.nonogram_variations(board, known, search.patience(board) // 4, deadline)
    deadline.check()
    varying = {cell for cell, state in enumerate(states) if state == _VARIES}
    if undecided := [cell for cell, state in enumerate(states) if state == _UNDECIDED]:
        board = board.with_colours((c, known[c]) for c, state in enumerate(states) if not state)
        try:
            model = sat.Model(board, board.deduce(deadline) or (), deadline)
        except sat.TooLarge:
            states = _native.nonogram_variations(board, known, search.ENDLESS, deadline)
            deadline.check()
            return [cell for cell, state in enumerate(states) if state == _VARIES]

        def differing_at(cell: int) -> bytes | None:
            deadline.poll(
                100 * (len(states) - len(undecided) + bisect(undecided, cell)) // len(states)
            )
            if not (other := model.solve(-model.holds(cell, known[cell]))):
                model.fix(cell, known[cell])
            return other

        return varying_cells(undecided, known, differing_at, varying)
    return sorted(varying)


def conflict(board: Board, deadline: Deadline, *, brief: bool) -> tuple[list[int], list[int]]:
    """Lines and given cells that have no solution together, though any fewer of them have one."""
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
        return not (
            briefly(only(items), 1, deadline) if brief else is_solvable(only(items), deadline)
        )

    items = minimal_conflict(list(range(lines + len(board.limits))), fails_by_lines, fails)
    return [i for i in items if i < lines], [
        board.limits[i - lines][0] for i in items if i >= lines
    ]


def typos(board: Board, suspects: Sequence[int], deadline: Deadline) -> list[tuple[int, Clue, int]]:
    """Each change of one number that is found to give solutions: line, new clue, and 1 or 2.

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
                    try:
                        solutions = briefly(board.with_clue(line, clue), 2, deadline)
                    except Stalled:
                        continue
                    if solutions:
                        found.append((line, clue, len(solutions)))
        if found:
            return sorted(found, key=lambda typo: typo[2])
    return []


def _changes(clue: Clue, lacking: dict[int, int]) -> Iterator[Clue]:
    for j, (length, colour) in enumerate(clue):
        if lacking.keys() == {colour} and length + lacking[colour] > 0:
            yield (*clue[:j], Run(length + lacking[colour], colour), *clue[j + 1 :])
        for other in lacking:
            if other != colour and lacking == {colour: -length, other: length}:
                yield (*clue[:j], Run(length, other), *clue[j + 1 :])


def _insertions_and_deletions(clue: Clue, lacking: dict[int, int]) -> Iterator[Clue]:
    if len(lacking) == 1:
        ((colour, cells),) = lacking.items()
        for j in range(len(clue) + 1):
            if cells > 0:
                yield (*clue[:j], Run(cells, colour), *clue[j:])
            elif clue[j : j + 1] == ((-cells, colour),):
                yield clue[:j] + clue[j + 1 :]
