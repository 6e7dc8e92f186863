"""The lessons of Sudoku and of Latin squares, which share their techniques and their stock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from loshu.core.cell import Cell, cell_at, in_rows, names
from loshu.core.chance import Chance
from loshu.core.messages import _, listed
from loshu.core.options import Keywords
from loshu.core.stored import Record
from loshu.draw.scene import Figure
from loshu.grid.explaining import explanation, step_picture
from loshu.grid.explaining.step import Step
from loshu.grid.explaining.techniques import TECHNIQUES
from loshu.grid.explaining.texts import TEXTS
from loshu.grid.puzzle import P
from loshu.grid.rules import Boxes
from loshu.steps import course
from loshu.steps.lesson import Key, Worked
from loshu.steps.techniques import Technique
from loshu.steps.texts import TextTable

T = TypeVar("T")

_STOCK = Path(__file__).with_name("stock.jsonl")


@dataclass(frozen=True, kw_only=True)
class Course(course.Course[P]):
    techniques: Sequence[Technique] = TECHNIQUES
    texts: TextTable = field(default_factory=lambda: TEXTS)
    stock: Path = _STOCK
    kind: type[P]
    plain: Keywords  # the options of `generate` for a puzzle with no further rules
    variant: Keywords  # and for one with cages

    def read(self, record: Record) -> P | None:
        """A Sudoku is a Latin square with boxes, so it serves both families."""
        is_usable = self.kind.family in ("latin", record["family"])
        return self.kind.from_json(record | {"family": self.kind.family}) if is_usable else None

    def stocked(self, row: Technique) -> list[course.Stocked[P]]:
        """Give a borrowed Sudoku this family's options, since `generate` may not take its own."""
        found = super().stocked(row)
        if self.kind.family == "sudoku":
            return found
        own = [each for each in found if not _boxes(each.puzzle)]
        return own or [each._replace(options=self.usual_options(row)) for each in found]

    def usual_options(self, technique: Technique) -> Keywords:
        return self.variant if "variants" in technique.groups else self.plain

    def position(self, step: Step) -> P:
        before = step.before
        puzzle = before.puzzle
        entries = [
            [None if given else value for given, value in zip(*rows, strict=True)]
            for rows in zip(puzzle.givens, before.grid, strict=True)
        ]
        marks = before.marks if before.has_marks or not step.place else None
        return self.kind(puzzle.givens, puzzle.rules, entries=entries, candidates=marks)

    def disguised(self, puzzle: P, chance: Chance) -> P:
        """Shuffle the symbols, and the lines as far as the boxes allow."""
        boxes = _boxes(puzzle)
        if len(puzzle.rules) > bool(boxes):
            return puzzle

        def lines(band: int) -> list[int]:
            bands = chance.shuffled(in_rows(range(puzzle.size), band))
            return [line for each in bands for line in chance.shuffled(each)]

        rows, columns = lines(boxes.rows if boxes else 1), lines(boxes.columns if boxes else 1)
        labels = [0, *chance.shuffled(range(1, puzzle.size + 1))]

        def moved(grid: Sequence[Sequence[T]] | None) -> list[list[T]]:
            return [[grid[r][c] for c in columns] for r in rows] if grid else []

        givens, entries = (
            [[labels[value or 0] for value in row] for row in moved(grid)]
            for grid in (puzzle.givens, puzzle.entries)
        )
        marks = [[[labels[v] for v in each or ()] for each in r] for r in moved(puzzle.candidates)]
        work: Keywords = {"entries": entries or None, "candidates": marks or None}
        return self.kind(givens, puzzle.rules, **work)

    def key(self, step: Step) -> Key:
        in_text = _(
            "A cell with several symbols shows its candidates. Brackets mark the cells that "
            "the step is about, and 6-2 says that 6 stays and 2 is removed."
        )
        return Key(explanation.key(step.before.puzzle), explanation.legend(), in_text)

    def choices(self, worked: Worked[P]) -> Iterator[tuple[Cell, dict[int, str]]]:
        """Without pencil marks a cell may take any symbol, or its choices would give them away."""
        puzzle, every = worked.puzzle, range(1, worked.puzzle.size + 1)
        for r, row in enumerate(puzzle.position()):
            for c in (c for c, value in enumerate(row) if not value):
                marks = puzzle.candidates[r][c] if puzzle.candidates else None
                yield Cell(r, c), {value: puzzle.symbol(value) for value in sorted(marks or every)}

    def start(self, worked: Worked[P]) -> Figure:
        """Number the rows and columns, which the answers name, and say what text can't show."""
        drawn, (puzzle, step) = worked.puzzle.figure(), worked
        assert isinstance(step, Step)
        givens = (cell_at(cell, puzzle.size) for cell in puzzle.board.clues())
        clues = _("The clues are {cells}.").format(cells=listed(names(givens)))
        notes = (*drawn.notes, *[clues] * step.technique.startswith("avoidable"))
        return replace(
            drawn, panels=(step_picture.bare(step.before, bool(puzzle.candidates)),), notes=notes
        )


def _boxes(puzzle: P) -> Boxes | None:
    return next((rule for rule in puzzle.rules if isinstance(rule, Boxes)), None)
