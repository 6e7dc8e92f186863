"""One line on its own, as the techniques see it.

A *place* is a cell's index along the line, from 0, and bit p of a *mask* stands for place p. A cell
is *open* while it may have more than one value. A *placement* puts every run of the clue somewhere,
in agreement with what is known. A run's *reach* goes from its earliest start to its latest end.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from loshu import _native
from loshu.core.bits import members
from loshu.nonogram.clues import Clue

Masks = tuple[int, ...]
"""For blank and then for each colour, the mask of the places that may have it."""

_NO_PLACEMENT: tuple[None, list[int], list[int], list[int]] = None, [], [], []


def span(start: int, stop: int) -> int:
    """Return the mask of the places from `start` up to, but without, `stop`."""
    return (1 << stop) - (1 << start) if stop > start else 0


def lowest(mask: int) -> int:
    """Return the first place in a mask."""
    return (mask & -mask).bit_length() - 1


def spans(mask: int) -> Iterator[tuple[int, int]]:
    """Yield the start and the stop of each unbroken part of a mask."""
    while mask:
        carried = mask + (mask & -mask)
        yield lowest(mask), lowest(carried)
        mask &= carried


def undecided(masks: Masks) -> int:
    """Return the mask of the open cells."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return twice


def values_at(masks: Masks, place: int) -> list[int]:
    """Return the values that a place may still have, with 0 for blank."""
    return [colour for colour, mask in enumerate(masks) if mask >> place & 1]


def decided(masks: Masks, size: int) -> tuple[int | None, ...]:
    """Return each cell's value, or None where the cell is open."""
    values: list[int | None] = [None] * size
    still_open = undecided(masks)
    for colour, mask in enumerate(masks):
        for place in members(mask & ~still_open):
            values[place] = colour
    return tuple(values)


class Stretch(NamedTuple):
    """Neighbouring cells that are known to have one colour: a run, or a part of one."""

    start: int
    stop: int
    colour: int
    owners: tuple[int, ...]  # the runs that are long enough, and can reach all of it

    @property
    def cells(self) -> int:
        return span(self.start, self.stop)


class LineState:
    """A clue, and what is known of its line. Get one from `line_state_of`, which caches them."""

    def __init__(self, clue: Clue, size: int, masks: Masks) -> None:
        self.clue, self.size, self.masks = clue, size, masks
        self.open = undecided(masks)
        kept, starts, first, last = _native.nonogram_line(clue, size, masks) or _NO_PLACEMENT
        self.kept: Masks | None = kept  # what the placements leave of `masks`, if there are any
        self.lost = tuple(map(int.__xor__, masks, self.kept or masks))
        # Each run's starts. The earliest together are a placement, and so are the latest.
        self.starts, self.first, self.last = starts, first, last

    def with_masks(self, masks: Masks) -> "LineState":
        return line_state_of(self.clue, self.size, masks)

    def clue_alone(self) -> "LineState":
        """Return the line as if nothing were known of its cells."""
        return self.with_masks((span(0, self.size),) * len(self.masks))

    def ignoring_filled(self) -> "LineState":
        """Return the line as if no filled cell had to be covered."""
        return self.with_masks((span(0, self.size), *self.masks[1:]))

    @cached_property
    def reaches(self) -> list[int]:
        """For each run, the cells from its earliest start to its latest end."""
        ends = zip(self.first, self.last, self.clue, strict=True)
        return [(1 << last + run.length) - (1 << first) for first, last, run in ends]

    def reaching(self, cells: int, colour: int) -> list[int]:
        """Return the runs of a colour that have all these cells within reach."""
        runs = enumerate(self.reaches)
        return [j for j, reach in runs if reach & cells == cells and self.clue[j].colour == colour]

    def overlap(self, run: int) -> int:
        """Return the cells that a run covers both at its earliest and at its latest."""
        return span(self.last[run], self.first[run] + self.clue[run].length)

    def extremes(self) -> list[list[int]]:
        """Return the runs' starts in the earliest placement, and in the latest."""
        return [self.first, self.last]

    def filled(self) -> list[tuple[int, int, int]]:
        """Return the start, the stop and the colour of each stretch, in order."""
        known = [(c, mask & ~self.open) for c, mask in enumerate(self.masks) if c]
        return sorted([(start, stop, c) for c, mask in known for start, stop in spans(mask)])

    @cached_property
    def stretches(self) -> list[Stretch]:
        """The stretches that have an open cell beside them. The others can't grow."""
        return self._stretches(self)

    @cached_property
    def obvious_stretches(self) -> list[Stretch]:
        """The `stretches`, with the owners that a player sees at a glance.

        Only the blanks and the line's settled ends rule a run out. It is harder to see how filled
        cells in the middle hold the runs back.
        """
        middle = span(lowest(self.open), self.open.bit_length()) if self.open else 0
        return self._stretches(self.with_masks((self.masks[0] | middle, *self.masks[1:])))

    def _stretches(self, weaker: "LineState") -> list[Stretch]:
        """Return the stretches, with the owners that can reach them in the `weaker` state."""
        found = []
        for start, stop, colour in self.filled():
            if self.open & (1 << stop | 1 << start >> 1):
                runs = weaker.reaching(span(start, stop), colour)
                owners = [j for j in runs if self.clue[j].length >= stop - start]
                found.append(Stretch(start, stop, colour, tuple(owners)))
        return found


line_state_of = lru_cache(maxsize=4096)(LineState)
