"""Lessons on the techniques, and exercises that are marked one claim at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import Field

from loshu.core.cell import Cell
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError, quoted, suggestion, unknown_name
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw.scene import Ring, Scene, Shade
from loshu.families import AnyFamily, families
from loshu.latin import lessons as latin
from loshu.nonogram.explaining import lessons as nonogram
from loshu.steps.course import Course
from loshu.steps.lesson import Worked
from loshu.steps.rating import as_bands, grade_of
from loshu.steps.step import Candidate, Step
from loshu.steps.techniques import Technique
from loshu.steps.texts import texts_in
from loshu.sudoku.explaining import lessons as sudoku
from loshu.web import figures, pictures
from loshu.web.bodies import Body, Fields, Name, OnePuzzle, Seed

COURSES: dict[str, Course[Any]] = {
    "sudoku": sudoku.COURSE,
    "nonogram": nonogram.COURSE,
    "latin": latin.COURSE,
}

# A lesson is listed under the first of these that its technique belongs to.
_TOPICS: dict[str, Callable[[], str]] = {
    "variants": lambda: _("Cages, lines and other clues"),
    "singles": lambda: _("Singles"),
    "direct": lambda: _("Patterns that leave a single"),
    "intersections": lambda: _("Intersections"),
    "subsets": lambda: _("Pairs, triples and quads"),
    "fish": lambda: _("Fish"),
    "turbots": lambda: _("Patterns of one symbol"),
    "wings": lambda: _("Wings"),
    "uniqueness": lambda: _("Uniqueness"),
    "colouring": lambda: _("Colouring"),
    "aligned": lambda: _("Aligned exclusion"),
    "chains": lambda: _("Chains"),
    "almost-locked": lambda: _("Almost locked sets"),
    "nets": lambda: _("Nets"),
    "basic": lambda: _("First steps"),
    "line": lambda: _("Harder steps in one line"),
    "": lambda: _("Beyond one line"),
}
_SEARCH_SECONDS = 5  # for an exercise with no easier step, before one is made from the example


def ids() -> dict[str, list[str]]:
    """Return the techniques that have lessons, by family."""
    return {name: [row.id for row in course.techniques] for name, course in COURSES.items()}


class OfFamily(Body):
    family: Name = Field(description="One that has lessons.")

    def course(self) -> Course[Any]:
        if self.family not in COURSES:
            raise unknown_name(_("family"), self.family, list(COURSES))
        return COURSES[self.family]

    def kind(self) -> AnyFamily:
        return next(family for family in families() if family.name == self.family)


class OfTechnique(OfFamily):
    technique: Name = Field(description="Its id.")

    def row(self) -> Technique:
        rows = {row.id: row for row in self.course().techniques}
        if self.technique not in rows:
            cause = _("there is no lesson {name}").format(name=quoted(self.technique))
            raise IllegalError(cause + suggestion(self.technique, rows))
        return rows[self.technique]

    def worked(self, puzzle: Any) -> Worked[Any] | None:
        """Return the position with the technique's first step there, if it has one."""
        course, row = self.course(), self.row()
        return course.worked(puzzle, row, Deadline(self.timeout), course.alone(row))

    def shown(self, step: Step) -> Record:
        drawn = figures.drawn(step.scenes(), themed=not self.kind().pages.is_picture)
        return {"name": step.name, "text": step.text, "figures": drawn}


def contents(body: OfFamily) -> Record:
    """A family's `topics`, each with its `lessons`, from the easiest up."""
    course, topics = body.course(), dict[str, list[Record]]()
    for row in course.techniques:
        topic = next(name for name in _TOPICS if name in (*row.groups, ""))
        topics.setdefault(topic, []).append(_entry(course, row))
    ordered = sorted(topics, key="variants".__eq__)  # the usual rules come first
    return {"topics": [{"name": _TOPICS[name](), "lessons": topics[name]} for name in ordered]}


