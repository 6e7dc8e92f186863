"""All that follows from one line: whatever every placement of its runs agrees on."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import ngettext
from loshu.nonogram.clues import gaps
from loshu.nonogram.explaining.strip import Strip, lowest, places, span
from loshu.nonogram.explaining.techniques.reason import Reason, extremes
from loshu.nonogram.explaining.wording import Words, value_name

MOST_LISTED = 6


def line_logic(strip: Strip) -> Iterator[Reason]:
    for colour, cells in enumerate(strip.lost):
        yield Reason(cells, colour, False)


def few_placements(strip: Strip) -> list[list[int]] | None:
    """All of them, as the runs' starts, unless they are too many to show."""
    found: list[list[int]] = [[]]
    for starts in strip.starts:
        found = [[*done, p] for done in found for p in places(starts & _next_starts(strip, done))]
        if len(found) > MOST_LISTED:  # each of these can be completed
            return None
    return found


def _next_starts(strip: Strip, done: list[int]) -> int:
    """A run starts after the one before it, and leaves no filled cell in between."""
    end = done[-1] + strip.clue[len(done) - 1].length if done else 0
    gap = gaps(strip.clue)[len(done) - 1] if done else 0
    return span(end + gap, end + lowest(~strip.may[0] >> end) + 1)


def placements_shown(strip: Strip) -> list[list[int]]:
    return few_placements(strip) or extremes(strip)


def tell_line_logic(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    if ways := len(few_placements(strip) or ()):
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
        value = value_name(words.puzzle, reason.colour)
        yield text.format(cells=words.cells(reason.cells), value=value)
