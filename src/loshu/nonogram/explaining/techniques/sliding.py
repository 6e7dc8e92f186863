"""Overlap, forcing and anchoring: a run covers some cells however far it slides.

They are one argument, which takes in nothing, then the blanks, and then the filled cells too.
"""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.nonogram.clues import room_needed
from loshu.nonogram.explaining.strip import Strip, span
from loshu.nonogram.explaining.techniques.reason import Reason
from loshu.nonogram.explaining.wording import Words


def clue_alone(strip: Strip) -> Strip:
    return strip.knowing((span(0, strip.size),) * len(strip.may))


def always_covered(strip: Strip) -> Iterator[Reason]:
    for j, (length, colour) in enumerate(strip.clue):
        if cells := span(strip.last[j], strip.first[j] + length) & strip.open:
            yield Reason(cells, colour, True, runs=(j,))


def overlap(strip: Strip) -> Iterator[Reason]:
    yield from always_covered(strip)
    if strip.clue and strip.first == strip.last:
        yield Reason(span(0, strip.size) - sum(strip.reaches), 0, True)


def _shared(strip: Strip, run: int) -> int:
    return span(strip.last[run], strip.first[run] + strip.clue[run].length)


def tell_overlap(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    needed = room_needed(strip.clue)
    slack = strip.size - needed
    lengths = [run.length for run in strip.clue]
    if not slack:
        yield _("That takes up all of its cells, so there is only one way to place it.")
        return
    if len(lengths) == 1:
        text = _("In {size} cells, the run can slide by {size} - {needed} = {slack}.")
    else:
        text = _(
            "The runs take {runs} cells and the gaps between them at least {gaps}, "
            "so each run can slide by {size} - {needed} = {slack}."
        )
    taken = sum(lengths)
    yield text.format(runs=taken, gaps=needed - taken, size=strip.size, needed=needed, slack=slack)
    text = _(
        "Pushed to one end or to the other, the run of {run} covers "
        "{length} - {slack} = {shared} of the same cells: {cells}."
    )
    for (j,) in (reason.runs for reason in reasons):
        numbers = {"length": lengths[j], "slack": slack, "shared": lengths[j] - slack}
        yield text.format(run=words.run(j), cells=words.cells(_shared(strip, j)), **numbers)


def tell_forcing(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    if words.puzzle.colours == 1:
        yield _("No run can lie on a blank cell, which leaves less room to slide.")
    else:
        yield _("A run needs cells that can take its colour, which leaves less room to slide.")
    yield from _confined(strip, reasons, words)


def tell_anchoring(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    yield _("The runs must cover the cells that are filled, which leaves less room to slide.")
    yield from _confined(strip, reasons, words)


def _confined(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    for (j,) in (reason.runs for reason in reasons):
        if strip.first[j] == strip.last[j]:
            text = _("The run of {run} fits only at {cells}.")
        else:
            text = _("The run of {run} lies within {reach}, and at either end it covers {cells}.")
        reach, cells = words.cells(strip.reaches[j]), words.cells(_shared(strip, j))
        yield text.format(run=words.run(j), reach=reach, cells=cells)
