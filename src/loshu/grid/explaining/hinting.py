"""Help from a player's own entries and pencil marks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from loshu.core.cell import cell_at, packed
from loshu.core.deadline import Deadline
from loshu.core.messages import _, some
from loshu.core.options import Option, Timeout
from loshu.core.stored import Record
from loshu.core.verdict import Verdict, judge
from loshu.draw.scene import Ring, Scene, Shade
from loshu.grid import kernel, picture
from loshu.grid.board import Board
from loshu.grid.constraints import mask_of
from loshu.grid.explaining.ladder import Ladder, ladder_for
from loshu.grid.explaining.step import Step
from loshu.grid.explaining.techniques import TECHNIQUES
from loshu.grid.explaining.techniques.position import Position
from loshu.grid.puzzle import P, Puzzle
from loshu.steps import hint as shared
from loshu.steps.hint import TECHNIQUE, WHERE, Mistake, require_strength
from loshu.steps.step import Stuck
from loshu.steps.techniques import Only, Without, chosen

Onward = Annotated[bool, Option("", "Go on until a step fills a cell.")]
Entries = Annotated[
    object, Option("GRID", "Your grid so far, as a file or text.", is_source=True, is_for_one=True)
]


@dataclass(frozen=True)
class Hint(shared.Hint[P, Step]):
    """What `hint` found in a player's work: the `mistakes`, or else the next `steps`."""

    def after(self) -> Record:
        """Return the stored puzzle after following the hint, which may change the pencil marks."""
        removed = [candidate for step in self.steps for candidate in step.remove]
        start = self.steps[0].before.marks if removed else self.puzzle.candidates
        marks: list[list[Any]] = [list(row) for row in start or ()]
        for (r, c), value in removed:
            marks[r][c] = [mark for mark in marks[r][c] if mark != value]
        for (r, c), kind, value in self.mistakes:
            if kind == "marks":
                marks[r][c] = [*marks[r][c], value]
        entries = self.followed(self.puzzle.entries)
        return self.puzzle.changed(entries=entries, candidates=marks or None).to_json()

    def mistake_sentences(self) -> Iterator[str]:
        if self.strength == WHERE:
            row = self.puzzle.board.geometry.units[self.mistakes[0].cell.row]
            yield _("Look {in_units}.").format(in_units=row.where())
        elif self.strength == TECHNIQUE:
            yield _("Look at {cells}.").format(cells=some([m.cell for m in self.mistakes]))
        else:
            yield from map(self._why, self.mistakes)

    def _why(self, mistake: Mistake) -> str:
        """Say why an entry is wrong, or what a cell's pencil marks lack."""
        puzzle, (cell, kind, value) = self.puzzle, mistake
        fields = {"cell": cell, "symbol": puzzle.symbol(value)}
        if kind == "marks":
            return _("The pencil marks of {cell} should still include {symbol}.").format(**fields)
        if given := puzzle.givens[cell.row][cell.column]:
            text = _("{cell} is a clue, and must stay {symbol}.")
            return text.format(cell=cell, symbol=puzzle.symbol(given))
        grid, index = packed(puzzle.position()), cell.row * puzzle.size + cell.column
        for unit in puzzle.board.geometry.units:
            for other in unit.cells if index in unit.cells else ():
                if other != index and grid[other] == value:
                    text = _("{cell} can't be {symbol}: {other} has that already, {in_unit}.")
                    fields |= {"other": cell_at(other, puzzle.size), "in_unit": unit.where()}
                    return text.format(**fields)
        geometry, without = puzzle.board.geometry, grid[:index] + bytes(1) + grid[index + 1 :]
        for rule in geometry.broken(grid):
            if rule not in geometry.broken(without):
                return _("{cell} can't be {symbol}: that breaks {rule}.").format(
                    rule=rule.name(), **fields
                )
        if self.verdict is Verdict.MULTIPLE:
            text = _("{cell} is not {symbol}: no solution has that with the earlier entries.")
            return text.format(**fields)
        return _("{cell} is not {symbol}: that leads to no solution.").format(**fields)

    def mistake_scene(self) -> Scene:
        puzzle = self.puzzle
        scene = picture.scene(puzzle, puzzle.entries, marks=picture.marks_of(puzzle))
        row = (Shade(self.mistakes[0].cell.row, column) for column in range(puzzle.size))
        rings = (Ring(*mistake.cell) for mistake in self.mistakes)
        return replace(scene, items=(*scene.items, *(row if self.strength == WHERE else rings)))


def _work(puzzle: Puzzle) -> Iterator[tuple[int, int, int]]:
    """Yield each cell that the player has written in, with its entry and the mask of its values.

    The entry is 0 for a cell that has only pencil marks.
    """
    entries = packed(puzzle.entries or puzzle.givens)
    for cell, (entry, given) in enumerate(zip(entries, puzzle.board.givens, strict=True)):
        if entry and entry != given:
            yield cell, entry, mask_of([entry])
    marks = (marks for row in puzzle.candidates or () for marks in row)
    for cell, values in enumerate(marks):
        if values and not entries[cell] and not puzzle.board.givens[cell]:
            yield cell, 0, mask_of(values)


def _mistakes(puzzle: Puzzle, found: list[bytes], deadline: Deadline) -> Iterator[Mistake]:
    """Yield the player's mistakes. Each leaves no solution, given the right work before it."""
    board, solution = puzzle.board, found[0]
    allowed = list(board.masks())
    for cell, entry, mask in _work(puzzle):
        before = allowed[cell]
        allowed[cell] &= mask
        if len(found) > 1 and not mask >> solution[cell] - 1 & 1:
            narrower = Board(board.geometry, board.givens, tuple(allowed))
            deadline.check()
            solution = next(kernel.solutions(narrower, 1, deadline), solution)
        if not mask >> solution[cell] - 1 & 1:
            allowed[cell] = before
            at = cell_at(cell, puzzle.size)
            yield Mistake(at, "entry", entry) if entry else Mistake(at, "marks", solution[cell])


def hint(
    puzzle: P,
    played: Puzzle | None,
    strength: int,
    all: bool,
    onward: bool,
    only: Only,
    without: Without,
    timeout: Timeout,
) -> Hint[P]:
    """Return the mistakes or the next step. `played` replaces the puzzle's own entries."""
    require_strength(strength)
    if played:
        grid = played.position_in(puzzle.symbols)
        puzzle = replace(puzzle, entries=grid, candidates=picture.marks_of(played))
    rows, deadline, board = chosen(TECHNIQUES, only, without), Deadline(timeout), puzzle.board
    verdict, found = judge(kernel.solutions(board, 2, deadline), board.accepts)
    is_full = 0 not in packed(puzzle.position())
    steps = _steps(puzzle, ladder_for(board, verdict, rows), deadline, all, onward)
    mistakes = _mistakes(puzzle, found, deadline)
    return Hint(puzzle, verdict, strength).completed(mistakes, is_full, steps)


def _steps(
    puzzle: Puzzle, ladder: Ladder, deadline: Deadline, every: bool, onward: bool
) -> Iterator[Step]:
    """Yield the next steps from the player's position, which has no mistake."""
    p, step = Position(puzzle.board, deadline), None
    for cell, entry, mask in _work(puzzle):
        p.place(cell, entry) if entry else p.keep_only(cell, mask)
    p.has_marks |= bool(puzzle.candidates)
    for move in ladder.every(p) if every else ladder.climb(p):
        yield (step := Step.of(move, p.snapshot(puzzle)))
        if not every and (step.place or not onward):
            return
    if step is None and ladder.can_go_on(p):
        raise Stuck
