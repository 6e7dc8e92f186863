"""Positions to solve, made at random from a model of the game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated

from loshu.core.chance import Chance
from loshu.core.credits import Credits
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LoshuError, unknown_name
from loshu.core.messages import _
from loshu.core.numbers import require_whole
from loshu.core.options import Option, Seed
from loshu.core.stored import Record
from loshu.draw.scene import Figure
from loshu.games import catalogue
from loshu.games.position import Position
from loshu.games.setup import Start
from loshu.games.solution import Solution, solve
from loshu.io.puzzle import BasePuzzle
from loshu.verbs.generated import HowMany
from loshu.verbs.sequence import id_of

Wanted = Annotated[str | None, Option("win|loss", "For the player to move. By default, either.")]
Misere = Annotated[bool, Option("", "Whoever can't move wins.", flags=("--misere", "--misère"))]

_TRIES_A_SIZE, _MOST_TRIES = 60, 3_000  # in a row, with no new position
_WINS_IN_THREE = 2  # where no outcome is asked for. At random, hardly any position is lost.


@dataclass(frozen=True)
class Exercise(BasePuzzle):
    """A position to solve, with its `answer`. A book or a worksheet prints it as a puzzle."""

    family = "game"
    givens = solution = None
    unread = ()

    answer: Solution
    seed: int | None = field(default=None, compare=False)
    credits: Credits = field(default_factory=Credits, compare=False)

    @classmethod
    def of(
        cls, position: Position, misere: bool = False, timeout: float | None = None
    ) -> "Exercise":
        return cls(solve(position, misere=misere, limit=3, timeout=timeout))

    @property
    def position(self) -> Position:
        return self.answer.position

    @property
    def start(self) -> Start:
        return Start(self.position, self.answer.misere)

    @property
    def outcome(self) -> str:
        return self.answer.outcome

    @property
    def id(self) -> str:
        """A name that it shares with the same heaps or rows in another order."""
        return id_of(f"game {self.position.canonical().spelt()} {self.answer.misere}".encode())

    def figure(self) -> Figure:
        return self.start.figure()

    def to_json(self) -> Record:
        facts = {"id": self.id} | ({} if self.seed is None else {"seed": self.seed})
        return {"version": 1, "family": self.family} | self.answer.to_json() | facts


def generate(
    game: Annotated[str | Position, Option("NAME", "A game, or a position to take after.")],
    count: HowMany = 1,
    *,
    outcome: Wanted = None,
    misere: Misere = False,
    exclude: Iterable[Exercise] = (),
    seed: Seed = None,
    timeout: float | None = None,
) -> Iterator[Exercise]:
    """Return an iterator of `count` different exercises, each with a `position` and its `outcome`.

    `game` is a name, such as "nim" or "subtraction 1,3,4", or a position whose rules and rough size
    the new ones take. `outcome` is "win" or "loss", for the player to move. By default about a
    third are lost. No position is one of `exclude`, or has no move.

    >>> from loshu import games
    >>> (made,) = games.generate("nim", outcome="loss", seed=1)
    >>> made.position.value()
    0
    """
    model, chance = model_of(game), Chance(seed)
    require_whole(count, _("the count"), 1)
    if outcome is not None and (outcome := str(outcome).lower()) not in ("win", "loss"):
        raise unknown_name(_("outcome"), outcome, ["win", "loss"])
    seen = {each.id for each in exclude}

    def exercises() -> Iterator[Exercise]:
        growth = 0
        for found in range(count):
            liked = outcome or ("win" if chance.below(3) < _WINS_IN_THREE else "loss")
            for tries in range(1, _MOST_TRIES + 1):
                position = model.at_random(chance, growth + tries // _TRIES_A_SIZE)
                made = Exercise(Exercise.of(position, misere, timeout).answer, chance.seed)
                is_liked = made.outcome == liked or (not outcome and tries > _TRIES_A_SIZE)
                if made.answer.timed_out:
                    cause = _("time ran out with {n} of {count} puzzles")
                    raise OutOfTime(cause.format(n=found, count=count))
                if is_liked and made.id not in seen and any(True for _move in position.moves()):
                    break
            else:
                cause = _("only {n} such positions can be found; give a larger model")
                raise IllegalError(cause.format(n=found))
            growth += tries // _TRIES_A_SIZE  # the small ones are used up
            seen.add(made.id)
            yield made

    return exercises()


def model_of(game: str | Position) -> Position:
    """Read a position. A game that is only named has the heaps or board of its example."""
    if isinstance(game, Position):
        return game
    known, rest = catalogue.named(game)
    if not known:
        raise catalogue.unknown_game(game)
    if not rest.strip():
        return catalogue.read(f"{known.name} {known.example}")
    try:
        return catalogue.read(game)
    except LoshuError:
        if len(rest.split()) > 1 or known.name not in ("octal", "subtraction"):
            raise
        return catalogue.read(f"{game} {known.example.split()[-1]}")