def _entry(course: Course[Any], row: Technique) -> Record:
    facts = {"grade": grade_of(row.rating, as_bands(None))}
    return row.to_json() | facts | {"idea": texts_in(course.texts, row.id).idea}


def lesson(body: OfTechnique) -> Record:
    """A technique's `idea`, `definition` and `why`, and a worked `example` with its `key`."""
    course, row = body.course(), body.row()
    found = course.lesson(row.id, 0, None, body.timeout)
    if not found.example:
        raise OutOfTime
    example = {"example": body.shown(found.example.step), "key": found.key[:2]}
    return _entry(course, row) | found.texts._asdict() | example


class Seeded(OfTechnique):
    seed: Seed = None


def exercise(body: Seeded) -> Record:
    """A `puzzle` in which the technique applies, its `figure`, and the `choices` of each open cell.

    The task `removes` a candidate, or else fills a cell. Unless the technique `is_easiest`, an
    easier step exists too.
    """
    course, row, chance = body.course(), body.row(), Chance(body.seed)
    seconds = min(_SEARCH_SECONDS, body.timeout or _SEARCH_SECONDS)
    found = course.lesson(row.id, 1, chance.seed, seconds)
    puzzle = found.exercises[0] if found.worked else None
    if not puzzle and (example := course.lesson(row.id, 0, None, body.timeout).example):
        puzzle = course.disguised(example.puzzle, chance)
    if not (worked := puzzle and body.worked(puzzle)):
        raise OutOfTime
    start = course.start(worked)
    (scene,) = start.panels
    assert isinstance(scene, Scene)
    (figure,) = figures.drawn([scene], themed=not body.kind().pages.is_picture)
    return {
        "puzzle": worked.puzzle.to_json(),
        "seed": chance.seed,
        "is_easiest": bool(found.worked),
        "figure": figure | {"grid": figures.grid_box(scene)},
        "notes": start.notes,
        "where": worked.step.where,
        "removes": not worked.step.place,
        "choices": list(_choices(course, worked)),
    }


def _choices(course: Course[Any], worked: Worked[Any]) -> Iterator[Record]:
    """Yield each open cell, with its `values`, and whether it is among those to look at."""
    where = worked.step.where_scene()
    sought = {*pictures.marked(where, Shade), *pictures.marked(where, Ring)}
    for cell, values in course.choices(worked):
        place = {"row": cell.row + 1, "column": cell.column + 1}
        yield place | {"values": list(values.items()), "is_sought": str(cell) in sought}


class Claim(Fields):
    row: int = Field(ge=1)
    column: int = Field(ge=1)
    value: int = Field(ge=0)


class Attempt(OfTechnique, OnePuzzle):
    claim: Claim | None = Field(None, description="The value to fill in, or to remove.")


def answer(body: Attempt) -> Record:
    """An exercise's `step`. A `claim` gets a `mark` instead, and the step only if it is right.

    The mark is `right`, `wrong`, or `true` for a claim that this technique does not give.
    """
    row, puzzle = body.row(), body.of(body.kind())
    if not (worked := body.worked(puzzle)):
        raise IllegalError(_("the technique does not apply in this position"))
    if not body.claim:
        return {"step": body.shown(worked.step)}
    cell, value = Cell(body.claim.row - 1, body.claim.column - 1), body.claim.value
    if value not in dict(body.course().choices(worked)).get(cell, ()):
        raise IllegalError(_("that is none of the exercise's choices"))
    removes = not worked.step.place

    def steps() -> Iterator[Step]:
        yield worked.step
        only = body.course().alone(row)
        yield from body.course().hint(puzzle, only=only, all=True, timeout=body.timeout).steps

    solution = body.kind().library.solve(puzzle, timeout=body.timeout).solution
    if not solution:
        raise IllegalError(_("an exercise needs a puzzle with one solution"))
    if (solution[cell.row][cell.column] == value) == removes:
        return {"mark": "wrong"}
    for step in steps():
        if step.row is row and Candidate(cell, value) in (step.remove if removes else step.place):
            return {"mark": "right", "step": body.shown(step)}
    return {"mark": "true"}
