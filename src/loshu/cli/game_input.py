"""Positions from the words and options of `loshu game`."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from loshu.cli.inputs import is_path, source_of
from loshu.core.errors import IllegalError, LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_STATES
from loshu.core.options import Option
from loshu.games import Fibonacci, Northcott, Poker, Position, catalogue, words
from loshu.games.rulefile import RuleFile
from loshu.games.ruleset import Custom
from loshu.games.sums import Sum, summands
from loshu.io import tables, workbook
from loshu.io.description import is_description, is_name
from loshu.io.records import Item, attempt
from loshu.io.source import Source

_IN_WORDS = {
    "--max-take": r"(?i)fib[^+]*\d:\d",
    "--mover": r"(?i)\b(white|black)\b",
    "--reserves": r"(?i)reserves",
}

_BOARDS = ("northcott", "tiouk-tiouk")
_GOES_ON = re.compile(r"(?i)\s*(\+\s|white|black|reserves)")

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

    def files(self) -> list[str]:
        return [word for word in self.words or () if _is_file(word)]

    def position(self, text: str | None = None, *, is_example: bool = False) -> Position:
        """Of the text, or else of the command's own words."""
        if text is None:
            return self._from_words()
        sides = {"right": "right", "r": "right", "black": "right", "b": "right"}
        sides |= dict.fromkeys(["left", "l", "white", "w"], "left")
        if (mover := sides.get((self.mover or "left").lower())) is None:
            raise IllegalError("--mover is white or black or, with --rules, left or right")
        whole = catalogue.read(text, self.rule_file, mover)
        used: set[str] = set()
        parts = tuple(self._adjusted(part, mover, used) for part in summands(whole))
        given = {"--max-take": self.max_take, "--mover": self.mover, "--reserves": self.reserves}
        for name, value in given.items():
            if value and name not in used:
                raise IllegalError(f"{name} does not apply to {parts[0].name}")
            if value and not is_example and re.search(_IN_WORDS[name], text):
                raise IllegalError(f"the position says what {name} would; give one or the other")
        return Sum(*parts) if len(parts) > 1 else parts[0]

    def _from_words(self) -> Position:
        files = self.files()
        texts = [
            "\n".join(text for _line, text in self._lines(source_of(word)))
            if word in files
            else word
            for word in self.words or ()
        ]
        if files and len(texts) == 2 and _same_game(*texts):
            del texts[0]
        try:
            return self.position(" ".join(texts))
        except LoshuError as error:
            raise error.at(_name(files[0]) if len(files) == 1 else None) from None

    def records(self) -> Iterator[Item[Position]]:
        """A lone file has a game and a position on each line."""
        given = self.words or ([] if os.isatty(0) else ["-"])
        if len(given) != 1 or not _is_file(given[0]):
            yield None, *attempt(0, self.position)
            return
        source = source_of(given[0])
        start, lines = 0, list[str]()
        for number, line in self._lines(source):
            if lines and (self.rules or _starts_position(line)):
                yield source.name, *attempt(start, self._of_lines, lines)
                lines = []
            start = start if lines else number
            lines.append(line)
        yield source.name, *attempt(start or 1, self._of_lines, lines)

    def _of_lines(self, lines: list[str]) -> Position:
        """A board, a column of heaps, a list in brackets or a sum may take several lines."""
        game, first = catalogue.named(lines[0]) if lines else (None, "")
        rows = [row for row in (first, *lines[1:]) if row.strip() and not _GOES_ON.match(row)]
        is_column = not first.strip() and all(len(words.split(row)) == 1 for row in rows)
        is_joined = any(re.search(r"[\[({+]\s*$|[\[({][^])}]*$", row) for row in rows[:-1])
        if game and rows[1:] and not (is_column or is_joined or game.name in _BOARDS):
            raise UnreadableError(
                f"{quoted(rows[1].strip())} could be part of this position or a new one; "
                "put the game's name before it, or join the lines"
            )
        return self.position("".join(line + "\n" for line in lines))

    def _lines(self, source: Source) -> Iterator[tuple[int, str]]:
        """Those that hold data, with their numbers. A workbook's row is a line."""
        if workbook.is_workbook(source):
            rows = (row for sheet in workbook.sheets(source) for row in sheet.rows)
            numbered = ((row.line, " ".join(row.cells)) for row in rows)
        else:
            as_meant = str if self.rules else _cells  # a Python literal keeps its quotes
            numbered = ((source.line, as_meant(text)) for text in source)
        cleaned = ((line, catalogue.cleaned(text)) for line, text in numbered)
        lines = (pair for pair in cleaned if pair[1].strip(" \t,;"))
        head = list(islice(lines, 3))
        while len(head) > 1 and not self.rules and _is_heading(head[0][1]):
            del head[0]
        return chain(head, lines)

    def _adjusted(self, part: Position, mover: str, used: set[str]) -> Position:
        if isinstance(part, Fibonacci) and self.max_take:
            used.add("--max-take")
            limits = words.numbers(" ".join(self.max_take), "limit")
            return Fibonacci(part.sizes, max_take=limits if len(limits) != 1 else limits[0])
        if isinstance(part, Poker) and self.reserves:
            used.add("--reserves")
            reserves = [words.number(word.strip(), "a reserve") for word in self.reserves]
            return Poker(part.sizes, reserves=reserves)
        if isinstance(part, Northcott) and self.mover:
            used.add("--mover")
            return type(part)(part.lines, mover="white" if mover == "left" else "black")
        if isinstance(part, Custom) and part.partisan:
            used.add("--mover")
        return part


