"""What `loshu magic` and `loshu latin` share."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Protocol

import typer

from loshu.cli import batch, duplicates
from loshu.cli.inputs import Inputs, Read
from loshu.cli.making import Batch, Clues, Exclude, Minimal, deliver, excluded
from loshu.cli.options import Effort, Input, Output, option
from loshu.cli.status import Status, Timed, of_timed
from loshu.cli.verb import P, R, Verb, style_of
from loshu.cli.verbs import S, Shown, no_one_solution
from loshu.core.cell import Grid
from loshu.core.chance import settled
from loshu.core.messages import _
from loshu.core.outcome import Outcome
from loshu.core.verdict import Verdict
from loshu.io.formats import find_format
from loshu.making.sequence import Stream
from loshu.squares import reading, writing

Order = Annotated[int, typer.Argument(metavar="N", help="The order: the number of rows.")]
Size = Annotated[
    int | None,
    option(
        "--size",
        metavar="N",
        min=1,
        help="The order, where a spreadsheet's empty edges hide it.",
        panel="Input",
    ),
]
Side = Annotated[int, option("--size", metavar="N", help="The order.")]
Rotate = Annotated[int, option("--rotate", metavar="DEGREES", help="Turn it clockwise.")]
Reflect = Annotated[
    str | None,
    option("--reflect", metavar="AXIS", help="left-right, top-bottom, diagonal or antidiagonal."),
]
Random = Annotated[
    bool, option("--random", help="A random one. --seed implies it, and repeats it.")
]


class Counted(Shown, Timed, Protocol): ...


def run(
    verb: Verb[Any, Any],
    source: Input,
    read: Read,
    output: Output,
    jobs: int | None,
    others: Iterable[str | None],
    id_of: Callable[[Any], str] | None,
) -> Status:
    """`others` are further arguments that may be files. With `id_of`, duplicates are reported."""
    if source.format:
        find_format(reading.READERS, source.format)
    verb = duplicates.reporting(verb) if id_of else verb
    style, inputs = style_of(verb, output), Inputs(source.inputs, others)
    items = inputs.records(read, source.ignore_unread)
    return batch.run(style, inputs, duplicates.identified(items, id_of) if id_of else items, jobs)


def seed_of(random: bool, seed: int | None) -> int | None:
    return settled(seed) if random else seed


def seeded(verb: Verb[P, R], seed: int | None) -> Verb[P, R]:
    """Its JSON states the seed, if there is one."""
    return verb if seed is None else replace(verb, json=lambda it: verb.json(it) | {"seed": seed})


def making(work: Callable[[P], S], marks: Callable[[S], writing.Marks]) -> Verb[P, S]:
    """For a verb that gives a square."""
    return Verb(
        work,
        json=lambda square: square.to_json(),
        figure=lambda square: square.figure(),
        line=lambda square: writing.in_line(marks(square)),
        writers=writing.writers(marks),
    )


def solved(result: Outcome[P]) -> Grid:
    if result.solution is None:
        raise no_one_solution(result.verdict)
    return result.solution


def line_of(result: Outcome[P], symbol: Callable[[int], str] = str) -> str:
    grids = () if result.verdict is Verdict.UNKNOWN else result.solutions
    lines = (writing.in_line(writing.marks_of(grid, symbol)) for grid in grids)
    return f"{result.verdict} {' | '.join(lines)}".rstrip()


def take_census(work: Callable[[int], Counted], order: int, output: Output) -> Status:
    verb: Verb[int, Counted] = Verb(
        work,
        json=lambda census: census.to_json(),
        figure=lambda census: census.figure(),
        status=of_timed,
        progress=_("{n}% done. Ctrl-C stops; --timeout sets a bound."),
    )
    return batch.answer(style_of(verb, output), order)


@dataclass(frozen=True)
class Worksheet(Batch):
    clues: Clues = None
    minimal: Minimal = False
    exclude: Exclude = None


def generate(
    family: str,
    make: Callable[..., Stream[Any]],
    read: Read,
    marks: Callable[[Any], writing.Marks],
    size: int,
    wishes: Worksheet,
    output: Output,
    effort: Effort,
) -> Status:
    settings = asdict(wishes) | {"exclude": excluded(wishes.exclude, family, read)}
    made = make(size=size, jobs=effort.jobs, timeout=effort.timeout, **settings)
    return deliver(
        made,
        wishes.count,
        output,
        writing.writers(marks),
        line=lambda puzzle: writing.in_line(marks(puzzle)),
        exclude=wishes.exclude,
    )
