"""Random choices that are the same for a seed on every platform and in every Python version."""

import operator
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _

T = TypeVar("T")

drawn_seeds: ContextVar[list[int] | None] = ContextVar("drawn_seeds", default=None)
"""A front end sets this to a list, to collect the seeds that are drawn and tell the user."""


def seed_or_random(seed: int | None, recall: Callable[[int], int] = int) -> int:
    """Return the seed or, if it is None, draw one that is short enough to type.

    `recall` takes the drawn seed and returns the one to use. A resumed job passes a function that
    returns its first run's seed.
    """
    if seed is None:
        import random

        seed = recall(random.SystemRandom().getrandbits(32))
        if (drawn := drawn_seeds.get()) is not None:
            drawn.append(seed)
    try:
        return operator.index(seed)
    except TypeError:
        cause = _("a seed is a whole number, not {seed}")
        raise IllegalError(cause.format(seed=quoted(seed))) from None


class Chance:
    """A seeded random generator. `fraction()` returns a float from 0 up to 1.

    Python promises to keep the numbers of `random.random` from version to version, but not those of
    `choice`, `shuffle` or `randrange`. So these are rebuilt here on that one method.
    """

    def __init__(self, seed: int | None) -> None:
        import random

        self.seed = seed_or_random(seed)
        self.fraction = random.Random(self.seed).random

    def below(self, bound: int) -> int:
        """Return a random integer from 0 to `bound - 1`."""
        return int(self.fraction() * bound)

    def word(self) -> int:
        """Return 64 random bits, to seed a native kernel."""
        return self.below(1 << 32) << 32 | self.below(1 << 32)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order."""
        return sorted(items, key=lambda item: self.fraction())
