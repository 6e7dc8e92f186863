"""A game against the computer. Each request replays its moves, so the server keeps no state."""

from collections.abc import Iterator

from pydantic import Field

from loshu import draw, games
from loshu.core.errors import LimitError, UnsupportedError, unknown_name
from loshu.core.limits import MAX_WORKBENCH_BEANS, MAX_WORKBENCH_BOARD, MAX_WORKBENCH_MOVES
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.core.text import plain_numbers
from loshu.games import picture
from loshu.games.position import Move, move_json
from loshu.web.bodies import Body, Line, Name, Seed, download

PLAYED = ("nim", "fibonacci", "turtles", "tiouk-tiouk", "northcott", "poker")
FORMATS = [*draw.PICTURES, "line"]


class Match(Body):
    position: Line = Field(description="At the start, such as `nim 1 3 5`.")
    moves: list[Name] = Field([], max_length=MAX_WORKBENCH_MOVES, description="Typed, in turn.")

    def replayed(self) -> Iterator[tuple[games.Position, Move | None]]:
        """Yield each position, with the move that led to it."""
        position = games.parse(self.position)
        _board(position)
        yield position, None
        for typed in self.moves:
            move = position.read_move(plain_numbers(typed))
            yield (position := position.moved(move)), move


def play(body: Match) -> Record:
    """The `board` and its legal `moves`, the `theory` behind it, and the `turns` so far."""
    (position, last), *rest = body.replayed()
    turns, player = [_position_json(position)], games.Player()
    for after, move in rest:
        assert move
        answer = position.reply_to(last) if last else None
        remark = answer[1] if answer and answer[0] == move else player.remark(position, move, last)
        turns.append(_position_json(after) | move_json(move) | {"remark": remark})
        position, last = after, move
    solution = games.solve(position, limit=1)
    heaps = solution.heaps or ()
    (table,) = picture.binary_sum([*heaps, 0, 0][: max(2, len(heaps))])  # it takes two or more
    binary = {"heading": table.heading, "rows": table.rows[: len(heaps)], "total": table.total}
    return {
        "game": position.name,
        "rules": [position.rules(), _("Whoever can't move loses.")],
        "board": _board(position),
        "moves": list(map(move_json, position.moves())),
        "turns": turns,
        "theory": {"text": [*position.theory(), solution.headline()], "table": binary},
    }


class Turn(Match):
    mistakes: float = Field(0, ge=0, le=1, description="The chance of a random move.")
    seed: Seed = None


def choose(body: Turn) -> Record:
    """The computer's `move`, which is null at the end, and the `outcome` for the mover."""
    *_earlier, (position, last) = body.replayed()
    player = games.Player(mistakes=body.mistakes, seed=body.seed)
    move = player.choose(position, last)
    return {"move": move and move_json(move), "outcome": player.outcome(position)}


class Export(Match):
    to: Name
    answer: bool = Field(False, description="Whether a picture has the analysis.")


def export(body: Export) -> Record:
    """The position, as svg, png or pdf, or as a line of text."""
    *_earlier, (position, _last) = body.replayed()
    if body.to not in FORMATS:
        raise unknown_name("format", body.to, FORMATS)
    if body.to == "line":
        left_out = ["analysis"] * body.answer
        return download(f"{position.spelt()}\n".encode(), "txt") | {"left_out": left_out}
    figure = (games.solve(position) if body.answer else position).figure()
    return download(draw.picture(figure, body.to), body.to) | {"left_out": []}


def _position_json(position: games.Position) -> Record:
    heaps = list(map(str, position.heaps() or ()))
    return {"position": position.spelt(), "heaps": heaps, "value": str(position.value())}


def _board(position: games.Position) -> Record:
    """Return what the page draws, and refuse what it can't. No move passes these limits."""
    most = MAX_WORKBENCH_BOARD
    if position.name not in PLAYED:
        raise UnsupportedError(f"the workbench plays one of {', '.join(PLAYED)} at a time")
    if isinstance(position, games.Turtles):
        _require(len(position.row) <= most, f"{most} turtles")
        return {"turtles": position.row}
    if isinstance(position, games.Northcott):
        sides = len(position.lines), *map(len, position.lines)
        _require(max(sides) <= most, f"{most} squares a side")
        lines = {"lines": position.lines, "in_columns": position.in_columns}
        return lines | {"mover": position.player}
    assert isinstance(position, games.Nim | games.Poker | games.Fibonacci)
    reserves = getattr(position, "reserves", None)
    _require(len(position.sizes) <= most, f"{most} heaps")
    beans = sum(position.sizes) + sum(reserves or ())
    _require(beans <= MAX_WORKBENCH_BEANS, f"{MAX_WORKBENCH_BEANS} beans in all")
    limits = getattr(position, "limits", None)
    return {"heaps": position.sizes, "reserves": reserves, "limits": limits}


def _require(fits: bool, limit: str) -> None:
    if not fits:
        raise LimitError(f"the workbench plays with up to {limit}; `loshu game play` takes more")
