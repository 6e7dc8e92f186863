"""Nim sequences: the Grundy values of a game's single heaps, in order."""

from collections.abc import Callable, Iterator, Sequence as Values
from contextlib import suppress
from dataclasses import dataclass, field

from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LimitError, UnreadableError, UnsupportedError
from loshu.core.limits import MAX_FIBONACCI_VALUE_HEAP, MAX_SEQUENCE_HEAPS, MAX_STATES
from loshu.core.messages import _, grouped
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Plot
from loshu.games import catalogue
from loshu.games.budget import Budget
from loshu.games.heap_values import heaps_to_prove, values_of
from loshu.games.notation import natural
from loshu.games.position import Position
from loshu.games.rules.fibonacci import Fibonacci
from loshu.games.rules.nim import Nim
from loshu.games.rules.octal import TakeAndBreak
from loshu.games.rules.turtles import TurtleRow
from loshu.games.ruleset import Ruleset

_SHOWN_VALUES = 100


@dataclass(frozen=True)
class Sequence(Drawable):
    """What `sequence` finds: the `values` of heaps 0, 1, 2 and so on.

    `period` and `preperiod` are None unless these values prove them.
    """

    game: str
    values: Values[int] = field(hash=False, repr=False)
    period: int | None = None
    preperiod: int | None = None  # the last exception plus one
    proof: int | None = None  # how many heaps the proof needs
    timed_out: bool = False  # so there are fewer values than were asked for
    is_octal: bool = False

    def to_json(self) -> Record:
        return {
            "game": self.game,
            "values": list(self.values),
            "period": self.period,
            "preperiod": self.preperiod,
            "timed_out": self.timed_out,
        }

    def figure(self) -> Figure:
        plot = Plot(self.values)
        title = _("Grundy values of {game}, by heap").format(game=self.game)
        return Figure((plot,), title, tuple(self._sentences(plot.top)))

    def _sentences(self, largest: int) -> Iterator[str]:
        if self.timed_out:
            yield _("Time ran out after {n} heaps.").format(n=len(self.values))
        if not self.values:
            return
        start = " ".join(map(str, self.values[:_SHOWN_VALUES]))
        more = " ..." * (len(self.values) > _SHOWN_VALUES)
        yield _("From size 0: {values}").format(values=start + more)
        text = _("The largest value is {value}, first at size {heap}.")
        yield text.format(value=largest, heap=self.values.index(largest))
        if self.period:
            text = _(
                "The period is {period}, from size {start} on. "
                "By the Guy-Smith bound, the first {n} heaps prove it."
            )
            yield text.format(period=self.period, start=self.preperiod, n=self.proof)
        elif self.is_octal:
            yield _("No period is proved by these {n} heaps.").format(n=len(self.values))
        else:
            yield _("No period is sought: the Guy-Smith bound holds for octal games only.")


def sequence(
    game: str | Ruleset, heaps: int, *, timeout: float | None = None, max_states: int = MAX_STATES
) -> Sequence:
    """Return a `Sequence`: the Grundy values of heaps 0 to `heaps` - 1, and any proved period.

    `game` is an octal code, a game's name, or a `Ruleset` whose positions are numbers. After
    `timeout` seconds the values so far are returned. `max_states` limits the search in a ruleset.

    >>> from loshu import games
    >>> kayles = games.sequence("0.77", 200)
    >>> list(kayles.values[:8]), kayles.period, kayles.preperiod
    ([0, 1, 2, 3, 1, 4, 3, 2], 12, 71)
    """
    if natural(heaps, _("the number of heaps")) > MAX_SEQUENCE_HEAPS:
        cause = _("the number of heaps is over the limit of {most}")
        raise LimitError(cause.format(most=grouped(MAX_SEQUENCE_HEAPS)))
    budget = Budget(timeout, max_states)
    if isinstance(game, Ruleset):
        return _one_by_one(game.name, lambda heap: _value(game(heap), budget), heaps, budget)
    if not isinstance(game, str):
        raise IllegalError(_("the game is a ruleset, or text such as '0.77' or 'kayles'"))
    empty = _empty_position(game)
    name = empty.spelt().strip()
    if isinstance(empty, TakeAndBreak):
        return _taking_and_breaking(name, empty, heaps, budget)
    if isinstance(empty, TurtleRow):  # heap k is the turtle at place k
        return _one_by_one(name, lambda heap: heap and empty.place_value(heap), heaps, budget)
    if isinstance(empty, Nim):
        return Sequence(name, range(heaps))
    if not isinstance(empty, Fibonacci):
        raise UnsupportedError(_("{game} is not a game on single heaps").format(game=empty.name))
    if heaps > MAX_FIBONACCI_VALUE_HEAP + 1:
        cause = _("Fibonacci Nim has values for heaps up to {most}")
        raise LimitError(cause.format(most=grouped(MAX_FIBONACCI_VALUE_HEAP)))
    return Sequence(name, Fibonacci(range(heaps)).nim_heaps(budget) or [])


def _empty_position(text: str) -> Position:
    """Read a game with no heaps, such as "kayles", "0.77" or "subtraction 1,3,4"."""
    game, rest = catalogue.named(catalogue.cleaned(text))
    if not game:
        raise catalogue.unknown_game(text)
    if game.name == "wythoff":
        raise UnsupportedError(_("{game} is not a game on single heaps").format(game=game.name))
    if game.name == "subtraction":
        return game.kind.read(f"[{rest.strip('{[( )]}')}]")
    if len(rest.split()) > (game.name == "octal"):
        raise UnreadableError(_("a sequence takes the game alone; --heaps says how far it goes"))
    return game.kind.read(rest)


def _taking_and_breaking(name: str, game: TakeAndBreak, heaps: int, budget: Budget) -> Sequence:
    """Return the sequence of an octal game, a subtraction game or Grundy's game."""
    known = values_of(game.rule)
    with suppress(OutOfTime):
        known.reach(heaps - 1, budget.deadline)
    values, period = known.run(0, heaps), known.period
    # An earlier question may have gone further, which must not change this answer.
    if period and (proof := heaps_to_prove(period, game.rule)) <= heaps:
        return Sequence(name, values, period.length, period.start, proof, is_octal=True)
    return Sequence(name, values, timed_out=len(values) < heaps, is_octal=not game.rule.unequal)


def _one_by_one(name: str, value: Callable[[int], int], heaps: int, budget: Budget) -> Sequence:
    """Return the values of as many heaps as there is time for."""
    values: list[int] = []
    with suppress(OutOfTime):
        for heap in range(heaps):
            if not heap % 64:
                budget.deadline.check()
            values.append(value(heap))
    return Sequence(name, values, timed_out=len(values) < heaps)


def _value(position: Position, budget: Budget) -> int:
    if (heaps := position.nim_heaps(budget)) is None:
        cause = _("{position} has no Grundy value: play can cycle, or the players' moves differ")
        raise UnsupportedError(cause.format(position=position.spelt()))
    return heaps[0]
