"""`loshu nonogram`."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from loshu import nonogram
from loshu.cli import batch, duplicates, nonogram_making, nonogram_mathematics, teaching, verbs
from loshu.cli.duplicates import Duplicates
from loshu.cli.inputs import Inputs, Read, source_of
from loshu.cli.options import (
    Answer,
    Art,
    Effort,
    Input,
    Limit,
    Long,
    Output,
    Timeout,
    command,
    option,
)
from loshu.cli.status import Status
from loshu.cli.verb import Verb, style_of
from loshu.core.cell import Grid
from loshu.core.messages import _
from loshu.core.verdict import Verdict
from loshu.io.formats import Writer, find_format
from loshu.nonogram import Puzzle, Result, formats
from loshu.nonogram.formats import answers, picture
from loshu.nonogram.techniques import TECHNIQUES
from loshu.teaching.hint import WHOLE
from loshu.teaching.rating import as_bands

app = typer.Typer(
    help="Solve, check, explain, rate and make nonograms, in black and white or in colour.",
    no_args_is_help=True,
)

Entries = Annotated[
    str | None,
    option(
        "--entries",
        metavar="GRID",
        help="Your picture so far, as a file or text: # filled, x blank, a dot unmarked.",
    ),
]


def _run(
    verb: Verb[Puzzle, Any],
    source: Input,
    output: Output,
    jobs: int | None = 1,
    answer: str | None = None,
    *,
    saved_steps: bool = False,
    finds_duplicates: bool = False,
) -> Status:
    if source.format:
        find_format(formats.READERS, source.format)
    verb = duplicates.reporting(verb) if finds_duplicates else verb
    style, inputs = style_of(verb, output), Inputs(source.inputs, [answer])
    read: Read = partial(formats.records, format=source.format)
    records = inputs.records(
        teaching.with_saved_steps(read) if saved_steps else read, source.ignore_unread
    )
    if finds_duplicates:
        records = duplicates.identified(records, nonogram.puzzle_id)
    return batch.run(style, inputs, records, jobs)


def _line(result: Result) -> str:
    grids = () if result.verdict is Verdict.UNKNOWN else result.solutions
    return " ".join([result.verdict, *(picture.spell(result.puzzle, grid, "/") for grid in grids)])


def _with_goal(result: Result, writer: Writer[Puzzle]) -> Puzzle:
    return replace(result.puzzle, solution=result.solution)


@command(app, "nonogram solve puzzle.non -o picture.svg")
def solve(source: Input, output: Output, effort: Long) -> Status:
    """Give each puzzle's verdict and solution."""
    writers = [verbs.of_solutions(w, _with_goal) for w in formats.WRITERS if "solution" in w.holds]
    verb = verbs.solving(partial(nonogram.solve, timeout=effort.timeout), _line, writers)
    return _run(verb, source, output, effort.jobs)


@command(app, "nonogram check draft.txt")
def check(
    source: Input,
    output: Output,
    effort: Effort,
    answer: Answer = None,
    duplicates: Duplicates = False,
) -> Status:
    """Say whether a puzzle is valid, why, and what it takes to solve."""

    def work(puzzle: Puzzle) -> nonogram.Report:
        grid: Grid | None = None
        if answer is not None:
            grid = answers.read(source_of(answer, "--answer"), puzzle)
        return nonogram.check(puzzle, answer=grid, timeout=effort.timeout)

    verb = verbs.checking(work, has_answer=answer is not None)
    verb = replace(verb, progress=_("{n}% done. Ctrl-C stops; --timeout sets a bound."))
    return _run(verb, source, output, effort.jobs, answer, finds_duplicates=duplicates)


@command(app, "nonogram count draft.non --timeout 10")
def count(source: Input, output: Output, effort: Effort, limit: Limit = None) -> Status:
    """Count each puzzle's solutions."""
    verb = verbs.counting(partial(nonogram.count, limit=limit, timeout=effort.timeout))
    return _run(verb, source, output, effort.jobs)


@command(app, "nonogram explain puzzle.non -o steps.html")
def explain(
    source: Input, output: Output, effort: Effort, how: teaching.Telling, use: teaching.Switches
) -> Status:
    """Solve step by step, as a person would."""
    work = partial(nonogram.explain, timeout=effort.timeout, **use.checked(TECHNIQUES))
    verb = teaching.explaining(work, partial(nonogram.verify, timeout=effort.timeout), how)
    return _run(verb, source, output, effort.jobs, saved_steps=how.verify)


@command(app, "nonogram hint puzzle.non --entries mine.txt --strength 1")
def hint(
    source: Input,
    output: Output,
    effort: Effort,
    use: teaching.Switches,
    entries: Entries = None,
    strength: teaching.Strength = WHOLE,
    all: teaching.All = False,
) -> Status:
    """Point out a mistake, or else the easiest next step."""
    switches = use.checked(TECHNIQUES)

    def work(puzzle: Puzzle) -> nonogram.Hint:
        if entries is not None:
            grid = answers.read(source_of(entries, "--entries"), puzzle, in_play=True)
            puzzle = replace(puzzle, entries=grid)
        return nonogram.hint(puzzle, strength=strength, all=all, timeout=effort.timeout, **switches)

    return _run(
        teaching.hinting(work, has_entries=entries is not None),
        source,
        output,
        effort.jobs,
        entries,
    )


@command(app, "nonogram rate puzzle.non --json")
def rate(source: Input, output: Output, effort: Long, bands: teaching.Bands = None) -> Status:
    """Give each puzzle's rating, its grade and the techniques that it needs."""
    work = partial(nonogram.rate, bands=as_bands(bands), timeout=effort.timeout)
    return _run(teaching.rating(work), source, output, effort.jobs)


@command(app, "nonogram techniques")
def techniques(output: Output) -> Status:
    """List the techniques, easiest first."""
    return teaching.list_techniques(TECHNIQUES, output)


@command(app, "nonogram convert picture.txt -o puzzle.xml")
def convert(source: Input, output: Output) -> Status:
    """Write puzzles as non, xml, nin, puzzlink, picture or json."""
    return _run(verbs.converting(formats.WRITERS, formats.left_out), source, output)


@command(app, "nonogram show puzzle.non -o puzzle.svg")
def show(source: Input, output: Output, art: Art, timeout: Timeout = None) -> Status:
    """Draw puzzles with their clues, as text, svg, png or pdf."""
    return _run(verbs.showing(art, partial(nonogram.solve, timeout=timeout)), source, output)


nonogram_making.add_commands(app)
app.registered_commands += nonogram_mathematics.app.registered_commands
