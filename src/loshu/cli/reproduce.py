"""`loshu reproduce`."""

from collections.abc import Iterator
from typing import Annotated

from loshu.cli import batch
from loshu.cli.inputs import Inputs
from loshu.cli.options import Command, Effort, Long, Output, command_of
from loshu.cli.status import Status
from loshu.cli.style import style_of
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.io.tables import csv_line
from loshu.io.writer import Writer
from loshu.verbs.verb import Display, Ending, Purpose

_NAMES = "Only these families, or these claims by id."


def commands() -> Iterator[Command]:
    yield command_of("reproduce", reproduce, "--all --resume figures.journal", Purpose.RESEARCH)


def reproduce(
    output: Output,
    effort: Effort,
    long: Long,
    names: Annotated[list[str] | None, Option("[NAME]...", _NAMES, is_positional=True)] = None,
    all: Annotated[bool, Option("", "Also those that take minutes.")] = False,
) -> Status:
    """Compute the published figures again, from the rules, and compare."""
    from loshu.reproduce import Outcome, run

    def outcomes() -> Iterator[Outcome]:
        agreements = []
        for outcome in run(names or (), all=all, **vars(effort)):
            agreements.append(outcome.agrees)
            yield outcome
        text = _("{n} of {total} agree.")
        raise Ending(text.format(n=agreements.count(True), total=len(agreements)))

    def row(outcome: Outcome) -> str:
        return csv_line(["" if v is None else str(v) for v in outcome.to_json().values()])

    csv = Writer(("csv",), row, head=lambda first: csv_line(list(first.to_json())))
    style = style_of(Display(writers=[csv], has_summary=False), output)
    return batch.listing(style, Inputs.of_files(), outcomes())
