"""Ratings, and the grades that bands make of them."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, quoted, unknown_name
from loshu.core.grounds import Grounded
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Table
from loshu.steps.techniques import Technique


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"

    def word(self) -> str:
        """Return the grade's name in the current language."""
        words = _("easy"), _("medium"), _("hard"), _("expert"), _("extreme")
        return words[_GRADES.index(self)]


_GRADES = tuple(Grade)

Bands = tuple[float, ...]
"""The highest rating of easy, of medium, of hard and of expert."""

BANDS: Bands = (1.5, 2.5, 4.4, 7.0)


def as_bands(bands: Iterable[float] | str | None) -> Bands:
    """Check and return a user's bands: four numbers, as a list or as text. None is the default."""
    if bands is None:
        return BANDS
    try:
        tops = tuple(map(float, bands.replace(",", " ").split() if type(bands) is str else bands))
    except (TypeError, ValueError):
        tops = ()
    if len(tops) != len(BANDS) or not all(a <= b < math.inf for a, b in pairwise(tops)):
        cause = _(
            "the bands are the highest ratings of easy, medium, hard and expert, in rising order, "
            "such as 1.5,2.5,4.4,7.0; not {bands}"
        )
        raise IllegalError(cause.format(bands=quoted(bands)))
    return tops


StatedBands = Annotated[
    Iterable[float] | str | None,
    Option("A,B,C,D", "The top ratings of easy, medium, hard and expert.", parse=as_bands),
]


def as_grade(name: str) -> Grade:
    if (word := str(name).strip().lower()) not in list(Grade):
        raise unknown_name(_("grade"), name, list(map(str, Grade)))
    return Grade(word)


GradeName = Annotated[
    str | None, Option("GRADE", "easy, medium, hard, expert or extreme.", check=as_grade)
]


def grade_of(rating: float, bands: Bands) -> Grade:
    return _GRADES[bisect_left(bands, rating)]


class Use(NamedTuple):
    """How often a puzzle's solution uses one technique."""

    technique: Technique
    times: int
    rating: float  # of its hardest step


Measure = tuple[float, tuple[Use, ...]]
"""A puzzle's rating, and the techniques that it takes."""


@dataclass(frozen=True)
class Rating(Grounded, Drawable):
    """A puzzle's difficulty. `rating` and `grade` are None unless it is unique, and was rated."""

    verdict: Verdict
    rating: float | None = None
    grade: Grade | None = None
    uses: tuple[Use, ...] = ()  # from the easiest technique up

    @classmethod
    def of(cls, verdict: Verdict, bands: Bands, measure: Callable[[], Measure]) -> Self:
        """Rate and grade a puzzle. `measure` is called only if it is unique, and may time out."""
        if verdict is not Verdict.UNIQUE:
            return cls(verdict)
        try:
            rating, uses = measure()
        except OutOfTime:
            return cls(verdict)
        return cls(verdict, rating, grade_of(rating, bands), uses)

    @property
    def techniques(self) -> tuple[str, ...]:
        return tuple(use.technique.id for use in self.uses)

    @property
    def timed_out(self) -> bool:
        is_settled = self.rating is not None or self.verdict_as_read
        return not is_settled and self.verdict in (Verdict.UNIQUE, Verdict.UNKNOWN)

    def sentence(self) -> str:
        if self.grade:
            text = _("The rating is {rating}, and the grade is {grade}.")
            return text.format(rating=f"{self.rating:.1f}", grade=self.grade.word())
        if self.verdict is Verdict.UNIQUE:
            return _("The puzzle is unique, but time ran out before it was rated.")
        return next(self.verdict_sentences())

    def line(self) -> str:
        """Return the rating, the grade and the techniques on one line, or else the verdict."""
        if self.grade:
            return f"{self.rating:.1f} {self.grade} {','.join(self.techniques)}".rstrip()
        return Verdict.UNKNOWN if self.timed_out else self.verdict

    def figure(self) -> Figure:
        rows = tuple((u.technique.name(), str(u.times), f"{u.rating:.1f}") for u in self.uses)
        table = Table((_("Technique"), _("Steps"), _("Rating")), rows, names=1, in_words=True)
        return Figure((table,) if rows else (), notes=(self.sentence(), *self.grounds_sentences()))

    def to_json(self) -> Record:
        return {
            "verdict": self.verdict,
            "rating": self.rating,
            "grade": self.grade,
            "techniques": self.techniques,
            "uses": {use.technique.id: use.times for use in self.uses},
            "timed_out": self.timed_out,
        } | self.grounds_json()
