"""`loshu magic`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import typer

from loshu import magic
from loshu.cli import batch, console, squares, verbs
from loshu.cli.duplicates import Duplicates
from loshu.cli.inputs import Inputs, source_of
from loshu.cli.options import (
    Answer,
    Art,
    Effort,
    Input,
    Limit,
    Long,
    Output,
    Seed,
    Timeout,
    command,
    option,
)
from loshu.cli.squares import Order, Random, Size
from loshu.cli.status import Status
from loshu.cli.verb import Verb, style_of
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.io.formats import only
from loshu.magic import Puzzle, Square, formats
from loshu.magic.build import BUILT
from loshu.magic.lines import KINDS, obstacle, require_kind
from loshu.magic.puzzle import Total
from loshu.squares import writing
from loshu.squares.marks import number_of

app = typer.Typer(help="Build, check, complete and count magic squares.", no_args_is_help=True)

_rule = partial(option, panel="Input")


@dataclass(frozen=True)
class Rules:
    numbers: Annotated[
        str | None,
        _rule("--numbers", metavar="LIST", help="Its numbers, if not 1 to n²: 2,4,...,18 or 0-8."),
    ] = None
    sum: Annotated[
        str | None,
        _rule("--sum", metavar="N", help="Every line's sum, or `any`. It may hold any integers."),
    ] = None
    kind: Annotated[str | None, _rule("--kind", metavar="KIND", help=", ".join(KINDS) + ".")] = None
    size: Size = None

    def stated(self) -> formats.Rules:
        return {
            "numbers": None if self.numbers is None else formats.parse_numbers(self.numbers),
            "sum": None if self.sum is None else _total(self.sum),
            "kind": self.kind and require_kind(self.kind),
        }


def _total(text: str) -> Total:
    text = text.strip().lower()
    return "any" if text in ("any", "?") else _whole(text, "--sum")


def _whole(text: str, name: str) -> int:
    if (number := number_of(text.strip())) is None:
        raise UnreadableError(f"{name} is {quoted(text)}, not a whole number")
    return number


def _run(
    verb: Verb[Puzzle, Any],
    source: Input,
    rules: Rules,
    output: Output,
    jobs: int | None = 1,
    *others: str | None,
    id_of: Callable[[Puzzle], str] | None = None,
) -> Status:
    read = partial(formats.records, rules=rules.stated(), size=rules.size, format=source.format)
    return squares.run(verb, source, read, output, jobs, others, id_of)


def _other(argument: str | None, name: str, size: int | None = None) -> Puzzle | None:
    if argument is None:
        return None
    return only(formats.records(source := source_of(argument, name), {}, size), source.name)


def _marks(square: Square) -> writing.Marks:
    return writing.marks_of(square.grid)


def _solution(result: magic.Result) -> writing.Marks:
    return writing.marks_of(squares.solved(result))


@command(app, "magic build 8 --kind pandiagonal --seed 1")
def build(
    order: Order,
    output: Output,
    kind: Annotated[str, option("--kind", metavar="KIND", help=", ".join(BUILT) + ".")] = "magic",
    random: Random = False,
    seed: Seed = None,
    steps: Annotated[
        bool, option("--steps", help="Show the Siamese walk, for an odd order.")
    ] = False,
) -> Status:
    """Construct a normal magic square."""
    seed = squares.seed_of(random, seed)
    if not steps:
        verb = squares.making(partial(magic.build, kind=kind, seed=seed), _marks)
        return batch.answer(style_of(verb, output), order)
    if seed is not None or require_kind(kind, BUILT) not in ("magic", "associative"):
        raise UnsupportedError(
            "--steps shows the Siamese walk, which is neither random nor pandiagonal"
        )
    walking = squares.making(magic.walk, lambda walk: _marks(walk.square))
    return batch.answer(style_of(walking, output), order)


@command(app, 'magic check "16 3 2 13 / 5 10 11 8 / 9 6 7 12 / 4 15 14 1"')
def check(
    source: Input,
    rules: Rules,
    output: Output,
    effort: Effort,
    answer: Answer = None,
    duplicates: Duplicates = False,
) -> Status:
    """Name what a square is, or what is wrong with it. With blanks, say if it is a fair puzzle."""

    def work(puzzle: Puzzle) -> magic.Report:
        given = _other(answer, "--answer", puzzle.size)
        return magic.check(puzzle, answer=given, timeout=effort.timeout)

    def line(report: Any) -> str:
        sentences = list(report.sentences())[0 if report.properties else 1 :]
        return f"{report.verdict:8} {' '.join(sentences)}".rstrip()

    verb = replace(verbs.checking(work, has_answer=answer is not None), line=line)
    id_of = magic.puzzle_id if duplicates else None
    return _run(verb, source, rules, output, effort.jobs, answer, id_of=id_of)


@command(app, 'magic solve "8 . . / . . . / . 9 ."')
def solve(source: Input, rules: Rules, output: Output, effort: Long) -> Status:
    """Complete a partly filled square, and say whether that is the only way."""
    writers = writing.writers(_solution)
    verb = verbs.solving(partial(magic.solve, timeout=effort.timeout), squares.line_of, writers)
    return _run(verb, source, rules, output, effort.jobs)


@command(app, 'magic count "1 . . . / . . . . / . . . . / . . . ."')
def count(
    source: Input, rules: Rules, output: Output, effort: Effort, limit: Limit = None
) -> Status:
    """Count a square's completions."""
    verb = verbs.counting(partial(magic.count, limit=limit, timeout=effort.timeout))
    return _run(verb, source, rules, output, effort.jobs)


