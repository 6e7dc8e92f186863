"""Checking a square: the properties of a full one, or the reasons for a puzzle's verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, Unpack

from loshu.core.cell import Cell, Grid, cells_at, in_rows, names
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.diagnosis import diagnosed, minimal_conflict, varying_cells
from loshu.core.errors import IllegalError
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_MAGIC_BLANKS
from loshu.core.messages import _, some
from loshu.core.options import Answer, Timeout
from loshu.core.outcome import Checked
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict
from loshu.draw import number_squares
from loshu.draw.scene import Figure
from loshu.io.source import Text
from loshu.magic import lattice, search
from loshu.magic.formats import as_puzzle, takes_puzzle, under
from loshu.magic.fractions import in_json
from loshu.magic.options import Rules
from loshu.magic.properties import (
    Properties,
    WrongLine,
    array_of,
    line_sums,
    properties_of,
    widened,
)
from loshu.magic.puzzle import LARGE, Puzzle
from loshu.magic.solver import Result, find, obvious_faults, result_of

_LARGEST_DIAGNOSED = 16  # past it, a search for each clue takes too long


@frozen()
class Marking:
    """How an answer, or a file's stated solution, compares with the puzzle."""

    right: bool
    changed: tuple[Cell, ...]  # clues that the answer does not keep
    empty: tuple[Cell, ...]
    properties: Properties | None  # of a full answer

    def to_json(self) -> Record:
        own = fields_of(self, "right", "changed", "empty")
        return own | (in_json(self.properties.to_json()) if self.properties else {})

    def faults(self, is_unfinished: bool) -> Iterator[str]:
        if self.changed:
            yield _("It changes the clues in {cells}.").format(cells=some(self.changed))
        if self.empty:
            yield _("Still empty: {cells}.").format(cells=some(self.empty))
        if self.properties:
            yield from self.properties.faults()


@frozen()
class Report(Checked[Puzzle, Marking], Result):
    """A verdict with its reasons. A full square has `properties`, and is `unique` if magic."""

    properties: Properties | None = None
    conflict: tuple[Cell, ...] | None = None

    def to_json(self) -> Record:
        record = super().to_json() | fields_of(self, "conflict")
        return record | (self.puzzle.written(self.properties.to_json()) if self.properties else {})

    def sentences(self) -> Iterator[str]:
        yield from self._full(self.properties) if self.properties else self._partial()
        yield from self.grounds_sentences() if self.properties else ()
        yield from self.closing_sentences()

    def _full(self, found: Properties) -> Iterator[str]:
        if "magic" in found and any(off.line == "r1" for off in found.off):
            yield _("It has the magic property, but not with the sum {sum}.").format(sum=found.sum)
            return
        yield found.headline()
        yield from found.special_kinds()
        if "magic" in found and found.off:
            yield _("It is not of the kind asked for: {kind}.").format(kind=self.puzzle.kind)
        # Where few of its numbers are those of a normal square, it was never meant to be one.
        is_meant = self.puzzle.numbers or 2 * len(found.missing) < self.puzzle.size**2
        yield from (found if is_meant else replace(found, missing=(), extra=())).faults()

    def _partial(self) -> Iterator[str]:
        yield from Result.sentences(self)
        if self.open:
            text = _("Among all the solutions, {n} cells vary: {cells}.")
            yield text.format(n=len(self.open), cells=some(self.open))
        if self.conflict:
            clues = [f"{at}={self.puzzle.givens[at.row][at.column]}" for at in self.conflict]
            text = _("These clues can't all hold, though any fewer can: {clues}.")
            yield text.format(clues=some(clues))
        elif self.conflict == () and not any(obvious_faults(self.puzzle)):
            yield _("The rules have no solution even without the clues.")

    def figure(self) -> Figure:
        puzzle = self.puzzle
        if puzzle.size > LARGE and (self.properties or self.answer):
            panels = []
        elif self.properties:
            sums = line_sums(widened(array_of(puzzle.givens), puzzle.size))
            margins = sums[: puzzle.size], sums[puzzle.size : -2]
            panels = [number_squares.panel(puzzle.givens, rings=self._suspects(), sums=margins)]
        elif self.answer:  # don't give the solution away to someone still solving
            panels = [number_squares.panel(puzzle.givens)]
        else:
            panels = self.panels(self.conflict or ())
        notes = (*(() if self.properties else puzzle.statement()), *self.sentences())
        return Figure(tuple(panels), puzzle.credits.heading(), notes)

    def _suspects(self) -> list[Cell]:
        """Return the cells where a wrong row crosses a wrong column, if there are few."""
        offs = self.properties.off if self.properties else ()
        lines = [off.line for off in offs if off.line[1:].isdecimal()]
        rows, columns = ([int(line[1:]) - 1 for line in lines if line[0] == way] for way in "rc")
        is_few = max(len(rows), len(columns)) <= 2 < self.puzzle.size
        return [Cell(r, c) for r in rows for c in columns] if is_few else []


