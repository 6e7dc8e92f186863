"""What a line technique is, and what it finds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from loshu.nonogram.explaining.line_state import LineState, Masks
from loshu.nonogram.explaining.line_view import LineView
from loshu.steps.techniques import Technique


class Reason(NamedTuple):
    """The finding that some `cells` have a `colour` or, if `holds` is False, can't have it.

    `about` and `runs` are only for the technique's `describe`, which words the reason.
    """

    cells: int
    colour: int
    holds: bool
    about: int = 0  # the cells that the argument starts from
    runs: tuple[int, ...] = ()  # the runs that the argument starts from, by their place in the clue

    def takes(self, colour: int) -> int:
        """Return the cells that lose this colour."""
        return self.cells if (colour != self.colour) == self.holds else 0


def losses(reasons: Sequence[Reason], masks: Masks) -> Masks:
    """Return, for each colour, the cells of the line that the reasons take it from."""
    lost = [0] * len(masks)
    for reason in reasons:
        for colour, mask in enumerate(masks):
            lost[colour] |= mask & reason.takes(colour)
    return tuple(lost)


@dataclass(frozen=True, eq=False, repr=False)
class LineTechnique(Technique):
    """A technique that reads one line: `find` yields its reasons, and `describe` words them.

    `cites` hides the known cells that the technique does not rely on, before either sees the line.
    `shows` gives the placements that the step's picture draws.
    """

    find: Callable[[LineState], Iterable[Reason]]
    describe: Callable[[Sequence[Reason], LineView], Iterable[str]]
    cites: Callable[[LineState], LineState] = lambda state: state
    shows: Callable[[LineState], list[list[int]]] = LineState.extremes

    def reasons(self, state: LineState, unwanted: Masks) -> list[Reason]:
        """Return the reasons that remove `unwanted` colours. Each removal is credited only once."""
        left, found = list(unwanted), []
        for reason in self.find(self.cites(state)):
            cells = 0
            for colour, mask in enumerate(left):
                cells |= (taken := mask & reason.takes(colour))
                left[colour] ^= taken
            if cells:
                found.append(Reason(cells, *reason[1:]))
        return found

    def cited(self, view: LineView) -> LineView:
        """Return the line with only the cells that this technique's argument uses."""
        return replace(view, masks=self.cites(view.state).masks)
