"""Help from a player's own position: a mistake, or else the easiest next step."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Generic, Literal, NamedTuple, Self

from loshu.core.cell import Cell, Grid
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, quoted
from loshu.core.grounds import Grounded
from loshu.core.messages import _, ngettext
from loshu.core.options import Option
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.io.puzzle import P
from loshu.steps.step import S, Step, collect

WHERE, TECHNIQUE, WHOLE = STRENGTHS = 1, 2, 3
Strength = Annotated[
    int, Option("N", "1: where to look. 2: which technique. 3: the whole step.", least=1, most=3)
]
All = Annotated[bool, Option("", "Every step that is available now.")]


class Mistake(NamedTuple):
    """An entry that no solution has with the others, or pencil marks that leave out `value`."""

    cell: Cell
    kind: Literal["entry", "marks"]
    value: int


def require_strength(strength: int) -> None:
    if strength not in STRENGTHS:
        cause = _("a hint's strength is 1, 2 or 3, not {strength}")
        raise IllegalError(cause.format(strength=quoted(strength)))


@dataclass(frozen=True)
class Hint(Grounded, Drawable, Generic[P, S]):
    """A player's `mistakes` or, if there are none, the next `steps`.

    `strength` limits how much the text and the picture give away. The fields are always complete.
    """

    puzzle: P  # with the player's work
    verdict: Verdict
    strength: int = WHOLE
    mistakes: tuple[Mistake, ...] = ()
    steps: tuple[S, ...] = ()  # the easiest first; none where there is a mistake
    solved: bool = False
    timed_out: bool = False
    stuck: bool = False  # more follows, but not by the techniques that are switched on

    @abstractmethod
    def mistake_sentences(self) -> Iterator[str]:
        """Say as much as the strength allows: the row, the cell, or why the cell is wrong."""

    @abstractmethod
    def mistake_scene(self) -> Scene:
        """Draw the player's work, with as much of the mistakes marked as the strength allows."""

    def completed(self, mistakes: Iterable[Mistake], is_solved: bool, steps: Iterable[S]) -> Self:
        """Return this hint with the player's mistakes or, if there are none, with the steps.

        Both should be generators: each is run only if it is needed, and may run out of time.
        """
        if self.verdict in (Verdict.NONE, Verdict.UNKNOWN):
            return replace(self, timed_out=self.verdict is Verdict.UNKNOWN)
        try:
            wrong = tuple(mistakes)
        except OutOfTime:
            return replace(self, timed_out=True)
        if wrong or is_solved:
            return replace(self, mistakes=wrong, solved=not wrong)
        found, timed_out, stuck = collect(steps)
        return replace(self, steps=found, timed_out=timed_out, stuck=stuck)

    def after(self) -> Record:
        """Return the stored puzzle after following the hint."""
        return self.puzzle.changed(entries=self.followed(self.puzzle.entries)).to_json()

    def followed(self, entries: Grid | None) -> list[list[int | None]]:
        """Return the entries with the wrong ones rubbed out, or with the steps' values put in."""
        start = entries or [[None] * len(row) for row in self.puzzle.to_json()["puzzle"]]
        rows: list[list[int | None]] = [list(row) for row in start]
        for r, c in (mistake.cell for mistake in self.mistakes if mistake.kind == "entry"):
            rows[r][c] = None
        for (r, c), value in (placed for step in self.steps for placed in step.place):
            rows[r][c] = value
        return rows

    def sentences(self) -> Iterator[str]:
        is_unique = self.verdict is Verdict.UNIQUE
        yield from self.grounds_sentences() if is_unique else self.verdict_sentences()
        if mistakes := len(self.mistakes):
            text = ngettext("There is {n} mistake.", "There are {n} mistakes.", mistakes)
            yield text.format(n=mistakes)
            yield from self.mistake_sentences()
        elif self.solved:
            yield _("The puzzle is solved.")
        for number, step in enumerate(self.steps, 1):
            first, *rest = self._step_sentences(step)
            yield f"{number}. {first}" if len(self.steps) > 1 else first
            yield from rest
        if self.timed_out and self.verdict is not Verdict.UNKNOWN:
            yield _("Time ran out before the search for steps was complete.")
        elif self.stuck:
            yield _("The techniques that are switched on go no further.")
        elif self.verdict is Verdict.MULTIPLE and not (self.steps or mistakes or self.solved):
            yield _("Logic goes no further: what is left differs among the solutions.")

    def _step_sentences(self, step: Step) -> list[str]:
        """Say as much of a step as the strength allows."""
        if self.strength == WHERE:
            return [step.where]
        if self.strength == TECHNIQUE:
            return [f"{step.where} " + _("The technique is: {name}.").format(name=step.name)]
        return str(step).split("\n")

    @property
    def text(self) -> str:
        return "\n".join(self.sentences())

    def figure(self) -> Figure:
        start = self.puzzle.figure()
        panels = start.panels
        if self.mistakes:
            panels = (self.mistake_scene(),)
        elif self.steps:
            panels = (
                self.steps[0].scenes() if self.strength == WHOLE else (self.steps[0].where_scene(),)
            )
        return replace(start, panels=panels, notes=(*start.notes, *self.sentences()))

    def to_json(self) -> Record:
        names = "verdict", "text", "mistakes", "steps", "solved", "timed_out"
        return fields_of(self, *names) | self.grounds_json()
