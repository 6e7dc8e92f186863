"""Solving as a person would, step by step."""

from dataclasses import dataclass, field, replace

from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.messages import _
from loshu.core.options import Timeout
from loshu.core.verdict import Verdict, judge
from loshu.draw.scene import Ring, Scene, Shade
from loshu.grid import kernel, picture
from loshu.steps import explanation
from loshu.steps.techniques import Only, Without, chosen
from loshu.sudoku.explaining.ladder import Ladder
from loshu.sudoku.explaining.prospects import Prospects
from loshu.sudoku.explaining.state import State
from loshu.sudoku.explaining.step import Step, words_for
from loshu.sudoku.explaining.techniques import TECHNIQUES, Technique
from loshu.sudoku.explaining.techniques.deduction import Options
from loshu.sudoku.explaining.techniques.position import Position
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.puzzle import Puzzle


@dataclass(frozen=True, kw_only=True)
class Explanation(explanation.Explanation[Puzzle, Step]):
    after: State = field(repr=False)
    emptied: Options | None = field(repr=False)

    def clash(self) -> str | None:
        board, symbol = self.puzzle.board, self.puzzle.symbol
        for first, second, unit in board.geometry.clashes(board.givens):
            cells = self.after.layout.cells
            return _("{first} and {second} both hold {symbol}, {in_unit}.").format(
                first=cells[first],
                second=cells[second],
                symbol=symbol(board.givens[first]),
                in_unit=unit.where(),
            )
        if not self.emptied:
            return None
        return _("Now {clash}.").format(clash=words_for(self.after).nothing(self.emptied))

    def scene(self) -> Scene:
        scene = picture.scene(self.puzzle, self.grid, marks=self.after.marks)
        if not self.emptied:
            return scene
        unit, cells = self.emptied.unit, self.after.layout.cells
        shades = (Shade(*cells[cell]) for cell in (unit.cells if unit else ()))
        return replace(
            scene, items=(*scene.items, *shades, *(Ring(*c) for c in self.emptied.cells))
        )

    def key(self) -> str:
        return _(
            "r1c3 is the cell in row 1, column 3. Boxes and regions are numbered in reading "
            "order. A cell's candidates are the symbols that it can still hold. Two cells see each "
            "other if they can't hold the same symbol: they share a row, a column, a box, a region "
            "or a marked diagonal."
        )

    def legend(self) -> str:
        return _(
            "Small symbols are candidates. Shading shows where to look, a ring a solved cell, and "
            "a cross a removed candidate. Circles mark what the step rests on, and squares an "
            "assumption or the other side of a pair. A solid arrow forces a candidate, and a "
            "dashed one rules it out."
        )


def ladder_for(puzzle: Puzzle, verdict: Verdict, rows: tuple[Technique, ...]) -> Ladder:
    """Uniqueness patterns are left out unless uniqueness is proved."""
    if verdict is not Verdict.UNIQUE:
        rows = tuple(row for row in rows if "uniqueness" not in row.groups)
    return Ladder(rows, Prospects(puzzle.board)) if verdict is Verdict.MULTIPLE else Ladder(rows)


@takes_puzzle
def explain(
    puzzle: Puzzle, *, only: Only = None, without: Without = None, timeout: Timeout = None
) -> Explanation:
    """Every step from the clues. `only` and `without` take techniques' ids and groups."""
    rows, deadline, board = chosen(TECHNIQUES, only, without), Deadline(timeout), puzzle.board
    puzzle = replace(puzzle, entries=None, candidates=None, solution=None)
    verdict, _found = judge(kernel.solutions(board, 2, deadline), board.accepts)
    p, ladder = Position(board, deadline), ladder_for(puzzle, verdict, rows)
    steps: list[Step] = []
    timed_out, stuck = verdict is Verdict.UNKNOWN, False
    if not timed_out and not any(board.geometry.clashes(board.givens)):
        try:
            for rung in ladder.climb(p, is_solvable=verdict is not Verdict.NONE):
                steps.append(Step.of(rung, State.of(puzzle, p)))  # noqa: PERF401 (time may run out)
            stuck = bool(p.unsolved) and not p.clash() and ladder.follows(p)
        except OutOfTime:
            timed_out = True
    after = State.of(puzzle, p)
    return Explanation(
        puzzle, verdict, tuple(steps), after.grid, timed_out, stuck, after=after, emptied=p.clash()
    )
