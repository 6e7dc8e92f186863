"""Testing a guess that a game is Nim in disguise: a map from its positions to Nim heaps."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from loshu.core.errors import IllegalError, quoted
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _, ngettext
from loshu.core.stored import Record
from loshu.games.budget import Budget
from loshu.games.notation import naturals
from loshu.games.position import Position, summands
from loshu.games.retrograde import Outcome, Tablebase
from loshu.games.ruleset import Custom, Ruleset, shown
from loshu.games.values import Cycle, Split, nim_sum, parts_of, value_of

HeapMap = Callable[[Any], Iterable[int] | int]
_CheckedMap = Callable[[Hashable], tuple[int, ...]]


@dataclass(frozen=True)
class Disguise:
    """What `check_disguise` finds. It is true if the map is `confirmed` on all `positions`.

    Otherwise `counterexample` is the smallest position on which the map fails. Where the game has
    values, those are compared. Elsewhere a position must be lost if its heaps cancel, and won if
    they don't.
    """

    positions: int
    counterexample: Hashable | None = None
    heaps: tuple[int, ...] | None = None  # that the map gives it
    value: int | None = None  # that it really has
    outcome: Outcome | None = None
    mover: str | None = None  # "left" or "right", where the players' moves differ

    @property
    def confirmed(self) -> bool:
        return self.heaps is None

    def __bool__(self) -> bool:
        return self.confirmed

    def __str__(self) -> str:
        if self.heaps is None:
            return ngettext(
                "The disguise holds for the {n} position that can be reached.",
                "The disguise holds for all {n} positions that can be reached.",
                self.positions,
            ).format(n=self.positions)
        truths = {
            Outcome.WIN: _("it is a win for the player to move"),
            Outcome.LOSS: _("it is a loss for the player to move"),
        }
        if self.value is None:
            truth = truths.get(self.outcome or Outcome.DRAW, _("it is a draw"))
        else:
            truth = _("its value is {value}").format(value=self.value)
        position = shown(self.counterexample) + (f" (--mover {self.mover})" if self.mover else "")
        return _(
            "The disguise fails. The smallest counter-example is {position}: "
            "its heaps {heaps} have the XOR {xor}, but {truth}."
        ).format(position=position, heaps=list(self.heaps), xor=nim_sum(self.heaps), truth=truth)

    def to_json(self) -> Record:
        example = None
        if self.heaps is not None:
            example = {
                "position": shown(self.counterexample),
                "heaps": list(map(str, self.heaps)),
                "value": None if self.value is None else str(self.value),
                "outcome": self.outcome,
                "mover": self.mover,
            }
        return {"confirmed": self.confirmed, "positions": self.positions, "counterexample": example}


def check_disguise(position: Position, heaps: HeapMap, *, max_states: int = MAX_STATES) -> Disguise:
    """Test the map `heaps` against the rules, on every position that this one can reach.

    `heaps` gets what the ruleset's function gets or, for a built-in game, the position itself. It
    returns the Nim heaps that the position is thought to stand for. The result is a `Disguise`. A
    search of more than `max_states` positions raises LimitError.

    >>> from loshu import games
    >>> games.check_disguise(games.Staircase(1, 2, 3), lambda stairs: stairs.sizes[::2]).confirmed
    True
    >>> games.check_disguise(games.Kayles(6), lambda row: row.sizes).counterexample
    <kayles 4>
    """
    return disguise_of(position, heaps, Budget(max_states=max_states))


def custom_parts(position: Position) -> list[Custom]:
    """Return the parts of a position that belong to a user's ruleset."""
    return [part for part in summands(position) if isinstance(part, Custom)]


def disguise_of(position: Position, heap_map: HeapMap, budget: Budget) -> Disguise:
    """Test the map on the parts of a user's ruleset or, if there are none, on the whole."""
    if own := custom_parts(position):
        ruleset = own[0].ruleset
        states = [state for part in own if part.ruleset == ruleset for state in part.states]
        game = Custom(ruleset, states, own[0].player)
    elif position.partisan:
        game = Ruleset(lambda state, player: state.options())(position)
    else:
        game = Ruleset(lambda state: state.options())(position)

    def heaps(state: Hashable) -> tuple[int, ...]:
        budget.deadline.check()
        given = heap_map(state)
        try:
            return naturals([given])
        except IllegalError as error:
            text = _("in the heaps of {position}, {cause}")
            raise IllegalError(
                text.format(position=quoted(shown(state)), cause=error.cause)
            ) from None

    if not game.partisan:
        with suppress(Cycle):
            return _by_values(game, heaps, budget)
    return _by_outcomes(game, heaps, budget)


def _by_values(position: Custom, heaps: _CheckedMap, budget: Budget) -> Disguise:
    """Compare values. The smallest failure has the shortest longest game, so all after it agree."""
    options = position.ruleset.options
    values: dict[Hashable, int] = {}
    for state in position.states:
        value_of(state, options, values, budget)
    wrong = [state for state, value in values.items() if nim_sum(heaps(state)) != value]
    if not wrong:
        return Disguise(len(values))
    heights: dict[Hashable, int] = {}
    for state in values:  # each comes after its options
        budget.deadline.check()
        lengths = (sum(map(heights.__getitem__, parts_of(option))) for option in options(state))
        heights[state] = 1 + max(lengths, default=-1)
    smallest = min(wrong, key=lambda state: (heights[state], *_text_order(state)))
    outcome = Outcome.WIN if values[smallest] else Outcome.LOSS
    return Disguise(len(values), smallest, heaps(smallest), values[smallest], outcome)


def _by_outcomes(position: Custom, heaps: _CheckedMap, budget: Budget) -> Disguise:
    """Compare outcomes. The smallest failure is the one nearest the end, and a draw comes last."""
    table = Tablebase(position.graph(), False, budget)

    def failures() -> Iterator[tuple[tuple[object, ...], Disguise]]:
        nodes: Iterable[Any] = table.numbers
        for node in nodes:
            claimed = tuple(heap for state in node[1:] for heap in heaps(state))
            outcome, distance = table.outcome(node), table.distance(node)
            if outcome is not (Outcome.WIN if nim_sum(claimed) else Outcome.LOSS):
                state = node[1] if len(node) == 2 else Split(*node[1:])
                rank = (distance is None, distance, *_text_order(state))
                mover = None if isinstance(state, Position) else node[0]
                yield rank, Disguise(len(table.numbers), state, claimed, None, outcome, mover)

    found = min(failures(), key=lambda failure: failure[0], default=None)
    return found[1] if found else Disguise(len(table.numbers))


def _text_order(state: Hashable) -> tuple[int, str]:
    """Return a key that breaks ties by the shortest text."""
    text = shown(state)
    return len(text), text
