"""Constructions of normal magic squares.

Most write each entry, less one, as two digits in base n. If both squares of digits have equal sums
along a line, so has the whole. A random square relabels the digits in ways that keep that so.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from loshu.core.cell import in_rows
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError
from loshu.core.options import Option, Order, Random, Seed
from loshu.grid.square import require_order
from loshu.magic import search
from loshu.magic.lines import require_kind, why_none
from loshu.magic.square import Square

BUILT = ("magic", "pandiagonal", "associative", "most-perfect")

Array = NDArray[np.int64]

# Conway's L, U and X: the order in which to number a 2×2 block.
_LUX = np.array([[[4, 1], [2, 3]], [[1, 4], [2, 3]], [[1, 4], [3, 2]]], np.int64)


def build(
    size: Order,
    *,
    kind: Annotated[str, Option("KIND", ", ".join(BUILT) + ".")] = "magic",
    random: Random = False,
    seed: Seed = None,
) -> Square:
    """Return the classic normal magic square of an order, or a random one.

    `kind` is "magic", "pandiagonal", "associative" or "most-perfect". An order that has no such
    square raises an `IllegalError` that says why. `random` or a `seed` gives a random square,
    though not every square is equally likely.

    >>> from loshu import magic
    >>> magic.build(3).tolist()
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    """
    order, kind = require_order(size), require_kind(kind, BUILT)
    if reason := why_none(order, kind):
        raise IllegalError(reason[0].lower() + reason[1:].removesuffix("."))
    if seed is None and not random:
        return Square(_construct(order, kind, None))
    chance = Chance(seed)
    if order == 4:  # they are few enough to list, and the constructions reach only some
        return Square(in_rows(chance.choice(search.every_square(4, kind)), 4), chance.seed)
    array = _construct(order, kind, chance)
    if kind in ("magic", "associative"):
        places = _symmetric(order, chance)  # keeps both diagonals, and opposite cells
        array = array[np.ix_(places, places)]
    else:
        array = np.roll(array, (chance.below(order), chance.below(order)), (0, 1))
    return Square(np.rot90(array.T if chance.below(2) else array, chance.below(4)), chance.seed)


def _construct(order: int, kind: str, chance: Chance | None) -> Array:
    """Build a square by the method that suits its order and kind. `chance` varies the digits."""
    if order % 2:
        if kind == "pandiagonal" and order > 1:
            return _knights_move(order, chance)
        return _siamese(order, chance, is_symmetric=kind == "associative")
    if order % 4:
        return _lux(order, chance)
    if not chance and kind in ("magic", "associative"):
        return _crossed_out(order)
    array = _most_perfect(order, chance)
    if kind == "associative":  # brings the cells that are half a diagonal apart opposite
        places = [*range(order // 2), *range(order - 1, order // 2 - 1, -1)]
        array = array[np.ix_(places, places)]
    return array


def _linear(digits: Sequence[int], start: int, down: int, across: int, scale: int = 1) -> Array:
    """Return the square whose cell (r, c) is digit start + down·r + across·c, wrapping round."""
    order = len(digits)
    tape = np.tile(np.array(digits, np.int64) * scale, abs(down) + abs(across) + 1)
    strides = (down * tape.itemsize, across * tape.itemsize)
    origin = start % order + order * max(-across, 0)
    return as_strided(tape[origin:], (order, order), strides, writeable=False)


def _siamese(order: int, chance: Chance | None, is_symmetric: bool) -> Array:
    """Build the Siamese square in closed form. Its high digit is constant on the antidiagonal."""
    high = low = list(range(order))
    if chance:
        high = _symmetric(order, chance) if is_symmetric else _around_middle(order, chance)
        if not is_symmetric:
            low = _within_thirds(low, chance)
        elif order % 3:
            low = _symmetric(order, chance)
    return _linear(high, 1 + order // 2, 1, 1, order) + _linear(low, 1, 1, 2) + 1


def _knights_move(order: int, chance: Chance | None) -> Array:
    """Build a pandiagonal square of an odd order.

    If 3 divides the order, a broken diagonal meets only every third digit, so those must have a
    third of the total.
    """
    digits = list(range(order))
    if order % 3 == 0:
        ways = [(0, 1, 2), (1, 2, 0), (2, 0, 1), *[(0, 1, 2), (2, 1, 0)] * (order // 6 - 1)]
        digits = [3 * triple + step for triple, way in enumerate(ways) for step in way]
    high, low = (_within_thirds(digits, chance) if chance else digits for _digit in range(2))
    return _linear(high, 0, 1, 2, order) + _linear(low, 0, 1, -2) + 1


def _crossed_out(order: int) -> Array:
    """Count along the rows, then complement the diagonals of every 4×4 block."""
    array = np.arange(1, order * order + 1, dtype=np.int64).reshape(order, order)
    for r in range(4):
        for c in (r, 3 - r):
            np.subtract(order * order + 1, array[r::4, c::4], out=array[r::4, c::4])
    return array


def _most_perfect(order: int, chance: Chance | None) -> Array:
    """Build from digits whose rows, and halves of rows, alternate with their complements."""

    def digits() -> Array:
        half = (_symmetric(order, chance) if chance else list(range(order)))[: order // 2]
        row = np.array([*half, *(order - 1 - digit for digit in half)], np.int64)
        return np.tile([row, order - 1 - row], (order // 2, 1))

    return order * digits() + digits().T + 1


def _lux(order: int, chance: Chance | None) -> Array:
    """Build by Conway's LUX method: each cell of an odd square becomes a block of four numbers."""
    half, middle = order // 2, order // 4
    letters = np.zeros((half, half), np.intp)
    letters[middle + 1], letters[middle + 2 :] = 1, 2
    letters[middle, middle], letters[middle + 1, middle] = 1, 0
    base, array = 4 * (_siamese(half, chance, False) - 1), np.empty((order, order), np.int64)
    for r, c in np.ndindex(2, 2):
        array[r::2, c::2] = base + _LUX[:, r, c][letters]
    return array


def _symmetric(order: int, chance: Chance) -> list[int]:
    """Return a random permutation that keeps opposite places opposite."""
    half = [chance.choice((n, order - 1 - n)) for n in chance.shuffled(range(order // 2))]
    return [*half, *[order // 2] * (order % 2), *(order - 1 - n for n in reversed(half))]


def _around_middle(order: int, chance: Chance) -> list[int]:
    """Return a random permutation that keeps the middle digit in its place."""
    digits = chance.shuffled(digit for digit in range(order) if digit != order // 2)
    digits.insert(order // 2, order // 2)
    return digits


def _within_thirds(digits: Sequence[int], chance: Chance) -> list[int]:
    """Shuffle the digits. If 3 divides their number, each keeps its place modulo 3."""
    shuffled, step = list(digits), 1 if len(digits) % 3 else 3
    for start in range(step):
        shuffled[start::step] = chance.shuffled(digits[start::step])
    return shuffled
