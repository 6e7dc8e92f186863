"""`loshu latin`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import typer

from loshu import latin
from loshu.cli import batch, squares, verbs
from loshu.cli.duplicates import Duplicates
from loshu.cli.inputs import source_of
from loshu.cli.options import (
    Answer,
    Art,
    Effort,
    Input,
    Limit,
    Long,
    Method,
    Output,
    Seed,
    Timeout,
    command,
    option,
)
from loshu.cli.squares import Order, Random, Size
from loshu.cli.status import Status
from loshu.cli.verb import Verb, style_of
from loshu.core.stored import Record
from loshu.draw.scene import Figure
from loshu.io.formats import only
from loshu.latin import Puzzle, Result, formats, picture
from loshu.latin.alphabet import parse_symbols, stated_symbols
from loshu.latin.puzzle import numbers
from loshu.latin.solver import finder_for
from loshu.latin.transform import CONJUGATES
from loshu.squares import writing

app = typer.Typer(help="Build, check, complete and count Latin squares.", no_args_is_help=True)


@dataclass(frozen=True)
class Alphabet:
    symbols: Annotated[
        str | None,
        option(
            "--symbols",
            metavar="SYMBOLS",
            help="In order, such as 0-4, ABCD or red,green.",
            panel="Input",
        ),
    ] = None
    size: Size = None


def _run(
    verb: Verb[Puzzle, Any],
    source: Input,
    alphabet: Alphabet,
    output: Output,
    jobs: int | None = 1,
    answer: str | None = None,
    id_of: Callable[[Puzzle], str] | None = None,
) -> Status:
    symbols = stated_symbols(alphabet.symbols)
    read = partial(formats.records, symbols=symbols, size=alphabet.size, format=source.format)
    return squares.run(verb, source, read, output, jobs, [answer], id_of)


def _with_symbols(result: Any) -> Record:
    """Grids hold values from 1, so other symbols go along with them."""
    symbols = result.puzzle.symbols
    return {
        **result.to_json(),
        **({} if symbols == numbers(len(symbols)) else {"symbols": symbols}),
    }


@command(app, "latin build 8 --seed 1")
def build(order: Order, output: Output, random: Random = False, seed: Seed = None) -> Status:
    """Construct the cyclic square, or a uniformly random one."""
    work = partial(latin.build, random=random, seed=seed)
    verb = squares.making(work, lambda square: writing.marks_of(square.grid))
    return batch.answer(style_of(verb, output), order)


@command(app, 'latin check "1 2 3 / 2 3 1 / 3 1 1"')
def check(
    source: Input,
    alphabet: Alphabet,
    output: Output,
    effort: Effort,
    answer: Answer = None,
    duplicates: Duplicates = False,
) -> Status:
    """Say whether a square is Latin, or a puzzle valid, and why."""

    def work(puzzle: Puzzle) -> latin.Report:
        given = None
        if answer is not None:
            given = only(
                formats.records(text := source_of(answer, "--answer"), puzzle.symbols), text.name
            )
        return latin.check(puzzle, answer=given, timeout=effort.timeout)

    verb = replace(verbs.checking(work, has_answer=answer is not None), json=_with_symbols)
    id_of = latin.puzzle_id if duplicates else None
    return _run(verb, source, alphabet, output, effort.jobs, answer, id_of)


@command(app, 'latin solve "A . . / . B . / . . ." --symbols ABC')
def solve(
    source: Input, alphabet: Alphabet, output: Output, effort: Long, method: Method = "auto"
) -> Status:
    """Give each puzzle's verdict and solution."""
    finder_for(method := method.lower())

    def marks(result: Result) -> writing.Marks:
        return writing.marks_of(squares.solved(result), result.puzzle.symbol)

    verb = verbs.solving(
        partial(latin.solve, method=method, timeout=effort.timeout),
        lambda result: squares.line_of(result, result.puzzle.symbol),
        writing.writers(marks),
    )
    return _run(replace(verb, json=_with_symbols), source, alphabet, output, effort.jobs)


@command(app, 'latin count "1 2 3 4 / 2 . . . / 3 . . . / 4 . . ."')
def count(
    source: Input, alphabet: Alphabet, output: Output, effort: Effort, limit: Limit = None
) -> Status:
    """Count each puzzle's solutions."""
    verb = verbs.counting(partial(latin.count, limit=limit, timeout=effort.timeout))
    return _run(verb, source, alphabet, output, effort.jobs)


