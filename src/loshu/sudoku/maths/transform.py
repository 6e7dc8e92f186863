"""Transforming a puzzle by a symmetry that is put together from options."""

from typing import Annotated, TypedDict, Unpack

from loshu.core.cell import Cell
from loshu.core.errors import IllegalError, quoted, unknown_name
from loshu.core.messages import _
from loshu.core.options import Option, Reflect, Rotate, Seed
from loshu.grid.alphabet import ColumnOrder, Relabel, RowOrder
from loshu.grid.permutations import as_relabelling
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.maths.requirements import boxes_of
from loshu.sudoku.maths.symmetry import Symmetry
from loshu.sudoku.puzzle import Puzzle

_TURNS = {90: "quarter-turn", 180: "half-turn", 270: "three-quarter-turn"}
_AXES = ["left-right", "top-bottom", "diagonal", "antidiagonal"]


class Parts(TypedDict, total=False):
    """The options of `transform`, in the order in which they apply."""

    rotate: Rotate
    reflect: Reflect
    transpose: Annotated[bool, Option("", "Swap rows with columns.")]
    rows: RowOrder
    columns: ColumnOrder
    relabel: Relabel
    seed: Seed
    standard: Annotated[bool, Option("", "Relabel so that the first box is in order.")]


@takes_puzzle
def transform(puzzle: Puzzle, **parts: Unpack[Parts]) -> Puzzle:
    """Return an equivalent puzzle. The options apply in the order given here.

    `rotate` turns it clockwise, in degrees. `reflect` is "left-right", "top-bottom", "diagonal" or
    "antidiagonal". `transpose` swaps rows with columns. `rows` and `columns` list the old lines,
    from 1, in their new order. `relabel` lists what each symbol becomes. `seed` applies a random
    symmetry. `standard` relabels so that the first box is in order.

    >>> from loshu import sudoku
    >>> sudoku.transform("1234341221434321", rotate=90).givens[0]
    (4, 2, 3, 1)
    """
    return symmetry_for(puzzle, **parts).apply(puzzle)


def symmetry_for(puzzle: Puzzle, **parts: Unpack[Parts]) -> Symmetry:
    """Return the one symmetry that does all that the options of `transform` ask for."""
    if unknown := parts.keys() - Parts.__annotations__:
        raise TypeError(f"transform() got an unexpected keyword argument {min(unknown)!r}")
    symmetry = Symmetry(box := boxes_of(puzzle))
    for name in _turn_and_reflection(parts.get("rotate", 0), parts.get("reflect")):
        symmetry = symmetry.then(Symmetry.named(name, box))
    symbols = parts.get("relabel")
    listed = Symmetry(
        box,
        transpose=parts.get("transpose", False),
        rows=parts.get("rows"),
        columns=parts.get("columns"),
        relabel=None if symbols is None else as_relabelling(symbols, puzzle),
    )
    symmetry = symmetry.then(listed)
    if (seed := parts.get("seed")) is not None:
        symmetry = symmetry.then(Symmetry.random(seed, box))
    if parts.get("standard"):
        return symmetry.then(_to_standard(symmetry.apply(puzzle)))
    return symmetry


def _turn_and_reflection(rotate: int, reflect: str | None) -> list[str]:
    """Return the names, for `Symmetry.named`, of those that are asked for."""
    if rotate % 90:
        cause = _("a grid turns by a multiple of 90 degrees, not {value}")
        raise IllegalError(cause.format(value=rotate))
    if reflect is not None and reflect.lower() not in _AXES:
        raise unknown_name(_("axis"), reflect, _AXES)
    return [name.lower() for name in (_TURNS.get(rotate % 360), reflect) if name]


def _to_standard(puzzle: Puzzle) -> Symmetry:
    """Return the relabelling that puts the puzzle's first box in order."""
    box, seen = boxes_of(puzzle), list[int]()
    for place in range(puzzle.size):
        cell = Cell(*divmod(place, box.columns))
        if not (value := puzzle.givens[cell.row][cell.column]) or value in seen:
            error = IllegalError(_("standard form needs each symbol in the first box"))
            if not value:
                raise error.adding(_("{cell} is empty").format(cell=cell))
            raise error.adding(
                _("{cell} repeats {symbol}").format(cell=cell, symbol=quoted(puzzle.symbol(value)))
            )
        seen.append(value)
    return Symmetry(box, relabel=seen).inverse()
