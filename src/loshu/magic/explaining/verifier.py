"""Checks the steps of a saved explanation. It shares no reasoning with the techniques."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from loshu.core.cell import cells_at, in_rows, names
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.messages import _
from loshu.core.options import Timeout
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.magic.formats import as_puzzle
from loshu.magic.fractions import in_json, require_number
from loshu.magic.puzzle import Puzzle
from loshu.magic.solver import find, result_of
from loshu.steps.verification import Flaw, Verification, read_cell, record_of, replay


class _Replay:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline, self.size = puzzle, deadline, puzzle.size
        self.cells: list[Any] = puzzle.cells()
        self.total: Any = puzzle.stated_sum()
        self.lines = [sorted(line.cells) for line in puzzle.lines()]

    def index(self, name: object) -> int:
        row, column = read_cell(name, self.size, self.size)
        return row * self.size + column

    def take(self, step: Record) -> None:
        """Confirm a step, which places one number or else finds the sum, and apply it."""
        given = [each for each in step["premises"] if each["type"] == "line"]
        lines = [sorted(map(self.index, each["cells"])) for each in given]
        if any(line not in self.lines for line in lines):
            raise Flaw("it uses cells that are no line of the square")
        if step["remove"] or step["place"][1:]:
            raise Flaw("it claims more than one number")
        at = self.index(step["place"][0]["cell"]) if step["place"] else None
        value = require_number(
            step["sum"] if at is None else step["place"][0]["value"], _("a value")
        )
        if at is not None and self.cells[at] is not None:
            raise Flaw("its cell is filled already")
        if given and all("weight" in each for each in given):
            weights = [Fraction(require_number(each["weight"], _("a value"))) for each in given]
            is_sound = self._isolates(lines, weights, at, value)
        elif not (numbers := self.puzzle.allowed_numbers()):
            raise Flaw("the puzzle has no list of numbers")
        elif at is None:
            is_sound = sum(numbers) == value * self.size
        else:
            left = Counter(numbers) - Counter(self.cells)
            by_cases = {"type": "cases"} in step["premises"]
            is_sound = not any(
                self._solves(at, n) if by_cases else all(self._fits(k, at, n, left) for k in lines)
                for n in left.keys() - {value}
            )
        if not is_sound:
            raise Flaw(f"its premises don't force {value}")
        if at is None:
            self.total = value
        else:
            self.cells[at] = value

    def _isolates(
        self, lines: list[list[int]], weights: list[Fraction], at: int | None, value: Any
    ) -> bool:
        """Return True if the weighted lines make an equation in one unknown, with this root."""
        factors: dict[int | None, Fraction] = {}  # the sum is under None
        for line, weight in zip(lines, weights, strict=True):
            for key, times in [
                *((k, weight) for k in line),
                (None, -weight * len(line) / self.size),
            ]:
                factors[key] = factors.get(key, 0) + times
        known = dict[int | None, Any](enumerate(self.cells)) | {None: self.total, at: value}
        terms = [(times, known[key]) for key, times in factors.items() if times]
        is_closed = bool(factors.get(at)) and all(number is not None for _times, number in terms)
        return is_closed and not sum(times * number for times, number in terms)

    def _fits(self, line: list[int], at: int, value: Any, left: Counter[Any]) -> bool:
        """Return True if the unused numbers can complete a line, with this value in this cell."""

        def sums(blanks: int, unused: Counter[Any]) -> Iterator[Any]:
            self.deadline.check()
            if blanks < 2:
                yield from unused if blanks else [0]
                return
            for first in unused:
                yield from (first + rest for rest in sums(blanks - 1, unused - Counter([first])))

        if at not in line:
            return True
        held = [value if k == at else self.cells[k] for k in line]
        lack = Fraction(self.total * len(line), self.size) - sum(filter(None, held))
        return lack in sums(held.count(None), left - Counter([value]))

    def _solves(self, at: int, value: Any) -> bool:
        tried = self.puzzle.with_cells(dict(enumerate(self.cells)) | {at: value})
        return any(find(tried, 1, self.deadline))

    def ending(self) -> Record:
        blanks = [at for at, value in enumerate(self.cells) if value is None]
        solved = not blanks and self.puzzle.accepts(self.cells)
        grid = in_json(in_rows(self.cells, self.size))
        ending = {"grid": grid, "open": names(cells_at(blanks, self.size)), "solved": solved}
        return ending | ({"verdict": Verdict.UNIQUE} if solved else {})


def verify(explanation: Any, *, timeout: Timeout = None) -> Verification:
    """Check that each step of an explanation, or of its JSON record, follows from its premises.

    The solver confirms a step by cases. Past `timeout` seconds, a step counts as not verified.

    >>> from loshu import magic
    >>> magic.verify(magic.explain("8 . . / . . . / . 9 .")).ok
    True
    """
    record, deadline = record_of(explanation), Deadline(timeout)
    stated = {
        key: record.get(key) for key in ("version", "family", "puzzle", "rules") if key in record
    }
    state = _Replay(puzzle := as_puzzle(stated), deadline)

    def take(step: Record) -> None:
        try:
            state.take(step)
        except OutOfTime:
            raise Flaw("time ran out before it was checked") from None

    return replay(record, take, state.ending, lambda: result_of(puzzle, deadline).verdict)
