"""What is asked of the generator, and the requests that nothing can meet."""

import math
from dataclasses import dataclass
from numbers import Real

from loshu.core.errors import IllegalError, LimitError, UnsupportedError, quoted
from loshu.core.limits import MAX_GENERATED_NONOGRAM_SIDE
from loshu.nonogram.generating import knots
from loshu.nonogram.generating.sizes import Size, as_colours, sides_of
from loshu.steps.rating import Grade, as_grade

DENSITY_TOLERANCE = 0.02
USUAL_DENSITIES = 0.35, 0.7
SPARSE_DENSITIES = 0.25, 0.6

# From rating every picture in black and white, by the shorter and the longer side.
SMALL_GRADES: dict[tuple[int, int], tuple[Grade, ...]] = {
    **dict.fromkeys([(2, 2), (2, 3), (3, 3)], (Grade.EASY,)),
    **dict.fromkeys([(2, 4), (2, 5), (3, 4)], (Grade.EASY, Grade.EXPERT)),
    (4, 4): (Grade.EASY, Grade.MEDIUM, Grade.EXPERT),
}


@dataclass(frozen=True)
class Request:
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
        """The numbers of filled cells that will do."""
        if self.density is None:
            shares = SPARSE_DENSITIES if self.grade is Grade.EXTREME else USUAL_DENSITIES
            least, most = (round(share * self.cells) for share in shares)
            return range(max(least, self.colours), max(most, self.colours) + 1)
        aim, slack = self.density * self.cells, max(DENSITY_TOLERANCE * self.cells, 1)
        least, most = math.ceil(aim - slack), math.floor(aim + slack)
        return range(max(least, self.colours), min(most, self.cells) + 1)


def request_for(size: Size, density: float | None, colours: int, grade: str | None) -> Request:
    sides = sides_of(size)
    if max(sides) > MAX_GENERATED_NONOGRAM_SIDE:
        raise LimitError(
            f"the grid is {sides[0]}x{sides[-1]}, and the limit for generating is "
            f"{MAX_GENERATED_NONOGRAM_SIDE} a side"
        )
    if density is not None and not (isinstance(density, Real) and 0 < density < 1):
        raise IllegalError(
            f"the density is the share of filled cells, between 0 and 1; not {quoted(density)}"
        )
    request = Request(
        sides[0],
        sides[-1],
        as_colours(colours),
        None if density is None else float(density),
        None if grade is None else as_grade(grade),
    )
    _require_possible(request)
    return request


def _require_possible(request: Request) -> None:
    name = f"{request.width}x{request.height}"
    if not request.filled or request.colours > request.cells:
        why = "" if request.density is None else f" at a density of {request.density}"
        raise IllegalError(f"{name}{why} has too few filled cells for {request.colours} colours")
    if not request.grade:
        return
    sides = min(request.width, request.height), max(request.width, request.height)
    possible = SMALL_GRADES.get(sides) if request.colours == 1 else None
    if sides[0] == 1:  # the crossing clues give every cell
        possible = (Grade.EASY,)
    if possible and request.grade not in possible:
        raise IllegalError(
            f"no {name} nonogram is {request.grade}: each is {' or '.join(possible)}; "
            "ask for a larger size"
        )
    if request.grade is Grade.EXTREME and not knots.fitting(request.width, request.height):
        raise UnsupportedError(f"an extreme nonogram takes at least 8x6 or 9x5, and this is {name}")