@takes_puzzle
def check(
    puzzle: Puzzle, *, answer: Answer = None, timeout: Timeout = None, **rules: Unpack[Rules]
) -> Report:
    """Return a `Report`: the verdict with its reasons, or the `properties` of a full square.

    A puzzle with several solutions gets the `open` cells that vary, and one with none gets a
    `conflict` among its clues. With no rule stated, a full square is valid if it has the magic
    property. `answer` is a solver's attempt, to be marked. `numbers`, `sum` and `kind` replace the
    puzzle's own rules. After `timeout` seconds, the report has what was found so far.

    >>> from loshu import magic
    >>> magic.check("8 1 6 / 3 5 7 / 4 9 2").properties.names
    ('normal', 'magic', 'associative')
    """
    puzzle = under(puzzle, rules)
    hints = {"size": puzzle.size} if isinstance(answer, Text) else {}  # empty edges may hide it
    given = None if answer is None else as_puzzle(answer, **hints).givens
    return _report(puzzle, given, Deadline(timeout)).with_grounds(puzzle)


def _report(puzzle: Puzzle, answer: Grid | None, deadline: Deadline) -> Report:
    try:
        grids = {"answer": answer, "stated_solution": puzzle.solution}
        marked: dict[str, Any] = {k: _mark(puzzle, v, deadline) for k, v in grids.items() if v}
        if puzzle.is_full:
            return replace(_of_full(puzzle, deadline), **marked)
    except OutOfTime:
        return Report(puzzle, Verdict.UNKNOWN, ())
    result = result_of(puzzle, deadline)
    report = Report(puzzle, result.verdict, result.solutions, complete=bool(answer), **marked)
    return report if answer else diagnosed(report, partial(_findings, deadline), deadline)


def _findings(deadline: Deadline, report: Report) -> Iterator[Report]:
    """Yield the report with the cells that vary, or with a conflict, if it is small enough."""
    puzzle = report.puzzle
    if report.verdict is Verdict.MULTIPLE and puzzle.cells().count(None) <= MAX_MAGIC_BLANKS:
        yield replace(report, open=cells_at(open_cells(report, deadline), puzzle.size))
    elif report.verdict is Verdict.NONE and puzzle.size <= _LARGEST_DIAGNOSED:
        yield replace(report, conflict=cells_at(_conflict(puzzle, deadline), puzzle.size))


def _properties(square: Puzzle, rules: Puzzle, deadline: Deadline) -> Properties:
    """Examine a full square under the rules of a puzzle."""
    total = rules.total() if rules.notation else rules.stated_sum()
    check = square.time_check(deadline)
    check()
    found = properties_of(array_of(square.givens), rules.numbers, total, check)
    found = replace(found, off=_wrong_lines(found, square.cells(), rules, check))
    return found if rules.allowed_numbers() else replace(found, missing=(), repeated=(), extra=())


