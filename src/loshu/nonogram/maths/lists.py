"""Lists of sizes and densities as people type them, such as 10,20x15 or 0.1:0.9:0.2."""

import re
from collections.abc import Iterator
from fractions import Fraction

from loshu.core.errors import UnreadableError, quoted

_WHOLE, _DECIMAL = r"\d{1,9}", r"(?:\d{1,9}(?:\.\d{0,15})?|\.\d{1,15})"


def _steps(item: str, number: str) -> Iterator[Fraction] | None:
    """A number, or FROM:TO:STEP. They are fractions, so that steps of 0.1 land on 0.3."""
    if not (match := re.fullmatch(f"({number})(?::({number})(?::({number}))?)?", item)):
        return None
    first, last, step = Fraction(match[1]), Fraction(match[2] or match[1]), Fraction(match[3] or 1)
    if not step or last < first or (number == _DECIMAL and match[2] and not match[3]):
        return None
    return (first + n * step for n in range((last - first) // step + 1))


def _items(lists: list[str]) -> list[str]:
    return [item.strip().lower() for text in lists for item in text.split(",")]


def parse_sizes(lists: list[str]) -> Iterator[int | tuple[int, int]]:
    for item in _items(lists):
        if shape := re.fullmatch(f"({_WHOLE})[x×]({_WHOLE})", item):
            yield int(shape[1]), int(shape[2])
        elif sides := _steps(item, _WHOLE):
            yield from map(int, sides)
        else:
            raise UnreadableError(f"--size has {quoted(item)}; write 10, 20x15 or 5:30:5")


def parse_densities(lists: list[str]) -> Iterator[float]:
    for item in _items(lists):
        if not (shares := _steps(item, _DECIMAL)):
            raise UnreadableError(f"--density has {quoted(item)}; write 0.5 or 0.1:0.9:0.2")
        yield from map(float, shares)
