"""Transforms that keep a square Latin, and keep a puzzle's number of solutions.

Each clue is a triple of row, column and symbol. An *isotopy* permutes the values of each part of
the triples, and a *conjugate* reorders the three parts.
"""

from itertools import permutations
from typing import Annotated

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, UnsupportedError, unknown_name
from loshu.core.messages import _
from loshu.core.options import Option, Seed
from loshu.grid.alphabet import ColumnOrder, Relabel, RowOrder
from loshu.grid.permutations import (
    as_permutation,
    as_relabelling,
    inverted,
    permuted,
    require_no_repeat,
)
from loshu.grid.puzzle import Puzzle
from loshu.latin.formats import takes_puzzle

CONJUGATES = tuple(map("".join, permutations("rcs")))

Triple = tuple[int, ...]  # a clue's row, column and value, each from 1


@takes_puzzle
def transform(
    puzzle: Puzzle,
    *,
    rows: RowOrder = None,
    columns: ColumnOrder = None,
    relabel: Relabel = None,
    seed: Seed = None,
    conjugate: Annotated[
        str, Option("AXES", "What the new row, column and symbol were, such as crs. Or all.")
    ] = "rcs",
    reduced: Annotated[bool, Option("", "Put the first row and column in order.")] = False,
) -> Puzzle:
    """Return an equivalent Latin square or puzzle. The options apply in the order given here.

    `rows` and `columns` list the old ones, from 1, in their new order. `relabel` lists what each
    symbol becomes. `seed` permutes all three at random. `conjugate` says what the new row, column
    and symbol were: "crs" is the transpose. `reduced` puts the first row and column in order.

    >>> from loshu import latin
    >>> latin.transform("2 3 1 / 1 2 3 / 3 1 2", reduced=True).givens
    ((1, 2, 3), (2, 3, 1), (3, 1, 2))
    """
    if puzzle.rules or puzzle != puzzle.unplayed(puzzle.solution):
        if puzzle.rules:
            cause = _("the rule {type} can't be transformed")
            raise UnsupportedError(cause.format(type=repr(puzzle.rules[0].type)))
        raise UnsupportedError(_("a player's work can't be transformed"))
    if conjugate.lower() not in CONJUGATES:
        raise unknown_name(_("conjugate"), conjugate, list(CONJUGATES))
    size = puzzle.size
    triples: list[Triple] = [
        (cell // size + 1, cell % size + 1, value)
        for cell, value in enumerate(puzzle.board.givens)
        if value
    ]
    maps = [
        inverted(as_permutation(rows, size, _("the rows"))),
        inverted(as_permutation(columns, size, _("the columns"))),
        as_relabelling(relabel, puzzle),
    ]
    if seed is not None:
        chance = Chance(seed)
        maps = [permuted(chance.shuffled(range(1, size + 1)), each) for each in maps]
    axes = ["rcs".index(letter) for letter in conjugate.lower()]
    if axes[2] != 2 or reduced:
        require_no_repeat(puzzle, _("the square is not Latin"))
    triples = [tuple(maps[axis][triple[axis] - 1] for axis in axes) for triple in triples]
    if reduced:
        triples = _in_order(_in_order(triples, 1, size), 0, size)
    grid: list[list[int | None]] = [[None] * size for _row in range(size)]
    for r, c, value in triples:
        grid[r - 1][c - 1] = value
    return Puzzle(grid, symbols=puzzle.symbols, credits=puzzle.credits, unread=puzzle.unread)


def _in_order(triples: list[Triple], axis: int, size: int) -> list[Triple]:
    """Move each row (axis 0) or column (axis 1) to the place of its first value."""
    firsts = {triple[axis]: triple[2] for triple in triples if triple[1 - axis] == 1}
    if len(firsts) < size:
        cause = _("the reduced form needs a full first row, and a full column under its 1")
        raise IllegalError(cause)
    return [(*triple[:axis], firsts[triple[axis]], *triple[axis + 1 :]) for triple in triples]
