"""The boxes of a Sudoku."""

import math
from collections.abc import Iterator
from typing import Self

from loshu.core.cell import Cell
from loshu.core.errors import IllegalError
from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.grid.constraints import Unit
from loshu.grid.rules.frame import Frame
from loshu.grid.rules.rule import UnitRule


@frozen()
class Boxes(UnitRule):
    """Rectangles of so many rows and columns."""

    type = "boxes"
    rows: int
    columns: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.rows, self.columns) < 2:
            raise IllegalError(_("a box needs whole numbers of rows and columns, from 2 up"))

    @classmethod
    def usual(cls, size: int) -> Self | None:
        """The shape nearest a square, and no taller than wide. A prime size has none."""
        rows = max((rows for rows in range(2, math.isqrt(size) + 1) if size % rows == 0), default=0)
        return cls(rows, size // rows) if rows else None

    def require_fit(self, frame: Frame) -> None:
        if self.rows * self.columns != (size := frame.size):
            cause = _("{rows}x{columns} boxes don't fit a {size}x{size} grid")
            raise IllegalError(cause.format(rows=self.rows, columns=self.columns, size=size))

    def label(self, cell: Cell) -> tuple[int, int]:
        """Return what just the cells of this cell's box share."""
        return cell.row // self.rows, cell.column // self.columns

    def units(self, frame: Frame) -> Iterator[Unit]:
        size = frame.size
        first = [r * size + c for r in range(self.rows) for c in range(self.columns)]
        for box in range(size):
            band, stack = divmod(box, self.rows)
            corner = band * self.rows * size + stack * self.columns
            yield Unit("box", box + 1, tuple(corner + cell for cell in first))

    def phrase(self) -> str:
        return _("the boxes of {rows}×{columns}").format(rows=self.rows, columns=self.columns)
