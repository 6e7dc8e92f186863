"""`loshu sudoku generate` and `minimise`."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Any

import typer

from loshu import sudoku
from loshu.cli import making, sudoku_runs, teaching
from loshu.cli.inputs import is_path
from loshu.cli.options import Effort, Input, Long, Output, Seed, command, option
from loshu.cli.status import Status, of_timed
from loshu.cli.sudoku_input import Rules, run
from loshu.cli.sudoku_symmetry import puzzle_writers
from loshu.cli.verb import Verb
from loshu.core.errors import LoshuError
from loshu.io import json_stream
from loshu.io.formats import Located
from loshu.io.source import Source
from loshu.latin.checker import SYMMETRIES
from loshu.sudoku import Puzzle, formats
from loshu.sudoku.formats import line
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.making.layouts import read_pattern
from loshu.sudoku.making.minimising import Minimised

Symmetry = Annotated[
    str | None, option("--symmetry", metavar="NAME", help=f"Of the clues: {', '.join(SYMMETRIES)}.")
]


def add_commands(app: typer.Typer) -> None:
    command(app, "sudoku generate --count 20 --grade hard --symmetry half-turn")(generate)
    command(app, "sudoku minimise draft.sdk")(minimise)


@dataclass(frozen=True)
class Wishes:
    grade: making.Grade = None
    rating: Annotated[
        str | None, option("--rating", metavar="RANGE", help="A rating, or a range: 2.6-4.0.")
    ] = None
    technique: Annotated[
        str | None, option("--technique", metavar="NAME", help="One that each puzzle must need.")
    ] = None
    bands: teaching.Bands = None
    clues: making.Clues = None
    symmetry: Symmetry = None
    minimal: making.Minimal = False


def generate(
    batch: making.Batch,
    wishes: Wishes,
    rules: Rules,
    output: Output,
    effort: Long,
    size: Annotated[
        str | None, option("--size", metavar="N", help="4 to 36. By default, 9.")
    ] = None,
    pattern: Annotated[
        str | None,
        option("--pattern", metavar="GRID", help="The clue cells: x or a dot each, or a file."),
    ] = None,
    exclude: making.Exclude = None,
) -> Status:
    """Make unique puzzles, none of them equivalent to another."""
    settings: dict[str, Any] = asdict(wishes) | asdict(rules) | {"regions": rules.region_map()}
    made = sudoku.generate(
        batch.count,
        size=size,
        pattern=_pattern(pattern, rules),
        exclude=making.excluded(exclude, "sudoku", partial(_puzzles, rules)),
        seed=batch.seed,
        jobs=effort.jobs,
        timeout=effort.timeout,
        **settings,
    )
    read = [*(exclude or ()), pattern, rules.regions]
    return making.deliver(
        made,
        batch.count,
        output,
        formats.WRITERS,
        line=None
        if rules.diagonal or rules.regions or rules.box
        else _line,  # it has no room for rules
        require=formats.left_out,
        exclude=read,
        spelling=sudoku_runs.spelling,
    )


def _pattern(argument: str | None, rules: Rules) -> str | None:
    if argument is None or not is_path(argument):
        return argument
    try:
        read_pattern(text := Source.from_path(argument).text(), rules.hints(None))
    except LoshuError as error:
        raise error.at(argument) from None
    return text


def _puzzles(rules: Rules, source: Source) -> Iterator[Located[Any]]:
    """Text is read with the request's size and symbols, if it fits them."""
    if json_stream.is_json(source) or not source.name:
        return formats.records(source, Hints())
    records = list(formats.records(source, rules.hints(None)))
    if any(isinstance(record, LoshuError) for _line, record in records):
        return formats.records(Source.from_path(source.name), Hints())
    return iter(records)


def _line(puzzle: Puzzle) -> str:
    return line.write(puzzle).rstrip("\n")


def minimise(
    source: Input,
    rules: Rules,
    output: Output,
    effort: Effort,
    symmetry: Symmetry = None,
    seed: Seed = None,
) -> Status:
    """Remove redundant clues, until each one left is needed."""
    verb = Verb(
        partial(sudoku.minimise, symmetry=symmetry, seed=seed, timeout=effort.timeout),
        Minimised.to_json,
        Minimised.figure,
        lambda answer: _line(answer.puzzle),
        puzzle_writers(lambda answer: answer.puzzle),
        status=of_timed,
    )
    return run(verb, source, rules, output, effort.jobs)
