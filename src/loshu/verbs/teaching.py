"""The verbs of a family that has techniques: explain, hint, rate, techniques and lesson."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from loshu.core.messages import _
from loshu.core.options import Keywords, Option, named, options_of
from loshu.core.stored import Record
from loshu.draw.look import Font
from loshu.draw.scene import Figure, Table
from loshu.io.puzzle import P
from loshu.io.records import with_special_objects
from loshu.steps.explanation import Explanation
from loshu.steps.hint import Hint
from loshu.steps.lesson import Lesson
from loshu.steps.rating import Rating
from loshu.steps.techniques import Technique, chosen
from loshu.steps.verification import Verification
from loshu.verbs.family import Family
from loshu.verbs.solving import row_start
from loshu.verbs.verb import Display, Purpose, Verb

Verify = Annotated[bool, Option("", "Check each step independently. INPUT may be saved steps too.")]
StepNumber = Annotated[int | None, Option("N", "Only this step, with its picture.", least=1)]


class OneStep(NamedTuple):
    """The answer of `explain --step`: one step of an explanation."""

    explanation: Explanation[Any, Any]
    number: int

    @property
    def ok(self) -> bool:
        return self.explanation.ok

    def to_json(self) -> Record:
        whole, checked = self.explanation, self.explanation.verification
        record = {"verdict": whole.verdict, "steps": [whole.step(self.number).to_json()]}
        return record | (checked.to_json() if checked else {})

    def figure(self) -> Figure:
        page, checked = self.explanation.page(self.number), self.explanation.verification
        page = replace(page, credit=self.explanation.puzzle.figure().credit)
        return replace(page, notes=(*page.notes, str(checked))) if checked else page


def verbs(family: Family[P], techniques: Sequence[Technique]) -> Iterator[Verb]:
    """Yield explain, hint, rate and techniques."""
    teacher = family.teacher
    assert teacher

    def explain(
        puzzle: P | Record, *, verify: Verify = False, step: StepNumber = None, **given: Any
    ) -> Explanation[P, Any] | Verification | OneStep:
        check = partial(teacher.verify, timeout=given.get("timeout"))
        if isinstance(puzzle, dict):
            return check(puzzle)
        found = teacher.explain(puzzle, **given)
        found = replace(found, verification=check(found)) if verify else found
        # A step that time did not reach is no fault of the user's.
        return (
            OneStep(found, step) if step and (step <= len(found) or not found.timed_out) else found
        )

    def prepare(verb: Verb, given: Keywords) -> Verb:
        chosen(techniques, given.get("only"), given.get("without"))  # refuses a wrong name once
        if given.get("verify"):  # a saved explanation is a puzzle too, but its own steps count
            is_saved = partial(
                with_special_objects, is_special=lambda record: "steps" in record, keep=True
            )
            verb = replace(verb, read=is_saved)
        return replace(verb, display=replace(verb.display, pages=None)) if "step" in given else verb

    def columns(puzzle: P, found: Rating) -> Record:
        figures = {"verdict": found.verdict, "rating": found.rating, "grade": found.grade}
        return row_start(family, puzzle) | figures | {"techniques": " ".join(found.techniques)}

    explaining = partial(Verb, purpose=Purpose.EXPLAIN, prepare=prepare)
    yield explaining(
        "explain",
        "Solve step by step, as a person would. html and pdf have a picture for each step.",
        f"{family.sample} -o steps.html",
        explain,
        Display[Any](pages=lambda answer: answer.pages(), progress=_steps_so_far),
        more_options=[*options_of(teacher.explain), named("font", Font)],
    )
    yield explaining(
        "hint",
        "Point out a player's mistake, or else give the easiest next step.",
        f"{family.sample} --entries mine.txt --strength 1",
        teacher.hint,
        Display[Hint[P, Any]](line=lambda hint: " ".join(hint.text.split())),
    )
    yield explaining(
        "rate",
        "Give each puzzle's rating, its grade and the techniques that it needs.",
        f"{family.sample} --json",
        teacher.rate,
        Display(line=Rating.line, columns=columns, progress=_steps_so_far),
        is_resumable=True,
    )
    listing = Display[Sequence[Technique]](
        json=lambda rows: {"techniques": [row.to_json() for row in rows]}, figure=_table
    )
    summary = "List the techniques, in the order in which they are tried."
    yield explaining("techniques", summary, "", lambda: techniques, listing)


def lesson(run: Callable[..., Lesson[P]], example: str) -> Verb:
    """Return the verb `lesson`, given the family's function and a technique for --help."""
    return Verb(
        "lesson",
        "Teach one technique: what it is, why it holds, an example, and exercises.",
        f"{example} --count 4 --seed 1 -o lesson.pdf",
        run,
        Display[Lesson[P]](pages=Lesson.pages, text=Lesson.as_text),
        purpose=Purpose.EXPLAIN,
        more_options=[named("font", Font)],
    )


def _steps_so_far() -> str:
    return _("{n} steps so far. Ctrl-C stops; --timeout sets a bound.")


def _table(rows: Sequence[Technique]) -> Figure:
    heading = "id", _("Technique"), _("Groups"), _("Rating")
    cells = tuple((t.id, t.name(), ", ".join(t.groups), f"{t.rating:.1f}") for t in rows)
    return Figure((Table(heading, cells, names=3, in_words=True),))
