"""The options that belong to a position, such as --misere, for every front end."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, NamedTuple, get_args, get_origin

from loshu.core.errors import IllegalError, UnreadableError, unknown_name
from loshu.core.messages import _
from loshu.core.options import Keywords, Option, options_of
from loshu.draw.scene import Figure
from loshu.games import catalogue
from loshu.games.notation import read_number, read_numbers
from loshu.games.position import Position, Sum, ending_rule, summands
from loshu.games.rulefile import RuleFile
from loshu.games.rules.fibonacci import Fibonacci
from loshu.games.rules.northcott import Northcott
from loshu.games.rules.poker import Poker
from loshu.games.ruleset import Custom

# How a position's own words say what each flag would.
_IN_WORDS = {
    "--max-take": r"(?i)fib[^+]*\d:\d",
    "--mover": r"(?i)\b(white|black)\b",
    "--reserves": r"(?i)reserves",
}
_MOVERS = dict.fromkeys(["left", "l", "white", "w"], "left")
_MOVERS |= dict.fromkeys(["right", "r", "black", "b"], "right")
_COMMAND = re.compile(r"^\s*(?:\$\s*)?loshu\s+game\s+[a-z]+\s")
_QUOTED = re.compile(r"""(?<![^\s=])(["'])([^"']*)\1(?!\S)""")
# A board may start with two dashes too, as in --W-B or --o-o.
_FLAG = re.compile(r"(?i)(?<!\S)(--(?![-_.wbo]*(?:[\s/,;]|$))[^\W\d_][\w-]*)")
_MISERE = re.compile(r"(?i)(?<!\S)--mis[eè]re(?!\S)")

game_option = partial(Option, group="Game")


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The options that say how a position starts, and who wins at its end."""

    misere: Annotated[
        bool, game_option("", "Whoever can't move wins.", flags=("--misere", "--misère"))
    ] = False
    max_take: Annotated[
        list[str] | None,
        game_option("N", "Fibonacci Nim: the limit on the next take. Or one for each heap: 4,6."),
    ] = None
    mover: Annotated[
        str | None,
        game_option("PLAYER", "Who is to move: white or black or, with --rules, left or right."),
    ] = None
    reserves: Annotated[
        tuple[str, str] | None,
        game_option("N N", "Poker Nim: the mover's reserve, and the other player's."),
    ] = None

    @property
    def rule_file(self) -> RuleFile | None:
        """The user's own games, which only the command line loads."""
        return None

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

    def example(self, text: str) -> Position | None:
        """Return a game's example, if the text is only the game's name."""
        game, rest = catalogue.named(text)
        if not game or rest.strip() or self.rule_file:
            return None
        return self.read(f"{game.name} {game.example}", is_example=True)

    def _with_flags(self, part: Position, mover: str, used: set[str]) -> Position:
        """Return the part as the flags change it, and add those that apply to `used`."""
        if isinstance(part, Fibonacci) and self.max_take:
            used.add("--max-take")
            limits = read_numbers(" ".join(self.max_take), "limit")
            return Fibonacci(part.sizes, max_take=limits if len(limits) != 1 else limits[0])
        if isinstance(part, Poker) and self.reserves:
            used.add("--reserves")
            reserves = [read_number(word.strip(), "a reserve") for word in self.reserves]
            return Poker(part.sizes, reserves=reserves)
        if isinstance(part, Northcott) and self.mover:
            used.add("--mover")
            return type(part)(part.lines, mover="white" if mover == "left" else "black")
        if isinstance(part, Custom) and part.partisan:
            used.add("--mover")
        return part


class Start(NamedTuple):
    """The first position of a game, and whether the play is misère."""

    position: Position
    misere: bool

    def spelt(self) -> str:
        """Return it as the command line spells it."""
        return self.position.spelt() + " --misere" * self.misere

    @classmethod
    def read(
        cls, text: str, read: Callable[[str], Position] = catalogue.read, misere: bool = False
    ) -> "Start":
        """Read what `spelt` writes. `read` makes the position, and `misere` is the user's flag."""
        text, flags = _MISERE.subn("", text)
        return cls(read(text), misere or bool(flags))

    def figure(self) -> Figure:
        """Draw the position. Normal play goes without saying, and misère play does not."""
        drawn = self.position.figure()
        return replace(drawn, notes=(*drawn.notes, *[ending_rule(True)] * self.misere))


def read_line(line: str) -> Start:
    """Read a position with its flags, as typed after `loshu game play`. No word names a file.

    >>> from loshu.games.setup import read_line
    >>> read_line("poker 3 4 --reserves 2 6 --misere").spelt()
    'poker 3 4 reserves 2 6 --misere'
    """
    options = {flag: each for each in options_of(Setup) for flag in each.flags or [each.flag]}
    text, *pieces = _FLAG.split(_QUOTED.sub(r"\2", _COMMAND.sub("", line)))
    given: Keywords = {}
    for flag, rest in zip(pieces[::2], pieces[1::2], strict=True):
        if not (option := options.get(flag)):
            raise unknown_name(_("option"), flag, [each.flag for each in options_of(Setup)])
        count = len(option.metavar.split())
        rest = rest.removeprefix("=") if count else rest
        *values, rest = f"{rest} .".split(None, count)  # the dot stands for the end
        if len(values) < count:
            cause = _("a value is missing; write {flag} {values}")
            raise UnreadableError(cause.format(flag=flag, values=option.metavar))
        text += " " + rest.removesuffix(".")
        if get_origin(kind := option.types[0]) is list:
            given[option.name] = [*given.get(option.name, ()), *values]
        else:
            given[option.name] = tuple(values) if get_args(kind) else (*values, True)[0]
    setup = Setup(**given)
    return Start(setup.example(text) or setup.read(text), setup.misere)
