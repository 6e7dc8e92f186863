"""Isotopies and conjugates. Each keeps a square Latin, and a puzzle's number of solutions."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Annotated

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, UnsupportedError, quoted, unknown_name
from loshu.core.options import Option, Seed
from loshu.core.stored import whole
from loshu.grid.alphabet import ColumnOrder, Relabel, RowOrder
from loshu.grid.puzzle import Puzzle
from loshu.latin.formats import takes_puzzle

CONJUGATES = tuple(map("".join, permutations("rcs")))

Triple = tuple[int, ...]  # row, column and symbol, from 0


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
    """Applies these in the order of the arguments.

    `rows` and `columns` list the old ones, from 1, in their new order. `relabel` lists what each
    symbol becomes. `seed` permutes all three at random. `conjugate` says what the new row, column
    and symbol were: "crs" is the transpose. `reduced` puts the first row and column in order.
    """
    if puzzle.rules or puzzle.entries or puzzle.candidates:
        raise UnsupportedError("further rules and a player's work can't be transformed")
    if conjugate.lower() not in CONJUGATES:
        raise unknown_name("conjugate", conjugate, list(CONJUGATES))
    size = puzzle.size
    triples: list[Triple] = [
        (r, c, value - 1)
        for r, row in enumerate(puzzle.givens)
        for c, value in enumerate(row)
        if value
    ]
    if rows is not None:
        triples = _mapped(triples, 0, _inverse(_permutation(rows, size, "the rows")))
    if columns is not None:
        triples = _mapped(triples, 1, _inverse(_permutation(columns, size, "the columns")))
    if relabel is not None:
        values = {symbol: value for value, symbol in enumerate(puzzle.symbols, 1)}
        images = [values.get(str(symbol), 0) for symbol in relabel]
        triples = _mapped(triples, 2, _permutation(images, size, "the new symbols", puzzle.symbols))
    if seed is not None:
        chance = Chance(seed)
        for axis in range(3):
            triples = _mapped(triples, axis, chance.shuffled(range(size)))
    axes = ["rcs".index(letter) for letter in conjugate.lower()]
    if axes[2] != 2 or reduced:
        _require_latin(puzzle)
    triples = [tuple(triple[axis] for axis in axes) for triple in triples]
    if reduced:
        triples = _in_order(_in_order(triples, 1, size), 0, size)
    grid: list[list[int | None]] = [[None] * size for _row in range(size)]
    for r, c, symbol in triples:
        grid[r][c] = symbol + 1
    return Puzzle(grid, symbols=puzzle.symbols, credits=puzzle.credits, unread=puzzle.unread)


def _permutation(
    items: Iterable[object], size: int, what: str, names: Sequence[str] = ()
) -> list[int]:
    numbers = [(whole(item) or 0) - 1 for item in items]
    if sorted(numbers) != list(range(size)):
        wanted = quoted(" ".join(names), 60) if names else f"1 to {size}"
        raise IllegalError(f"{what} must list each of {wanted} once")
    return numbers


def _inverse(permutation: list[int]) -> list[int]:
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def _mapped(triples: list[Triple], axis: int, images: Sequence[int]) -> list[Triple]:
    return [(*triple[:axis], images[triple[axis]], *triple[axis + 1 :]) for triple in triples]


def _in_order(triples: list[Triple], axis: int, size: int) -> list[Triple]:
    """Moves the rows (0) or the columns (1), each to the place of its first symbol."""
    firsts = {triple[axis]: triple[2] for triple in triples if not triple[1 - axis]}
    if len(firsts) < size:
        raise IllegalError("the reduced form needs a full first row, and a full column under its 1")
    return _mapped(triples, axis, [firsts[line] for line in range(size)])


def _require_latin(puzzle: Puzzle) -> None:
    if clash := next(puzzle.board.geometry.clashes(puzzle.board.givens), None):
        symbol = puzzle.symbol(puzzle.board.givens[clash.first])
        unit = f"{clash.unit.kind} {clash.unit.number}"
        raise IllegalError(f"the square is not Latin: {unit} has {quoted(symbol)} twice")
