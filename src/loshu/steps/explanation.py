"""Every step, from the clues to as far as logic goes."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    """A sequence of steps. Saved as .html or .pdf, an explanation has a picture for each."""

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
        for number, step in enumerate(self.steps, 1):
            first, *rest = step.sentences()
            notes += [f"{number}. {step.name}. {first}", *(f"  {line}" for line in rest)]
        panels = replace(start.panels[0], label=_("Start")), replace(self.scene(), label=_("End"))
        return Figure(panels, start.title, (*notes, *[""] * bool(self.steps), *self.ending()))

    def step(self, number: int) -> S:
        """Return a step by its printed number, from 1."""
        if not 1 <= number <= len(self.steps):
            raise IllegalError(f"there is no step {number}: the explanation has {len(self.steps)}")
        return self.steps[number - 1]

    def page(self, number: int) -> Figure:
        """Draw the step of this number, as a page of the walk-through."""
        step = self.step(number)
        title = _("Step {number}: {name}").format(number=number, name=step.name)
        return replace(step.figure(), title=title)

    def pages(self) -> Iterator[Figure]:
        start = self.puzzle.figure()
        title = start.title or _("A solution, step by step")
        notes = *self.verdict_sentences(), self.key(), self.legend()
        yield Figure(start.panels, title, (*start.notes, *notes))
        yield from map(self.page, range(1, len(self.steps) + 1))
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
        record |= {"grid": self.grid, "open": names(self.open)} | self.grounds_json()
        return record | (self.verification.to_json() if self.verification else {})
