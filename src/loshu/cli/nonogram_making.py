"""`loshu nonogram generate` and `from-image`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import typer

from loshu import nonogram
from loshu.cli import batch, making
from loshu.cli.inputs import Inputs, Item, is_path, source_of
from loshu.cli.options import Effort, Long, Output, command, option
from loshu.cli.status import Status, of_timed
from loshu.cli.verb import Verb, style_of
from loshu.io.formats import Writer
from loshu.nonogram import Puzzle, formats
from loshu.nonogram.making.images import contents
from loshu.nonogram.making.repair import Repaired
from loshu.nonogram.making.sizes import as_colours, sides_of
from loshu.teaching.rating import as_grade

Colours = Annotated[
    int, option("--colours", "--colors", metavar="N", help="How many, beside the background.")
]


@dataclass(frozen=True)
class Shapes:
    size: Annotated[str, option("--size", metavar="SIZE", help="A side, or WxH.")] = "15"
    density: Annotated[
        float | None, option("--density", metavar="SHARE", help="Of filled cells, such as 0.5.")
    ] = None
    colours: Colours = 1
    grade: making.Grade = None


@dataclass(frozen=True)
class Tracing:
    size: Annotated[
        str | None, option("--size", metavar="SIZE", help="The longer side, or WxH.")
    ] = None
    colours: Colours = 1
    grade: Annotated[
        str | None,
        option("--grade", metavar="GRADE", help="At most this. By default, line logic solves it."),
    ] = None
    keep_picture: Annotated[
        bool, option("--keep-picture", help="Give cells as starting hints, and change none.")
    ] = False
    title: Annotated[
        str | None, option("--title", metavar="TEXT", help="By default, the file's name.")
    ] = None

    def __post_init__(self) -> None:
        """Refuses a bad option once, not for each picture."""
        as_colours(self.colours)
        if self.size is not None:
            sides_of(self.size)
        if self.grade is not None:
            as_grade(self.grade)


Pictures = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT...",
        help="A PNG, JPEG, GIF, PBM or BMP file, a picture in text, or - for standard input.",
    ),
]


def generate(
    shapes: Shapes, many: making.Batch, output: Output, long: Long, exclude: making.Exclude = None
) -> Status:
    """Make unique puzzles of smooth random shapes."""
    made = nonogram.generate(
        many.count,
        **vars(shapes),
        exclude=making.excluded(exclude, "nonogram", formats.records),
        seed=many.seed,
        jobs=long.jobs,
        timeout=long.timeout,
    )
    return making.deliver(
        made, many.count, output, formats.WRITERS, require=formats.left_out, exclude=exclude
    )


def from_image(how: Tracing, output: Output, effort: Effort, inputs: Pictures = None) -> Status:
    """Turn pictures into valid puzzles, changing as few cells as it can."""

    def work(argument: str) -> Repaired:
        source = argument if _is_file(argument) else contents(source_of(argument))
        return nonogram.from_image(source, **vars(how), timeout=effort.timeout)

    def items() -> Iterator[Item[str]]:
        for number, argument in enumerate(given.arguments, 1):
            yield argument if _is_file(argument) else f"input {number}", 0, argument

    given = Inputs(inputs)
    verb = Verb(
        work,
        Repaired.to_json,
        Repaired.figure,
        writers=[_of_repaired(writer) for writer in formats.WRITERS if "json" not in writer.names],
        remarks=_remarks,
        status=of_timed,
    )
    return batch.run(style_of(verb, output), given, items(), effort.jobs)


def _is_file(argument: str) -> bool:
    return argument != "-" and is_path(argument)


def _of_repaired(writer: Writer[Puzzle]) -> Writer[Repaired]:
    """These formats can't say that a puzzle is unfinished, so such a one is not written."""

    def write(result: Repaired) -> str:
        formats.left_out(result.puzzle, writer)  # refuses to drop colours or hints
        return "" if result.timed_out else writer.write(result.puzzle)

    return replace(writer.of(lambda result: result.puzzle), write=write)


def _remarks(result: Repaired, writer: Writer[Repaired] | None) -> list[str]:
    if not writer:  # JSON says it itself
        return []
    title = result.puzzle.credits.title
    return [f"{title}: {result.sentence()}" if title else result.sentence()]


def add_commands(app: typer.Typer) -> None:
    command(app, "nonogram generate --size 20x15 --grade medium --count 10 -o ten.non")(generate)
    command(app, "nonogram from-image cat.png --size 30 -o cat.non")(from_image)
