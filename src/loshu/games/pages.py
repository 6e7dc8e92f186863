"""What a book or a worksheet prints for a game's exercises."""

from collections.abc import Iterator, Sequence

from loshu.core.errors import UnsupportedError
from loshu.core.messages import _
from loshu.core.options import Keywords
from loshu.draw.scene import Scene
from loshu.games.exercises import Exercise
from loshu.games.position import Position, Sum, ending_rule
from loshu.verbs.family import Pages


def how_to_play(exercises: Sequence[Exercise]) -> Iterator[str]:
    question = _("Two players take turns. Can the player to move win? If so, find a winning move.")
    rules = {_rules(each) for each in exercises}
    yield f"{question} {rules.pop()}" if len(rules) == 1 else question
    yield _(
        "Try the smallest positions first. A position is won if some move leaves the other player "
        "a lost one. It is lost if every move leaves them a won one."
    )


def _rules(exercise: Exercise) -> str:
    return f"{exercise.position.own_rules()} {ending_rule(exercise.answer.misere)}"


def notes(exercise: Exercise) -> Iterator[str]:
    yield from (_rules(exercise), *exercise.position.status())


def board(position: Position) -> Scene:
    if isinstance(position, Sum):
        raise UnsupportedError(_("a sum of games can't be printed as one exercise"))
    if not (scenes := position.scenes()):
        raise UnsupportedError(_("the position is too large to draw"))
    return scenes[0]


def answer_notes(exercise: Exercise) -> Iterator[str]:
    found = exercise.answer
    yield " ".join([found.headline(), *map(str, found.moves[:1])])
    yield from (_("Or: {move}").format(move=move) for move in found.moves[1:])
    if found.moves and not found.all_moves:
        yield _("There are more.")


def options_like(exercise: Exercise) -> Keywords:
    found = exercise.answer
    outcome = found.outcome if found.outcome in ("win", "loss") else None
    return {"game": exercise.position.spelt(), "outcome": outcome, "misere": found.misere}


PAGES = Pages[Exercise](
    heading=lambda: _("Games"),
    example="",
    how_to_play=how_to_play,
    answer=lambda exercise, solution: board(exercise.position),  # whose names the moves use
    notes=notes,
    answer_notes=answer_notes,
    options_like=options_like,
)
