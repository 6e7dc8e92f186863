"""The commands as typer's application, which gives help, errors of usage and completion."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from loshu.cli.options import Command, typed_as
from loshu.core.options import Keywords, Option


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"loshu {version('loshu')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Says whether a puzzle is valid and why, explains it, and makes new ones."""


def build(commands: Mapping[str, Iterable[Command]], summaries: Mapping[str, str]) -> typer.Typer:
    """Build the application from the commands for each first word. A group's word has a summary."""

    class Root(TyperGroup):
        def list_commands(self, ctx: object) -> list[str]:
            """typer would list every family after the commands that stand alone."""
            return list(commands)

    app = typer.Typer(
        cls=Root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for word, own in commands.items():
        parent = typer.Typer(no_args_is_help=True) if word in summaries else app
        for command in own:
            _add(parent, command)
        if word in summaries:
            app.add_typer(parent, name=word, help=summaries[word], rich_help_panel="Families")
    return app


def _add(app: typer.Typer, command: Command) -> None:
    def callback(**values: Any) -> None:
        raise typer.Exit(command.call(values))

    parameters = list(map(_parameter, command.options))
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    epilog = f"Example: loshu {command.name} {command.example}".rstrip()
    name = command.name.split()[-1]
    app.command(name, help=command.summary, epilog=epilog, rich_help_panel=command.heading)(
        callback
    )


def _parameter(option: Option) -> inspect.Parameter:
    """Describe an option to typer."""
    kind = typed_as(option)
    settings: Keywords = {"metavar": option.metavar or None, "help": option.help}
    settings |= {"min": option.least, "max": option.most}
    if option.is_positional:
        typed = typer.Argument(**settings)
    else:
        flags = option.flags or [option.flag]
        typed = typer.Option(*flags, rich_help_panel=option.group, **settings)
    is_shown = option.is_required or isinstance(option.default, str | int | float)
    default = option.default if is_shown else False if kind is bool else None
    annotation = Annotated[kind | None if default is None else kind, typed]  # type: ignore[valid-type]
    how = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(option.name, how, default=default, annotation=annotation)
