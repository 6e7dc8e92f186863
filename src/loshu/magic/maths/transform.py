"""Transforms of full squares, each of which keeps the magic property."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, quoted, unknown_name
from loshu.core.messages import _
from loshu.core.numbers import require_whole
from loshu.core.options import Option, Reflect, Rotate, Seed
from loshu.grid.square import require_order
from loshu.io.source import Text
from loshu.magic.formats import as_puzzle
from loshu.magic.options import parse_whole
from loshu.magic.properties import widened
from loshu.magic.puzzle import Puzzle
from loshu.magic.square import Square

Array = NDArray[Any]

REFLECTIONS: dict[str, Callable[[Array], Array]] = {
    "left-right": np.fliplr,
    "top-bottom": np.flipud,
    "diagonal": np.transpose,
    "antidiagonal": lambda array: array[::-1, ::-1].T,
}
_square = partial(Option, "SQUARE", is_source=True, parse=as_puzzle)


def transform(
    puzzle: object,
    *,
    rotate: Rotate = 0,
    reflect: Reflect = None,
    seed: Seed = None,
    complement: Annotated[
        bool, Option("", "Swap the least number with the greatest, and so on.")
    ] = False,
    times: Annotated[int, Option("A", "Multiply every entry.", parse=parse_whole)] = 1,
    plus: Annotated[int, Option("B", "Add to every entry.", parse=parse_whole)] = 0,
    add: Annotated[object, _square("Add another square, cell by cell.")] = None,
    product: Annotated[object, _square("Put a copy of another square in every cell.")] = None,
    standard: Annotated[bool, Option("", "Give Frénicle's standard form.")] = False,
) -> Square:
    """Return a new `Square` made from a full one. The options apply in the order given here.

    `rotate` turns it clockwise, in degrees. `reflect` is "left-right", "top-bottom", "diagonal" or
    "antidiagonal". `seed` picks one of the eight rotations and reflections. `complement` swaps the
    least number with the greatest, and so on. `times` and `plus` change every entry. `add` adds
    another square cell by cell, and `product` puts a copy of another in every cell. `standard`
    gives Frénicle's standard form.

    >>> from loshu import magic
    >>> magic.transform("8 1 6 / 3 5 7 / 4 9 2", rotate=90, times=10).tolist()
    [[40, 30, 80], [90, 50, 10], [20, 70, 60]]
    """
    array = _array(puzzle)
    if (degrees := require_whole(rotate, _("the rotation"))) % 90:
        cause = _("a rotation is a multiple of 90 degrees, not {value}")
        raise IllegalError(cause.format(value=quoted(rotate)))
    array = np.rot90(array, -(degrees // 90) % 4)
    if reflect is not None:
        if reflect.lower() not in REFLECTIONS:
            raise unknown_name(_("reflection"), reflect, list(REFLECTIONS))
        array = REFLECTIONS[reflect.lower()](array)
    if seed is not None:
        array = Chance(seed).choice(images(array))
    if complement:
        array = _linear(array, -1, int(array.min()) + int(array.max()))
    times, plus = (
        require_whole(times, _("the factor")),
        require_whole(plus, _("the amount to add")),
    )
    array = _linear(array, times, plus)
    if add is not None:
        if len(other := _array(add)) != len(array):
            cause = _("can't add squares of orders {n} and {other}")
            raise IllegalError(cause.format(n=len(array), other=len(other)))
        array = widened(array, 2) + widened(other, 2)
    if product is not None:
        array = _product(array, _array(product))
    return Square(_standard(array) if standard else array)


def _array(square: Any) -> Array:
    if isinstance(square, Text | dict | Puzzle):
        square = as_puzzle(square).givens
    return Square(square).array


def _linear(array: Array, times: int, plus: int) -> Array:
    return np.asarray(widened(array, abs(times) + abs(plus)) * times + plus)


def _product(outer: Array, inner: Array) -> Array:
    """Replace each entry x of the outer square by the inner one, plus (x - 1) times its cells."""
    order = require_order(len(outer) * len(inner))
    bases = widened(_linear(outer, inner.size, -inner.size), 2)
    return np.reshape(bases[:, None, :, None] + widened(inner, 2)[None, :, None, :], (order, order))


def images(array: Array) -> list[Array]:
    """Return the eight rotations and reflections of a square."""
    return [np.rot90(side, turns) for side in (array, array.T) for turns in range(4)]


def _standard(array: Array) -> Array:
    """Turn the least corner to the top left, with the lesser of its neighbours to its right."""
    candidates = images(array)
    for r in range(len(array)):  # only repeated numbers need more than the first row
        least = min(image[r].tolist() for image in candidates)
        candidates = [image for image in candidates if image[r].tolist() == least]
        if len(candidates) == 1:
            break
    return candidates[0]
