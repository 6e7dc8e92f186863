"""Finds the command that the arguments name, and runs it."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from loshu.cli import console, plain
from loshu.cli.family import command_for, options_for
from loshu.cli.options import Command
from loshu.cli.other_family import family_of_input, naming_advice
from loshu.cli.status import Status
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _
from loshu.core.options import Keywords
from loshu.families import MODULES, families, family_named
from loshu.verbs.verb import Purpose

if TYPE_CHECKING:
    import typer

COMMANDS = ("game", "book", "worksheet", "serve", "reproduce")  # each is a module here
ANY_FAMILY = ("solve", "check")  # these find the family themselves
_NEED_A_FAMILY = ("count", "explain", "hint", "rate", "generate", "show", "convert")


def tree(arguments: list[str]) -> "typer.Typer":
    """Build typer's application. Only the command in use is built, to keep start-up quick."""
    from loshu.cli.tree import build

    names, first = (*ANY_FAMILY, *MODULES, *COMMANDS), "".join(arguments[:1])
    commands = {name: _commands(name, arguments) for name in ([first] if first in names else names)}
    summaries = {name: family_named(name).summary for name in commands if name in MODULES}
    if "game" in commands:
        summaries["game"] = import_module("loshu.cli.game").SUMMARY
    return build(commands, summaries)


def _commands(word: str, arguments: list[str]) -> Iterable[Command]:
    """Return the commands that start with the word. Of a family's, that is any one named."""
    if word in ANY_FAMILY:
        return [_for_any_family(word, arguments)]
    if word in COMMANDS:
        return list(import_module(f"loshu.cli.{word}").commands())
    family = family_named(word)
    named = family.verb(arguments[1]) if arguments[1:] else None
    verbs = [named] if named else family.verbs(family)
    in_order = sorted(verbs, key=lambda verb: list(Purpose).index(verb.purpose))
    return [command_for(family, verb) for verb in in_order]


def _for_any_family(name: str, arguments: list[str]) -> Command:
    """Return `loshu solve` or `loshu check`, which finds the family and then runs its command."""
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
    every = [*union.values()]
    return Command(name, summary, "puzzle.txt", every, dispatch, "Any puzzle", is_relay=True)


def run(arguments: list[str]) -> None:
    """Run the command that the arguments name. It ends by raising SystemExit."""
    if (verb := "".join(arguments[:1])) in _NEED_A_FAMILY:
        cause = _("the family comes first, as in `loshu sudoku {verb}`")
        raise UnsupportedError(cause.format(verb=verb))
    words = [_not_a_flag(argument) for argument in arguments]
    if verb in (*MODULES, "game") and "_LOSHU_COMPLETE" not in os.environ:
        for command in _commands(verb, arguments):
            is_named = command.name.split() == words[:2]
            if is_named and (values := plain.values_of(command.options, words[2:])) is not None:
                sys.exit(command.call(values))
    tree(arguments)(words, prog_name="loshu")


def _not_a_flag(argument: str) -> str:
    """Put a space before a negative number, or a puzzle that starts with a dash for a blank.

    The parser would otherwise take it for a flag.
    """
    is_puzzle = argument.startswith("-") and re.fullmatch(
        r"-[-\dA-Z\s/|+]{15,}|-[\d\s,].*|-[-WB]*[WB][-WB]+", argument, re.DOTALL
    )
    return " " + argument if is_puzzle else argument
