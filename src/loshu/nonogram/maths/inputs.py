"""Reading and checking what users ask of the census and of experiments.

A list of sizes or densities is typed as 10,20x15 or as 0.1:0.9:0.2.
"""

import math
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from numbers import Real

from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_NONOGRAM_SIDE
from loshu.core.messages import _, grouped
from loshu.core.stored import whole

Size = int | tuple[int, int]  # a square's side, or a width and a height

MOST_SETTINGS = 1_000
_WHOLE, _DECIMAL = r"\d{1,9}", r"(?:\d{1,9}(?:\.\d{0,15})?|\.\d{1,15})"


def _steps(item: str, number: str) -> Iterator[Fraction] | None:
    """Read a number or FROM:TO:STEP, as fractions, so that steps of 0.1 land on 0.3."""
    if not (match := re.fullmatch(f"({number})(?::({number})(?::({number}))?)?", item)):
        return None
    first, last, step = Fraction(match[1]), Fraction(match[2] or match[1]), Fraction(match[3] or 1)
    if not step or last < first or (number == _DECIMAL and match[2] and not match[3]):
        return None
    return (first + n * step for n in range((last - first) // step + 1))


def _items(lists: list[str]) -> list[str]:
    return [item.strip().lower() for text in lists for item in text.split(",")]


def parse_sizes(lists: list[str]) -> Iterator[Size]:
    for item in _items(lists):
        if shape := re.fullmatch(f"({_WHOLE})[x×]({_WHOLE})", item):
            yield int(shape[1]), int(shape[2])
        elif sides := _steps(item, _WHOLE):
            yield from map(int, sides)
        else:
            cause = _("--size has {item}; write 10, 20x15 or 5:30:5")
            raise UnreadableError(cause.format(item=quoted(item)))


def parse_densities(lists: list[str]) -> Iterator[float]:
    for item in _items(lists):
        if not (shares := _steps(item, _DECIMAL)):
            cause = _("--density has {item}; write 0.5 or 0.1:0.9:0.2")
            raise UnreadableError(cause.format(item=quoted(item)))
        yield from map(float, shares)


def settings_of(sizes: Iterable[Size], densities: Iterable[float]) -> list[tuple[int, int, float]]:
    """Return each different combination of a width, a height and a density."""
    if not (isinstance(sizes, Iterable) and isinstance(densities, Iterable)):
        raise IllegalError(_("give the sizes and the densities as lists, such as [10] and [0.5]"))
    shapes = [_shape(size) for size in islice(sizes, MOST_SETTINGS + 1)]
    shares = [_density(density) for density in islice(densities, MOST_SETTINGS + 1)]
    if not (shapes and shares):
        raise IllegalError(_("an experiment needs at least one size and one density"))
    if len(shapes) * len(shares) > MOST_SETTINGS:
        cause = _("the limit is {most} pairs of a size and a density")
        raise LimitError(cause.format(most=grouped(MOST_SETTINGS)))
    return list(dict.fromkeys((*shape, share) for shape in shapes for share in shares))


def _shape(size: Size) -> tuple[int, int]:
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    width, height = (as_whole(side, _("a side"), 1, MAX_NONOGRAM_SIDE) for side in sides)
    return width, height


def _density(density: object) -> float:
    if not (isinstance(density, Real) and 0 <= float(density) <= 1):
        cause = _("a density is a number from 0 to 1, not {density}")
        raise IllegalError(cause.format(density=quoted(density)))
    return abs(float(density))  # -0.0 is 0


def as_whole(value: object, what: str, least: int, most: float = math.inf) -> int:
    if isinstance(value, str) or (number := whole(value)) is None or number < least:
        cause = _("{what} is a whole number from {least} up, not {value}")
        raise IllegalError(cause.format(what=what, least=least, value=quoted(value)))
    if number > most:
        cause = _("{what} is {number}, and the limit is {most}")
        raise LimitError(cause.format(what=what, number=quoted(number)[1:-1], most=grouped(most)))
    return number
