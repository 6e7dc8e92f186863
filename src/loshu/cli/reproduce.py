"""`loshu reproduce`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from loshu.cli import batch, console
from loshu.cli.inputs import Inputs, Item
from loshu.cli.options import Long, Output, command, option
from loshu.cli.status import Status
from loshu.cli.verb import Verb, style_of
from loshu.core.messages import _
from loshu.io.formats import Writer
from loshu.io.tables import csv_line

app = typer.Typer()

_STATUSES = {True: Status.ANSWERED, False: Status.INVALID, None: Status.OUT_OF_TIME}


@command(app, "reproduce --all --resume figures.journal")
def reproduce(
    output: Output,
    effort: Long,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Only these families, or these claims by id."),
    ] = None,
    all: Annotated[bool, option("--all", help="Also those that take minutes.")] = False,
) -> Status:
    """Compute the published figures again, from the rules, and compare."""
    from loshu.reproduce import Outcome, run

    outcomes = run(names or (), all=all, jobs=effort.jobs, timeout=effort.timeout)
    agreements: list[bool | None] = []

    def items() -> Iterator[Item[Any]]:
        for outcome in outcomes:
            agreements.append(outcome.agrees)
            yield None, 0, outcome

    def row(outcome: Outcome) -> str:
        return csv_line(["" if v is None else str(v) for v in outcome.to_json().values()])

    verb: Verb[Outcome, Outcome] = Verb(
        lambda outcome: outcome,
        Outcome.to_json,
        Outcome.figure,
        writers=[Writer(("csv",), row, head=lambda first: csv_line(list(first.to_json())))],
        status=lambda outcome: _STATUSES[outcome.agrees],
        has_summary=False,
    )
    status = batch.run(style_of(verb, output), Inputs.of_files(), items(), 1, is_stage=False)
    console.tell(_("{n} of {total} agree.").format(n=agreements.count(True), total=len(agreements)))
    return status
