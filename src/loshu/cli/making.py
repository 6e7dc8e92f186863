"""`generate`, as far as it is the same in every family."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from loshu.cli import batch, console
from loshu.cli.inputs import Inputs, Item, Read, sifted
from loshu.cli.options import Output, Seed, option
from loshu.cli.status import Status, worst
from loshu.cli.verb import Verb, style_of
from loshu.core import stored
from loshu.core.credits import Credits
from loshu.core.messages import _
from loshu.io.formats import Writer, good
from loshu.io.source import Source
from loshu.making.generated import Generated
from loshu.making.sequence import Stream

Grade = Annotated[
    str | None, option("--grade", metavar="GRADE", help="easy, medium, hard, expert or extreme.")
]
Clues = Annotated[
    str | None, option("--clues", metavar="RANGE", help="How many, or a range: 24-28.")
]
Minimal = Annotated[bool, option("--minimal", help="Every clue must be needed.")]
Exclude = Annotated[
    list[str] | None,
    option("--exclude", metavar="FILE", help="Make none that is equivalent to one in here."),
]


@dataclass(frozen=True)
class Batch:
    count: Annotated[int, option("--count", metavar="N", min=1, help="How many puzzles.")] = 1
    seed: Seed = None


def excluded(paths: Iterable[str] | None, family: str, read: Read) -> Iterator[Any]:
    """The puzzles in those files. A book's file has other families too, which are passed over."""

    def is_other(record: stored.Record) -> bool:
        return stored.family_of(record) not in ("", family)

    for path in paths or ():
        yield from good(sifted(read, is_other, keep=False)(Source.from_path(path)))


def _with_level(made: Generated[Any]) -> Any:
    """Only JSON has a place for the grade, but other formats have one for a level."""
    return replace(made.puzzle, credits=Credits(level=made.grade)) if made.grade else made.puzzle


def deliver(
    made: Stream[Any],
    count: int,
    output: Output,
    writers: Sequence[Writer[Any]],
    *,
    line: Callable[[Any], str] | None = None,
    require: Callable[[Any, Writer[Any]], object] = lambda puzzle, writer: None,
    exclude: Sequence[str | None] | None = None,
    spelling: Callable[[Callable[..., Generated[Any]]], batch.Packing] | None = None,
) -> Status:
    """`writers` and `line` take the puzzles. `require` refuses a format that can't hold one.

    `spelling` takes a stream's `build`, and writes runs of plain drafts as lines or as JSON.
    """
    found = 0

    def in_runs(stream: Stream[Any]) -> Iterator[Item[Any]]:
        nonlocal found
        for run in stream.runs:
            found += len(run)
            yield None, 0, run

    def one_by_one() -> Iterator[Item[Any]]:
        nonlocal found
        for each in made:
            if style.writer and not found:
                require(each.puzzle, style.writer)
            found += 1
            yield None, 0, each

    verb: Verb[Generated[Any], Generated[Any]] = Verb(
        lambda each: each,
        lambda each: each.to_json(),
        Generated.figure,
        (lambda each: line(each.puzzle)) if line else None,
        [writer.of(_with_level) for writer in writers if "json" not in writer.names],
        fits_a_book=True,
    )
    style = style_of(verb, output)
    if count > 1:
        style.for_batch()  # refuses a format of one puzzle, before any work is spent
    items, packing = one_by_one(), None
    is_terse = (style.name == "json" or (style.name == "text" and line)) and not style.file_a_puzzle
    if spelling and is_terse and made.is_plain:
        items, packing = in_runs(made), spelling(made.build)
    status = batch.run(style, Inputs.of_files(*exclude or ()), items, 1, packing, is_stage=False)
    if found == count:
        return status
    if shortage := made.shortage():
        console.complain(shortage)
        return Status.BAD_INPUT
    text = _(
        "Time ran out with {found} of {count} puzzles. Allow more with --timeout, or ask less."
    )
    console.tell(text.format(found=found, count=count))
    return worst([status, Status.OUT_OF_TIME])
