"""The size, colours, density and grade that a user asks for, and whether they can be met."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Annotated, NamedTuple

from loshu.core.errors import IllegalError, LimitError, UnsupportedError, quoted
from loshu.core.limits import MAX_GENERATED_NONOGRAM_SIDE
from loshu.core.messages import _, either
from loshu.core.numbers import require_whole
from loshu.core.options import Option
from loshu.core.stored import whole
from loshu.nonogram.generating import extreme_patterns
from loshu.nonogram.puzzle import require_colours, require_size
from loshu.steps.rating import Grade, as_grade

Size = int | tuple[int, int] | str

DENSITY_TOLERANCE = 0.02
USUAL_DENSITIES = 0.35, 0.7
SPARSE_DENSITIES = 0.25, 0.6

# From rating every picture in black and white, by the shorter and the longer side.
SMALL_GRADES: dict[tuple[int, int], tuple[Grade, ...]] = {
    **dict.fromkeys([(2, 2), (2, 3), (3, 3)], (Grade.EASY,)),
    **dict.fromkeys([(2, 4), (2, 5), (3, 4)], (Grade.EASY, Grade.EXPERT)),
    (4, 4): (Grade.EASY, Grade.MEDIUM, Grade.EXPERT),
}


def sides_of(size: Size) -> tuple[int, ...]:
    """Return one side, or the width and the height, from such as 15, (20, 15) or "20x15"."""
    parts: list[object] = list(size) if isinstance(size, tuple | list) else [size]
    if isinstance(size, str):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)
        parts = [int(part) for part in match.groups() if part] if match else []
    sides = tuple(whole(part) or 0 for part in parts)
    if len(sides) not in (1, 2) or min(sides) < 1:
        cause = _("a size is one side or two, such as 15 or 20x15; not {size}")
        raise IllegalError(cause.format(size=quoted(size)))
    require_size(sides[0], sides[-1])
    return sides


class Edge(NamedTuple):
    """Where one side of a crop lies."""

    number: float
    is_percentage: bool


def crop_of(crop: str | Sequence[object]) -> str | tuple[Edge, ...]:
    """Return "auto" or "none", or else the four edges in such as "10,0,200,80%"."""
    text = crop.strip().lower() if isinstance(crop, str) else ",".join(map(str, crop))
    if text in ("auto", "none"):
        return text
    parts = [re.fullmatch(r"(\d{1,9}(?:\.\d+)?)(%?)", part) for part in re.split(r"[\s,;]+", text)]
    if len(parts) != 4 or not all(parts):
        cause = _(
            "the crop is auto, none, or LEFT,TOP,RIGHT,BOTTOM in pixels or with %; not {crop}"
        )
        raise IllegalError(cause.format(crop=quoted(crop)))
    return tuple(Edge(float(part[1]), bool(part[2])) for part in parts if part)


def as_colours(colours: int) -> int:
    require_colours(number := require_whole(colours, _("the colours"), 1))
    return number


_SPELLINGS = "--colours", "--colors"
Colours = Annotated[
    int, Option("N", "How many, beside the background.", flags=_SPELLINGS, check=as_colours)
]


@dataclass(frozen=True)
class Request:
    """The options of `generate`, checked. Journals depend on the order of the fields."""

    width: int
    height: int
    colours: int
    density: float | None
    grade: Grade | None

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def filled(self) -> range:
        """The numbers of filled cells that meet the density."""
        if self.density is None:
            shares = SPARSE_DENSITIES if self.grade is Grade.EXTREME else USUAL_DENSITIES
            least, most = (round(share * self.cells) for share in shares)
            return range(max(least, self.colours), max(most, self.colours) + 1)
        aim, slack = self.density * self.cells, max(DENSITY_TOLERANCE * self.cells, 1)
        least, most = math.ceil(aim - slack), math.floor(aim + slack)
        return range(max(least, self.colours), min(most, self.cells) + 1)


def request_for(size: Size, density: float | None, colours: int, grade: str | None) -> Request:
    """Check the options of `generate`, and refuse those that no puzzle can meet."""
    sides = sides_of(size)
    if max(sides) > MAX_GENERATED_NONOGRAM_SIDE:
        cause = _("the grid is {width}x{height}, and the limit for generating is {most} a side")
        raise LimitError(
            cause.format(width=sides[0], height=sides[-1], most=MAX_GENERATED_NONOGRAM_SIDE)
        )
    if density is not None and not (isinstance(density, Real) and 0 < density < 1):
        cause = _("the density is the share of filled cells, between 0 and 1; not {density}")
        raise IllegalError(cause.format(density=quoted(density)))
    colours, density = as_colours(colours), density and float(density)
    wanted = None if grade is None else as_grade(grade)
    request = Request(sides[0], sides[-1], colours, density, wanted)
    _require_possible(request)
    return request


def _require_possible(request: Request) -> None:
    name = f"{request.width}x{request.height}"
    if not request.filled or request.colours > request.cells:
        cause = (
            _("{size} has too few filled cells for {n} colours")
            if request.density is None
            else _("{size} at a density of {density} has too few filled cells for {n} colours")
        )
        raise IllegalError(cause.format(size=name, density=request.density, n=request.colours))
    if not request.grade:
        return
    sides = min(request.width, request.height), max(request.width, request.height)
    possible = SMALL_GRADES.get(sides) if request.colours == 1 else None
    if sides[0] == 1:  # the crossing clues give every cell
        possible = (Grade.EASY,)
    if possible and request.grade not in possible:
        cause = _("no {size} nonogram is {grade}: each is {grades}; ask for a larger size")
        raise IllegalError(
            cause.format(
                size=name,
                grade=request.grade.word(),
                grades=either(grade.word() for grade in possible),
            )
        )
    if request.grade is Grade.EXTREME and not extreme_patterns.fitting(*sides):
        cause = _("an extreme nonogram takes at least 8x6 or 9x5, and this is {size}")
        raise UnsupportedError(cause.format(size=name))
