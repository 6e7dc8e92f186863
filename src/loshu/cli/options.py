"""Options that are spelt the same everywhere, in groups that a command takes as one argument."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import typer

from loshu.cli import console, long_jobs
from loshu.cli.status import Status
from loshu.core.chance import noting_seeds
from loshu.core.deadline import Deadline
from loshu.core.errors import LoshuError
from loshu.core.limits import MAX_JOBS
from loshu.core.messages import _, language
from loshu.draw.look import Look


def option(*names: str, help: str, panel: str | None = None, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **settings)


Answer = Annotated[
    str | None, option("--answer", metavar="GRID", help="Mark this answer: a file, or text.")
]
IgnoreUnread = Annotated[
    bool,
    option(
        "--ignore-unread",
        help="Go by the rules that were read, even if some of the input was not.",
        panel="Input",
    ),
]
Limit = Annotated[
    int | None, option("--limit", metavar="N", min=1, help="Stop after so many solutions.")
]
Lang = Annotated[
    str, option("--lang", metavar="LANG", help="en, pt, or your own .po catalogue.", panel="Output")
]
Method = Annotated[
    str, option("--method", metavar="METHOD", help="auto, search, sat, or ip (integer program).")
]
Seed = Annotated[
    int | None, option("--seed", metavar="N", min=0, help="Repeats the same random choices.")
]
Timeout = Annotated[
    float | None, option("--timeout", metavar="SECONDS", help="The time allowed for each puzzle.")
]


@dataclass(frozen=True)
class Input:
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="INPUT...",
            help="A file, - for standard input, or the puzzle itself as text or a link.",
        ),
    ] = None
    format: Annotated[
        str | None,
        option(
            "--from",
            metavar="FORMAT",
            help="The input's format, if its content does not tell.",
            panel="Input",
        ),
    ] = None
    ignore_unread: IgnoreUnread = False


@dataclass(frozen=True)
class Output:
    json: Annotated[
        bool, option("--json", help="Print one JSON object a line, one a puzzle.", panel="Output")
    ] = False
    to: Annotated[
        str | None, option("--to", metavar="FORMAT", help="The output's format.", panel="Output")
    ] = None
    path: Annotated[
        str | None,
        option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write here, in the format of the extension. {index} gives a file a puzzle.",
            panel="Output",
        ),
    ] = None
    lang: Lang = "en"


@dataclass(frozen=True)
class Effort:
    timeout: Timeout = None
    jobs: Annotated[
        int | None,
        option(
            "--jobs",
            metavar="N",
            min=1,
            max=MAX_JOBS,
            help="Threads for a batch. By default, one a core.",
        ),
    ] = None

    def __post_init__(self) -> None:
        Deadline(self.timeout)  # refuses a bad timeout once, not for each puzzle


_long = partial(option, panel="Long jobs")


@dataclass(frozen=True)
class Long(Effort):
    scheduler: Annotated[
        str | None, _long("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None
    resume: Annotated[
        str | None,
        _long("--resume", metavar="FILE", help="Keep a journal here, and go on from it."),
    ] = None


_art = partial(option, panel="Picture")
Font = Annotated[str | None, _art("--font", metavar="FILE", help="A TrueType font.")]


@dataclass(frozen=True)
class Art:
    solution: Annotated[bool, _art("--solution", help="Draw it solved.")] = False
    width: Annotated[
        float | None, _art("--width", metavar="MM", help="The picture's width, with no margin.")
    ] = None
    lines: Annotated[
        tuple[float, float] | None,
        _art("--lines", metavar="THIN HEAVY", help="Line weights in points, in solid ink."),
    ] = None
    font: Font = None
    bold_font: Annotated[
        str | None, _art("--bold-font", metavar="FILE", help="Another, for the clues and title.")
    ] = None
    dpi: Annotated[float, _art("--dpi", metavar="N", help="A PNG's dots to the inch.")] = 300
    no_title: Annotated[bool, _art("--no-title", help="Leave out the title and author.")] = False

    def look(self) -> Look:
        return Look(
            width=self.width,
            lines=self.lines,
            font=self.font,
            bold_font=self.bold_font,
            dpi=self.dpi,
        )


@contextmanager
def _stating_seeds() -> Iterator[None]:
    """States each drawn seed at the end, even after Ctrl-C, since results may be out already."""
    with noting_seeds() as seeds:
        try:
            yield
        except LoshuError:
            seeds.clear()
            raise
        finally:
            for seed in seeds:
                console.tell(_("To repeat this, add --seed {seed}.").format(seed=seed))


def command(app: typer.Typer, example: str) -> Callable[[Callable[..., Status]], None]:
    """Adds a command. Each of its dataclass parameters becomes that class's fields, as options."""

    def add(function: Callable[..., Status]) -> None:
        own = inspect.signature(function).parameters
        groups: dict[str, Any] = {
            name: parameter.annotation
            for name, parameter in own.items()
            if dataclasses.is_dataclass(parameter.annotation)
        }
        flat = [parameter for name, parameter in own.items() if name not in groups]
        for group in groups.values():
            flat += inspect.signature(group).parameters.values()

        def run(**values: Any) -> None:
            lang = values.get("lang", "en")
            with language(lang), long_jobs.running_for(example, values), _stating_seeds():
                for name, group in groups.items():
                    values[name] = group(*(values.pop(f.name) for f in dataclasses.fields(group)))
                raise typer.Exit(function(**values))

        run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        name = function.__name__.rstrip("_").replace("_", "-")
        app.command(name, help=function.__doc__, epilog=f"Example: loshu {example}")(run)

    return add