@command(app, 'latin transform "2 3 1 / 1 2 3 / 3 1 2" --reduced')
def transform(
    source: Input,
    alphabet: Alphabet,
    output: Output,
    rows: Annotated[
        str | None, option("--rows", metavar="ORDER", help="The rows in their new order: 3,1,2.")
    ] = None,
    columns: Annotated[
        str | None, option("--columns", metavar="ORDER", help="The columns in their new order.")
    ] = None,
    relabel: Annotated[
        str | None, option("--relabel", metavar="SYMBOLS", help="What each symbol becomes: 2,3,1.")
    ] = None,
    random: Random = False,
    seed: Seed = None,
    conjugate: Annotated[
        str,
        option(
            "--conjugate",
            metavar="AXES",
            help="What the new row, column and symbol were, such as crs (the transpose). Or all.",
        ),
    ] = "rcs",
    reduced: Annotated[
        bool, option("--reduced", help="Put the first row and column in order.")
    ] = False,
) -> Status:
    """Make a new square from one. The options apply in the order listed here."""
    work = partial(
        latin.transform,
        rows=_listed(rows),
        columns=_listed(columns),
        relabel=_listed(relabel),
        seed=(seed := squares.seed_of(random, seed)),
        reduced=reduced,
    )
    if conjugate.lower() != "all":
        verb = squares.making(partial(work, conjugate=conjugate), formats.marks_of)
        return _run(squares.seeded(replace(verb, json=_as_grid), seed), source, alphabet, output)

    def figure(images: list[Puzzle]) -> Figure:
        scenes = (
            picture.scene(image, label=name) for name, image in zip(CONJUGATES, images, strict=True)
        )
        return Figure(tuple(scenes))

    def record(images: list[Puzzle]) -> Record:
        grids = dict(zip(CONJUGATES, (image.givens for image in images), strict=True))
        return _as_grid(images[0]) | {"conjugates": grids}

    every: Verb[Puzzle, list[Puzzle]] = Verb(
        lambda puzzle: [work(puzzle, conjugate=name) for name in CONJUGATES], record, figure
    )
    return _run(every, source, alphabet, output)


def _listed(text: str | None) -> Any:
    return None if text is None else parse_symbols(text.strip(" []()"))


def _as_grid(puzzle: Puzzle) -> Record:
    record = puzzle.to_json()
    return {("grid" if key == "puzzle" else key): value for key, value in record.items()}


@command(app, "latin census 9")
def census(order: Order, output: Output, effort: Long) -> Status:
    """Count the Latin squares of an order up to 9."""
    work = partial(latin.census, jobs=effort.jobs, timeout=effort.timeout)
    return squares.take_census(work, order, output)


@command(app, "latin generate --size 5 --count 6 -o 'sheet-{index}.pdf'")
def generate(
    wishes: squares.Worksheet, output: Output, effort: Long, size: squares.Side = 5
) -> Status:
    """Make squares to complete, each with just one solution."""
    return squares.generate(
        "latin", latin.generate, formats.records, formats.marks_of, size, wishes, output, effort
    )


@command(app, "latin convert square.xlsx -o square.csv")
def convert(source: Input, alphabet: Alphabet, output: Output) -> Status:
    """Write squares as grid, line, csv, xlsx or json."""
    return _run(verbs.converting(formats.WRITERS, formats.left_out), source, alphabet, output)


@command(app, "latin show square.csv -o square.svg")
def show(
    source: Input, alphabet: Alphabet, output: Output, art: Art, timeout: Timeout = None
) -> Status:
    """Draw squares, as text, svg, png or pdf."""
    return _run(verbs.showing(art, partial(latin.solve, timeout=timeout)), source, alphabet, output)


@command(app, "latin model square.txt -o square.lp")
def model(source: Input, alphabet: Alphabet, output: Output) -> Status:
    """Write the integer program (lp, mps) or the SAT formula (dimacs), for other solvers."""
    verb: Verb[Puzzle, Puzzle] = verbs.modelling(latin.model, ("lp",), ("mps",), ("dimacs", "cnf"))
    return _run(verb, source, alphabet, output)
