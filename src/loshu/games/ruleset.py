"""Games that a user defines, by one function from a position to its options."""

import inspect
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self

from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.messages import _, some
from loshu.games.budget import Budget
from loshu.games.moves import OPPONENT, PLAYER_NAMES, Change, NimMove
from loshu.games.position import Position
from loshu.games.retrograde import Graph
from loshu.games.values import Cycle, Split, nim_sum, parts_of, value_of

_PLAYERS = ("player", "mover", "side")  # a second parameter so named is not just a setting


class Ruleset:
    """A game of your own, made from a function that gives the options of a position.

    The function is `options(position)`, or `options(position, player)` where the players' moves
    differ. A position is any hashable value. Call the ruleset with one, or with several for
    their sum.

    >>> from loshu import games
    >>> @games.Ruleset
    ... def take_one_or_two(heap):
    ...     return [heap - take for take in (1, 2) if take <= heap]
    >>> take_one_or_two(7).value(), take_one_or_two(7, 4).value()
    (1, 0)
    """

    def __init__(self, options: Callable[..., Iterable[Hashable]]) -> None:
        required = [
            parameter
            for place, parameter in enumerate(inspect.signature(options).parameters.values())
            if parameter.default is parameter.empty or (place == 1 and parameter.name in _PLAYERS)
        ]
        self.name: str = getattr(options, "__name__", "game").strip("<>")
        if len(required) not in (1, 2):
            cause = _("{name} must take a position, or a position and a player")
            raise IllegalError(cause.format(name=self.name))
        self.function, self.partisan = options, len(required) == 2
        self.values: dict[Hashable, int] = {}

    def __call__(self, *states: Hashable, mover: str = "left") -> "Custom":
        """Return a position. `mover`, "left" or "right", is what `options` gets as the player."""
        if mover not in ("left", "right"):
            cause = _("the mover is left or right, not {mover}")
            raise IllegalError(cause.format(mover=quoted(mover)))
        return Custom(self, map(frozen, states), mover if self.partisan else None)

    def options(self, state: Hashable, player: str | None = None) -> Iterator[Hashable]:
        """Call the user's function, and check and freeze what it gives."""
        options = self.function(state, player) if self.partisan else self.function(state)
        if not hasattr(options, "__iter__") or isinstance(options, str):
            cause = _(
                "{name} gave {options} for {state}; it must give a list of options, "
                "an empty one at the end of the game"
            )
            raise IllegalError(
                cause.format(name=self.name, options=quoted(options), state=quoted(state))
            )
        return (option if type(option) is int else frozen(option) for option in options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and self.function == other.function

    def __hash__(self) -> int:
        return hash(self.function)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by name if the ruleset, as a decorator, has taken its function's name."""
        module, name = self.function.__module__, getattr(self.function, "__qualname__", "")
        if getattr(sys.modules.get(module), name, None) is self:
            return resolve_name, (f"{module}:{name}",)
        return Ruleset, (self.function,)

    def __repr__(self) -> str:
        return f"<ruleset {self.name}>"


def frozen(state: Any) -> Hashable:
    """Turn lists and sets into tuples and frozen sets, so that a position can be a key."""
    try:
        hash(state)
    except TypeError:
        if type(state) is Split:
            return Split(*map(frozen, state.parts))
        if not isinstance(state, list | tuple | set):
            kind = type(state).__name__
            cause = _("a position can't hold a {kind}; use tuples")
            raise IllegalError(cause.format(kind=kind)) from None
        return (frozenset if isinstance(state, set) else tuple)(map(frozen, state))
    return state  # type: ignore[no-any-return]


def shown(option: Hashable) -> str:
    """Return a user's position as text, which is the same on every run."""
    if isinstance(option, Position):
        return option.spelt()
    if isinstance(option, frozenset):
        return "{" + ", ".join(sorted(map(repr, option), key=lambda text: (len(text), text))) + "}"
    if type(option) is Split:
        return " + ".join(map(shown, option.parts)) or "()"
    is_word = isinstance(option, str) and option.strip() and not option.isdecimal()
    return str(option) if is_word else repr(option)


class Replacement(NamedTuple):
    """A move in a user's game: a position is replaced by one of its options."""

    place: int  # which of the positions in a sum
    before: Hashable
    after: Hashable

    def __str__(self) -> str:
        text = _("Move from {before} to {after}.")
        return text.format(before=shown(self.before), after=shown(self.after))

    def changes(self) -> list[Change]:
        return [Change(self.place, shown(self.before), shown(self.after))]

    def typed(self) -> str:
        return (f"{self.place}: " if self.place > 1 else "") + shown(self.after)


class Custom(Position):
    """A sum of positions of one ruleset, most often just one. `states` are the user's values."""

    ruleset: Ruleset
    states: tuple[Hashable, ...]
    player: str | None

    def __init__(self, ruleset: Ruleset, states: Iterable[Hashable], player: str | None) -> None:
        self._set(ruleset=ruleset, states=Split(*states).parts, player=player, name=ruleset.name)

    def moves(self) -> Iterator[Replacement]:
        for place, state in enumerate(self.states, 1):
            for option in dict.fromkeys(self.ruleset.options(state, self.player)):
                yield Replacement(place, state, option)

    def moved(self, move: Replacement) -> Self:
        states = self.states[: move.place - 1] + parts_of(move.after) + self.states[move.place :]
        return self._with(states=states, player=OPPONENT[self.player])

    def read_move(self, text: str) -> Replacement:
        moves = list(self.moves())
        for wanted in (text, re.sub(r"^\s*1\s*:", "", text)):
            exact = [move for move in moves if move.typed() == wanted.strip()]
            if found := exact or [m for m in moves if _tokens(m.typed()) == _tokens(wanted)]:
                return found[0]
        raise UnreadableError(_("That is not an option.") + " " + self.move_help())

    def move_help(self) -> str:
        options = some([move.typed() for move in self.moves()])
        return _("Type the position to move to. The options are {options}.").format(options=options)

    def nim_heaps(self, budget: Budget) -> list[int] | None:
        if self.partisan:
            return None
        rules = self.ruleset
        try:
            return [value_of(state, rules.options, rules.values, budget) for state in self.states]
        except Cycle:
            return None

    def nim_move(self, move: Replacement) -> NimMove:
        value = self.ruleset.values.__getitem__
        return NimMove(value(move.before), nim_sum(map(value, parts_of(move.after))))

    def heap_names(self) -> list[str]:
        return list(map(shown, self.states))

    def components(self) -> list[Self]:
        return [self._with(states=(state,)) for state in self.states]

    def mover_note(self) -> str:
        return f"({PLAYER_NAMES[self.player]()})" if self.player else ""

    def graph(self) -> Graph:
        """Return a graph of tuples (player, *states), several times cheaper than positions."""
        rules = self.ruleset

        def options(node: tuple[Any, ...]) -> Iterator[Hashable]:
            other = OPPONENT[node[0]]
            for place in range(1, len(node)):
                rest = node[1:place] + node[place + 1 :]
                for option in rules.options(node[place], node[0]):
                    if rest or type(option) is Split:
                        yield (other, *_ordered(rest + parts_of(option)))
                    else:
                        yield other, option

        def memory(node: tuple[Any, ...]) -> int:
            return sum(map(sys.getsizeof, node[1:]))

        start = (self.player, *_ordered(self.states))
        return Graph(start, options, lambda node: len(node) - 1, memory, rules)

    def canonical(self) -> Self:
        return self._with(states=_ordered(self.states))

    def size(self) -> int:
        return len(self.states)

    def words(self) -> list[str]:
        return [shown(Split(*self.states))]


def _ordered(states: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
    """Sort states by hash, since they need have no order, and by repr if two share a hash."""
    ordered = sorted(states, key=hash)
    if len(set(map(hash, ordered))) < len(set(ordered)):
        ordered.sort(key=lambda state: (hash(state), repr(state)))
    return tuple(ordered)


def _tokens(text: str) -> list[str]:
    """Return the words of a typed position, without case, brackets, commas or quotes."""
    return re.findall(r"[^\s,()\[\]{}'\"+:]+|[+:]", text.lower())
