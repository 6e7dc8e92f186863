"""`loshu nonogram census` and `loshu nonogram experiment`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

import typer

from loshu import nonogram
from loshu.cli import batch
from loshu.cli.options import Long, Output, Seed, command, option
from loshu.cli.status import Status, of_timed
from loshu.cli.verb import Verb, style_of
from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _
from loshu.io.formats import Writer
from loshu.nonogram.experiment import COUNT_UP_TO, DENSITIES, SAMPLES, SIZES, Experiment, Size

app = typer.Typer()

_WHOLE, _DECIMAL = r"\d{1,9}", r"(?:\d{1,9}(?:\.\d{0,15})?|\.\d{1,15})"


def _verb(work: Callable[[None], Any]) -> Verb[None, Any]:
    return Verb(
        work,
        json=lambda answer: answer.to_json(),
        figure=lambda answer: answer.figure(),
        writers=[Writer(("csv",), lambda answer: answer.to_csv())],
        status=of_timed,
        progress=_("{n}% done. Ctrl-C stops; --timeout sets a bound."),
    )


def _steps(item: str, number: str) -> Iterator[Fraction] | None:
    """A number, or FROM:TO:STEP. They are fractions, so that steps of 0.1 land on 0.3."""
    if not (match := re.fullmatch(f"({number})(?::({number})(?::({number}))?)?", item)):
        return None
    first, last, step = Fraction(match[1]), Fraction(match[2] or match[1]), Fraction(match[3] or 1)
    if not step or last < first or (number == _DECIMAL and match[2] and not match[3]):
        return None
    return (first + n * step for n in range((last - first) // step + 1))


def _items(lists: list[str]) -> list[str]:
    return [item.strip().lower() for text in lists for item in text.split(",")]


def _sizes(lists: list[str]) -> Iterator[Size]:
    for item in _items(lists):
        if shape := re.fullmatch(f"({_WHOLE})[x×]({_WHOLE})", item):
            yield int(shape[1]), int(shape[2])
        elif sides := _steps(item, _WHOLE):
            yield from map(int, sides)
        else:
            raise UnreadableError(f"--size has {quoted(item)}; write 10, 20x15 or 5:30:5")


def _densities(lists: list[str]) -> Iterator[float]:
    for item in _items(lists):
        if not (shares := _steps(item, _DECIMAL)):
            raise UnreadableError(f"--density has {quoted(item)}; write 0.5 or 0.1:0.9:0.2")
        yield from map(float, shares)


@command(app, "nonogram census 5")
def census(
    size: Annotated[int, typer.Argument(metavar="N", help="The side, up to 5.")],
    output: Output,
    effort: Long,
) -> Status:
    """Count the N×N pictures: their clue sets, the unique ones and the line-solvable ones."""
    verb = _verb(lambda _none: nonogram.census(size, jobs=effort.jobs, timeout=effort.timeout))
    return batch.answer(style_of(verb, output), None)


@command(app, "nonogram experiment --size 10,20,30 --density 0.1:0.9:0.1 --seed 1 -o plot.svg")
def experiment(
    output: Output,
    effort: Long,
    sizes: Annotated[
        list[str] | None,
        option("--size", "--sizes", metavar="LIST", help="Such as 10,20x15 or FROM:TO:STEP."),
    ] = None,
    densities: Annotated[
        list[str] | None,
        option(
            "--density",
            "--densities",
            metavar="LIST",
            help="A cell's chance of being filled, such as 0.3,0.5 or FROM:TO:STEP.",
        ),
    ] = None,
    samples: Annotated[
        int, option("--samples", metavar="N", help="Pictures at each size and density.")
    ] = SAMPLES,
    count_up_to: Annotated[
        int,
        option("--count-up-to", metavar="N", help="Count solutions exactly up to N×N cells."),
    ] = COUNT_UP_TO,
    seed: Seed = None,
) -> Status:
    """Measure how often random pictures are fair puzzles, as tables, csv or a plot."""

    def work(_none: None) -> Experiment:
        return nonogram.experiment(
            _sizes(sizes) if sizes else SIZES,
            _densities(densities) if densities else DENSITIES,
            samples=samples,
            seed=seed,
            count_up_to=count_up_to,
            jobs=effort.jobs,
            timeout=effort.timeout,
        )

    style = style_of(_verb(work), output)
    if style.name == "text":
        style = replace(style, verb=replace(style.verb, figure=Experiment.tables))
    return batch.answer(style, None)
