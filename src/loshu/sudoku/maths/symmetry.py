"""The symmetries of Sudoku: they take grids to grids, and keep a puzzle's number of solutions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self, TypeVar

from loshu.core.cell import Cell, Grid, in_rows
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, unknown_name
from loshu.core.messages import _
from loshu.core.stored import Record, whole
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.grid.rules import Boxes
from loshu.io.puzzle import PuzzleLike
from loshu.sudoku.formats import as_puzzle
from loshu.sudoku.maths.requirements import boxes_of, shape
from loshu.sudoku.puzzle import Puzzle, require_size

T = TypeVar("T")
Order = tuple[int, ...]  # a permutation of 1…n

# Whether each transposes, and then reverses the rows and the columns.
NAMED = {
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
    """It transposes first, if at all. Then `rows` and `columns` list the old ones, from 1, in their
    new order, and `relabel` lists what each value becomes. What is left out stays as it is."""

    box: Boxes
    transpose: bool
    rows: Order
    columns: Order
    relabel: Order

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
            raise IllegalError(
                f"{box.rows}x{box.columns} boxes are not square, so rows can't become columns"
            )
        vars(self).update(
            box=box,
            transpose=bool(transpose),
            rows=_lines(rows, size, box.rows, "rows", "band"),
            columns=_lines(columns, size, box.columns, "columns", "stack"),
            relabel=_order(relabel, size, "the new values"),
        )

    @classmethod
    def named(cls, name: str, box: Boxes | tuple[int, int] = (3, 3)) -> Self:
        """A reflection, or a clockwise turn."""
        if name not in NAMED:
            raise unknown_name("symmetry", name, list(NAMED))
        transpose, *reverses = NAMED[name]
        rows, columns = (cls(box).rows[:: -1 if reverse else 1] for reverse in reverses)
        return cls(box, transpose=transpose, rows=rows, columns=columns)

    @classmethod
    def random(cls, seed: int | None = None, box: Boxes | tuple[int, int] = (3, 3)) -> Self:
        """Each is equally likely."""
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
        """This one, followed by the other."""
        self._require_box(other.box)
        rows, columns = (self.columns, self.rows) if other.transpose else (self.rows, self.columns)
        return Symmetry(
            self.box,
            transpose=self.transpose != other.transpose,
            rows=_picked(rows, other.rows),
            columns=_picked(columns, other.columns),
            relabel=_picked(other.relabel, self.relabel),
        )

    def inverse(self) -> "Symmetry":
        rows, columns = (self.columns, self.rows) if self.transpose else (self.rows, self.columns)
        return Symmetry(
            self.box,
            transpose=self.transpose,
            rows=_inverse(rows),
            columns=_inverse(columns),
            relabel=_inverse(self.relabel),
        )

    def apply(self, puzzle: PuzzleLike) -> Puzzle:
        """A player's work and a stated solution go along with the clues."""
        self._require_box(boxes_of(puzzle := as_puzzle(puzzle)))
        labels = (None, *self.relabel)

        def image(grid: Grid | None) -> Grid | None:
            return grid and self._moved(grid, lambda value: labels[value or 0])

        marks = puzzle.candidates and self._moved(
            puzzle.candidates, lambda values: values and _picked(self.relabel, values)
        )
        grids = {key: image(getattr(puzzle, key)) for key in ("givens", "entries", "solution")}
        return replace(puzzle, candidates=marks, **grids)  # type: ignore[arg-type]

    def move(self, cell: Cell) -> Cell:
        """Where a cell goes."""
        row, column = reversed(cell) if self.transpose else cell
        return Cell(self.rows.index(row + 1), self.columns.index(column + 1))

    def to_json(self) -> Record:
        return {key: getattr(self, key) for key in ("transpose", "rows", "columns", "relabel")}

    def sentence(self, symbols: Sequence[str] = ()) -> str:
        if self.transpose:
            text = _("Transpose, take rows {rows} and columns {columns}, and relabel as {relabel}.")
        else:
            text = _("Take rows {rows} and columns {columns}, and relabel as {relabel}.")
        labels = _picked(symbols, self.relabel) if symbols else self.relabel
        rows, columns, relabel = (spelt(each) for each in (self.rows, self.columns, labels))
        return text.format(rows=rows, columns=columns, relabel=relabel)

    @staticmethod
    def heading() -> tuple[str, ...]:
        return _("Transpose"), _("Rows"), _("Columns"), _("Relabel")

    def in_table(self) -> tuple[str, ...]:
        turned = _("yes") if self.transpose else _("no")
        return turned, *map(spelt, (self.rows, self.columns, self.relabel))

    def figure(self) -> Figure:
        return Figure((), notes=(self.sentence(),))

    def _moved(
        self, grid: Sequence[Sequence[T]], relabelled: Callable[[T], T]
    ) -> tuple[tuple[T, ...], ...]:
        turned = list(zip(*grid, strict=True)) if self.transpose else grid
        rows = (_picked(row, self.columns) for row in _picked(turned, self.rows))
        return tuple(tuple(map(relabelled, row)) for row in rows)

    def _require_box(self, box: Boxes) -> None:
        if box != self.box:
            ours, theirs = ("{}x{}".format(*shape(each)) for each in (self.box, box))
            raise IllegalError(f"the symmetry is for {ours} boxes, not {theirs}")


def spelt(order: Sequence[object]) -> str:
    """As the options of `transform` take it."""
    words = list(map(str, order))
    return ("," if max(map(len, words)) > 1 else "").join(words)


def _picked(items: Sequence[T], places: Iterable[int]) -> tuple[T, ...]:
    return tuple([items[place - 1] for place in places])


def _inverse(order: Order) -> Order:
    return tuple(order.index(place) + 1 for place in sorted(order))


def _order(items: Iterable[int] | None, size: int, what: str) -> Order:
    same = range(1, size + 1)
    order = tuple(same if items is None else (whole(item) or 0 for item in items))
    if sorted(order) != list(same):
        raise IllegalError(f"{what} must list each of 1 to {size} once")
    return order


def _lines(items: Iterable[int] | None, size: int, width: int, lines: str, group: str) -> Order:
    order = _order(items, size, f"the {lines}")
    for first, *others in in_rows(order, width):
        for other in others:
            if (other - 1) // width != (first - 1) // width:
                raise IllegalError(
                    f"{lines} {first} and {other} are in different {group}s, "
                    f"so they can't share a {group} in the new order"
                )
    return order
