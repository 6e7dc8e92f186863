"""The table of built-in games, and reading a position from text."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.text import plain_numbers
from loshu.games.heap_rule import CODE
from loshu.games.notation import first_word, read_numbers
from loshu.games.position import Position, Sum
from loshu.games.rulefile import RuleFile
from loshu.games.rules.fibonacci import Fibonacci
from loshu.games.rules.nim import Nim
from loshu.games.rules.northcott import Northcott, TioukTiouk
from loshu.games.rules.octal import Dawson, Grundy, Kayles, Octal, Subtraction, TakeAndBreak
from loshu.games.rules.poker import Poker
from loshu.games.rules.silver_dollar import SilverDollar
from loshu.games.rules.staircase import Staircase
from loshu.games.rules.turtles import MockTurtles, Ruler, Turtles
from loshu.games.rules.wythoff import Wythoff


class Game(NamedTuple):
    """A built-in game: the class of its positions, its title, an example and its other names."""

    kind: type[Position]
    title: Callable[[], str]  # a function, so that it is translated when used
    example: str  # also the position from which `play` starts, if it is given none
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.kind.name


GAMES = (
    Game(Nim, lambda: "Nim", "1 3 5 6"),
    Game(Fibonacci, lambda: _("Fibonacci Nim"), "20", ("fibonacci-nim", "fib")),
    Game(Turtles, lambda: _("Turning Turtles"), "UDDDUUUDUD", ("turning-turtles",)),
    Game(TioukTiouk, lambda: "Tiouk-Tiouk", "W....B W....B W....B", ("tiouk", "tiouktiouk")),
    Game(Northcott, lambda: _("Northcott's game"), "W..B... .W....B ..W.B..", ("northcotts",)),
    Game(Poker, lambda: _("Poker Nim"), "3 4 5 reserves 2 6", ("poker-nim",)),
    Game(Subtraction, lambda: _("Subtraction game"), "1,3,4 20", ("subtract",)),
    Game(Octal, lambda: _("Octal game"), "0.07 12"),
    Game(Kayles, lambda: "Kayles", "11 4"),
    Game(Dawson, lambda: _("Dawson's chess"), "13", ("dawsons", "dawsons-chess", "dawson-chess")),
    Game(Grundy, lambda: _("Grundy's game"), "13", ("grundys",)),
    Game(Wythoff, lambda: _("Wythoff's game"), "9 12", ("wythoffs",)),
    Game(Staircase, lambda: _("Staircase Nim"), "3 1 5 2", ("staircase-nim",)),
    Game(SilverDollar, lambda: _("Silver Dollar"), "2 5 9 14", ("silverdollar",)),
    Game(MockTurtles, lambda: _("Mock Turtles"), "UDUUDDUD", ("mockturtles",)),
    Game(Ruler, lambda: _("Ruler game"), "DUDUDDUU"),
)
_BY_NAME = {name: game for game in GAMES for name in (game.name, *game.aliases)}
_NAME = re.compile(r"\s*([^\s,;:]+)[\s,;:]*")
_TWO_WORDS = re.compile(r"(?i)\s*([a-z'’]+[ _][a-z]+)\b[\s,;:]*")
_NOT_DATA = re.compile(r"^[ \t\ufeff]*(?:#(?![A-Z/]{3})|//|```|sep=).*", re.MULTILINE)
_PLUS = re.compile(r"\s\+\s")


def named(text: str) -> tuple[Game | None, str]:
    """Return the game whose name or octal code starts the text, and the text of its position."""
    for pattern in (_TWO_WORDS, _NAME):
        if found := pattern.match(text):
            name = re.sub("['’]", "", re.sub("[ _]", "-", found[1].lower()))
            if game := _BY_NAME.get(name.removesuffix("-game")):
                return game, text[found.end() :]
            if CODE.fullmatch(name):
                return _BY_NAME["octal"], text
    return None, text


def unknown_game(text: str) -> UnsupportedError:
    """Return the error for text that starts with no game's name."""
    word, _rest = first_word(text)
    if not word:
        return UnsupportedError(_("give a game and a position, such as: nim 1 5 6"))
    close = get_close_matches(word.lower()[:30], _BY_NAME, 1)
    advice = (
        _("did you mean {name}?").format(name=close[0])
        if close
        else _("`loshu game list` names them all")
    )
    return UnsupportedError(_("unknown game {name}").format(name=quoted(word))).adding(advice)


def parse(text: str) -> Position:
    """Return the position that the text spells: a game's name, and then its heaps or its board.

    A + between spaces adds positions. Options are words here, as in "northcott W.B black" and
    "poker 3 4 reserves 2 6". `loshu game list` names the games.

    >>> from loshu import games
    >>> games.parse("Nim: [1, 5, 6]")
    <nim 1 5 6>
    >>> games.parse("kayles 4 + turtles DU").heaps()
    (1, 2)
    """
    return read(text)


def read(text: str, rules: RuleFile | None = None, mover: str = "left") -> Position:
    """Read a sum. A part with no name belongs to the file's game, or else to the one before it."""
    parts: list[Position] = []
    last: Game | None = None
    for part in _PLUS.split(cleaned(text) + " "):
        game, rest = named(part)
        if rules and (not game or rules.has_game(first_word(part)[0])):
            parts.append(rules.position(part.strip(), mover))
            continue
        if not (last := game or last):
            raise unknown_game(part)
        if not rest.strip():
            cause = _("the position is missing; one is `{game} {example}`")
            raise UnreadableError(cause.format(game=last.name, example=last.example))
        if not game and isinstance(parts[-1], TakeAndBreak):
            parts.append(parts[-1].with_heaps(read_numbers(rest)))
        else:
            parts.append(last.kind.read(rest))
        if not parts[-1].size():
            cause = _("the heaps are missing; try `{game} {example}`")
            raise UnreadableError(cause.format(game=last.name, example=last.example))
    return parts[0] if len(parts) == 1 else Sum(*parts)


def cleaned(text: str) -> str:
    """Return the text without its comments, and with its digits in ASCII."""
    return plain_numbers(_NOT_DATA.sub("", text))
