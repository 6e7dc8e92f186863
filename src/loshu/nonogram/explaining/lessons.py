"""Lessons on the techniques of nonograms."""

from collections.abc import Iterator
from pathlib import Path

from loshu.core.cell import Cell, cell_at
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.messages import _
from loshu.core.options import Keywords, Seed
from loshu.core.stored import Record
from loshu.nonogram.explaining import explanation
from loshu.nonogram.explaining.hinting import hint
from loshu.nonogram.explaining.line_view import value_name
from loshu.nonogram.explaining.position import grid_of
from loshu.nonogram.explaining.step import LineStep, Step
from loshu.nonogram.explaining.techniques import CONTRADICTION, NESTED, TECHNIQUES
from loshu.nonogram.explaining.texts import TEXTS
from loshu.nonogram.generating.generator import generate
from loshu.nonogram.puzzle import Puzzle, known_cells
from loshu.steps import course
from loshu.steps.course import Exercises, Name, Patience
from loshu.steps.lesson import Key, Lesson, Worked
from loshu.steps.techniques import Technique


class Course(course.Course[Puzzle]):
    def read(self, record: Record) -> Puzzle:
        return Puzzle.from_json(record)

    def usual_options(self, technique: Technique) -> Keywords:
        return {"size": 10, "theme": "abstract", "grade": "hard"}

    def position(self, step: Step) -> Puzzle:
        puzzle = step.puzzle
        return Puzzle(puzzle.rows, puzzle.columns, entries=grid_of(step.before, puzzle.width))

    def disguised(self, puzzle: Puzzle, chance: Chance) -> Puzzle:
        """Reflect it, or not, in each of the two axes."""
        down, across = chance.choice((1, -1)), chance.choice((1, -1))
        return Puzzle(
            [clue[::across] for clue in puzzle.rows[::down]],
            [clue[::down] for clue in puzzle.columns[::across]],
            entries=puzzle.entries and [row[::across] for row in puzzle.entries[::down]],
        )

    def alone(self, row: Technique) -> str:
        """A nested contradiction is tried only after the plain ones, whose group has both."""
        return CONTRADICTION.id if row is NESTED else row.id

    def key(self, step: Step) -> Key:
        legend = explanation.legend(step.puzzle, [step])
        in_text = _("In text, brackets stand for a ring, and * marks where to look.")
        return Key(explanation.key(), legend, f"{legend} {in_text}")

    def choices(self, worked: Worked[Puzzle]) -> Iterator[tuple[Cell, dict[int, str]]]:
        puzzle = worked.puzzle
        values = {value: value_name(puzzle, value) for value in range(puzzle.colours, -1, -1)}
        known = dict(known_cells(puzzle.entries))
        for index in range(puzzle.width * puzzle.height):
            if index not in known:
                yield cell_at(index, puzzle.width), values

    def worked(
        self, puzzle: Puzzle, row: Technique, deadline: Deadline, only: str | None = None
    ) -> Worked[Puzzle] | None:
        """Plain overlap ignores what is known of its line, so a pupil would find more than it."""
        found = super().worked(puzzle, row, deadline, only)
        if found and row.id == "overlap" and puzzle.entries and isinstance(found.step, LineStep):
            kind, number = found.step.line
            lines = puzzle.entries if kind == "row" else tuple(zip(*puzzle.entries, strict=True))
            return found if {*lines[number]} == {None} else None
        return found


COURSE = Course(
    techniques=TECHNIQUES,
    texts=TEXTS,
    stock=Path(__file__).with_name("stock.jsonl"),
    generate=generate,
    explain=explanation.explain,
    hint=hint,
)


def lesson(
    technique: Name, *, count: Exercises = 0, seed: Seed = None, timeout: Patience = None
) -> Lesson[Puzzle]:
    """Return a `Lesson` on a technique: its `definition`, `why` it is sound, and an `example`.

    It has `count` `exercises`, which are puzzles with a player's work so far. In each, the
    technique is the easiest next step. A `seed` repeats them. After `timeout` seconds, by default
    30, the lesson has the exercises found so far, and `timed_out` is set.

    >>> from loshu import nonogram
    >>> (exercise,) = nonogram.lesson("glue", count=1, seed=1).exercises
    >>> nonogram.hint(exercise).steps[0].technique
    'glue'
    """
    return COURSE.lesson(technique, count, seed, timeout)
