"""A page or a cover with everything in its place. The PDF and the preview both draw from this."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from loshu.book.artwork import Placement
from loshu.book.design import BookPage
from loshu.book.trim import Trim


class Layer(NamedTuple):
    """Part of a sheet, with its corner at x and y from the top left, turned about that corner."""

    page: BookPage
    x: float = 0
    y: float = 0
    turn: float = 0  # degrees, clockwise


class Sheet(NamedTuple):
    """The `layers`, from back to front, and over them the publisher's artwork."""

    size: Trim
    layers: Sequence[Layer]
    placements: Sequence[Placement] = ()
    is_cover: bool = False  # which keeps its colours


OnSheet = Callable[[Sheet], object] | None
"""A function that is given each sheet as it is printed."""
