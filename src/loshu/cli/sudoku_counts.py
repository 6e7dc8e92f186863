"""`loshu sudoku census`, `unavoidable`, `search` and `minimum`."""

from functools import partial
from typing import Annotated, Any

import typer

from loshu import sudoku
from loshu.cli import batch, console, squares
from loshu.cli.inputs import Inputs
from loshu.cli.options import Effort, Input, Long, Output, command, option
from loshu.cli.squares import Order
from loshu.cli.status import Status, of_timed
from loshu.cli.sudoku_input import Rules, run
from loshu.cli.sudoku_symmetry import puzzle_writers
from loshu.cli.verb import Verb, style_of
from loshu.core.errors import LoshuError, UnsupportedError
from loshu.core.limits import MAX_LISTED_PUZZLES
from loshu.core.messages import _
from loshu.io.formats import Writer
from loshu.sudoku import Puzzle, formats
from loshu.sudoku.formats import line
from loshu.sudoku.search import Found
from loshu.sudoku.unavoidable import CellSet, Unavoidable


def add_commands(app: typer.Typer) -> None:
    command(app, "sudoku census 9 --distinct --tables")(census)
    command(app, "sudoku unavoidable grid.txt --size 8 --each -o set-{index}.svg")(unavoidable)
    command(app, "sudoku search grid.txt --clues 17")(search)
    command(app, "sudoku minimum 6")(minimum)


def census(
    order: Order,
    output: Output,
    effort: Long,
    distinct: Annotated[
        bool, option("--distinct", help="Also count the essentially different grids.")
    ] = False,
    tables: Annotated[
        bool, option("--tables", help="Print the classes of bands, and of symmetries.")
    ] = False,
    listed: Annotated[
        bool, option("--list", help="Give the essentially different grids, up to order 6.")
    ] = False,
) -> Status:
    """Count the grids of order 4, 6 or 9."""
    if not listed:
        work = partial(
            sudoku.census,
            distinct=distinct,
            tables=tables,
            jobs=effort.jobs,
            timeout=effort.timeout,
        )
        return squares.take_census(work, order, output)
    if tables:
        raise UnsupportedError("--list gives only the grids, so it can't go with --tables")
    verb: Verb[Puzzle, Puzzle] = Verb(
        lambda grid: grid,
        lambda grid: {"grid": grid.givens} | grid.to_json(),
        Puzzle.figure,
        lambda grid: line.spell(grid.givens, grid.symbols),
        puzzle_writers(lambda grid: grid),
        has_summary=False,
    )
    style, grids = style_of(verb, output), sudoku.distinct_grids(order)
    return batch.run(style, Inputs.of_files(), [(None, 0, grid) for grid in grids], 1)


def unavoidable(
    source: Input,
    rules: Rules,
    output: Output,
    effort: Effort,
    size: Annotated[
        int | None, option("--size", metavar="N", min=1, help="The most cells. By default, 12.")
    ] = None,
    degree: Annotated[
        int | None,
        option("--degree", metavar="N", min=1, help="Sets that need so many clues. By default, 1."),
    ] = None,
    each: Annotated[
        bool, option("--each", help="Draw every set of one grid, each on its own.")
    ] = False,
    cells: Annotated[
        str | None,
        option("--cells", metavar="CELLS", help="Give the degree of these instead: r1c1,r1c4,..."),
    ] = None,
) -> Status:
    """Find a grid's minimal unavoidable sets, or the degree of any set of its cells."""
    if cells is not None:
        if size or degree or each:
            raise UnsupportedError(
                "--cells names one set, so --size, --degree and --each don't apply"
            )
        verb = Verb(
            partial(sudoku.degree_of, cells=cells, timeout=effort.timeout),
            lambda found: {"sets": [found.to_json()]} | found.to_json(),
            CellSet.figure,
            lambda found: "unknown" if found.timed_out else str(found.degree),
            status=of_timed,
        )
        return run(verb, source, rules, output, effort.jobs)
    work = partial(sudoku.unavoidable, size=size or 12, degree=degree or 1, timeout=effort.timeout)
    if each:
        return _draw_each(work, source, rules, output)
    every = Verb(work, Unavoidable.to_json, Unavoidable.figure, _sizes, status=of_timed)
    return run(every, source, rules, output, effort.jobs)


def _sizes(found: Unavoidable) -> str:
    if found.sets is None:
        return "unknown"
    return " ".join([str(len(found.sets)), *(f"{k}:{n}" for k, n in found.by_size().items())])


def _draw_each(work: Any, source: Input, rules: Rules, output: Output) -> Status:
    verb: Verb[CellSet, CellSet] = Verb(lambda each: each, CellSet.to_json, CellSet.figure)
    style, inputs = style_of(verb, output), Inputs(source.inputs)
    grids = inputs.records(partial(formats.records, hints=rules.hints(source.format)))
    file, number, grid = next(grids)
    if isinstance(grid, LoshuError):
        raise grid
    if next(grids, None):
        raise UnsupportedError("--each goes with one grid, and the input has several")
    try:
        found: Unavoidable = work(grid)
    except LoshuError as error:
        raise error.at(file, number) from None
    if not found.sets:
        console.tell(found.figure().notes[0])
        return of_timed(found)
    return batch.run(style, inputs, [(file, number, each) for each in found.sets], 1)


def search(
    source: Input,
    rules: Rules,
    output: Output,
    effort: Long,
    clues: Annotated[int, option("--clues", metavar="K", min=0, help="How many each puzzle has.")],
    limit: Annotated[
        int, option("--limit", metavar="N", min=1, help="Stop after so many puzzles.")
    ] = MAX_LISTED_PUZZLES,
) -> Status:
    """Find all of a grid's puzzles with a number of clues."""
    verb = Verb(
        partial(sudoku.search, clues=clues, limit=limit, jobs=effort.jobs, timeout=effort.timeout),
        Found.to_json,
        Found.figure,
        lambda found: str(len(found.puzzles)) + "+" * (not found.exact),
        [Writer(("line", "sdm"), _lines)],
        remarks=lambda found, writer: [] if found.exact or not writer else [found.sentence()],
        status=of_timed,
        progress=_("{n}% done. Ctrl-C stops; --timeout sets a bound."),
    )
    return run(verb, source, rules, output, is_stage=False)  # each grid is a long job


def _lines(found: Found) -> str:
    """With no puzzle it is a comment, so that an older file is still replaced."""
    return "".join(map(line.write, found.puzzles)) or f"# {found.sentence()}\n"


def minimum(order: Order, output: Output, effort: Long) -> Status:
    """Prove the fewest clues that a puzzle of order 4 or 6 can have."""
    work = partial(sudoku.minimum, jobs=effort.jobs, timeout=effort.timeout)
    return squares.take_census(work, order, output)
