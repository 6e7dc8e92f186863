"""The games by name, and positions from text."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.text import plain_numbers
from loshu.games.heap_rule import CODE
from loshu.games.position import Position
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
from loshu.games.sums import Sum
from loshu.games.words import numbers


class Game(NamedTuple):
    names: tuple[str, ...]  # its own, then others that people use
    read: Callable[[str], Position]
    example: str  # also the position from which `play` starts, if it is given none
    rules: Callable[[], str]

    @property
    def name(self) -> str:
        return self.names[0]


GAMES = (
    Game(("nim",), Nim.read, "1 3 5 6", lambda: _("Take any number from one heap.")),
    Game(
        ("fibonacci", "fibonacci-nim", "fib"),
        Fibonacci.read,
        "20",
        lambda: _("Take some but not all. After that, take at most twice the last take."),
    ),
    Game(
        ("turtles", "turning-turtles"),
        Turtles.read,
        "UDDDUUUDUD",
        lambda: _("Turn an up turtle down and, if you wish, turn over one to its left."),
    ),
    Game(
        ("tiouk-tiouk", "tiouk", "tiouktiouk"),
        TioukTiouk.read,
        "W....B W....B W....B",
        lambda: _("Slide your piece along its column, forward or back, without jumping."),
    ),
    Game(
        ("northcott", "northcotts"),
        Northcott.read,
        "W..B... .W....B ..W.B..",
        lambda: _("Slide your piece along its row, forward or back, without jumping."),
    ),
    Game(
        ("poker", "poker-nim"),
        Poker.read,
        "3 4 5 reserves 2 6",
        lambda: _("Take from one heap into your reserve, or add from your reserve to one heap."),
    ),
    Game(
        ("subtraction", "subtract"),
        Subtraction.read,
        "1,3,4 20",
        lambda: _("Take one of the listed amounts from one heap."),
    ),
    Game(
        ("octal",),
        Octal.read,
        "0.07 12",
        lambda: _("Digit k adds 1, 2 and 4 if taking k may leave no heap, one heap and two."),
    ),
    Game(("kayles",), Kayles.read, "11 4", lambda: _("Knock down one pin, or two neighbours.")),
    Game(
        ("dawson", "dawsons", "dawsons-chess", "dawson-chess"),
        Dawson.read,
        "13",
        lambda: _("Take one pin of a row, together with its neighbours."),
    ),
    Game(
        ("grundy", "grundys"),
        Grundy.read,
        "13",
        lambda: _("Split a heap into two of different sizes."),
    ),
    Game(
        ("wythoff", "wythoffs"),
        Wythoff.read,
        "9 12",
        lambda: _("Take any number from one of two heaps, or the same number from both."),
    ),
    Game(
        ("staircase", "staircase-nim"),
        Staircase.read,
        "3 1 5 2",
        lambda: _("Move any number of coins one step down. Step 1 is the lowest."),
    ),
    Game(
        ("silver-dollar", "silverdollar"),
        SilverDollar.read,
        "2 5 9 14",
        lambda: _("Slide a coin to the left, without passing another."),
    ),
    Game(
        ("mock-turtles", "mockturtles"),
        MockTurtles.read,
        "UDUUDDUD",
        lambda: _("Turn over up to three turtles, the rightmost from up to down."),
    ),
    Game(
        ("ruler",),
        Ruler.read,
        "DUDUDDUU",
        lambda: _("Turn over a run of neighbouring turtles, the rightmost from up to down."),
    ),
)
_BY_NAME = {name: game for game in GAMES for name in game.names}
_NAME = re.compile(r"\s*([^\s,;:]+)[\s,;:]*")
_TWO_WORDS = re.compile(r"(?i)\s*([a-z'’]+[ _][a-z]+)\b[\s,;:]*")
_NOT_DATA = re.compile(r"^[ \t\ufeff]*(?:#(?![A-Z/]{3})|//|```|sep=).*", re.MULTILINE)
_PLUS = re.compile(r"\s\+\s")


def named(text: str) -> tuple[Game | None, str]:
    """The game whose name or code starts the text, and the rest of it."""
    for pattern in (_TWO_WORDS, _NAME):
        if found := pattern.match(text):
            name = re.sub("['’]", "", re.sub("[ _]", "-", found[1].lower()))
            if game := _BY_NAME.get(name.removesuffix("-game")):
                return game, text[found.end() :]
            if CODE.fullmatch(name):
                return _BY_NAME["octal"], text
    return None, text


def unknown_game(text: str) -> UnsupportedError:
    word = [*text.split(None, 1), ""][0]
    if not word:
        return UnsupportedError("give a game and a position, such as: nim 1 5 6")
    close = get_close_matches(word.lower()[:30], _BY_NAME, 1)
    advice = f"did you mean {close[0]}?" if close else "`loshu game list` names them all"
    return UnsupportedError(f"unknown game {quoted(word)}; {advice}")


def parse(text: str) -> Position:
    """A game's name and a position, as "nim 1 5 6". A + between spaces adds positions."""
    return read(text)


def read(text: str, rules: RuleFile | None = None, mover: str = "left") -> Position:
    """A part of a sum that has no name belongs to the file's game, or else to the one before."""
    parts: list[Position] = []
    last: Game | None = None
    for part in _PLUS.split(cleaned(text) + " "):
        game, rest = named(part)
        if rules and (own := _from_file(part.strip(), rules, mover, is_named=bool(game))):
            parts.append(own)
            continue
        if not (last := game or last):
            raise unknown_game(part)
        if not rest.strip():
            raise UnreadableError(f"the position is missing; one is `{last.name} {last.example}`")
        if not game and isinstance(parts[-1], TakeAndBreak):
            parts.append(parts[-1].with_heaps(numbers(rest)))
            continue
        parts.append(position := last.read(rest))
        if not position.size():
            raise UnreadableError(f"the heaps are missing; try `{last.name} {last.example}`")
    return parts[0] if len(parts) == 1 else Sum(*parts)


def _from_file(text: str, rules: RuleFile, mover: str, is_named: bool) -> Position | None:
    first, rest = [*text.split(None, 1), "", ""][:2]
    if first in rules.names():
        return rules.ruleset(first)(rules.state(rest), mover=mover)
    if first == rules.stem:
        return rules.ruleset()(rules.state(rest), mover=mover)
    return None if is_named else rules.ruleset()(rules.state(text), mover=mover)


def cleaned(text: str) -> str:
    return plain_numbers(_NOT_DATA.sub("", text))


def without_heaps(text: str) -> Position:
    """The empty position of a game, such as "kayles", "0.77" or "subtraction 1,3,4"."""
    game, rest = named(cleaned(text))
    if not game:
        raise unknown_game(text)
    if game.name == "wythoff":
        raise UnsupportedError("wythoff is not a game on single heaps")
    if game.name == "subtraction":
        return game.read(f"[{rest.strip('{[( )]}')}]")
    if len(rest.split()) > (game.name == "octal"):
        raise UnreadableError("a sequence takes the game alone; --heaps says how far it goes")
    return game.read(rest)
