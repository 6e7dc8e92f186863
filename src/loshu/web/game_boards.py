"""What the page draws for a game, and which of its spots a player picks to make each move.

A *spot* is a bean, a turtle or a square, named by its part of a sum, its line and its place along
that line, all from 1. The page knows no rules: it plays the move whose spots have been picked.
A game that fits none of the boards here is played from the list of its moves.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from loshu.core.errors import LimitError
from loshu.core.limits import MAX_WORKBENCH_BEANS, MAX_WORKBENCH_BOARD, MAX_WORKBENCH_OPTIONS
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.games import Fibonacci, Northcott, Poker, Ruler, SilverDollar, Staircase, Wythoff
from loshu.games.catalogue import GAMES
from loshu.games.moves import InPart, Move, move_json
from loshu.games.notation import letter
from loshu.games.position import Position, Sum, summands
from loshu.games.rules.heaps import HeapGame, Take
from loshu.games.rules.octal import TakeAndBreak
from loshu.games.rules.turtles import TurtleRow
from loshu.web import figures

Spots = frozenset[tuple[int, int]]


class Board(NamedTuple):
    """One game's board. `ways` gives each set of spots that stands for a move."""

    drawn: Record
    help: Sequence[str] = ()
    ways: Callable[[Any], Sequence[Spots]] = lambda move: ()


def described(position: Position) -> Record:
    """Return the `board`, which for a sum has `parts`, and the legal `moves` with their `picks`."""
    boards, moves = [], []
    for number, part in enumerate(summands(position), 1):
        board = _board(part)
        title = next(game.title() for game in GAMES if game.name == part.name)
        boards.append(board.drawn | {"title": title, "help": board.help})
        for move in part.moves():
            picks = [[f"{number}.{a}.{b}" for a, b in sorted(way)] for way in board.ways(move)]
            whole = InPart(number, move) if isinstance(position, Sum) else move
            moves.append(move_json(whole) | {"part": number, "picks": picks})
    return {"board": {"parts": boards} if isinstance(position, Sum) else boards[0], "moves": moves}


def _board(position: Position) -> Board:
    """Return the board of the position's kind, if that tells all its moves apart."""
    board = next((make(position) for kind, make in _BOARDS if isinstance(position, kind)), None)
    if board:
        each_move = [board.ways(move) for move in position.moves()]
        ways = [way for own in each_move for way in own]
        if all(each_move) and all(ways) and len(set(ways)) == len(ways):
            return board
    figure = position.figure()
    return Board({"kind": "list", "figures": figures.drawn(figure.panels)}, figure.notes)


def _heaps(position: HeapGame) -> Board:
    name = str if isinstance(position, Staircase) else letter
    drawn: Record = {
        "kind": "heaps",
        "heaps": position.sizes,
        "names": [name(place) for place in range(1, len(position.sizes) + 1)],
        "reserves": position.reserves if isinstance(position, Poker) else None,
        "limits": position.limits if isinstance(position, Fibonacci) else None,
    }
    if isinstance(position, TakeAndBreak) and position.rule.leaving_two:
        return Board(drawn | {"splits": True}, list(_help_on_splits(position)), _cuts)
    return Board(drawn, list(_help_on_heaps(position)), _first_beans_taken)


def _help_on_heaps(position: HeapGame) -> Iterator[str]:
    if isinstance(position, Staircase):
        yield _("Pick a coin to move it down a step, with those after it.")
    else:
        yield _("Pick a bean to take it, with those after it.")
    if isinstance(position, Poker):
        yield _("Pick an empty place to fill up to it from your reserve.")
    if isinstance(position, Fibonacci):
        yield _("At most {n} may be taken.").format(n=", ".join(map(str, position.limits)))
    if isinstance(position, Wythoff):
        yield _("To take from both heaps, pick a bean in each.")


def _help_on_splits(position: TakeAndBreak) -> Iterator[str]:
    if position.rule.longest_take:
        yield _("Pick the first and the last bean to take. A gap splits the heap.")
    if 0 in position.rule.leaving_two:
        yield _("To split a heap and take nothing, pick the place between two beans.")


def _first_beans_taken(move: Move) -> list[Spots]:
    """Pick the first bean to go from each heap that shrinks, or else the last place to fill."""
    changes = move.changes()
    if not all(f"{each.before}{each.after}".isdecimal() for each in changes):
        return []
    sizes = [(each.place, int(each.before), int(each.after)) for each in changes]
    taken = frozenset((heap, after + 1) for heap, before, after in sizes if after < before)
    return [taken or frozenset((heap, after) for heap, _before, after in sizes)]


def _cuts(move: Take) -> list[Spots]:
    """Pick both ends of the run that goes, with either part before it.

    Where nothing goes, pick the gap, which is numbered as minus the bean before it.
    """
    return [
        frozenset((move.heap, end) for end in (kept + 1, kept + move.taken))
        if move.taken
        else frozenset([(move.heap, -kept)])
        for kept in {move.after, move.apart}
    ]


def _turtles(position: TurtleRow) -> Board:
    def turned(move: Move) -> list[Spots]:
        spots = [(1, change.place) for change in move.changes()]
        return [frozenset((spots[0], spots[-1]) if is_run else spots)]

    if is_run := isinstance(position, Ruler):
        how = _("Pick the first and the last turtle of the run.")
    else:
        how = _("Pick the turtles to turn over.")
    said = [how, _("The rightmost must go from its feet to its back.")]
    return Board({"kind": "turtles", "turtles": position.row}, said, turned)


def _pieces(position: Northcott) -> Board:
    lines = {"lines": position.lines, "in_columns": position.in_columns, "mover": position.player}
    said = [_("Pick the square to slide your piece to.")]
    return Board(
        {"kind": "pieces"} | lines, said, lambda move: [frozenset([(move.line, move.end)])]
    )


def _strip(position: SilverDollar) -> Board:
    said = [_("Pick an empty square, and the next coin slides to it.")]
    drawn = {"kind": "strip", "squares": position.squares}
    return Board(drawn, said, lambda move: [frozenset([(1, move.end)])])


_BOARDS: tuple[tuple[type[Position], Callable[[Any], Board]], ...] = (
    (HeapGame, _heaps),
    (TurtleRow, _turtles),
    (Northcott, _pieces),
    (SilverDollar, _strip),
)


def require_small(position: Position) -> None:
    """Refuse a first position that is too large for the page."""
    most, beans = MAX_WORKBENCH_BOARD, 0
    for part in summands(position):
        if isinstance(part, HeapGame):
            _require(len(part.sizes), most, _("{n} heaps"))
            beans += sum(part.sizes) + sum(part.reserves if isinstance(part, Poker) else ())
        elif isinstance(part, TurtleRow):
            _require(len(part.row), most, _("{n} turtles"))
        elif isinstance(part, Northcott):
            _require(max(len(part.lines), *map(len, part.lines)), most, _("{n} squares a side"))
        elif isinstance(part, SilverDollar):
            _require(max(part.squares), MAX_WORKBENCH_BEANS, _("{n} squares in a strip"))
    _require(beans, MAX_WORKBENCH_BEANS, _("{n} beans in all"))
    moves = sum(1 for _move in islice(position.moves(), MAX_WORKBENCH_OPTIONS + 1))
    _require(moves, MAX_WORKBENCH_OPTIONS, _("{n} moves to choose from"))


def _require(amount: int, most: int, limit: str) -> None:
    if amount > most:
        cause = _("the workbench plays with up to {limit}; `loshu game play` takes more")
        raise LimitError(cause.format(limit=limit.format(n=most)))
