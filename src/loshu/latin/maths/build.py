"""Cyclic and uniformly random Latin squares."""

from loshu import _native
from loshu.core.chance import Chance, settled
from loshu.core.deadline import Deadline
from loshu.core.limits import MAX_RANDOM_LATIN_ORDER, MAX_SQUARE_ORDER
from loshu.core.options import Order, Random, Seed
from loshu.grid import square


class Square(square.Square):
    """A full square of the numbers 1 to n."""

    family = "latin"


def build(size: Order, *, random: Random = False, seed: Seed = None) -> Square:
    """The cyclic square or, with `random` or a seed, any square with equal chance."""
    import numpy as np

    random = random or seed is not None
    order = square.require_order(size, MAX_RANDOM_LATIN_ORDER if random else MAX_SQUARE_ORDER)
    numbers = np.arange(order, dtype=np.uint16)
    array = np.add.outer(numbers, numbers) % np.uint16(order)
    if random:
        chance = Chance(seed := settled(seed))
        # The chain's mixing time is unproved. A visit takes about n moves, and n³ moves are usual.
        _native.latin_shuffle(
            order, array.reshape(-1).data, 2 * order**2 + 200, chance.word(), Deadline()
        )
        # At order 2 the chain only alternates. Relabelling keeps a uniform choice uniform.
        array = np.array(chance.shuffled(range(order)))[array]
    return Square(array.astype(np.int64) + 1, seed)
