"""Making a family's lessons, by finding positions in which a technique is the next step.

The positions come from the walk-throughs of new puzzles. Some techniques are too rare for that, so
each family also has a *stock* of positions, which scripts/find_lesson_examples.py has found.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any, Generic, NamedTuple

from loshu.core.cell import Cell
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _
from loshu.core.options import Keywords, Option
from loshu.core.stored import Record, whole
from loshu.draw.scene import Figure
from loshu.io.puzzle import P
from loshu.steps.explanation import Explanation
from loshu.steps.hint import Hint
from loshu.steps.lesson import Key, Lesson, Worked
from loshu.steps.step import Step
from loshu.steps.techniques import Technique, chosen
from loshu.steps.texts import TextTable, texts_in

USUAL_SECONDS = 30
_NEW_FOR_EACH_STOCKED = 6  # a count and not a time, so that a seed gives the same on any machine

Name = Annotated[str, Option("TECHNIQUE", "An id from the verb `techniques`.", is_positional=True)]
Exercises = Annotated[int, Option("N", "How many exercises.", least=0)]
Patience = Annotated[
    float | None,
    Option("SECONDS", f"The time allowed. By default, {USUAL_SECONDS}.", check=Deadline),
]


class Stocked(NamedTuple, Generic[P]):
    """A position of the stock."""

    puzzle: P
    options: Keywords  # with which `generate` makes more puzzles of its kind


def hardest_first(steps: Iterable[Step]) -> list[Step]:
    """Order steps so that a pattern found at the first is least likely to hide an easier one."""
    return sorted(steps, key=lambda step: -step.row.rating)


@dataclass(frozen=True, kw_only=True)
class Course(ABC, Generic[P]):
    """All that a family's lessons are made from. The three functions are its package's."""

    techniques: Sequence[Technique]
    texts: TextTable
    stock: Path
    generate: Callable[..., Any]  # the family's own
    explain: Callable[..., Explanation[P, Step]]
    hint: Callable[..., Hint[P, Step]]

    @abstractmethod
    def read(self, record: Record) -> P | None:
        """Return a stored puzzle of the stock, or None if this family can't use it."""

    @abstractmethod
    def usual_options(self, technique: Technique) -> Keywords:
        """Return the options of `generate` for a technique that has no stock."""

    @abstractmethod
    def position(self, step: Any) -> P:
        """Return a step's puzzle, with the work before the step as the player's."""

    @abstractmethod
    def disguised(self, puzzle: P, chance: Chance) -> P:
        """Return a position that has the same logic and, if its rules allow, looks different."""

    @abstractmethod
    def key(self, step: Any) -> Key:
        """Say how to read a step's sentences and picture."""

    @abstractmethod
    def choices(self, worked: Worked[P]) -> Iterator[tuple[Cell, dict[int, str]]]:
        """Yield each open cell of an exercise, with the values that a pupil may name for it."""

    def start(self, worked: Worked[P]) -> Figure:
        """Draw an exercise."""
        return worked.puzzle.figure()

    def lesson(self, name: str, count: int, seed: int | None, timeout: float | None) -> Lesson[P]:
        """Return the lesson on a technique, or on the easiest one of a group."""
        if (wanted := whole(count)) is None or wanted < 0:
            cause = _("the count is a whole number from 0 up, not {count}")
            raise IllegalError(cause.format(count=quoted(count)))
        if not (rows := chosen(self.techniques, name)):
            raise IllegalError(_("name a technique; the verb `techniques` lists them"))
        row = next((row for row in rows if row.id == name), rows[0])
        deadline = Deadline(USUAL_SECONDS if timeout is None else timeout).without_progress()
        chance, example, worked = Chance(seed) if wanted else None, None, list[Worked[P]]()
        with suppress(OutOfTime):
            example = next(self._examples(row, deadline))
            if chance:
                worked.extend(islice(self._exercises(row, example, chance, deadline), wanted))
        texts, key = texts_in(self.texts, row.id), self.key(example.step) if example else Key()
        seed = chance.seed if chance else None
        starts = tuple(map(self.start, worked))
        return Lesson(row, texts, key, example, tuple(worked), wanted, seed, starts)

    def worked(
        self, puzzle: P, row: Technique, deadline: Deadline, only: str | None = None
    ) -> Worked[P] | None:
        """Return the position with its hint, if that starts with the technique."""
        deadline.check()
        hint = self.hint(puzzle, only=only, timeout=deadline.remaining())
        if hint.timed_out:
            raise OutOfTime
        is_shown = hint.steps and hint.steps[0].technique == row.id
        return Worked(puzzle, hint.steps[0]) if is_shown else None

    def walks(self, options: Keywords, seed: int, deadline: Deadline) -> Iterator[Sequence[Step]]:
        """Yield the steps of one new puzzle after another, until time runs out."""
        for made in self.generate(
            10**6, **options, seed=seed, jobs=1, timeout=deadline.remaining()
        ).at_most():
            steps = self.explain(made.puzzle, timeout=deadline.remaining()).steps
            deadline.check()
            yield steps
        raise OutOfTime

    def stocked(self, row: Technique) -> list[Stocked[P]]:
        lines = map(json.loads, self.stock.read_text(encoding="utf-8").splitlines())
        own = (line for line in lines if line["technique"] == row.id)
        return [Stocked(p, line["options"]) for line in own if (p := self.read(line["position"]))]

    def _examples(self, row: Technique, deadline: Deadline) -> Iterator[Worked[P]]:
        """Yield positions where the technique applies, though an easier one may apply too."""

        def positions() -> Iterator[P]:
            yield from (each.puzzle for each in self.stocked(row))
            for steps in self.walks(self.usual_options(row), 0, deadline):
                hard = (step for step in steps if not step.is_routine or step.row is row)
                yield from map(self.position, hardest_first(hard))

        for puzzle in positions():
            if found := self.worked(puzzle, row, deadline, self.alone(row)):
                yield found

    def alone(self, row: Technique) -> str:
        """Return the `only` with which a hint looks for just this technique."""
        return row.id

    def _exercises(
        self, row: Technique, example: Worked[P], chance: Chance, deadline: Deadline
    ) -> Iterator[Worked[P]]:
        """Yield different positions in which the technique is the easiest step."""
        seen = {example.puzzle}
        for positions in self._sources(row, chance, deadline):
            for puzzle in positions:
                if puzzle not in seen and (found := self.worked(puzzle, row, deadline)):
                    seen.add(puzzle)
                    yield found
                    break  # two positions of one puzzle would give each other away

    def _sources(self, row: Technique, chance: Chance, deadline: Deadline) -> Iterator[Iterable[P]]:
        """Yield the positions to try from each new puzzle, and now and then from the stock."""
        stock = self.stocked(row)
        options = stock[0].options if stock else self.usual_options(row)
        turns = cycle(stock[::-1])  # the first is the example
        for number, steps in enumerate(self.walks(options, chance.below(1 << 32), deadline), 1):
            yield (self.position(step) for step in steps if step.row is row)
            if stock and number % _NEW_FOR_EACH_STOCKED == 1:
                yield [self.disguised(next(turns).puzzle, chance)]
