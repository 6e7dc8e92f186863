"""Random choices that a seed repeats, on every platform and in every Python."""

import operator
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from loshu.core.errors import IllegalError, quoted

T = TypeVar("T")


class Chance:
    """It uses only `random.random`, the one method whose numbers Python promises to keep."""

    def __init__(self, seed: int | None) -> None:
        try:
            seed = None if seed is None else operator.index(seed)
        except TypeError:
            raise IllegalError(f"a seed is a whole number, not {quoted(seed)}") from None
        self.fraction = random.Random(seed).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def word(self) -> int:
        """64 bits, to seed a kernel."""
        return self.below(1 << 32) << 32 | self.below(1 << 32)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda item: self.fraction())
