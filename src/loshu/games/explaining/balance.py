"""Bouton's argument, for any position that stands for Nim heaps.

A position is *balanced* if each binary column of its Nim heaps has an even number of 1s.
"""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _, some
from loshu.draw.scene import Panel
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.explaining.step import Step, ended
from loshu.games.moves import Move, move_json
from loshu.games.position import Position
from loshu.games.values import nim_sum

_MOST_BITS = 16  # that are written out


def steps(position: Position, budget: Budget, is_to_the_end: bool = True) -> Iterator[Step]:
    """Yield the steps that prove the outcome. Misère Nim is not played so to the end."""
    heaps = position.nim_heaps(budget) or ()
    if len(heaps) == 1:
        yield from _lone(position, heaps[0], budget)
        return
    yield _columns(position, heaps, budget)
    if value := nim_sum(heaps):
        move = next(m for m in position.moves_changing(value, budget) if _shrinks(position, m))
        yield from _balancing(position, heaps, move, budget)
        position = position.moved(move)
    yield _replies(position, budget, is_to_the_end)


def _lone(position: Position, value: int, budget: Budget) -> Iterator[Step]:
    """Yield the steps for a single Nim heap, which needs no columns."""
    if value:
        move = next(position.moves_changing(value, budget))
        position = position.moved(move)
        text = _("There is one Nim heap, of size {size}. This move brings it down to 0: {move}")
        said, facts = [text.format(size=value, move=move)], {"position": position.spelt()}
        yield Step(
            "move", _("The winning move"), said, position.scenes(), move=move_json(move), **facts
        )
    reason = _(
        "No move keeps the value 0, and from any other value some move reaches 0. So one player "
        "always hands over the value 0, and the other is the one who runs out of moves."
    )
    name = _("Why the value 0 loses")
    if (reply := next(position.moves(), None)) is None:
        yield ended(name, position)
        return
    then = position.moved(reply)
    answer = next(iter(then.analyse(False, budget).moves))
    said = [reason, _("Suppose that the loser tries this: {move}").format(move=reply)]
    said += [_("The winner answers: {move}").format(move=answer)]
    moves = {"reply": move_json(reply), "answer": move_json(answer)}
    yield Step("replies", name, said, then.scenes(), position=position.spelt(), **moves)


def _shrinks(position: Position, move: Move) -> bool:
    before, after = position.nim_move(move)
    return after < before


def _table(position: Position, budget: Budget) -> list[Panel]:
    return [*picture.binary_sum(position.nim_heaps(budget) or (), position.heap_names())]


def _columns(position: Position, heaps: Sequence[int], budget: Budget) -> Step:
    largest, value = max(heaps, default=0), nim_sum(heaps)
    powers = [1 << bit for bit in reversed(range(largest.bit_length()))]
    said = [_("Write each Nim heap in binary: as a sum of different powers of 2, one to a column.")]
    if 0 < len(powers) <= _MOST_BITS:
        terms = " + ".join(str(power) for power in powers if largest & power)
        said += [_("For example, {n} = {terms}.").format(n=largest, terms=terms) * ("+" in terms)]
    said += [
        _(
            "The position is balanced if every column has an even number of 1s. The row XOR, "
            "for exclusive or, has a 1 under each column where the number is odd."
        )
    ]
    odd = [power for power in powers if value & power]
    if odd:
        text = _("The number is odd in the column of {columns}. So the position is not balanced.")
        said.append(text.format(columns=some(odd)))
    else:
        said.append(_("No column is odd here, so the position is balanced."))
    facts = {"heaps": list(map(str, heaps)), "value": str(value), "odd": list(map(str, odd))}
    return Step("binary", _("Binary columns"), said, _table(position, budget), **facts)


def _balancing(
    position: Position, heaps: Sequence[int], move: Move, budget: Budget
) -> Iterator[Step]:
    """Yield how to find the move that balances the position, and then that move."""
    (before, after), value = position.nim_move(move), nim_sum(heaps)
    leading, place = 1 << value.bit_length() - 1, list(heaps).index(before)
    name, bits = position.heap_names()[place], max(heaps).bit_length()
    chosen = _(
        "The leftmost odd column is that of {power}. Since it is odd, some Nim heap has a 1 in it. "
        "Choose such a one: {heap}, of size {size}."
    ).format(power=leading, heap=name, size=before)
    flipped = _("Flip its digit in each odd column, so that every column becomes even.")
    digits = _("In binary, {before} becomes {after}.")
    digits = digits.format(before=f"{before:0{bits}b}", after=f"{after:0{bits}b}")
    smaller = _(
        "Its new size is {after}. That is less than {before}, since the leftmost digit to change "
        "went from 1 to 0, and outweighs all those to its right."
    ).format(before=before, after=after)
    said = chosen, flipped, digits * (bits <= _MOST_BITS), smaller
    panels = picture.binary_sum(heaps, position.heap_names(), changed=(place, after))
    facts = {"heap": place + 1, "leading": str(leading), "from": str(before), "to": str(after)}
    yield Step("leading-bit", _("Which heap to change"), said, panels, **facts)
    then = position.moved(move)
    yield Step(
        "move",
        _("The winning move"),
        [str(move), position.nim_move_reason(move) or "", _("Now every column is even.")],
        [*then.scenes(), *_table(then, budget)],
        move=move_json(move),
        position=then.spelt(),
    )


def _replies(balanced: Position, budget: Budget, is_to_the_end: bool) -> Step:
    """Say why whoever must move from a balanced position loses, with one move as an example."""
    name, reply = _("Why a balanced position loses"), next(balanced.moves(), None)
    if reply is None:
        return ended(name, balanced)
    then = balanced.moved(reply)
    answer = next(iter(then.analyse(not is_to_the_end, budget).moves))
    said = [
        _(
            "Any move changes the size of just one Nim heap. So at least one of its digits flips, "
            "and no other digit in that column does. The column turns odd, and the balance is lost."
        ),
        _("Suppose that the loser tries this: {move}").format(move=reply),
        _(
            "An unbalanced position can always be balanced again, by changing a Nim heap that has "
            "a 1 in the leftmost odd column. Here: {move}"
        ).format(move=answer)
        if is_to_the_end
        else _("The winner answers: {move}").format(move=answer),
        _(
            "So one player always hands over a balanced position, and always has an answer. "
            "That player keeps bringing the end nearer, and the final position, with every "
            "Nim heap empty, is balanced too. So it is the other who runs out of moves."
        )
        * is_to_the_end,
    ]
    facts = {"position": balanced.spelt(), "reply": move_json(reply), "answer": move_json(answer)}
    return Step("replies", name, said, [*then.scenes(), *_table(then, budget)], **facts)
