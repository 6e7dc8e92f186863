"""Random choices that a seed repeats, on every platform and in every Python."""

import operator
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from loshu.core.errors import IllegalError, quoted

T = TypeVar("T")

_drawn: ContextVar[list[int] | None] = ContextVar("drawn", default=None)


@contextmanager
def noting_seeds() -> Iterator[list[int]]:
    """Lists the seeds that are drawn inside, for a front end to state."""
    token = _drawn.set(seeds := list[int]())
    try:
        yield seeds
    finally:
        _drawn.reset(token)


def seed_or_random(seed: int | None, recall: Callable[[int], int] = int) -> int:
    """The seed or else a new one, short enough to type. `recall` may give an earlier one."""
    if seed is None:
        seed = recall(random.SystemRandom().getrandbits(32))
        if (drawn := _drawn.get()) is not None:
            drawn.append(seed)
    try:
        return operator.index(seed)
    except TypeError:
        raise IllegalError(f"a seed is a whole number, not {quoted(seed)}") from None


class Chance:
    """It uses only `random.random`, the one method whose numbers Python promises to keep."""

    def __init__(self, seed: int | None) -> None:
        self.seed = seed_or_random(seed)
        self.fraction = random.Random(self.seed).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def word(self) -> int:
        """64 bits, to seed a kernel."""
        return self.below(1 << 32) << 32 | self.below(1 << 32)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda item: self.fraction())
