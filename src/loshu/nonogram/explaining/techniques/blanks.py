"""Techniques that find where no run goes: completed lines, cells out of reach, and small gaps."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.nonogram.explaining.line_state import LineState, span, spans
from loshu.nonogram.explaining.line_view import LineView
from loshu.nonogram.explaining.techniques.reason import Reason


def completed_line(state: LineState) -> Iterator[Reason]:
    """Blank the open cells of a line whose runs are all there."""
    filled = state.size - (state.masks[0] | state.open).bit_count()
    if filled == sum([run.length for run in state.clue]):
        yield Reason(state.open, 0, True)


def describe_completed_line(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    yield (
        _("All of its runs are already there.") if view.state.clue else _("It has no runs at all.")
    )


def out_of_reach(state: LineState) -> Iterator[Reason]:
    """Remove each colour from the cells that none of its runs can reach."""
    reached, anywhere = [0] * len(state.masks), 0
    for run, reach in zip(state.clue, state.reaches, strict=True):
        reached[run.colour] |= reach
        anywhere |= reach
    yield Reason(state.open & ~anywhere, 0, True)
    for colour in range(1, len(reached)):
        yield Reason(state.open & ~reached[colour], colour, False)


def describe_out_of_reach(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    for reason in reasons:
        if reason.holds:
            text = _("However far the runs slide, none reaches {cells}.")
        else:
            text = _("However far the runs of colour {symbol} slide, none reaches {cells}.")
        symbol = view.puzzle.symbols[reason.colour]
        yield text.format(cells=view.cells(reason.cells), symbol=symbol)
        yield from _nearest(reason, view)


def _nearest(reason: Reason, view: LineView) -> Iterator[str]:
    """Say where the runs on either side of the cells must stay."""
    state = view.state
    runs = [j for j, run in enumerate(state.clue) if reason.holds or run.colour == reason.colour]
    near: set[int] = set()
    for start, _stop in spans(reason.cells):
        before = sum(state.first[j] < start for j in runs)
        near.update(runs[max(before - 1, 0) : before + 1])
    for j in sorted(near):
        if state.reaches[j] & state.open:
            text = _("The run of {run} lies within {reach}.")
            yield text.format(run=view.run(j), reach=view.cells(state.reaches[j]))


def small_gap(state: LineState) -> Iterator[Reason]:
    """Remove a colour from each gap that is too short for the runs that can reach it."""
    for colour in range(1, len(state.masks)):
        for start, stop in spans(state.masks[colour]):
            if (gap := span(start, stop)) & state.open == gap and not any(
                reach & gap and run.colour == colour and run.length <= stop - start
                for run, reach in zip(state.clue, state.reaches, strict=True)
            ):
                yield Reason(gap, colour, False, gap)


def describe_small_gap(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    if view.puzzle.colours == 1:
        text = _("The gap at {cells} is shorter than any run that can reach it.")
    else:
        text = _("Colour {symbol} has a gap at {cells}, too short for its runs that can reach it.")
    for reason in reasons:
        symbol = view.puzzle.symbols[reason.colour]
        yield text.format(cells=view.cells(reason.about), symbol=symbol)
