"""Sizes and numbers of colours, as people ask for them."""

import re
from typing import Annotated

from loshu.core.errors import IllegalError, quoted
from loshu.core.options import Option
from loshu.core.stored import whole
from loshu.nonogram.puzzle import require_colours, require_size

Size = int | tuple[int, int] | str


def sides_of(size: Size) -> tuple[int, ...]:
    """One side, or the width and the height."""
    parts: list[object] = list(size) if isinstance(size, tuple | list) else [size]
    if isinstance(size, str):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)
        parts = [int(part) for part in match.groups() if part] if match else []
    sides = tuple(whole(part) or 0 for part in parts)
    if len(sides) not in (1, 2) or min(sides) < 1:
        raise IllegalError(f"a size is one side or two, such as 15 or 20x15; not {quoted(size)}")
    require_size(sides[0], sides[-1])
    return sides


def as_colours(colours: int) -> int:
    if (number := whole(colours)) is None or number < 1:
        raise IllegalError(f"the colours must be a whole number from 1 up, not {quoted(colours)}")
    require_colours(number)
    return number


Colours = Annotated[
    int,
    Option(
        "N", "How many, beside the background.", flags=("--colours", "--colors"), check=as_colours
    ),
]
