"""The author's report: a verdict with its reasons."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from loshu.core.cell import Cell, Grid, cells_at, in_rows, packed
from loshu.core.deadline import Deadline
from loshu.core.diagnosis import diagnosed
from loshu.core.options import Answer, Timeout
from loshu.core.verdict import Verdict
from loshu.nonogram import diagnosis, switching
from loshu.nonogram.board import open_in
from loshu.nonogram.clues import Line, room_needed
from loshu.nonogram.formats import answers, takes_puzzle
from loshu.nonogram.puzzle import Puzzle, known_cells
from loshu.nonogram.report import Marking, Overflow, Report, Total, Typo
from loshu.nonogram.solver import decide


@takes_puzzle
def check(puzzle: Puzzle, *, answer: Answer = None, timeout: Timeout = None) -> Report:
    """Return a report with the puzzle's verdict and the reasons for it.

    It says what a unique puzzle `needs`, which `components` of an ambiguous one can switch, and
    which `conflict` or `typos` leave a puzzle without a solution. It also marks the file's goal
    picture, a player's entries, and `answer`: rows of values, or a picture in text. After `timeout`
    seconds the report holds what was found by then.

    >>> from loshu import nonogram
    >>> nonogram.check("##/#.").needs
    'line'
    >>> report = nonogram.check("#./.#", answer=".#/#.")
    >>> str(report.verdict), report.components[0].kind, report.answer.right
    ('multiple', 'elementary', True)
    """
    deadline = Deadline(timeout)
    answered = None if answer is None else answers.read(answer, puzzle)
    verdict, found = decide(puzzle, deadline)
    report = Report(puzzle, verdict, tuple(in_rows(grid, puzzle.width) for grid in found))
    goal = _mark(report, puzzle.solution)
    report = replace(report, answer=_mark(report, answered), stated_solution=goal)
    if masks := puzzle.board.deduce(deadline):
        report = replace(report, stalled=cells_at(open_in(masks), puzzle.width))
    return diagnosed(report, lambda report: _findings(report, found, deadline), deadline)


def _findings(report: Report, found: list[bytes], deadline: Deadline) -> Iterator[Report]:
    """Yield ever fuller reports, with the cheapest findings first."""
    puzzle, board = report.puzzle, report.puzzle.board
    if puzzle.entries:
        yield (report := replace(report, entries=_mark_entries(report, deadline)))
    if report.verdict is Verdict.NONE:
        yield from _causes(report, deadline)
    elif report.verdict is Verdict.MULTIPLE:
        yield (report := replace(report, components=tuple(switching.components(board, *found))))
        varying = diagnosis.open_cells(board, found[0], deadline)
        yield replace(report, open=cells_at(varying, puzzle.width))
    elif not report.stalled:
        yield replace(report, needs="line")
    else:
        left = open_in(board.deduce(deadline, probing=True) or ())
        yield replace(report, needs="search" if left else "probing")


def _causes(report: Report, deadline: Deadline) -> Iterator[Report]:
    """Yield ever fuller reports on why a puzzle has no solution."""
    puzzle, board = report.puzzle, report.puzzle.board
    too_long = {
        line: Overflow(board.line(line), needs, has)
        for line, clue in enumerate(puzzle.rows + puzzle.columns)
        if (needs := room_needed(clue)) > (has := len(board.cells_of(line)))
    }
    totals = tuple(Total(colour, *sums) for colour, sums in board.unequal_totals().items())
    yield (report := replace(report, too_long=tuple(too_long.values()), totals=totals))
    suspects = list(range(len(board.clues)))
    # With unequal totals the cause is known, and a conflict may be very hard to prove.
    with suppress(diagnosis.Undecided):
        if too_long:
            suspects, cells = [min(too_long)], list[int]()
        else:
            suspects, cells = diagnosis.conflict(board, deadline, brief=bool(totals))
        conflict: list[Line | Cell] = [*map(board.line, suspects), *cells_at(cells, puzzle.width)]
        yield (report := replace(report, conflict=tuple(conflict)))
    # One wrong number always upsets the totals, and its line is in every conflict.
    typos = diagnosis.typos(board, suspects, deadline) if totals else []
    if puzzle.solution:  # the goal shows which of several corrections was meant
        goal = packed(puzzle.solution)
        typos.sort(key=lambda typo: not board.with_clue(typo[0], typo[1]).accepts(goal))
    yield replace(
        report, typos=tuple(Typo(board.line(at), clue, Verdict.of(n)) for at, clue, n in typos)
    )


def _mark(report: Report, grid: Grid | None) -> Marking | None:
    """Mark a full picture, which is right if it fits the clues. An unknown cell counts as blank."""
    if not grid:
        return None
    board, cells = report.puzzle.board, packed(grid)
    if report.solution:
        wrong = [cell for cell, right in enumerate(packed(report.solution)) if cells[cell] != right]
    else:
        wrong = [cell for cell, mask in board.limits if not mask >> cells[cell] & 1]
    lines = tuple(map(board.line, board.broken_lines(cells)))
    return Marking(not lines and not wrong, cells_at(wrong, report.puzzle.width), lines)


def _mark_entries(report: Report, deadline: Deadline) -> Marking:
    """Mark a player's entries, which are right so far if some solution has them all."""
    puzzle, entered = report.puzzle, known_cells(report.puzzle.entries)
    if report.solution:
        solution = packed(report.solution)
        wrong = [cell for cell, colour in entered if solution[cell] != colour]
        return Marking(not wrong, cells_at(wrong, puzzle.width), ())
    return Marking(diagnosis.is_solvable(puzzle.board.with_colours(entered), deadline), (), ())
