"""Positions from the words and options of `loshu game`."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

from loshu.cli.inputs import is_path, source_of
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.games import Fibonacci, Northcott, Poker, Position, catalogue, files
from loshu.games.exercises import model_of
from loshu.games.notation import read_number, read_numbers
from loshu.games.position import Sum, summands
from loshu.games.rulefile import RuleFile
from loshu.games.ruleset import Custom
from loshu.io.records import Item, attempt

# How a position's own words say what each flag would.
_IN_WORDS = {
    "--max-take": r"(?i)fib[^+]*\d:\d",
    "--mover": r"(?i)\b(white|black)\b",
    "--reserves": r"(?i)reserves",
}
_MOVERS = dict.fromkeys(["left", "l", "white", "w"], "left")
_MOVERS |= dict.fromkeys(["right", "r", "black", "b"], "right")

_game = partial(Option, group="Game")
Rules = Annotated[
    str | None,
    _game(
        "FILE.py", "Your own game: a Python file, which is run, with a function options(position)."
    ),
]
MaxStates = Annotated[int, Option("N", "The most positions that a search may hold.", least=1)]
_WORDS = "A game and its position, which may be a file or -. A + adds another game."


@dataclass(frozen=True)
class Setting:
    """The arguments that say which position is meant, and by which rules it is played."""

    words: Annotated[list[str] | None, Option("NAME POSITION...", _WORDS, is_positional=True)] = (
        None
    )
    misere: Annotated[
        bool, _game("", "Whoever can't move wins.", flags=("--misere", "--misère"))
    ] = False
    max_take: Annotated[
        list[str] | None,
        _game("N", "Fibonacci Nim: the limit on the next take. Or one for each heap: 4,6."),
    ] = None
    mover: Annotated[
        str | None,
        _game("PLAYER", "Who is to move: white or black or, with --rules, left or right."),
    ] = None
    reserves: Annotated[
        tuple[str, str] | None,
        _game("N N", "Poker Nim: the mover's reserve, and the other player's."),
    ] = None
    rules: Rules = None
    max_states: MaxStates = MAX_STATES

    @cached_property
    def rule_file(self) -> RuleFile | None:
        return RuleFile(self.rules) if self.rules else None

    def paths(self) -> list[str]:
        return [word for word in self.words or () if _is_file(word)]

    def read(self, text: str, *, is_example: bool = False) -> Position:
        """Read a position, and apply the flags to it. They override an example's own words."""
        if (mover := _MOVERS.get((self.mover or "left").lower())) is None:
            raise IllegalError(_("--mover is white or black or, with --rules, left or right"))
        whole = catalogue.read(text, self.rule_file, mover)
        used: set[str] = set()
        parts = tuple(self._with_flags(part, mover, used) for part in summands(whole))
        given = {"--max-take": self.max_take, "--mover": self.mover, "--reserves": self.reserves}
        for name, value in given.items():
            if value and name not in used:
                cause = _("{flag} does not apply to {game}")
                raise IllegalError(cause.format(flag=name, game=parts[0].name))
            if value and not is_example and re.search(_IN_WORDS[name], text):
                cause = _("the position says what {flag} would; give one or the other")
                raise IllegalError(cause.format(flag=name))
        return Sum(*parts) if len(parts) > 1 else parts[0]

    def position(self) -> Position:
        """Return the position that the words spell, with each file's text in place of its name."""
        paths = self.paths()
        texts = [self._text_of(word) if word in paths else word for word in self.words or ()]
        if paths and len(texts) == 2 and files.repeats_name(*texts):
            del texts[0]
        try:
            return self.read(" ".join(texts))
        except LoshuError as error:
            names = [_("standard input") if path == "-" else path for path in paths]
            raise error.at(names[0] if len(names) == 1 else None) from None

    def modelled(self) -> Position:
        """Return the position that the words spell, or their game's example."""
        return self.read(model_of(" ".join(self.words or ())).spelt(), is_example=True)

    def _text_of(self, path: str) -> str:
        lines = files.data_lines(source_of(path), bool(self.rules))
        return "\n".join(text for _number, text in lines)

    def records(self) -> Iterator[Item[Position]]:
        """Yield each position of a lone file or pipe, or else the one that the words spell."""
        given = self.words or ([] if os.isatty(0) else ["-"])
        if len(given) != 1 or not _is_file(given[0]):
            yield None, *attempt(0, self.position)
            return
        source = source_of(given[0])
        for line, position in files.positions(source, self.read, bool(self.rules), self.misere):
            yield source.name, line, position

    def _with_flags(self, part: Position, mover: str, used: set[str]) -> Position:
        """Return the part as the flags change it, and add those that apply to `used`."""
        if isinstance(part, Fibonacci) and self.max_take:
            used.add("--max-take")
            limits = read_numbers(" ".join(self.max_take), _("limit"))
            return Fibonacci(part.sizes, max_take=limits if len(limits) != 1 else limits[0])
        if isinstance(part, Poker) and self.reserves:
            used.add("--reserves")
            reserves = [read_number(word.strip(), _("a reserve")) for word in self.reserves]
            return Poker(part.sizes, reserves=reserves)
        if isinstance(part, Northcott) and self.mover:
            used.add("--mover")
            return type(part)(part.lines, mover="white" if mover == "left" else "black")
        if isinstance(part, Custom) and part.partisan:
            used.add("--mover")
        return part


def _is_file(word: str) -> bool:
    """Return True if a word names a file. W..B. and 0.77 only look so, and `nim` never does."""
    if word == "-":
        return True
    if word.isdecimal() or word == "+" or not word.strip(".") or catalogue.named(word)[0]:
        return False
    looks_like_one = word.lower().endswith((".txt", ".csv", ".tsv", ".json", ".xlsx"))
    return looks_like_one or (is_path(word) and Path(word).is_file())
