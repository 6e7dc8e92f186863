"""Testing a guess that a game is Nim in disguise."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from loshu.core.errors import IllegalError, quoted
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _, ngettext
from loshu.core.stored import Record
from loshu.games import words
from loshu.games.budget import Budget
from loshu.games.position import Position
from loshu.games.retrograde import Outcome, Table
from loshu.games.ruleset import Custom, Ruleset, shown
from loshu.games.sums import summands
from loshu.games.values import Cycle, Split, nim_sum, parts_of, value_of

HeapMap = Callable[[Any], Iterable[int] | int]


@dataclass(frozen=True)
class Disguise:
    """The map is confirmed on so many positions, or `counterexample` is the smallest that fails.

    Where the game has values, those are compared. Otherwise a position must be lost if its heaps
    cancel, and won if they don't.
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
        if self.value is None:
            truth = {
                Outcome.WIN: _("it is a win for the player to move"),
                Outcome.LOSS: _("it is a loss for the player to move"),
            }.get(self.outcome or Outcome.DRAW, _("it is a draw"))
        else:
            truth = _("its value is {value}").format(value=self.value)
        return _(
            "The disguise fails. The smallest counter-example is {position}: "
            "its heaps {heaps} have the XOR {xor}, but {truth}."
        ).format(
            position=shown(self.counterexample)
            + (f" (--mover {self.mover})" if self.mover else ""),
            heaps=list(self.heaps),
            xor=nim_sum(self.heaps),
            truth=truth,
        )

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
    """Compares the map with the true rules, on every position that can be reached from this one.

    `heaps` gets what the ruleset's function gets or, for a built-in game, the position itself.
    """
    return disguise_of(position, heaps, Budget(max_states=max_states))


def own_parts(position: Position) -> list[Custom]:
    return [part for part in summands(position) if isinstance(part, Custom)]


def disguise_of(position: Position, heap_map: HeapMap, budget: Budget) -> Disguise:
    if own := own_parts(position):
        states = [state for part in own if part.ruleset == own[0].ruleset for state in part.states]
        position = replace(own[0], states=tuple(states))
    if not isinstance(position, Custom):
        if position.partisan:
            position = Ruleset(lambda state, player: state.options())(position)
        else:
            position = Ruleset(lambda state: state.options())(position)

    def heaps(state: Hashable) -> tuple[int, ...]:
        budget.deadline.check()
        given = heap_map(state)
        try:
            return words.naturals([given])
        except IllegalError as error:
            raise IllegalError(f"in the heaps of {quoted(shown(state))}, {error.cause}") from None

    if not position.partisan:
        try:
            return _by_values(position, heaps, budget)
        except Cycle:
            pass
    return _by_outcomes(position, heaps, budget)


def _by_values(
    position: Custom, heaps: Callable[[Hashable], tuple[int, ...]], budget: Budget
) -> Disguise:
    """The smallest is the one with the shortest longest game, so all that follows it agrees."""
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
    smallest = min(wrong, key=lambda state: (heights[state], *_brevity(state)))
    outcome = Outcome.WIN if values[smallest] else Outcome.LOSS
    return Disguise(len(values), smallest, heaps(smallest), values[smallest], outcome)


def _by_outcomes(
    position: Custom, heaps: Callable[[Hashable], tuple[int, ...]], budget: Budget
) -> Disguise:
    """The smallest is the one nearest the end, and a draw comes last."""
    table = Table(position.graph(), False, budget)

    def failures() -> Iterator[tuple[tuple[object, ...], Disguise]]:
        nodes: Iterable[Any] = table.numbers
        for node in nodes:
            claimed = tuple(heap for state in node[1:] for heap in heaps(state))
            outcome, distance = table.outcome(node), table.distance(node)
            if outcome is not (Outcome.WIN if nim_sum(claimed) else Outcome.LOSS):
                state = node[1] if len(node) == 2 else Split(*node[1:])
                rank = (distance is None, distance, *_brevity(state))
                mover = None if isinstance(state, Position) else node[0]
                yield rank, Disguise(len(table.numbers), state, claimed, None, outcome, mover)

    found = min(failures(), key=lambda failure: failure[0], default=None)
    return found[1] if found else Disguise(len(table.numbers))


def _brevity(state: Hashable) -> tuple[int, str]:
    text = shown(state)
    return len(text), text
