"""Who wins a position and how, as data, JSON and sentences."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from loshu.core.deadline import OutOfTime
from loshu.core.limits import MAX_LISTED_MOVES, MAX_STATES
from loshu.core.messages import _, ngettext, some
from loshu.core.stored import Record
from loshu.core.verdict import require_limit
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.games import picture
from loshu.games.budget import Budget, collector_paused
from loshu.games.disguise import Disguise, HeapMap, disguise_of
from loshu.games.moves import PLAYER_NAMES, Move, NimMove, move_json
from loshu.games.notation import shorten
from loshu.games.position import Position, ending_rule
from loshu.games.retrograde import Outcome
from loshu.games.rules.nim import Nim, NimLike

SHOWN_MOVES, _MOST_SHOWN = 20, 1000


@dataclass(frozen=True)
class Solution(Drawable):
    """What `solve` finds: the `outcome` for the player to move, and the `moves` that achieve it.

    `heaps` are the Nim heaps that the position stands for, if any, and `value` is their XOR.
    """

    position: Position
    misere: bool
    outcome: Outcome
    moves: tuple[Move, ...] = ()  # that win and make progress
    drawing_moves: tuple[Move, ...] = ()
    all_moves: bool = False  # or the list is cut short
    heaps: tuple[int, ...] | None = None
    value: int | None = None
    distance: int | None = None  # moves to the end, from a retrograde analysis
    disguise: Disguise | None = None
    timed_out: bool = False

    def nim_move(self, move: Move) -> NimMove | None:
        """Return what a move does to its Nim heap, or None if the position has no heaps."""
        return None if self.heaps is None else self.position.nim_move(move)

    def to_json(self) -> Record:
        def record(move: Move) -> Record:
            nim = self.nim_move(move)
            change = nim and {"from": str(nim.before), "to": str(nim.after)}
            return move_json(move) | {"nim": change}

        return {
            "position": self.position.spelt(),
            "misere": self.misere,
            "outcome": self.outcome,
            "value": None if self.value is None else str(self.value),
            "heaps": None if self.heaps is None else list(map(str, self.heaps)),
            "distance": self.distance,
            "moves": list(map(record, self.moves)),
            "drawing_moves": list(map(record, self.drawing_moves)),
            "all_moves": self.all_moves,
            "timed_out": self.timed_out,
        } | ({} if self.disguise is None else {"disguise": self.disguise.to_json()})

    def figure(self) -> Figure:
        board, table = self.position.scenes(), picture.binary_sum(self.heaps or ())
        notes = [*self.position.status(), *self._theory(has_table=bool(table)), *self.sentences()]
        title = "" if board else self.position.summary()
        return Figure((*board, *table), shorten(title), tuple(map(shorten, notes)))

    def _theory(self, has_table: bool) -> Iterator[str]:
        """Yield the sentences that explain the outcome."""
        if self.misere:
            yield ending_rule(misere=True)
            if isinstance(self.position, Nim):
                yield self.position.misere_theory()
        elif self.outcome is not Outcome.UNKNOWN and self.distance is None:
            yield from self.position.theory()
        if self.value is None:
            return
        if len(self.heaps or ()) < 2:
            yield _("It stands for a Nim heap of {value}, its value.").format(value=self.value)
            return
        if not has_table and not isinstance(self.position, NimLike):
            yield _("Nim heaps: {heaps}.").format(heaps=some(self.heaps or ()))
        yield _("The XOR of the Nim heaps, the value, is {value}.").format(value=self.value)

    def sentences(self) -> Iterator[str]:
        """Yield the sentences that give the outcome and the good moves."""
        yield self.headline()
        if self.distance is not None:
            yield ngettext(
                "If the winner hurries and the loser stalls, {n} move is left.",
                "If the winner hurries and the loser stalls, {n} moves are left.",
                self.distance,
            ).format(n=self.distance)
        moves = self.moves or self.drawing_moves
        if self.moves:
            yield ngettext("The winning move:", "The winning moves:", len(moves))
        elif moves:
            yield ngettext("The move that draws:", "The moves that draw:", len(moves))
        shown = moves[:_MOST_SHOWN]
        yield from ("  " + self.describe(move) for move in shown)
        if self.timed_out and self.outcome is not Outcome.UNKNOWN:
            yield _("Time ran out before the report was complete.")
        elif moves and (len(moves) > len(shown) or not self.all_moves):
            yield "  " + _("There are more.")
        if self.disguise is not None:
            text = _("In normal play: {sentence}") if self.misere else "{sentence}"
            yield text.format(sentence=self.disguise)

    def headline(self) -> str:
        """Return the outcome as a sentence."""
        return {
            Outcome.WIN: _("{player} wins."),
            Outcome.LOSS: _("{player} loses, against best play."),
            Outcome.DRAW: _("A draw: with best play, the game never ends."),
            Outcome.UNKNOWN: _("Unknown: time ran out before a verdict."),
        }[self.outcome].format(player=PLAYER_NAMES[self.position.player]())

    def describe(self, move: Move) -> str:
        """Return a move in the game's own terms, and as a Nim move."""
        if isinstance(self.position, NimLike) or not (nim := self.nim_move(move)):
            return str(move)
        text = _("In Nim, a heap of {before} becomes {after}.").format(**nim._asdict())
        return " ".join(filter(None, [str(move), text, self.position.nim_move_reason(move)]))


def solve(
    position: Position,
    *,
    misere: bool = False,
    retrograde: bool = False,
    disguise: HeapMap | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    max_states: int = MAX_STATES,
) -> Solution:
    """Return a `Solution`: who wins the position, and up to `limit` winning moves.

    With `misere`, whoever can't move wins. `retrograde` sets the theory aside, and works back from
    the ends of the game. `disguise` is a map to test, as in `check_disguise`. After `timeout`
    seconds the outcome is "unknown". A search of over `max_states` positions raises LimitError.

    >>> from loshu import games
    >>> solution = games.solve(games.Nim(3, 4, 5))
    >>> print(solution.outcome, solution.value, *solution.moves)
    win 2 Take 2 from heap A, leaving 1.
    """
    if not isinstance(position, Position):
        raise TypeError(
            f"a position is needed, not {type(position).__name__}; "
            "make one with games.parse(text) or a game such as games.Nim(1, 2)"
        )
    require_limit(limit)
    limit = min(limit or MAX_LISTED_MOVES, MAX_LISTED_MOVES)
    budget = Budget(timeout, max_states)
    solution = Solution(position, misere, Outcome.UNKNOWN, timed_out=True)
    moves: list[Move] = []
    with suppress(OutOfTime):
        found = (position.retrograde if retrograde else position.analyse)(misere, budget)
        heaps = None if found.heaps is None else tuple(found.heaps)
        solution = replace(
            solution, outcome=found.outcome, heaps=heaps, value=found.value, distance=found.distance
        )
        with collector_paused():
            moves.extend(islice(found.moves, limit + 1))  # keeps those found before a timeout
        skips_some = bool(moves) and heaps is not None and not position.lists_all_moves(budget)
        solution = replace(solution, all_moves=len(moves) <= limit and not skips_some)
        tested = disguise_of(position, disguise, budget) if disguise else None
        solution = replace(solution, disguise=tested, timed_out=False)
    if solution.outcome is Outcome.DRAW:
        return replace(solution, drawing_moves=tuple(moves[:limit]))
    return replace(solution, moves=tuple(moves[:limit]))
