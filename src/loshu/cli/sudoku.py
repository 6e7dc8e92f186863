"""`loshu sudoku`."""

from functools import partial
from importlib import import_module
from typing import Annotated

import typer

from loshu import sudoku
from loshu.cli import (
    sudoku_answers,
    verbs,
)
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
    Timeout,
    command,
    option,
)
from loshu.cli.status import Status
from loshu.cli.sudoku_input import Rules, run
from loshu.core.errors import UnsupportedError
from loshu.latin.solver import finder_for
from loshu.sudoku import Puzzle, formats
from loshu.sudoku.checker import read_answer

app = typer.Typer(
    help="Solve, check, explain, rate and make Sudoku, from 4x4 to 36x36.", no_args_is_help=True
)


@command(app, "sudoku solve puzzles.txt -o solutions.jsonl")
def solve(
    source: Input,
    rules: Rules,
    output: Output,
    effort: Long,
    method: Method = "auto",
    steps: Annotated[
        bool, option("--steps", help="Show the integer program's branch and bound, node by node.")
    ] = False,
) -> Status:
    """Give each puzzle's verdict and solution."""
    finder_for(method := method.lower())
    if steps:
        if method not in ("auto", "ip"):
            raise UnsupportedError("--steps shows the integer program, so it needs --method ip")
        verb = verbs.solving(partial(sudoku.branch_and_bound, timeout=effort.timeout))
        return run(verb, source, rules, output, effort.jobs)
    solving = sudoku_answers.solving(partial(sudoku.solve, method=method, timeout=effort.timeout))
    packing = sudoku_answers.packing(effort.timeout) if method == "auto" else None
    return run(solving, source, rules, output, effort.jobs, packing)


@command(app, "sudoku check draft.sdk")
def check(
    source: Input,
    rules: Rules,
    output: Output,
    effort: Effort,
    answer: Answer = None,
    duplicates: Duplicates = False,
) -> Status:
    """Say whether a puzzle is valid, why, and how to mend it."""

    def work(puzzle: Puzzle) -> sudoku.Report:
        given = None if answer is None else read_answer(source_of(answer, "--answer"), puzzle)
        return sudoku.check(puzzle, answer=given, timeout=effort.timeout)

    verb = verbs.checking(work, has_answer=answer is not None)
    return run(verb, source, rules, output, effort.jobs, answer=answer, finds_duplicates=duplicates)


@command(app, "sudoku count draft.txt --limit 1000")
def count(
    source: Input, rules: Rules, output: Output, effort: Effort, limit: Limit = None
) -> Status:
    """Count each puzzle's solutions."""
    verb = verbs.counting(partial(sudoku.count, limit=limit, timeout=effort.timeout))
    return run(verb, source, rules, output, effort.jobs)


@command(app, "sudoku convert puzzles.sdm -o puzzles.opensudoku")
def convert(source: Input, rules: Rules, output: Output) -> Status:
    """Write puzzles as line, grid, ss, sdk, opensudoku, csv, csv-grid, xlsx or json."""
    is_same = not (rules.box or rules.diagonal or rules.regions)
    return run(
        verbs.converting(formats.WRITERS, formats.left_out, is_same=is_same), source, rules, output
    )


@command(app, "sudoku show puzzle.sdk --width 80 --lines 0.5 1.5 -o puzzle.pdf")
def show(source: Input, rules: Rules, output: Output, art: Art, timeout: Timeout = None) -> Status:
    """Draw puzzles, as text, svg, png or pdf."""
    return run(verbs.showing(art, partial(sudoku.solve, timeout=timeout)), source, rules, output)


@command(app, "sudoku model puzzle.txt -o puzzle.lp")
def model(source: Input, rules: Rules, output: Output) -> Status:
    """Write the integer program (lp, mps) or the SAT formula (dimacs), for other solvers."""
    verb = verbs.modelling(sudoku.model, ("lp",), ("mps",), ("dimacs", "cnf"))
    return run(verb, source, rules, output)


def add_further(verb: str) -> None:
    """Unless the verb is one of those above, which then start without the others' modules."""
    if verb not in [each.name for each in app.registered_commands]:
        for name in ("teaching", "making", "symmetry", "counts"):
            import_module(f"loshu.cli.sudoku_{name}").add_commands(app)
