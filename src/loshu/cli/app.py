"""The tree of commands."""

import re
from dataclasses import replace
from importlib import import_module
from typing import Annotated

import typer
from typer.core import TyperGroup

from loshu.cli import console
from loshu.cli.family import add_verb, options_for
from loshu.cli.options import add_command
from loshu.cli.other_family import family_of_input, naming_advice
from loshu.cli.status import Status
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _
from loshu.core.options import Keywords
from loshu.families import MODULES, families, family_named
from loshu.verbs.verb import Purpose

COMMANDS = ("game", "book", "worksheet", "serve", "reproduce")  # each is a module here
ANY_FAMILY = ("solve", "check")  # these find the family themselves
_NEED_A_FAMILY = ("count", "explain", "hint", "rate", "generate", "show", "convert")


class _Root(TyperGroup):
    def list_commands(self, ctx: object) -> list[str]:
        """typer would list every family after the commands that stand alone."""
        return [name for name in (*ANY_FAMILY, *MODULES, *COMMANDS) if name in self.commands]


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


def tree(arguments: list[str]) -> typer.Typer:
    """Build the application. Only the command in use is built, to keep start-up quick."""
    app = typer.Typer(
        cls=_Root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    names = (*ANY_FAMILY, *MODULES, *COMMANDS)
    first, second = [*arguments, "", ""][:2]
    for name in [first] if first in names else names:
        if name in MODULES:
            family, own = family_named(name), typer.Typer(no_args_is_help=True)
            named = family.verb(second) if second else None
            verbs = [named] if named else family.verbs(family)
            for verb in sorted(verbs, key=lambda verb: list(Purpose).index(verb.purpose)):
                add_verb(own, family, verb)
            app.add_typer(own, name=name, help=family.summary, rich_help_panel="Families")
        elif name in ANY_FAMILY:
            _add_for_any_family(app, name, arguments)
        else:
            import_module(f"loshu.cli.{name}").add_to(app)
    return app


def _add_for_any_family(app: typer.Typer, name: str, arguments: list[str]) -> None:
    """Add `loshu solve` or `loshu check`, which finds the family and then runs its command."""
    verbs = {family: verb for family in families() if (verb := family.verb(name))}
    options = {family: options_for(family, verb) for family, verb in verbs.items()}

    def dispatch(given: Keywords) -> Status:
        able = [family for family in options if given.keys() <= options[family].keys()]
        family = family_of_input(given.get("inputs"), able, name)
        for key in given.keys() - options[family].keys():
            cause = _("the input reads as the family {family}, which takes no {flag}")
            raise UnsupportedError(cause.format(family=family.name, flag=union[key].flag)).advising(
                naming_advice(name)
            )
        console.tell(_("Read as the family {family}.").format(family=family.name))
        run([family.name, *arguments])
        return Status.ANSWERED

    # With no defaults, so that every option that is typed counts.
    union = {k: replace(o, default=None) for each in options.values() for k, o in each.items()}
    summary = f"{next(iter(verbs.values())).summary} It finds the family itself."
    add_command(
        app, name, summary, "puzzle.txt", union.values(), dispatch, "Any puzzle", is_relay=True
    )


def run(arguments: list[str]) -> None:
    """Run the command that the arguments name. It ends by raising SystemExit."""
    if (verb := "".join(arguments[:1])) in _NEED_A_FAMILY:
        cause = _("the family comes first, as in `loshu sudoku {verb}`")
        raise UnsupportedError(cause.format(verb=verb))
    tree(arguments)([_not_a_flag(argument) for argument in arguments], prog_name="loshu")


def _not_a_flag(argument: str) -> str:
    """Put a space before a negative number, or a puzzle that starts with a dash for a blank.

    The parser would otherwise take it for a flag.
    """
    is_puzzle = re.fullmatch(
        r"-[-\dA-Z\s/|+]{15,}|-[\d\s,].*|-[-WB]*[WB][-WB]+", argument, re.DOTALL
    )
    return " " + argument if is_puzzle else argument
