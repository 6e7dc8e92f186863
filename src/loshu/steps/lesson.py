"""A lesson on one technique: what it is, why it is sound, an example, and exercises."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple

from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw import Drawable, terminal
from loshu.draw.scene import Figure
from loshu.io.puzzle import P
from loshu.steps.step import Step
from loshu.steps.techniques import Technique
from loshu.steps.texts import Texts


class Worked(NamedTuple, Generic[P]):
    """A puzzle with a player's work so far, and the step that the technique makes there."""

    puzzle: P
    step: Step


class Key(NamedTuple):
    """How to read a step's sentences, its picture, and that picture in a terminal."""

    words: str = ""
    picture: str = ""
    text: str = ""


@dataclass(frozen=True)
class Lesson(Drawable, Generic[P]):
    """A technique's texts and `example`, and `exercises` in which it is the easiest next step."""

    technique: Technique
    texts: Texts
    key: Key  # how to read the example
    example: Worked[P] | None  # None if time ran out before one was found
    worked: tuple[Worked[P], ...] = ()  # the exercises, with their answers
    count: int = 0  # of the exercises that were asked for
    seed: int | None = None
    starts: tuple[Figure, ...] = ()  # the exercises, as a pupil sees them

    @property
    def definition(self) -> str:
        return self.texts.definition

    @property
    def why(self) -> str:
        return self.texts.why

    @property
    def exercises(self) -> tuple[P, ...]:
        return tuple(each.puzzle for each in self.worked)

    @property
    def timed_out(self) -> bool:
        return not self.example or len(self.worked) < self.count

    def _teaching(self) -> Iterator[str]:
        yield from filter(None, (self.texts.idea, self.definition))
        if self.why:
            yield _("Why it holds: {why}").format(why=self.why)

    def _shortfall(self) -> Iterator[str]:
        if not self.example:
            yield _("Time ran out before an example was found.")
        if len(self.worked) < self.count:
            text = _("Time ran out with {found} of {count} exercises.")
            yield text.format(found=len(self.worked), count=self.count)

    def pages(self, in_text: bool = False) -> Iterator[Figure]:
        yield Figure((), self.technique.name(), (*self._teaching(), *self._shortfall()))
        if self.example:
            step = self.example.step
            key = self.key.words, self.key.text if in_text else self.key.picture
            yield Figure(step.scenes(), _("Example"), (*step.sentences(), "", *key))
        task = _("Find the next step. The technique is: {name}.").format(name=self.technique.name())
        answers: list[str] = []
        for number, (start, (_puzzle, step)) in enumerate(
            zip(self.starts, self.worked, strict=True), 1
        ):
            title = _("Exercise {number}").format(number=number)
            yield replace(start, title=title, notes=(*start.notes, task))
            first, *rest = step.sentences()
            answers += [f"{number}. {first}", *(f"  {line}" for line in rest)]
        if answers:
            others = _("The technique may apply in other places too.")
            yield Figure((), _("Answers"), (*answers, others), starts_sheet=True)

    def as_text(self) -> Figure:
        first, *rest = self.pages(in_text=True)
        return replace(first, sequel=tuple(rest))

    def figure(self) -> Figure:
        """Draw the example, with the texts. The exercises are among the `pages`."""
        opening, *rest = self.pages()
        if not self.example:
            return opening
        return replace(rest[0], title=opening.title, notes=(*opening.notes, "", *rest[0].notes))

    def to_json(self) -> Record:
        example = None
        if self.example:
            example = self.example.puzzle.to_json() | {"steps": [self.example.step.to_json()]}
        return {
            "technique": self.technique.id,
            "name": self.technique.name(),
            **self.texts._asdict(),
            "example": example,
            "exercises": [puzzle.to_json() for puzzle in self.exercises],
            "answers": [each.step.to_json() for each in self.worked],
            "seed": self.seed,
            "timed_out": self.timed_out,
        }

    def __str__(self) -> str:
        return terminal.plain_text(terminal.render(self.as_text()))
