"""Every step, from the clues to as far as logic goes."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Generic

from loshu.core.cell import Cell, Grid, names
from loshu.core.errors import IllegalError
from loshu.core.grounds import Grounded
from loshu.core.messages import _, ngettext, some
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.io.puzzle import P
from loshu.steps.step import S
from loshu.steps.verification import Verification


@dataclass(frozen=True)
class Explanation(Grounded, Drawable, Generic[P, S]):
    """A sequence of steps. Saved as .html or .pdf, an explanation has pictures of them."""

    puzzle: P  # the clues and the rules, with no entries and no solution
    verdict: Verdict
    steps: tuple[S, ...]
    grid: Grid  # after the last step
    timed_out: bool = False
    stuck: bool = False  # more follows, but not by the techniques that are switched on
    verification: Verification | None = None

    @abstractmethod
    def scene(self) -> Scene:
        """Draw the position after the last step."""

    @abstractmethod
    def clash(self) -> str | None:
        """Say why the last position is impossible, or return None if no rule is broken."""

    def __iter__(self) -> Iterator[S]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> S:
        return self.steps[index]

    @property
    def open(self) -> tuple[Cell, ...]:
        """The cells that are still unknown after the last step."""
        rows = enumerate(self.grid)
        return tuple(Cell(r, c) for r, row in rows for c, value in enumerate(row) if value is None)

    @property
    def solved(self) -> bool:
        return not self.open and not self.clash()

    @property
    def ok(self) -> bool:
        """False if the steps were verified, and one has a flaw."""
        return not self.verification or self.verification.ok

    def ending(self) -> Iterator[str]:
        """Yield the sentences that say how far the steps got, and why they stop there."""
        if self.verdict_as_read:
            yield from self.verdict_sentences()
        elif clash := self.clash():
            yield clash
            yield _("So the puzzle has no solution.")
        elif self.solved:
            steps = len(self.steps)
            yield ngettext("Solved in {n} step.", "Solved in {n} steps.", steps).format(n=steps)
        else:
            if self.timed_out:
                yield _("Time ran out before the explanation was complete.")
            elif self.stuck:
                yield _("The techniques that are switched on go no further.")
            else:
                yield _("Logic goes no further: what is left differs among the solutions.")
            text = ngettext(
                "{n} cell stays open: {cells}.", "{n} cells stay open: {cells}.", len(self.open)
            )
            yield text.format(n=len(self.open), cells=some(self.open))
        if self.verification:
            yield str(self.verification)

    def figure(self) -> Figure:
        start = self.puzzle.figure()
        notes = [*start.notes, *self.verdict_sentences(), self.key(), ""]
        for numbers in self.passages():
            if len(numbers) > 1:
                notes.append(f"{numbers[0]}–{numbers[-1]}. {self.summary(numbers)}")
                continue
            step = self.step(number := numbers[0])
            first, *rest = *step.sentences(), *self._introduction(number)
            notes += [f"{number}. {step.name}. {first}", *(f"  {line}" for line in rest)]
        panels = replace(start.panels[0], label=_("Start")), replace(self.scene(), label=_("End"))
        return replace(
            start, panels=panels, notes=(*notes, *[""] * bool(self.steps), *self.ending())
        )

    @cached_property
    def _first_uses(self) -> frozenset[int]:
        """The numbers of the steps at which a technique first appears."""
        latest_first = reversed(list(enumerate(self.steps, 1)))
        return frozenset({step.technique: number for number, step in latest_first}.values())

    def idea(self, number: int) -> str:
        """Return the idea of a step's technique if this is its first use, and otherwise ""."""
        return self.step(number).idea if number in self._first_uses else ""

    def _introduction(self, number: int) -> list[str]:
        idea = self.idea(number)
        return [_("The idea: {idea}").format(idea=idea)] if idea else []

    def passages(self) -> Iterator[Sequence[int]]:
        """Yield the steps' numbers as a walk-through groups them: a routine run, or one step.

        A technique's first use is never folded, so the reader has seen each kind in full.
        """

        def is_folded(number: int) -> bool:
            return self.step(number).is_routine and number not in self._first_uses

        for folded, group in groupby(range(1, len(self.steps) + 1), is_folded):
            numbers = list(group)
            yield from [numbers] if folded else ([number] for number in numbers)

    def summary(self, numbers: Sequence[int]) -> str:
        """Say what a run of routine steps finds."""
        return " ".join(self.step(number).text for number in numbers)

    def summary_scenes(self, numbers: Sequence[int]) -> tuple[Scene, ...]:
        """Draw what a run of routine steps finds."""
        return self.step(numbers[-1]).scenes()

    def step(self, number: int) -> S:
        """Return a step by its printed number, from 1."""
        if not 1 <= number <= len(self.steps):
            cause = _("there is no step {number}: the explanation has {n}")
            raise IllegalError(cause.format(number=number, n=len(self.steps)))
        return self.steps[number - 1]

    def page(self, number: int) -> Figure:
        """Draw the step of this number, as a page of the walk-through."""
        step = self.step(number)
        title = _("Step {number}: {name}").format(number=number, name=step.name)
        figure = step.figure()
        return replace(figure, title=title, notes=(*self._introduction(number), *figure.notes))

    def _passage_page(self, numbers: Sequence[int]) -> Figure:
        if len(numbers) == 1:
            return self.page(numbers[0])
        title = _("Steps {first}–{last}").format(first=numbers[0], last=numbers[-1])
        return Figure(self.summary_scenes(numbers), title, (self.summary(numbers),))

    def pages(self) -> Iterator[Figure]:
        start = self.puzzle.figure()
        title = start.title or _("A solution, step by step")
        notes = *self.verdict_sentences(), self.key(), self.legend()
        yield replace(start, title=title, notes=(*start.notes, *notes))
        yield from map(self._passage_page, self.passages())
        yield Figure((self.scene(),), _("End"), tuple(self.ending()))

    @abstractmethod
    def key(self) -> str:
        """Say how to read the steps' sentences."""

    @abstractmethod
    def legend(self) -> str:
        """Say how to read the steps' pictures."""

    def to_json(self) -> Record:
        """Return the steps with the stored puzzle, so that the record can be checked on its own."""
        record = self.puzzle.to_json() | fields_of(self, "verdict", "solved", "timed_out", "steps")
        for number in self._first_uses:
            if idea := self.idea(number):
                record["steps"][number - 1]["idea"] = idea
        record |= {"grid": self.grid, "open": names(self.open)} | self.grounds_json()
        return record | (self.verification.to_json() if self.verification else {})
