"""What a line technique is, and what it finds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loshu.nonogram.explaining.strip import May, Strip
from loshu.nonogram.explaining.wording import Words
from loshu.steps.techniques import Technique


class Reason(NamedTuple):
    """Some cells have a colour, or lack it. The other fields are for the sentence that says why."""

    cells: int
    colour: int
    holds: bool
    about: int = 0  # the cells that the argument starts from
    runs: tuple[int, ...] = ()  # and the runs

    def takes(self, colour: int) -> int:
        """The cells that lose this colour."""
        return self.cells if (colour != self.colour) == self.holds else 0


def news(reasons: Iterable[Reason], unwanted: May) -> list[Reason]:
    """Each reason, cut down to the cells where it is the first to remove something unwanted."""
    left, found = list(unwanted), []
    for reason in reasons:
        cells = 0
        for colour, mask in enumerate(left):
            cells |= (taken := mask & reason.takes(colour))
            left[colour] ^= taken
        if cells:
            found.append(Reason(cells, *reason[1:]))
    return found


def losses(reasons: Sequence[Reason], may: May) -> May:
    lost = [0] * len(may)
    for reason in reasons:
        for colour, mask in enumerate(may):
            lost[colour] |= mask & reason.takes(colour)
    return tuple(lost)


def extremes(strip: Strip) -> list[list[int]]:
    return [strip.first, strip.last]


@dataclass(frozen=True)
class LineTechnique(Technique):
    """`find` and `tell` get only what `cites` leaves of the line."""

    find: Callable[[Strip], Iterable[Reason]] = field(repr=False)
    tell: Callable[[Strip, Sequence[Reason], Words], Iterable[str]] = field(repr=False)
    cites: Callable[[Strip], Strip] = field(default=lambda strip: strip, repr=False)
    shows: Callable[[Strip], list[list[int]]] = field(default=extremes, repr=False)  # placements

    def reasons(self, strip: Strip, unwanted: May) -> list[Reason]:
        return news(self.find(self.cites(strip)), unwanted)
