"""A quick start: parsing without typer, and importing little."""

import random
import subprocess
import sys

import pytest
import typer
from support import COMMAND, EXAMPLES

from loshu.cli import game, plain, tree
from loshu.cli.family import command_for
from loshu.cli.options import Command
from loshu.families import families

COMMANDS = [command_for(f, verb) for f in families() for verb in f.verbs(f)] + [*game.commands()]
VALUES = ["0", "1", "3", "3", "4", "2.5", "nan", "1_0", " -1", "-1", "999", "x", "", "-", "--"]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_plain_values_are_typers(command):
    calls, rng = [], random.Random(command.name)

    def given(values):
        options = {option.name: option for option in command.options}
        typed = ((key, value) for key, value in values.items() if value != options[key].default)
        return [(key, value) for key, value in typed if not options[key].is_default(value)]

    class Spy(Command):
        def call(self, values):
            calls.append(given(values))

    parser = typer.main.get_command(tree.build({"it": [Spy("it", *command[1:])]}, {}))
    flags = [flag for option in command.options for flag in option.flags or [option.flag]]
    for _ in range(60):
        choices = [*flags, "--help", "--json=1"], VALUES
        words = [rng.choice(rng.choice(choices)) for _ in range(rng.randrange(6))]
        if (values := plain.values_of(command.options, words)) is not None:
            parser.main(["it", *words], standalone_mode=False)
            assert repr(calls.pop()) == repr(given(values)), words


@pytest.mark.parametrize(
    "words",
    [
        ["sudoku", "solve", EXAMPLES / "classic.txt"],
        ["nonogram", "check", EXAMPLES / "turtle.non", "--json"],
        ["latin", "check", "1 2 . / . . . / . . 2", "--timeout", "9"],
        ["magic", "solve", "8 1 . / . . . / . . ."],
    ],
    ids=lambda words: words[0],
)
def test_one_puzzle_imports_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *words]
    log = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    imported = {line.split("|")[-1].strip().partition(".")[0] for line in log.splitlines()}
    assert "loshu" in imported
    libraries = "typer numpy rich highspy openpyxl pydantic charset_normalizer"
    standard = "concurrent hashlib logging pickle random shutil subprocess tempfile"
    assert not imported & {*libraries.split(), *standard.split()}
