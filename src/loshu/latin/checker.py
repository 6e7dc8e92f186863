"""The setter's report: a verdict with its reasons."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from loshu.core.cell import Cell, Grid, cell_at
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.grounds import is_in_doubt
from loshu.core.verdict import Verdict
from loshu.latin.board import Board, Finder
from loshu.latin.diagnosis import Diagnosis
from loshu.latin.grids import as_grid, packed
from loshu.latin.puzzle import Puzzle, Rows
from loshu.latin.report import Clue, Marking, Repair, Report
from loshu.latin.solver import result_of

# Each sends (row, column) to its image, where `last` is the size less one.
SYMMETRIES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "half-turn": lambda r, c, last: (last - r, last - c),
    "quarter-turn": lambda r, c, last: (c, last - r),
    "left-right": lambda r, c, last: (r, last - c),
    "top-bottom": lambda r, c, last: (last - r, c),
    "diagonal": lambda r, c, last: (c, r),
    "antidiagonal": lambda r, c, last: (last - c, last - r),
}


def report_on(puzzle: Puzzle, answer: Rows | None, deadline: Deadline, finder: Finder) -> Report:
    answered = None if answer is None else as_grid(answer, "the answer", puzzle.size)
    result = result_of(puzzle, finder(puzzle.board, 2, deadline))
    report = Report(puzzle, result.verdict, result.solutions, symmetry=symmetries(puzzle.givens))
    report = replace(
        report,
        answer=_mark(report, answered) if answered else None,
        stated_solution=_mark(report, puzzle.solution) if puzzle.solution else None,
    )
    if result.verdict is Verdict.UNKNOWN or (is_in_doubt(puzzle) and not result.solution):
        return report
    deadline.announce(result.verdict.sentence())
    # Each finding is kept as it comes, so that a timeout costs only the later ones.
    with suppress(OutOfTime):
        for fuller in _findings(report, Diagnosis(finder, deadline)):
            report = fuller
        return replace(report, complete=True)
    return report


def symmetries(givens: Grid) -> tuple[str, ...]:
    """Those of the pattern of clues, whatever their values."""
    clues = {(r, c) for r, row in enumerate(givens) for c, value in enumerate(row) if value}
    return tuple(
        name
        for name, image in SYMMETRIES.items()
        if all(image(r, c, len(givens) - 1) in clues for r, c in clues)
    )


def _findings(report: Report, diagnosis: Diagnosis) -> Iterator[Report]:
    puzzle, board = report.puzzle, report.puzzle.board

    def cells(indices: list[int]) -> tuple[Cell, ...]:
        return tuple(cell_at(index, puzzle.size) for index in indices)

    if board.allowed:
        alone = diagnosis.find(puzzle.filled(puzzle.givens).board, 2)
        yield (report := replace(report, clues_alone=Verdict.of(len(alone))))
    if puzzle.entries or puzzle.candidates:
        yield (report := replace(report, entries=_mark_play(report, diagnosis)))
    if report.verdict is Verdict.UNIQUE:
        yield replace(report, redundant=cells(diagnosis.redundant(board)))
    elif report.verdict is Verdict.MULTIPLE:
        open_cells = diagnosis.open_cells(board, *map(packed, report.solutions))
        yield (report := replace(report, open=cells(open_cells)))
        stated = packed(puzzle.solution) if puzzle.solution else None
        added = diagnosis.clues_to_add(board, stated if stated and board.accepts(stated) else None)
        yield replace(report, add=tuple(Clue(cell_at(c, puzzle.size), v) for c, v in added))
    else:
        conflict = diagnosis.conflict(board)
        yield (report := replace(report, conflict=cells(conflict)))
        repairs = (
            Repair(cell_at(cell, puzzle.size), found[0][cell] if len(found) == 1 else None)
            for cell, found in diagnosis.repairs(board, conflict)
        )
        yield replace(report, repairs=tuple(repairs))


def _mark(report: Report, grid: Grid) -> Marking:
    """A full answer is right if it obeys the rules. It need not repeat the clues."""
    board, size = report.puzzle.board, report.puzzle.size
    values = bytes(value or given for value, given in zip(packed(grid), board.givens, strict=True))
    return Marking(
        right=board.accepts(values),
        wrong=tuple(cell_at(cell, size) for cell in _wrong(board, values, report.solution)),
        empty=tuple(cell_at(cell, size) for cell, value in enumerate(values) if not value),
    )


def _wrong(board: Board, values: bytes, solution: Grid | None) -> list[int]:
    """The cells that differ from the one solution or, without one, that break a rule."""
    if solution:
        return [
            cell for cell, right in enumerate(packed(solution)) if values[cell] not in (0, right)
        ]
    masks = board.masks()
    wrong = {
        cell for cell, value in enumerate(values) if value and not masks[cell] >> value - 1 & 1
    }
    for clash in board.geometry.clashes(values):
        wrong.update(cell for cell in (clash.first, clash.second) if not board.givens[cell])
    return sorted(wrong)


def _mark_play(report: Report, diagnosis: Diagnosis) -> Marking:
    """A player's entries are right so far if some solution has them all."""
    puzzle, board = report.puzzle, report.puzzle.board
    entries = puzzle.entries or puzzle.givens
    marking = _mark(report, entries)
    entered = [(cell, value) for cell, value in enumerate(packed(entries)) if value]
    right = not marking.wrong and bool(diagnosis.find(board.with_values(entered), 1))
    lost = [
        Cell(r, c)
        for r, c in marking.empty
        if report.solution and puzzle.candidates and (marks := puzzle.candidates[r][c])
        if report.solution[r][c] not in marks
    ]
    return replace(marking, right=right and not lost, lost=tuple(lost))
