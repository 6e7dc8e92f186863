"""All that follows from one line: whatever every placement of its runs agrees on."""

from collections.abc import Iterator, Sequence

from loshu.core.bits import members
from loshu.core.messages import ngettext
from loshu.nonogram.clues import gaps
from loshu.nonogram.explaining.line_state import LineState, lowest, span
from loshu.nonogram.explaining.line_view import LineView, value_name
from loshu.nonogram.explaining.techniques.reason import Reason

MOST_LISTED = 6


def line_logic(state: LineState) -> Iterator[Reason]:
    """Remove every colour that no placement gives to a cell."""
    for colour, cells in enumerate(state.lost):
        yield Reason(cells, colour, False)


def few_placements(state: LineState) -> list[list[int]] | None:
    """Return every placement, as the runs' starts, or None if they are too many to show."""
    found: list[list[int]] = [[]]
    for starts in state.starts:
        found = [[*done, p] for done in found for p in members(starts & _next_starts(state, done))]
        if len(found) > MOST_LISTED:  # each of these can be completed
            return None
    return found


def _next_starts(state: LineState, done: list[int]) -> int:
    """Return where the next run may start: after the last, with no filled cell between."""
    end = done[-1] + state.clue[len(done) - 1].length if done else 0
    gap = gaps(state.clue)[len(done) - 1] if done else 0
    return span(end + gap, end + lowest(~state.masks[0] >> end) + 1)


def placements_shown(state: LineState) -> list[list[int]]:
    return few_placements(state) or state.extremes()


def describe_line_logic(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    if ways := len(few_placements(view.state) or ()):
        yield ngettext(
            "With the cells that are known, there is just {n} way to place its runs.",
            "With the cells that are known, there are just {n} ways to place its runs.",
            ways,
        ).format(n=ways)
    for reason in reasons if ways != 1 else ():
        text = ngettext(
            "If {cells} were {value}, the runs could not be placed.",
            "If any of {cells} were {value}, the runs could not be placed.",
            reason.cells.bit_count(),
        )
        value = value_name(view.puzzle, reason.colour)
        yield text.format(cells=view.cells(reason.cells), value=value)
