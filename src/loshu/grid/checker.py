"""`check` for Sudoku and Latin squares: finds the verdict and its reasons, and marks answers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from loshu.core.cell import Cell, Grid, cell_at, cells_at, in_rows, packed
from loshu.core.deadline import Deadline
from loshu.core.diagnosis import diagnosed
from loshu.core.messages import _
from loshu.core.verdict import Verdict
from loshu.grid.board import Board
from loshu.grid.constraints import values_in
from loshu.grid.diagnosis import (
    clues_to_add,
    conflict,
    find,
    open_cells,
    redundant,
    redundant_rules,
    rule_clues,
    true_candidates,
    without_rule,
)
from loshu.grid.grids import as_grid, unpacked
from loshu.grid.progress import rule_breakers
from loshu.grid.puzzle import Puzzle
from loshu.grid.report import Clue, Marking, Repair, Report, RuleRepair
from loshu.grid.solver import solve

_LARGEST_PLAIN_MARKED = 9  # past that, a plain grid's true candidates take many slow searches

# Each maps (row, column) to its image, where `last` is the index of the last row.
SYMMETRIES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "half-turn": lambda r, c, last: (last - r, last - c),
    "quarter-turn": lambda r, c, last: (c, last - r),
    "left-right": lambda r, c, last: (r, last - c),
    "top-bottom": lambda r, c, last: (last - r, c),
    "diagonal": lambda r, c, last: (c, r),
    "antidiagonal": lambda r, c, last: (last - c, last - r),
}


def check(puzzle: Puzzle, answer: Puzzle | None, deadline: Deadline) -> Report:
    """Return the puzzle's report, with the answer marked if there is one."""
    answered = answer and as_grid(answer.position_in(puzzle.symbols), _("the answer"), puzzle.size)
    result = solve(puzzle, deadline)
    report = Report(puzzle, result.verdict, result.solutions, symmetry=symmetries(puzzle.givens))
    report = replace(
        report,
        answer=_mark(report, answered) if answered else None,
        stated_solution=_mark(report, puzzle.solution) if puzzle.solution else None,
    )
    return diagnosed(report, partial(_findings, deadline), deadline)


def survey(puzzle: Puzzle, deadline: Deadline) -> Report:
    """Return the report only as far as the true candidates or the conflict, which come quickly."""

    def first_findings(report: Report) -> Iterator[Report]:
        for fuller in _findings(deadline, report) if not report.solution else ():
            yield fuller
            if fuller.candidates or fuller.conflict is not None:
                return

    result = solve(puzzle, deadline)
    return diagnosed(Report(puzzle, result.verdict, result.solutions), first_findings, deadline)


def symmetries(givens: Grid) -> tuple[str, ...]:
    """Return the names of the symmetries that the pattern of clues has, whatever their values."""
    clues = {(r, c) for r, row in enumerate(givens) for c, value in enumerate(row) if value}
    return tuple(
        name
        for name, image in SYMMETRIES.items()
        if all(image(r, c, len(givens) - 1) in clues for r, c in clues)
    )


def _findings(deadline: Deadline, report: Report) -> Iterator[Report]:
    """Yield the report again after each further finding, for `diagnosed`."""
    puzzle, board, size = report.puzzle, report.puzzle.board, report.puzzle.size
    if board.allowed:
        alone = find(puzzle.filled(puzzle.givens).board, 2, deadline)
        yield (report := replace(report, clues_alone=Verdict.of(len(alone))))
    if puzzle.entries or puzzle.candidates:
        yield (report := replace(report, entries=_mark_entries(report, deadline)))
    if report.verdict is Verdict.UNIQUE:
        yield (report := replace(report, redundant=cells_at(redundant(board, deadline), size)))
        if rule_clues(board):
            spare = redundant_rules(board, packed(report.solutions[0]), deadline)
            yield replace(report, redundant_rules=tuple(spare))
    elif report.verdict is Verdict.MULTIPLE:
        first, second = map(packed, report.solutions)
        varying = open_cells(board, first, second, deadline)
        yield (report := replace(report, open=cells_at(varying, size)))
        if size <= _LARGEST_PLAIN_MARKED or rule_clues(board):
            marks = [
                tuple(values_in(mask)) for mask in true_candidates(board, (first, second), deadline)
            ]
            yield (report := replace(report, candidates=in_rows(marks, size)))
        stated = packed(puzzle.solution) if puzzle.solution else None
        added = clues_to_add(board, stated if stated and board.accepts(stated) else None, deadline)
        yield replace(report, add=tuple(Clue(cell_at(cell, size), v) for cell, v in added))
    else:
        clues, rules = conflict(board, deadline)
        at_fault = tuple(rules) if rule_clues(board) else None
        yield (report := replace(report, conflict=cells_at(clues, size), conflict_rules=at_fault))
        repairs = (  # a clue whose removal leaves solutions lies in every conflict
            Repair(cell_at(cell, size), found[0][cell] if len(found) == 1 else None)
            for cell in clues
            if (found := find(board.without(cell), 2, deadline))
        )
        yield (report := replace(report, repairs=tuple(repairs)))
        if at_fault is not None:
            deletions = (
                RuleRepair(rule, unpacked(found[0], size) if len(found) == 1 else None)
                for rule in rules
                if (found := find(without_rule(board, rule), 2, deadline))
            )
            yield replace(report, rule_repairs=tuple(deletions))


def _mark(report: Report, grid: Grid) -> Marking:
    """Mark a grid, which need not repeat the clues. It is right if it is a solution."""
    board, size = report.puzzle.board, report.puzzle.size
    values = bytes(value or given for value, given in zip(packed(grid), board.givens, strict=True))
    return Marking(
        right=board.accepts(values),
        wrong=cells_at(_wrong(board, values, report.solution), size),
        empty=tuple(cell_at(cell, size) for cell, value in enumerate(values) if not value),
    )


def _wrong(board: Board, values: bytes, solution: Grid | None) -> list[int]:
    """Return the cells that differ from the solution or, if there is none, that break a rule."""
    if solution:
        right = packed(solution)
        return [cell for cell, value in enumerate(values) if value not in (0, right[cell])]
    masks = board.masks()
    wrong = {
        cell for cell, value in enumerate(values) if value and not masks[cell] >> value - 1 & 1
    }
    for clash in board.geometry.clashes(values):
        wrong.update(cell for cell in (clash.first, clash.second) if not board.givens[cell])
    faults = board.geometry.frame.at(rule_breakers(board.geometry, values))
    return sorted(wrong.union(cell for cell in faults if not board.givens[cell]))


def _mark_entries(report: Report, deadline: Deadline) -> Marking:
    """Mark a player's work. It is right so far if some solution has all the entries."""
    puzzle, board = report.puzzle, report.puzzle.board
    entries = puzzle.entries or puzzle.givens
    marking = _mark(report, entries)
    entered = [(cell, value) for cell, value in enumerate(packed(entries)) if value]
    right = not marking.wrong and bool(find(board.with_values(entered), 1, deadline))
    lost = [
        Cell(r, c)
        for r, c in marking.empty
        if report.solution and puzzle.candidates and (marks := puzzle.candidates[r][c])
        if report.solution[r][c] not in marks
    ]
    return marking._replace(right=right and not lost, lost=tuple(lost))
