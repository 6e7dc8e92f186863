"""New puzzles from old ones, by a symmetry that is put together from parts."""

from collections.abc import Iterable
from typing import Annotated, TypedDict, Unpack

from loshu.core.cell import Cell
from loshu.core.errors import IllegalError, quoted, unknown_name
from loshu.core.options import Option, Reflect, Rotate, Seed
from loshu.grid.alphabet import ColumnOrder, Relabel, RowOrder
from loshu.sudoku.formats import takes_puzzle
from loshu.sudoku.maths.requirements import boxes_of
from loshu.sudoku.maths.symmetry import Symmetry
from loshu.sudoku.puzzle import Puzzle

_TURNS = {90: "quarter-turn", 180: "half-turn", 270: "three-quarter-turn"}
_AXES = ["left-right", "top-bottom", "diagonal", "antidiagonal"]


class Parts(TypedDict, total=False):
    """In the order in which they apply."""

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
    """Applies `rotate`, `reflect`, `transpose`, `rows`, `columns`, `relabel`, the random symmetry
    of `seed`, and `standard`, in that order."""
    return symmetry_for(puzzle, **parts).apply(puzzle)


def symmetry_for(puzzle: Puzzle, **parts: Unpack[Parts]) -> Symmetry:
    if unknown := parts.keys() - Parts.__annotations__:
        raise TypeError(f"transform() got an unexpected keyword argument {min(unknown)!r}")
    symmetry = Symmetry(box := boxes_of(puzzle))
    for name in _names(parts.get("rotate", 0), parts.get("reflect")):
        symmetry = symmetry.then(Symmetry.named(name, box))
    listed = Symmetry(
        box,
        transpose=parts.get("transpose", False),
        rows=parts.get("rows"),
        columns=parts.get("columns"),
        relabel=_values(parts.get("relabel"), puzzle),
    )
    symmetry = symmetry.then(listed)
    if (seed := parts.get("seed")) is not None:
        symmetry = symmetry.then(Symmetry.random(seed, box))
    return (
        symmetry.then(_to_standard(symmetry.apply(puzzle))) if parts.get("standard") else symmetry
    )


def _names(rotate: int, reflect: str | None) -> list[str]:
    if rotate % 90:
        raise IllegalError(f"a grid turns by a multiple of 90 degrees, not {rotate}")
    if reflect is not None and reflect.lower() not in _AXES:
        raise unknown_name("axis", reflect, _AXES)
    return [name.lower() for name in (_TURNS.get(rotate % 360), reflect) if name]


def _values(symbols: Iterable[object] | None, puzzle: Puzzle) -> list[int] | None:
    if symbols is None:
        return None
    if sorted(listed := list(map(str, symbols))) != sorted(puzzle.symbols):
        wanted = quoted(" ".join(puzzle.symbols), 60)
        raise IllegalError(f"the new symbols must list each of {wanted} once")
    return [puzzle.symbols.index(symbol) + 1 for symbol in listed]


def _to_standard(puzzle: Puzzle) -> Symmetry:
    box, seen = boxes_of(puzzle), list[int]()
    for place in range(puzzle.size):
        cell = Cell(*divmod(place, box.columns))
        if not (value := puzzle.givens[cell.row][cell.column]) or value in seen:
            fault = f"repeats {quoted(puzzle.symbol(value))}" if value else "is empty"
            raise IllegalError(f"standard form needs each symbol in the first box; {cell} {fault}")
        seen.append(value)
    return Symmetry(box, relabel=seen).inverse()
