"""Overlap, forcing and anchoring: a run covers some cells however far it slides.

They are one argument, which uses the clue alone, then the blanks, and then the filled cells too.
"""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.nonogram.clues import room_needed
from loshu.nonogram.explaining.line_state import LineState, span
from loshu.nonogram.explaining.line_view import LineView
from loshu.nonogram.explaining.techniques.reason import Reason


def always_covered(state: LineState) -> Iterator[Reason]:
    """Fill the cells that a run covers both at its earliest and at its latest."""
    for j, (length, colour) in enumerate(state.clue):
        if cells := span(state.last[j], state.first[j] + length) & state.open:
            yield Reason(cells, colour, True, runs=(j,))


def overlap(state: LineState) -> Iterator[Reason]:
    """Fill what each run always covers and, if no run can slide, blank the rest."""
    yield from always_covered(state)
    if state.clue and state.first == state.last:
        yield Reason(span(0, state.size) - sum(state.reaches), 0, True)


def describe_overlap(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    state = view.state
    needed = room_needed(state.clue)
    slack = state.size - needed
    lengths = [run.length for run in state.clue]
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
    yield text.format(runs=taken, gaps=needed - taken, size=state.size, needed=needed, slack=slack)
    text = _(
        "Pushed to one end or to the other, the run of {run} covers "
        "{length} - {slack} = {shared} of the same cells: {cells}."
    )
    for (j,) in (reason.runs for reason in reasons):
        numbers = {"length": lengths[j], "slack": slack, "shared": lengths[j] - slack}
        yield text.format(run=view.run(j), cells=view.cells(state.overlap(j)), **numbers)


def describe_forcing(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    if view.puzzle.colours == 1:
        yield _("No run can lie on a blank cell, which leaves less room to slide.")
    else:
        yield _("A run needs cells that can take its colour, which leaves less room to slide.")
    yield from _confined(reasons, view)


def describe_anchoring(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    yield _("The runs must cover the cells that are filled, which leaves less room to slide.")
    yield from _confined(reasons, view)


def _confined(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    """Say where each run lies, and which cells it always covers."""
    state = view.state
    for (j,) in (reason.runs for reason in reasons):
        if state.first[j] == state.last[j]:
            text = _("The run of {run} fits only at {cells}.")
        else:
            text = _("The run of {run} lies within {reach}, and at either end it covers {cells}.")
        reach, cells = view.cells(state.reaches[j]), view.cells(state.overlap(j))
        yield text.format(run=view.run(j), reach=reach, cells=cells)