def _wrong_lines(
    found: Properties, cells: list[Any], rules: Puzzle, check: Callable[[], None]
) -> tuple[WrongLine, ...]:
    """Return the lines that are off, among those that this kind of square must have."""
    size, off = rules.size, list(found.off)
    if rules.kind == "semi-magic":
        return tuple(line for line in off if "diagonal" not in line.line)
    for line in islice(rules.lines(), 2 * size + 2, None) if not off else ():
        check()
        total = sum(cells[at] for at in line.cells)
        wanted = rules.divided(found.sum * len(line.cells), size)
        if total != wanted:
            name = "+".join(names(cells_at(sorted(line.cells), size)))
            off.append(WrongLine(name, total, total - wanted))
    return tuple(off)


def _of_full(puzzle: Puzzle, deadline: Deadline) -> Report:
    found = _properties(puzzle, puzzle, deadline)
    lenient = puzzle if puzzle.numbers or puzzle.sum is not None else replace(puzzle, sum="any")
    if lenient.accepts(puzzle.cells(), deadline):  # type: ignore[arg-type]
        return Report(puzzle, Verdict.UNIQUE, (puzzle.givens,), complete=True, properties=found)
    return Report(puzzle, Verdict.NONE, (), complete=True, properties=found)


def _mark(puzzle: Puzzle, answer: Grid, deadline: Deadline) -> Marking:
    """Mark an answer. It need not repeat the clues."""
    if len(answer) != puzzle.size:
        cause = _("the answer has order {n}, and the puzzle {size}")
        raise IllegalError(cause.format(n=len(answer), size=puzzle.size))
    pairs = list(zip(puzzle.cells(), chain(*answer), strict=True))
    cells = [given if value is None else value for given, value in pairs]
    changed = [at for at, (given, _v) in enumerate(pairs) if given not in (None, cells[at])]
    empty = [at for at, value in enumerate(cells) if value is None]
    found = None if empty else _properties(Puzzle(in_rows(cells, puzzle.size)), puzzle, deadline)
    right = not empty and puzzle.accepts(cells, deadline)  # type: ignore[arg-type]
    return Marking(right, cells_at(changed, puzzle.size), cells_at(empty, puzzle.size), found)


def open_cells(result: Result, deadline: Deadline) -> list[int]:
    """Return the cells that vary among the solutions, by trying each other number in each."""
    puzzle = result.puzzle
    if puzzle.allowed_numbers() is None:
        solutions = lattice.lattice_of(puzzle, deadline)
        return solutions.open_cells() if solutions else []
    first, second = (list(chain(*grid)) for grid in result.solutions)
    blanks = [at for at, value in enumerate(puzzle.cells()) if value is None]

    def differing_at(blank: int) -> Sequence[int] | None:
        for value in sorted({first[at] or 0 for at in blanks} - {first[blank]}):
            deadline.check()
            for other in search.solutions(puzzle.with_cells({blank: value}), 1, deadline):
                return other
        return None

    return varying_cells(blanks, first, differing_at, (b for b in blanks if first[b] != second[b]))


def _conflict(puzzle: Puzzle, deadline: Deadline) -> list[int]:
    """Return clues that can't all hold, though any fewer can.

    A repeated number or a wrong line is tried first, since a person can follow those.
    """

    def only(kept: list[int]) -> Puzzle:
        deadline.check()
        return puzzle.without(*{*clues} - {*kept})

    cells, clues = puzzle.cells(), puzzle.clues()
    values = sorted({value for value in cells if value is not None})
    groups = [[at for at in clues if cells[at] == value] for value in values]
    groups += [[at for at in line.cells if at in clues] for line in puzzle.lines()]
    obvious = (
        g
        for g in groups
        if puzzle.allowed_numbers() and search.problem_of(only(g), deadline) is None
    )
    conflict = minimal_conflict(next(obvious, clues), lambda g: not any(find(only(g), 1, deadline)))
    return sorted(conflict)
