"""Turning Turtles as a heap game. The heaps all differ: shrink one, or remove two."""

from itertools import combinations


def parse(text):
    return frozenset(map(int, text.split()))


def options(position):
    for heap in position:
        yield position - {heap}
        for smaller in set(range(1, heap)) - position:
            yield position - {heap} | {smaller}
    for pair in combinations(position, 2):
        yield position - set(pair)


def heaps(position):
    """The suspicion: it is Nim on the same heaps."""
    return position
