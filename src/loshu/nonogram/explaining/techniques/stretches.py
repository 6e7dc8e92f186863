"""Techniques that start from filled cells: glue, finished runs, joining and splitting."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from loshu.core.bits import members
from loshu.core.messages import _
from loshu.nonogram.explaining.line_state import LineState, lowest, span
from loshu.nonogram.explaining.line_view import LineView
from loshu.nonogram.explaining.techniques.reason import Reason


def _lengths(state: LineState, runs: Iterable[int]) -> list[int]:
    return [state.clue[j].length for j in runs]


def _whose(reason: Reason, view: LineView) -> str:
    """Say which runs can cover the stretch that a reason starts from."""
    cells, lengths = view.cells(reason.about), _lengths(view.state, reason.runs)
    if len(lengths) == 1:
        text = _("Only the run of {run} can cover {cells}.")
    elif min(lengths) == max(lengths):
        text = _("Any run that can cover {cells} has length {length}.")
    else:
        text = _("Any run that can cover {cells} has length {length} or more.")
    return text.format(cells=cells, run=view.run(reason.runs[0]), length=min(lengths))


def _room(state: LineState, cells: int, colour: int) -> tuple[int, int]:
    """Return the start and the stop of the unbroken cells around these that may have the colour."""
    walls = ~state.masks[colour]
    return (walls & span(0, lowest(cells))).bit_length(), lowest(walls & -cells & ~cells)


def glue(state: LineState) -> Iterator[Reason]:
    """Extend a stretch away from a nearby edge or blank, as far as its shortest owner must go."""
    for stretch in state.obvious_stretches:
        length = min(_lengths(state, stretch.owners))
        start, stop = _room(state, stretch.cells, stretch.colour)
        for cells in (span(stretch.stop, start + length), span(stop - length, stretch.start)):
            if cells:
                yield Reason(cells, stretch.colour, True, stretch.cells, stretch.owners)


def describe_glue(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    described = 0
    for reason in reasons:
        if reason.about != described:
            yield _whose(reason, view)
        described, length = reason.about, min(_lengths(view.state, reason.runs))
        start, stop = _room(view.state, reason.about, reason.colour)
        if reason.cells > reason.about:
            text = _("It can't start before {limit}, so it goes on at least to {cell}.")
            yield text.format(limit=view.cell(start), cell=view.cell(start + length - 1))
        else:
            text = _("It can't go beyond {limit}, so it goes back at least to {cell}.")
            yield text.format(limit=view.cell(stop - 1), cell=view.cell(stop - length))


def finished_run(state: LineState) -> Iterator[Reason]:
    """Close both ends of a stretch that is as long as any of its owners."""
    for stretch in state.obvious_stretches:
        if max(_lengths(state, stretch.owners)) == stretch.stop - stretch.start:
            ends = 1 << stretch.stop | 1 << stretch.start >> 1
            yield Reason(ends, stretch.colour, False, stretch.cells, stretch.owners)


def describe_finished_run(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    for reason in reasons:
        yield _whose(reason, view)
        yield _("That run is complete, and can't grow.")


def joining(state: LineState) -> Iterator[Reason]:
    """Fill the cells between two stretches that must belong to one run."""
    for left, right in pairwise(state.stretches):
        if len(left.owners) == 1 and left.owners == right.owners:
            between = span(left.stop, right.start)
            yield Reason(between, left.colour, True, left.cells | right.cells, left.owners)


def describe_joining(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    for reason in reasons:
        yield _whose(reason, view)
        yield _("A run has no holes, so they join up.")


def splitting(state: LineState) -> Iterator[Reason]:
    """Keep two stretches apart, where joining them would make too long a run."""
    for left, right in pairwise(state.stretches):
        if left.colour == right.colour and left.stop + 1 == right.start:
            runs = tuple(state.reaching(1 << left.stop, left.colour))
            if max(_lengths(state, runs), default=0) < right.stop - left.start:
                yield Reason(1 << left.stop, left.colour, False, left.cells | right.cells, runs)


def describe_splitting(reasons: Sequence[Reason], view: LineView) -> Iterator[str]:
    text = _(
        "Joining the cells on both sides of {cell} would make a run of {length}, "
        "and no run that can reach there is so long."
    )
    for reason in reasons:
        (place,) = members(reason.cells)
        yield text.format(cell=view.cell(place), length=reason.about.bit_count() + 1)
