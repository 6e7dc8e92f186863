"""Help from a player's own position: a mistake, or else the easiest next step."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, NamedTuple

from loshu.core.cell import Cell
from loshu.core.errors import IllegalError, quoted
from loshu.core.grounds import Grounded
from loshu.core.messages import _, ngettext
from loshu.core.options import Option
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.io.puzzle import P
from loshu.steps.explanation import S
from loshu.steps.step import Step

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
        raise IllegalError(f"a hint's strength is 1, 2 or 3, not {quoted(strength)}")


@dataclass(frozen=True)
class Hint(Grounded, Drawable, Generic[P, S]):
    """The strength limits the sentences and the picture. The data are always whole."""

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
        """As much as the strength allows: the line, then the cell, then why it is wrong."""

    @abstractmethod
    def mistake_scene(self) -> Scene: ...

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
            first, *rest = self._told(step)
            yield f"{number}. {first}" if len(self.steps) > 1 else first
            yield from rest
        if self.timed_out and self.verdict is not Verdict.UNKNOWN:
            yield _("Time ran out before the search for steps was complete.")
        elif self.stuck:
            yield _("The techniques that are switched on go no further.")
        elif self.verdict is Verdict.MULTIPLE and not (self.steps or mistakes or self.solved):
            yield _("Logic goes no further: what is left differs among the solutions.")

    def _told(self, step: Step) -> list[str]:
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
            panels = self.steps[0].scenes() if self.strength == WHOLE else (self.steps[0].glance(),)
        return Figure(panels, start.title, (*start.notes, *self.sentences()))

    def to_json(self) -> Record:
        return {
            "verdict": self.verdict,
            "text": self.text,
            "mistakes": [m._asdict() | {"cell": str(m.cell)} for m in self.mistakes],
            "steps": [step.to_json() for step in self.steps],
            "solved": self.solved,
            "timed_out": self.timed_out,
        } | self.grounds_json()
