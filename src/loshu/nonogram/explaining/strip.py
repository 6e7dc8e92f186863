"""One line on its own, as the techniques see it. Bit p of a mask is the line's place p."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from loshu import _native
from loshu.nonogram.clues import Clue

May = tuple[int, ...]
"""For blank and then for each colour, the mask of the places that may have it."""

_NO_PLACEMENT: tuple[None, list[int], list[int], list[int]] = None, [], [], []


def span(start: int, stop: int) -> int:
    return (1 << stop) - (1 << start) if stop > start else 0


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def places(mask: int) -> Iterator[int]:
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def spans(mask: int) -> Iterator[tuple[int, int]]:
    """The start and the stop of each unbroken part."""
    while mask:
        carried = mask + (mask & -mask)
        yield lowest(mask), lowest(carried)
        mask &= carried


def undecided(may: May) -> int:
    once = twice = 0
    for mask in may:
        twice |= once & mask
        once |= mask
    return twice


def values_at(may: May, place: int) -> list[int]:
    return [colour for colour, mask in enumerate(may) if mask >> place & 1]


class Stretch(NamedTuple):
    """Neighbouring cells that are known to have one colour: a run, or a part of one."""

    start: int
    stop: int
    colour: int
    owners: tuple[int, ...]  # the runs that are long enough, and can reach all of it

    @property
    def cells(self) -> int:
        return span(self.start, self.stop)


class Strip:
    """A clue, and what is known of its cells. Get one from `strip_of`, which remembers them."""

    def __init__(self, clue: Clue, size: int, may: May) -> None:
        self.clue, self.size, self.may = clue, size, may
        self.open = undecided(may)
        kept, starts, first, last = _native.nonogram_line(clue, size, may) or _NO_PLACEMENT
        self.kept: May | None = kept  # what the placements leave of `may`, if there are any
        self.lost = tuple(map(int.__xor__, may, self.kept or may))
        # Each run's starts. The earliest together are a placement, and so are the latest.
        self.starts, self.first, self.last = starts, first, last

    def knowing(self, may: May) -> "Strip":
        return strip_of(self.clue, self.size, may)

    def without_duties(self) -> "Strip":
        """As if no filled cell had to be covered."""
        return self.knowing((span(0, self.size), *self.may[1:]))

    @cached_property
    def reaches(self) -> list[int]:
        """For each run, the cells from its earliest start to its latest end."""
        ends = zip(self.first, self.last, self.clue, strict=True)
        return [(1 << last + run.length) - (1 << first) for first, last, run in ends]

    def reaching(self, cells: int, colour: int) -> list[int]:
        """The runs of a colour that have all these cells within reach."""
        return [
            j
            for j, reach in enumerate(self.reaches)
            if reach & cells == cells and self.clue[j].colour == colour
        ]

    def filled(self) -> list[tuple[int, int, int]]:
        """The start, stop and colour of each stretch, in order."""
        known = [(c, mask & ~self.open) for c, mask in enumerate(self.may) if c]
        return sorted([(start, stop, c) for c, mask in known for start, stop in spans(mask)])

    @cached_property
    def stretches(self) -> list[Stretch]:
        return self._stretches(self)

    @cached_property
    def plain_stretches(self) -> list[Stretch]:
        """With the owners that a glance shows, from the blanks and the line's settled ends.

        To see how filled cells in the middle hold the runs back is harder.
        """
        middle = span(lowest(self.open), self.open.bit_length()) if self.open else 0
        return self._stretches(self.knowing((self.may[0] | middle, *self.may[1:])))

    def _stretches(self, view: "Strip") -> list[Stretch]:
        """Those with an open cell beside them, since the others have nothing more to tell."""
        found, runs = (
            [],
            list(zip(range(len(self.clue)), self.clue, view.first, view.last, strict=True)),
        )
        for start, stop, colour in self.filled():
            if self.open & (1 << stop | 1 << start >> 1):
                owners = [
                    j
                    for j, (length, own), first, last in runs
                    if first <= start
                    and stop <= last + length
                    and stop - start <= length
                    and own == colour
                ]
                found.append(Stretch(start, stop, colour, tuple(owners)))
        return found


strip_of = lru_cache(maxsize=4096)(Strip)
