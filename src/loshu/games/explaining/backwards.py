"""Outcomes from the end of the game backwards, for positions that have no Grundy value."""

from collections.abc import Iterator
from itertools import islice

from loshu.core.messages import _
from loshu.draw.scene import Table
from loshu.games.budget import Budget
from loshu.games.explaining.step import Step
from loshu.games.moves import move_json
from loshu.games.notation import shorten
from loshu.games.position import Analysis, Position
from loshu.games.retrograde import Outcome

_MOST_ROWS, _MOST_MOVES = 40, 20


def steps(position: Position, misere: bool, budget: Budget) -> Iterator[Step]:
    """Yield the rule for labelling positions, with a table if that is short, and then the moves."""
    found = position.analyse(misere, budget)
    said = [
        _("A position with no move is won for the player whose turn it is.")
        if misere
        else _("A position with no move is lost for the player whose turn it is."),
        _(
            "Work backwards from there. A position is won if some move leaves the other player a "
            "lost one. It is lost if every move leaves them a won one."
        ),
        _("Any position that this never decides is a draw.") * (found.outcome is Outcome.DRAW),
    ]
    rows = [(each, each.retrograde(misere, budget)) for each in _reachable(position)]
    rows.sort(key=lambda row: (row[1].distance is None, row[1].distance))
    cells = tuple((_name(each), _word(known.outcome), _moves_left(known)) for each, known in rows)
    table = Table((_("Position"), _("For the player to move"), _("Moves left")), cells, names=1)
    facts = [{"position": each.spelt(), "outcome": known.outcome} for each, known in rows]
    panels = [table] if rows else position.scenes()
    yield Step("backwards", _("From the end, backwards"), said, panels, rows=facts)
    yield _moves(position, found, misere, budget)


def _reachable(start: Position) -> list[Position]:
    """Return every position that play can reach, or none if they are too many to list."""
    seen = [start.canonical()]
    for position in seen:
        for option in position.options():
            if (option := option.canonical()) not in seen:
                seen.append(option)
            if len(seen) > _MOST_ROWS:
                return []
    return seen


def _moves(position: Position, found: Analysis, misere: bool, budget: Budget) -> Step:
    """Show what each move leaves, the good ones first."""
    good = list(islice(found.moves, 1)) if found.outcome is not Outcome.LOSS else []
    others = [move for move in islice(position.moves(), _MOST_MOVES + 1) if move not in good]
    moves = [*good, *others][:_MOST_MOVES]
    left = [position.moved(move).analyse(misere, budget).outcome for move in moves]
    if not moves:
        said = [_("There is no move.")]
    elif found.outcome is Outcome.WIN:
        said = [_("This move leaves the other player a lost position: {move}").format(move=good[0])]
    elif found.outcome is Outcome.LOSS:
        said = [_("Every move leaves the other player a won position.")]
    else:
        text = _("No move leaves the other player a lost position, but this one draws: {move}")
        said = [text.format(move=good[0])]
    said.append(_("There are more.") * (len(good) + len(others) > _MOST_MOVES))
    rows = tuple((_name(position.moved(m)), _word(o)) for m, o in zip(moves, left, strict=True))
    table = Table((_("A move leaves"), _("For the other player")), rows, names=1)
    facts = [{"move": move_json(m), "leaves": o} for m, o in zip(moves, left, strict=True)]
    return Step("options", _("The moves from here"), said, [table] if rows else [], options=facts)


def _name(position: Position) -> str:
    return shorten(" ".join(filter(None, (position.short_name(), position.mover_note())))) or _(
        "nothing"
    )


def _word(outcome: Outcome) -> str:
    return {Outcome.WIN: _("won"), Outcome.LOSS: _("lost")}.get(outcome) or _("drawn")


def _moves_left(found: Analysis) -> str:
    return "–" if found.distance is None else str(found.distance)
