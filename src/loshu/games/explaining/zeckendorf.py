"""Why one heap of Fibonacci Nim is won or lost."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import sub

from loshu.core.messages import _
from loshu.draw.scene import Panel, Table
from loshu.games.explaining.step import Step, ended
from loshu.games.moves import move_json
from loshu.games.notation import shorten
from loshu.games.rules.fibonacci import Fibonacci, zeckendorf
from loshu.games.rules.heaps import Take

_MOST_TERMS = 16  # in a table


def steps(position: Fibonacci) -> Iterator[Step]:
    (size,), (limit,) = position.sizes, position.limits
    if terms := zeckendorf(size):
        said = [
            _(
                "The Fibonacci numbers are 1, 2, 3, 5, 8, 13 and so on. Take the largest that fits "
                "in the heap, then the largest that fits in the rest, and so on."
            ),
            next(position.theory()),
            _("No two terms are neighbours in that list, so each is over twice the next smaller."),
        ]
        yield Step(
            "zeckendorf", _("The Zeckendorf sum"), said, _table(size), terms=list(map(str, terms))
        )
    if terms and terms[-1] <= limit:
        move = Take(1, size, size - terms[-1])
        position = position.moved(move)
        said = [
            _("The smallest term is {n}, which is within the limit.").format(n=terms[-1]),
            str(move),
        ]
        if terms[1:]:
            text = _("The other player may now take at most {limit}, but the smallest term is {n}.")
            said.append(text.format(limit=2 * terms[-1], n=terms[-2]))
        panels = [*position.scenes(), *_table(move.after)]
        yield Step(
            "move",
            _("The winning move"),
            said,
            panels,
            move=move_json(move),
            position=position.spelt(),
        )
    yield _replies(position)


def _table(size: int) -> list[Panel]:
    left = accumulate(zeckendorf(size)[:_MOST_TERMS], sub, initial=size)
    rows = tuple(tuple(map(shorten, (a, a - b, b))) for a, b in pairwise(left))
    return [Table((_("Size"), _("Term"), _("Rest")), rows)] if rows else []


def _replies(lost: Fibonacci) -> Step:
    """Say why a player who can't take the smallest term loses, with one move as an example."""
    name, reply = _("Why the smallest term decides"), next(lost.moves(), None)
    if reply is None:
        return ended(name, lost)
    answer = Take(1, reply.after, reply.after - zeckendorf(reply.after)[-1])
    said = [
        _(
            "Whoever moves from here may take at most {limit}, which is less than the "
            "smallest term, {n}. So they can only break that term up, and will lose."
        ).format(limit=lost.limits[0], n=zeckendorf(lost.sizes[0])[-1]),
        _(
            "Call that term F, and say they take t. Write what is left of F as such a sum, "
            "with smallest term s. If s were more than twice t, the terms of t would all be "
            "too small to be its neighbours. Then F would be a sum of smaller Fibonacci "
            "numbers, no two of them neighbours. But those always fall short, as 8 + 3 + 1 "
            "does of 13. So s is at most twice t, and the winner may take it."
        ),
        _("Suppose that the loser tries this: {move}").format(move=reply),
        _("The winner answers: {move}").format(move=answer),
        _("So only one player ever takes a whole term, and that player takes the last bean."),
    ]
    facts = {"position": lost.spelt(), "reply": move_json(reply), "answer": move_json(answer)}
    return Step("replies", name, said, _table(reply.after), **facts)
