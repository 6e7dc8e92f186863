"""Cyclic Latin squares, and uniformly random ones from Jacobson and Matthews's Markov chain."""

from loshu import _native
from loshu.core.chance import Chance, seed_or_random
from loshu.core.deadline import Deadline
from loshu.core.limits import MAX_RANDOM_LATIN_ORDER, MAX_SQUARE_ORDER
from loshu.core.options import Order, Random, Seed
from loshu.grid import square


class Square(square.Square):
    """A full square of the numbers 1 to n, from lists or an array. NumPy takes it as an array.

    >>> from loshu import latin
    >>> latin.Square([[1, 2], [2, 1]]).grid
    ((1, 2), (2, 1))
    """

    family = "latin"


def build(size: Order, *, random: Random = False, seed: Seed = None) -> Square:
    """Return the cyclic Latin square of an order, or a random one.

    With `random` or a `seed`, every Latin square of that order is equally likely. A seed repeats
    the choice.

    >>> from loshu import latin
    >>> latin.build(3).tolist()
    [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
    """
    import numpy as np

    random = random or seed is not None
    order = square.require_order(size, MAX_RANDOM_LATIN_ORDER if random else MAX_SQUARE_ORDER)
    numbers = np.arange(order, dtype=np.uint16)
    array = np.add.outer(numbers, numbers) % np.uint16(order)
    if random:
        chance = Chance(seed := seed_or_random(seed))
        # The chain's mixing time is unproved. A visit takes about n moves, and n³ moves are usual.
        visits = 2 * order**2 + 200
        _native.latin_shuffle(order, array.reshape(-1).data, visits, chance.word(), Deadline())
        # At order 2 the chain only alternates. Relabelling keeps a uniform choice uniform.
        array = np.array(chance.shuffled(range(order)))[array]
    return Square(array.astype(np.int64) + 1, seed)