def _cells(line: str) -> str:
    """A CSV row, which has quoted cells or a delimiter after the name, reads like a workbook's."""
    is_row = '"' in line or bool(re.match(r"[^\s\d,;]*[,;]", line))
    if is_row and (delimiter := tables.delimiter_of([line])):
        return " ".join(tables.split_row(line, delimiter))
    return line.strip('"') if is_row else line


def _is_file(word: str) -> bool:
    """A position such as W..B. or 0.77 may look like a file's name, and `nim` may be one."""
    if word == "-":
        return True
    if word.isdecimal() or word == "+" or not word.strip(".") or catalogue.named(word)[0]:
        return False
    looks_like_one = word.lower().endswith((".txt", ".csv", ".tsv", ".json", ".xlsx"))
    return looks_like_one or (is_path(word) and Path(word).is_file())


def _name(file: str) -> str:
    return "standard input" if file == "-" else file


def _same_game(name: str, text: str) -> bool:
    """Whether the file repeats the game's name."""
    game = _game_of(text)
    if game and (asked := catalogue.named(name)[0]) and asked != game:
        raise UnreadableError(f"the file holds a position of {game.name}, not of {name}")
    return bool(game)


def _game_of(text: str) -> catalogue.Game | None:
    """A spreadsheet's 5.0 is a heap, and no octal code."""
    is_heap = re.match(r"\s*\d+\.0+\b", text) and not re.match(r"\s*[04]\.0+ +\d+(?![\d.])", text)
    return None if is_heap else catalogue.named(text)[0]


def _is_heading(line: str) -> bool:
    """A title or the names of columns. Other words may be a rule, so they stay and are refused."""
    is_words = bool(re.fullmatch(r"(?:[^\W\d]|[\s,;:'()-])+", line))
    has_board = any(re.fullmatch(r"(?i)[udht]{3,}", word) for word in re.split(r"\W+", line))
    is_words = is_words and (is_description(line) or is_name(line))
    return is_words and not has_board and _starts_position(line) and not _game_of(line)


def _starts_position(line: str) -> bool:
    first = [*line.lower().split(None, 1), ""][0]
    is_word = first[:1].isalpha() and any(c.isalpha() and c not in "udhtwbo" for c in first)
    return bool(_game_of(line)) or (is_word and first not in ("white", "black", "reserves"))
