"""Techniques that find where no run goes: completed lines, cells out of reach, and small gaps."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.nonogram.explaining.strip import Strip, span, spans
from loshu.nonogram.explaining.techniques.reason import Reason
from loshu.nonogram.explaining.wording import Words


def completed_line(strip: Strip) -> Iterator[Reason]:
    filled = strip.size - (strip.may[0] | strip.open).bit_count()
    if filled == sum([run.length for run in strip.clue]):
        yield Reason(strip.open, 0, True)


def tell_completed_line(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    yield _("All of its runs are already there.") if strip.clue else _("It has no runs at all.")


def out_of_reach(strip: Strip) -> Iterator[Reason]:
    reached, anywhere = [0] * len(strip.may), 0
    for run, reach in zip(strip.clue, strip.reaches, strict=True):
        reached[run.colour] |= reach
        anywhere |= reach
    yield Reason(strip.open & ~anywhere, 0, True)
    for colour in range(1, len(reached)):
        yield Reason(strip.open & ~reached[colour], colour, False)


def tell_out_of_reach(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    for reason in reasons:
        if reason.holds:
            text = _("However far the runs slide, none reaches {cells}.")
        else:
            text = _("However far the runs of colour {symbol} slide, none reaches {cells}.")
        symbol = words.puzzle.symbols[reason.colour]
        yield text.format(cells=words.cells(reason.cells), symbol=symbol)
        yield from _nearest(strip, reason, words)


def _nearest(strip: Strip, reason: Reason, words: Words) -> Iterator[str]:
    """Where the runs on either side of the cells must stay."""
    runs = [j for j, run in enumerate(strip.clue) if reason.holds or run.colour == reason.colour]
    near: set[int] = set()
    for start, _stop in spans(reason.cells):
        before = sum(strip.first[j] < start for j in runs)
        near.update(runs[max(before - 1, 0) : before + 1])
    for j in sorted(near):
        if strip.reaches[j] & strip.open:
            text = _("The run of {run} lies within {reach}.")
            yield text.format(run=words.run(j), reach=words.cells(strip.reaches[j]))


def small_gap(strip: Strip) -> Iterator[Reason]:
    for colour in range(1, len(strip.may)):
        for start, stop in spans(strip.may[colour]):
            if (gap := span(start, stop)) & strip.open == gap and not any(
                reach & gap and run.colour == colour and run.length <= stop - start
                for run, reach in zip(strip.clue, strip.reaches, strict=True)
            ):
                yield Reason(gap, colour, False, gap)


def tell_small_gap(strip: Strip, reasons: Sequence[Reason], words: Words) -> Iterator[str]:
    if words.puzzle.colours == 1:
        text = _("The gap at {cells} is shorter than any run that can reach it.")
    else:
        text = _("Colour {symbol} has a gap at {cells}, too short for its runs that can reach it.")
    for reason in reasons:
        symbol = words.puzzle.symbols[reason.colour]
        yield text.format(cells=words.cells(reason.about), symbol=symbol)
