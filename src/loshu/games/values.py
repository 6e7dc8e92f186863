"""Grundy values from the definition, for any impartial game that always ends.

A position's value is the *mex* (minimum excluded number) of its options' values. `value_of` finds
it by a depth-first search with a stack of its own, since play may outlast Python's recursion limit.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import xor
from sys import getsizeof
from typing import Any

from loshu.games.budget import MOVES_BETWEEN_CHECKS, Budget

_KEPT_FRAMES = 1_000  # each takes a kilobyte, and a line of play may be millions of moves long


@dataclass(frozen=True, init=False)
class Split:
    """An option that falls apart into a sum of positions of the same game.

    >>> from loshu import games
    >>> halving = games.Ruleset(lambda n: [games.Split(n // 2, n - n // 2)] if n > 1 else [])
    >>> print(*halving(5).moves())
    Move from 5 to 2 + 3.
    """

    parts: tuple[Hashable, ...]

    def __init__(self, *parts: Hashable) -> None:
        object.__setattr__(self, "parts", tuple(chain.from_iterable(map(parts_of, parts))))


def parts_of(option: Hashable) -> tuple[Hashable, ...]:
    """Return the parts of a `Split`, or else the option alone."""
    return option.parts if type(option) is Split else (option,)


class Cycle(Exception):
    """Play can return to a position, so the definition gives no value."""


def nim_sum(values: Iterable[int]) -> int:
    return reduce(xor, values, 0)


def mex(seen: int) -> int:
    """Return the least number whose bit is not set in `seen`."""
    return (~seen & seen + 1).bit_length() - 1


def value_of(
    start: Hashable,
    options: Callable[[Any], Iterable[Hashable]],
    known: dict[Hashable, int],
    budget: Budget,
) -> int:
    """Return the Grundy value of `start`, or raise Cycle.

    Every position that it reaches is added to `known`, each after all of its options.
    """
    if start in known:
        return known[start]
    # A frame: the position, its options to come, the one that waits for a value, the values seen.
    # Only the newest frames are kept. An older one is started again when its turn comes.
    stack = deque[tuple[Any, Any, Any, int]](maxlen=_KEPT_FRAMES)
    path = {start: None}
    states, moves, memory = 1, 0, 0
    while path:
        if not stack:
            last = next(reversed(path))
            stack.append((last, iter(options(last)), (), 0))
        position, rest, waiting, seen = stack.pop()
        for option in chain(waiting, rest):
            moves += not waiting
            waiting = ()
            if not moves % MOVES_BETWEEN_CHECKS:
                budget.check_work(states, moves)
            if type(option) is Split:
                unknown = [part for part in option.parts if part not in known]
                value = None if unknown else nim_sum(map(known.__getitem__, option.parts))
            else:
                value, unknown = known.get(option), None
            if value is not None:
                seen |= 1 << value
                continue
            deeper = unknown[0] if unknown else option
            if deeper in path:
                raise Cycle
            path[deeper] = None
            budget.check_memory(states := states + 1, memory := memory + getsizeof(deeper))
            stack += (position, rest, (option,), seen), (deeper, iter(options(deeper)), (), 0)
            break
        else:
            known[position] = mex(seen)
            path.popitem()
    return known[start]
