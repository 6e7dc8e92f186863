"""The difficulty that a setter asks for. An impossible request is refused here, with the reason."""

import math
from dataclasses import dataclass
from typing import Annotated

from loshu.core.errors import IllegalError
from loshu.core.messages import _, either
from loshu.core.options import Option
from loshu.grid.explaining.rating import RATED
from loshu.grid.explaining.techniques import TECHNIQUES
from loshu.steps.rating import Bands, Grade, as_grade
from loshu.steps.techniques import Names, chosen, spelled
from loshu.verbs.ranges import Range, as_range

RatingRange = Annotated[Range, Option("RANGE", "A rating, or a range: 2.6-4.0.")]
Needed = Annotated[Names, Option("NAME", "One that each puzzle must need.")]


@dataclass(frozen=True)
class Difficulty:
    """A range of ratings, and perhaps techniques."""

    least: float
    most: float
    techniques: tuple[str, ...]  # the puzzle must need at least one of these

    @property
    def is_technique_only(self) -> bool:
        """True if techniques are asked for, and no grade or rating."""
        return bool(self.techniques) and self.least == 0 and self.most == math.inf


def difficulty_of(
    grade: str | None, rating: Range, technique: Names, bands: Bands, is_variant: bool = False
) -> Difficulty | None:
    """Combine the options on difficulty, or return None if none is given."""
    if grade is None and rating is None and not technique:
        return None
    least, most = as_range(rating, _("the rating"), either(["3.2", "2.6-4.0"]))
    if grade is not None:
        at, tops = list(Grade).index(as_grade(grade)), (0, *bands, math.inf)
        least, most = max(least, math.nextafter(tops[at], math.inf)), min(most, tops[at + 1])
        if least > most:
            cause = _(
                "the grade {grade} has the ratings above {least} and up to {most}, "
                "and so not {rating}"
            )
            raise IllegalError(
                cause.format(
                    grade=grade, least=f"{tops[at]:g}", most=f"{tops[at + 1]:g}", rating=rating
                )
            )
    if most < TECHNIQUES[0].rating:
        cause = _("no puzzle is rated below {rating}")
        raise IllegalError(cause.format(rating=TECHNIQUES[0].rating))
    names = spelled(technique or ())
    rows = [  # other groups don't bring in the extended rows, so released seeds keep their puzzles
        row
        for row in chosen(TECHNIQUES, names)
        if "extended" not in row.groups or {row.id, "extended"} & {*names}
    ]
    if rows and not is_variant and all("variants" in row.groups for row in rows):
        raise IllegalError(_("only a variant can need {technique}").format(technique=rows[0].id))
    if rows and all(row in RATED and row.rating > most for row in rows):
        cause = _("a puzzle that needs {technique} is rated at least {rating}, above {most}")
        raise IllegalError(
            cause.format(technique=rows[0].id, rating=rows[0].rating, most=f"{most:g}")
        )
    return Difficulty(least, most, tuple(row.id for row in rows))
