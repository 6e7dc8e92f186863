"""Positions from the words and options of `loshu game`."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from loshu.cli.inputs import is_path, source_of
from loshu.core.errors import LoshuError
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.games import Position, catalogue, files
from loshu.games.exercises import model_of
from loshu.games.rulefile import RuleFile
from loshu.games.setup import Setup, Start, game_option
from loshu.io.records import Item, attempt

Rules = Annotated[
    str | None,
    game_option(
        "FILE.py", "Your own game: a Python file, which is run, with a function options(position)."
    ),
]
MaxStates = Annotated[int, Option("N", "The most positions that a search may hold.", least=1)]
_WORDS = "A game and its position, which may be a file or -. A + adds another game."


@dataclass(frozen=True)
class Setting(Setup):
    """The arguments that say which position is meant, and by which rules it is played."""

    words: Annotated[list[str] | None, Option("NAME POSITION...", _WORDS, is_positional=True)] = (
        None
    )
    rules: Rules = None
    max_states: MaxStates = MAX_STATES

    @cached_property
    def rule_file(self) -> RuleFile | None:
        return RuleFile(self.rules) if self.rules else None

    def paths(self) -> list[str]:
        return [word for word in self.words or () if _is_file(word)]

    def start(self) -> Start:
        """Return the position that the words spell, with each file's text in place of its name."""
        paths = self.paths()
        texts = [self._text_of(word) if word in paths else word for word in self.words or ()]
        if paths and len(texts) == 2 and files.repeats_name(*texts):
            del texts[0]
        try:
            return self._start_in(" ".join(texts))
        except LoshuError as error:
            names = [_("standard input") if path == "-" else path for path in paths]
            raise error.at(names[0] if len(names) == 1 else None) from None

    def modelled(self) -> Position:
        """Return the position that the words spell, or their game's example."""
        return self.read(model_of(" ".join(self.words or ())).spelt(), is_example=True)

    def _start_in(self, text: str) -> Start:
        return Start.read(text, self.read, self.misere)

    def _text_of(self, path: str) -> str:
        source = source_of(path)
        if not self.rules and files.has_records(source):
            return "\n".join(_spelt(line, start) for line, start in files.positions(source))
        lines = files.data_lines(source, bool(self.rules))
        return "\n".join(text for _number, text in lines)

    def records(self) -> Iterator[Item[Start]]:
        """Yield each position of a lone file or pipe, or else the one that the words spell."""
        given = self.words or ([] if os.isatty(0) else ["-"])
        if len(given) != 1 or not _is_file(given[0]):
            yield None, *attempt(0, self.start)
            return
        source = source_of(given[0])
        try:
            for line, start in files.positions(source, self._start_in, bool(self.rules)):
                yield source.name, line, start
        except LoshuError as error:
            raise error.at(source.name) from None


def _spelt(line: int, start: Start | LoshuError) -> str:
    if isinstance(start, LoshuError):
        raise start.at(None, line)
    return start.spelt()


def _is_file(word: str) -> bool:
    """Return True if a word names a file. W..B. and 0.77 only look so, and `nim` never does."""
    if word == "-":
        return True
    if word.isdecimal() or word == "+" or not word.strip(".") or catalogue.named(word)[0]:
        return False
    looks_like_one = word.lower().endswith((".txt", ".csv", ".tsv", ".json", ".xlsx"))
    return looks_like_one or (is_path(word) and Path(word).is_file())