@command(app, 'magic transform "8 1 6 / 3 5 7 / 4 9 2" --rotate 90 --times 2 --plus 1')
def transform(
    source: Input,
    output: Output,
    rotate: squares.Rotate = 0,
    reflect: squares.Reflect = None,
    random: Random = False,
    seed: Seed = None,
    complement: Annotated[
        bool, option("--complement", help="Swap the least number with the greatest, and so on.")
    ] = False,
    times: Annotated[str, option("--times", metavar="A", help="Multiply every entry.")] = "1",
    plus: Annotated[str, option("--plus", metavar="B", help="Add to every entry.")] = "0",
    add: Annotated[
        str | None, option("--add", metavar="SQUARE", help="Add another square, cell by cell.")
    ] = None,
    product: Annotated[
        str | None,
        option("--product", metavar="SQUARE", help="Put a copy of another square in every cell."),
    ] = None,
    standard: Annotated[bool, option("--standard", help="Give Frénicle's standard form.")] = False,
) -> Status:
    """Make a new square from a full one. The options apply in the order listed here."""
    work = partial(
        magic.transform,
        rotate=rotate,
        reflect=reflect,
        seed=(seed := squares.seed_of(random, seed)),
        complement=complement,
        times=_whole(times, "--times"),
        plus=_whole(plus, "--plus"),
        add=_other(add, "--add"),
        product=_other(product, "--product"),
        standard=standard,
    )
    return _run(
        squares.seeded(squares.making(work, _marks), seed), source, Rules(), output, 1, add, product
    )


@command(app, "magic census 4 --list -o squares.txt")
def census(
    order: Order,
    output: Output,
    effort: Long,
    kind: Annotated[str, option("--kind", metavar="KIND", help=", ".join(KINDS) + ".")] = "magic",
    listed: Annotated[bool, option("--list", help="Give the squares, up to order 4.")] = False,
    estimate: Annotated[
        bool, option("--estimate", help="Sample instead, with a standard error, up to order 8.")
    ] = False,
    samples: Annotated[
        int | None, option("--samples", metavar="N", help="How many an estimate draws.")
    ] = None,
    seed: Seed = None,
) -> Status:
    """Count the normal magic squares of an order."""
    if not estimate and (samples is not None or seed is not None):
        raise UnsupportedError("--samples and --seed go with --estimate")
    if estimate and (listed or require_kind(kind) != "magic"):
        raise UnsupportedError("--estimate is for the number of plain magic squares")
    if listed:
        style = style_of(squares.making(lambda square: square, _marks), output)
        found = [(None, 0, square) for square in magic.squares(order, kind=kind)]
        if not found:
            console.tell(obstacle(order, require_kind(kind)) or _("There are none."))
            return Status.ANSWERED
        return batch.run(style, Inputs.of_files(), found, 1)
    work = (
        partial(magic.estimate, samples=samples, seed=seed)
        if estimate
        else partial(magic.census, kind=kind)
    )
    return squares.take_census(
        partial(work, jobs=effort.jobs, timeout=effort.timeout), order, output
    )


@command(app, "magic generate --size 4 --count 6 -o 'sheet-{index}.pdf'")
def generate(
    wishes: squares.Worksheet, output: Output, effort: Long, size: squares.Side = 4
) -> Status:
    """Make squares to complete, each with just one solution."""
    read = partial(formats.records, rules={})
    return squares.generate(
        "magic", magic.generate, read, formats.marks_of, size, wishes, output, effort
    )


@command(app, "magic convert square.xlsx -o square.csv")
def convert(source: Input, rules: Rules, output: Output) -> Status:
    """Write squares as grid, line, csv, xlsx or json."""
    verb = verbs.converting(formats.WRITERS, formats.left_out, is_same=rules == Rules())
    return _run(verb, source, rules, output)


@command(app, "magic show square.csv -o square.svg")
def show(source: Input, rules: Rules, output: Output, art: Art, timeout: Timeout = None) -> Status:
    """Draw squares, as text, svg, png or pdf."""
    return _run(verbs.showing(art, partial(magic.solve, timeout=timeout)), source, rules, output)


@command(app, "magic model square.txt -o square.lp")
def model(source: Input, rules: Rules, output: Output) -> Status:
    """Write the integer program (lp, mps), for other solvers."""
    return _run(verbs.modelling(magic.model, ("lp",), ("mps",)), source, rules, output)
