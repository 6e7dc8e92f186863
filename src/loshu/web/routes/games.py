"""A game against the computer. Each request replays its moves, so the server keeps no state."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import Field

from loshu import draw, games
from loshu.core.errors import LimitError, unknown_name
from loshu.core.limits import MAX_WORKBENCH_MOVES, MAX_WORKBENCH_STATES
from loshu.core.messages import _, grouped
from loshu.core.options import Keywords
from loshu.core.stored import Record
from loshu.core.text import plain_numbers
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.moves import Move, move_json
from loshu.games.position import Position, rules_of, summands
from loshu.games.setup import Start, read_line
from loshu.web import figures, game_boards
from loshu.web.bodies import Body, Name, Seed, download

FORMATS = [*draw.PICTURES, "line"]

_POSITION_CHARACTERS = 1_000  # enough for the largest board
_SEARCHES_KEPT = 4
_RANDOM_TRIES = 20


class Turn(NamedTuple):
    """A position, and the move that led to it."""

    position: Position
    last: Move | None


class Replay(NamedTuple):
    """A game so far."""

    start: Start
    turns: list[Turn]

    def player(self, mistakes: float = 0, seed: int | None = 0) -> games.Player:
        player = games.Player(misere=self.start.misere, mistakes=mistakes, seed=seed)
        player.budget.last_search = _search(self.start)
        return player


class Opening(Body):
    position: str = Field(
        max_length=_POSITION_CHARACTERS,
        description="As on the command line, such as `nim 1 3 5 --misere`.",
    )

    def start(self) -> Start:
        game_boards.require_small((start := read_line(self.position)).position)
        return start


class Match(Opening):
    moves: list[Name] = Field([], max_length=MAX_WORKBENCH_MOVES, description="Typed, in turn.")

    def replayed(self) -> Replay:
        turns = [Turn((start := self.start()).position, None)]
        for typed in self.moves:
            move = (position := turns[-1].position).read_move(plain_numbers(typed))
            turns.append(Turn(position.moved(move), move))
        return Replay(start, turns)


@lru_cache(_SEARCHES_KEPT)
def _search(start: Start) -> object:
    """Return the search that a game needs, if any. It holds every later position too."""
    budget = Budget(max_states=MAX_WORKBENCH_STATES)
    try:
        start.position.analyse(start.misere, budget)
    except LimitError:
        cause = _(
            "this game needs a search that is too large for the workbench, whose limit is {n} "
            "positions; try a smaller position, or `loshu game play`"
        )
        raise LimitError(cause.format(n=grouped(MAX_WORKBENCH_STATES))) from None
    return budget.last_search


def play(body: Match) -> Record:
    """The `board` and its legal `moves`, the `theory` behind it, and the `turns` so far."""
    game = body.replayed()
    ((position, last), *rest), misere, player = game.turns, game.start.misere, game.player()
    turns = [_position_json(position, misere)]
    for after, move in rest:
        assert move
        answer = position.reply_to(last) if last and not misere else None
        remark = answer[1] if answer and answer[0] == move else player.remark(position, move, last)
        turns.append(_position_json(after, misere) | move_json(move) | {"remark": remark})
        position, last = after, move
    rules = rules_of(position, misere)
    facts = {"game": position.name, "misere": misere, "rules": rules, "turns": turns}
    return facts | game_boards.described(position) | {"theory": _theory(position, player)}


def _position_json(position: Position, misere: bool) -> Record:
    heaps = None if misere else position.heaps()
    value = None if heaps is None else str(position.value())
    return {"position": position.spelt(), "heaps": list(map(str, heaps or ())), "value": value}


def _theory(position: Position, player: games.Player) -> Record:
    """Return sentences on who wins, and the `table` of the Nim heaps if the position has any."""
    found = position.analyse(player.misere, player.budget)
    if not player.misere:
        text = list(position.theory())
    elif isinstance(position, games.Nim):
        text = [position.misere_theory()]
    else:
        text = [_("In misère play the Nim heaps don't decide, so the computer searches.")]
    text.append(games.Solution(position, player.misere, found.outcome).headline())
    heaps = list(found.heaps or ())
    # It takes two heaps or more, and gives no table for very many.
    tables = [] if found.heaps is None else picture.binary_sum([*heaps, 0, 0][: max(2, len(heaps))])
    shown = (figures.table(replace(each, rows=each.rows[: len(heaps)])) for each in tables)
    return {"text": text, "table": next(shown, None)}


class Choice(Match):
    mistakes: float = Field(0, ge=0, le=1, description="The chance of a random move.")
    seed: Seed = None


def choose(body: Choice) -> Record:
    """The computer's `move`, which is null at the end, and the `outcome` for the mover."""
    game = body.replayed()
    player, (position, last) = game.player(body.mistakes, body.seed), game.turns[-1]
    move = player.choose(position, last)
    return {"move": move and move_json(move), "outcome": player.outcome(position)}


def hint(body: Match) -> Record:
    """The `outcome` for the mover, and the `move` that `explain` gives for a win or a draw."""
    game = body.replayed()
    found = game.turns[-1].position.analyse(game.start.misere, game.player().budget)
    move = next(iter(found.moves), None)
    return {"move": move and move_json(move), "outcome": found.outcome}


def explain(body: Match) -> Record:
    """As the command `explain`, for the position reached. Each of the `steps` has `figures`."""
    game = body.replayed()
    position = game.turns[-1].position
    _search(game.start)  # refuses a game that is too large
    found = games.explain(position, misere=game.start.misere, timeout=body.timeout)
    themed = not any(part.player for part in summands(position))
    steps = [s.to_json() | {"figures": figures.drawn(s.panels, themed=themed)} for s in found.steps]
    *_pages, end = found.pages()
    return found.to_json() | {"steps": steps, "ending": end.notes}


class Model(Opening):
    outcome: Literal["win", "loss"] | None = Field(None, description="For the player to move.")
    seed: Seed = None


def generate(body: Model) -> Record:
    """A random `position`, with the rules and the rough size of the one given."""
    model = body.start()
    _search(model)
    wishes: Keywords = {"outcome": body.outcome, "seed": body.seed, "timeout": body.timeout}
    for made in games.generate(model.position, _RANDOM_TRIES, misere=model.misere, **wishes):
        with suppress(LimitError):  # it may be somewhat larger than its model
            game_boards.require_small(made.position)
            _search(start := Start(made.position, model.misere))
            if start != model:
                return {"position": start.spelt()}
    raise LimitError(_("the random positions are too large for the workbench; try a smaller one"))


class Export(Match):
    to: Name
    answer: bool = Field(False, description="Whether a picture has the analysis.")


def export(body: Export) -> Record:
    """The position, as svg, png or pdf, or as a line of text."""
    game = body.replayed()
    position, misere = reached = game.start._replace(position=game.turns[-1].position)
    if body.to not in FORMATS:
        raise unknown_name(_("format"), body.to, FORMATS)
    if body.to == "line":
        left_out = ["analysis"] * body.answer
        return download(f"{reached.spelt()}\n".encode(), "txt") | {"left_out": left_out}
    figure = reached.figure()
    if body.answer:
        _search(game.start)
        figure = games.solve(position, misere=misere, timeout=body.timeout).figure()
    return download(draw.picture(figure, body.to), body.to) | {"left_out": []}
