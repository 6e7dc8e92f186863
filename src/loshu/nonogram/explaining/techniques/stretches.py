"""Techniques that start from filled cells: glue, finished runs, joining and splitting."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from loshu.core.messages import _
from loshu.nonogram.explaining.strip import Strip, lowest, places, span
from loshu.nonogram.explaining.techniques.reason import Reason
from loshu.nonogram.explaining.wording import Words


def _lengths(strip: Strip, runs: Iterable[int]) -> list[int]:
    return [strip.clue[j].length for j in runs]


def _whose(strip: Strip, reason: Reason, words: Words) -> str:
    cells, lengths = words.cells(reason.about), _lengths(strip, reason.runs)
    if len(lengths) == 1:
        text = _("Only the run of {run} can cover {cells}.")
    elif min(lengths) == max(lengths):
        text = _("Any run that can cover {cells} has length {length}.")
    else:
        text = _("Any run that can cover {cells} has length {length} or more.")
    return text.format(cells=cells, run=words.run(reason.runs[0]), length=min(lengths))


def _room(strip: Strip, cells: int, colour: int) -> tuple[int, int]:
    """The start and the stop of the unbroken cells around these that may have the colour."""
    walls = ~strip.may[colour]
    return (walls & span(0, lowest(cells))).bit_length(), lowest(walls & -cells & ~cells)


def glue(strip: Strip) -> Iterator[Reason]:
    for stretch in strip.plain_stretches:
        length = min(_lengths(strip, stretch.owners))
        start, stop = _room(strip, stretch.cells, stretch.colour)
        for cells in (span(stretch.stop, start + length), span(stop - length, stretch.start)):
            if cells:
                yield Reason(cells, stretch.colour, True, stretch.cells, stretch.owners)


def tell_glue(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    told = 0
    for reason in reasons:
        if reason.about != told:
            yield _whose(strip, reason, words)
        told, length = reason.about, min(_lengths(strip, reason.runs))
        start, stop = _room(strip, reason.about, reason.colour)
        if reason.cells > reason.about:
            text = _("It can't start before {limit}, so it goes on at least to {cell}.")
            yield text.format(limit=words.cell(start), cell=words.cell(start + length - 1))
        else:
            text = _("It can't go beyond {limit}, so it goes back at least to {cell}.")
            yield text.format(limit=words.cell(stop - 1), cell=words.cell(stop - length))


def finished_run(strip: Strip) -> Iterator[Reason]:
    for stretch in strip.plain_stretches:
        if max(_lengths(strip, stretch.owners)) == stretch.stop - stretch.start:
            ends = 1 << stretch.stop | 1 << stretch.start >> 1
            yield Reason(ends, stretch.colour, False, stretch.cells, stretch.owners)


def tell_finished_run(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    for reason in reasons:
        yield _whose(strip, reason, words)
        yield _("That run is complete, and can't grow.")


def joining(strip: Strip) -> Iterator[Reason]:
    for left, right in pairwise(strip.stretches):
        if len(left.owners) == 1 and left.owners == right.owners:
            between = span(left.stop, right.start)
            yield Reason(between, left.colour, True, left.cells | right.cells, left.owners)


def tell_joining(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    for reason in reasons:
        yield _whose(strip, reason, words)
        yield _("A run has no holes, so they join up.")


def splitting(strip: Strip) -> Iterator[Reason]:
    for left, right in pairwise(strip.stretches):
        if left.colour == right.colour and left.stop + 1 == right.start:
            runs = tuple(strip.reaching(1 << left.stop, left.colour))
            if max(_lengths(strip, runs), default=0) < right.stop - left.start:
                yield Reason(1 << left.stop, left.colour, False, left.cells | right.cells, runs)


def tell_splitting(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    text = _(
        "Joining the cells on both sides of {cell} would make a run of {length}, "
        "and no run that can reach there is so long."
    )
    for reason in reasons:
        (place,) = places(reason.cells)
        yield text.format(cell=words.cell(place), length=reason.about.bit_count() + 1)
