"""The symmetries of Sudoku: changes that take grids to grids, and keep the number of solutions.

A *band* is a row of boxes and a *stack* is a column of boxes. A symmetry may transpose the grid,
reorder the bands and the rows within each band, do the same for stacks and columns, and relabel the
values.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self, TypeVar

from loshu.core.cell import Cell, Grid, in_rows
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, unknown_name
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.grid.permutations import Permutation, as_permutation, inverted, permuted
from loshu.grid.rules import Boxes
from loshu.io.puzzle import PuzzleLike
from loshu.sudoku.formats import as_puzzle
from loshu.sudoku.maths.requirements import boxes_of, shape
from loshu.sudoku.puzzle import Puzzle, require_size

T = TypeVar("T")

# Whether each transposes, and then reverses the rows and the columns.
_NAMED = {
    "left-right": (False, False, True),
    "top-bottom": (False, True, False),
    "diagonal": (True, False, False),
    "antidiagonal": (True, True, True),
    "quarter-turn": (True, False, True),
    "half-turn": (False, True, True),
    "three-quarter-turn": (True, True, False),
}


@dataclass(frozen=True, init=False)
class Symmetry(Drawable):
    """A change of rows, columns and values that takes every valid grid to a valid grid.

    It transposes first, if `transpose` is true. Then `rows` and `columns` list the old lines, from
    1, in their new order, and `relabel` lists what each value becomes. A part that is left out
    changes nothing. `box` has the rows and columns of a box.

    >>> from loshu import sudoku
    >>> swap_bands = sudoku.Symmetry((2, 2), rows=[3, 4, 1, 2])
    >>> swap_bands.apply("1234341221434321").givens[0]
    (2, 1, 4, 3)
    """

    box: Boxes
    transpose: bool
    rows: Permutation
    columns: Permutation
    relabel: Permutation

    def __init__(
        self,
        box: Boxes | tuple[int, int] = (3, 3),
        *,
        transpose: bool = False,
        rows: Iterable[int] | None = None,
        columns: Iterable[int] | None = None,
        relabel: Iterable[int] | None = None,
    ) -> None:
        box = box if isinstance(box, Boxes) else Boxes(*box)
        require_size(size := box.rows * box.columns)
        if transpose and box.rows != box.columns:
            cause = _("{rows}x{columns} boxes are not square, so rows can't become columns")
            raise IllegalError(cause.format(rows=box.rows, columns=box.columns))
        vars(self).update(
            box=box,
            transpose=bool(transpose),
            rows=_line_order(rows, size, box.rows, are_rows=True),
            columns=_line_order(columns, size, box.columns, are_rows=False),
            relabel=as_permutation(relabel, size, _("the new values")),
        )

    @classmethod
    def named(cls, name: str, box: Boxes | tuple[int, int] = (3, 3)) -> Self:
        """Return a reflection or a clockwise turn, such as "left-right" or "quarter-turn"."""
        if name not in _NAMED:
            raise unknown_name(_("symmetry"), name, list(_NAMED))
        transpose, *reverses = _NAMED[name]
        rows, columns = (cls(box).rows[:: -1 if reverse else 1] for reverse in reverses)
        return cls(box, transpose=transpose, rows=rows, columns=columns)

    @classmethod
    def random(cls, seed: int | None = None, box: Boxes | tuple[int, int] = (3, 3)) -> Self:
        """Return a random symmetry. Each is equally likely, and a seed repeats the choice."""
        chance, same = Chance(seed), cls(box)

        def lines(width: int) -> Iterable[int]:
            return chain(*map(chance.shuffled, chance.shuffled(in_rows(same.rows, width))))

        return cls(
            box,
            transpose=same.box.rows == same.box.columns and bool(chance.below(2)),
            rows=lines(same.box.rows),
            columns=lines(same.box.columns),
            relabel=chance.shuffled(same.relabel),
        )

    def then(self, other: "Symmetry") -> "Symmetry":
        """Return the symmetry that applies this one, and then the other."""
        self._require_box(other.box)
        rows, columns = (self.columns, self.rows) if other.transpose else (self.rows, self.columns)
        return Symmetry(
            self.box,
            transpose=self.transpose != other.transpose,
            rows=permuted(rows, other.rows),
            columns=permuted(columns, other.columns),
            relabel=permuted(other.relabel, self.relabel),
        )

    def inverse(self) -> "Symmetry":
        """Return the symmetry that undoes this one."""
        rows, columns = (self.columns, self.rows) if self.transpose else (self.rows, self.columns)
        return Symmetry(
            self.box,
            transpose=self.transpose,
            rows=inverted(rows),
            columns=inverted(columns),
            relabel=inverted(self.relabel),
        )

    def apply(self, puzzle: PuzzleLike) -> Puzzle:
        """Return the transformed puzzle. A player's work and a stated solution move too."""
        self._require_box(boxes_of(puzzle := as_puzzle(puzzle)))
        labels = (None, *self.relabel)

        def image(grid: Grid | None) -> Grid | None:
            return grid and self._moved(grid, lambda value: labels[value or 0])

        def relabelled(marks: Any) -> Any:
            return marks and self._moved(marks, lambda own: own and permuted(self.relabel, own))

        grids = {key: image(getattr(puzzle, key)) for key in ("givens", "entries", "solution")}
        grids |= {key: relabelled(getattr(puzzle, key)) for key in ("candidates", "corner_marks")}
        highlights = puzzle.highlights and self._moved(puzzle.highlights, lambda own: own)
        return puzzle.changed(highlights=highlights, **grids)

    def move(self, cell: Cell) -> Cell:
        """Return the cell that this one is moved to."""
        row, column = reversed(cell) if self.transpose else cell
        return Cell(self.rows.index(row + 1), self.columns.index(column + 1))

    def to_json(self) -> Record:
        return {key: getattr(self, key) for key in ("transpose", "rows", "columns", "relabel")}

    def sentence(self, symbols: Sequence[str] = ()) -> str:
        """Describe the symmetry, with the puzzle's own symbols if they are given."""
        if self.transpose:
            text = _("Transpose, take rows {rows} and columns {columns}, and relabel as {relabel}.")
        else:
            text = _("Take rows {rows} and columns {columns}, and relabel as {relabel}.")
        labels = permuted(symbols, self.relabel) if symbols else self.relabel
        rows, columns, relabel = (spelt(each) for each in (self.rows, self.columns, labels))
        return text.format(rows=rows, columns=columns, relabel=relabel)

    @staticmethod
    def heading() -> tuple[str, ...]:
        """Return the heading of a table of symmetries."""
        return _("Transpose"), _("Rows"), _("Columns"), _("Relabel")

    def in_table(self) -> tuple[str, ...]:
        """Return this symmetry's row in such a table."""
        turned = _("yes") if self.transpose else _("no")
        return turned, *map(spelt, (self.rows, self.columns, self.relabel))

    def figure(self) -> Figure:
        return Figure((), notes=(self.sentence(),))

    def _moved(
        self, grid: Sequence[Sequence[T]], relabelled: Callable[[T], T]
    ) -> tuple[tuple[T, ...], ...]:
        turned = list(zip(*grid, strict=True)) if self.transpose else grid
        rows = (permuted(row, self.columns) for row in permuted(turned, self.rows))
        return tuple(tuple(map(relabelled, row)) for row in rows)

    def _require_box(self, box: Boxes) -> None:
        if box != self.box:
            ours, theirs = ("{}x{}".format(*shape(each)) for each in (self.box, box))
            cause = _("the symmetry is for {ours} boxes, not {theirs}")
            raise IllegalError(cause.format(ours=ours, theirs=theirs))


def spelt(order: Sequence[object]) -> str:
    """Write a permutation as the options of `transform` take it: 231, or 2,3,1,10."""
    words = list(map(str, order))
    return ("," if max(map(len, words)) > 1 else "").join(words)


def _line_order(
    items: Iterable[int] | None, size: int, width: int, *, are_rows: bool
) -> Permutation:
    """Check an order of the rows or columns. Each band or stack must stay together."""
    order = as_permutation(items, size, _("the rows") if are_rows else _("the columns"))
    for first, *others in in_rows(order, width):
        for other in others:
            if (other - 1) // width != (first - 1) // width:
                cause = (
                    _(
                        "rows {first} and {other} are in different bands, "
                        "so they can't share a band in the new order"
                    )
                    if are_rows
                    else _(
                        "columns {first} and {other} are in different stacks, "
                        "so they can't share a stack in the new order"
                    )
                )
                raise IllegalError(cause.format(first=first, other=other))
    return order
