"""The boxes of a Sudoku."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.stored import Record, whole
from loshu.grid.geometry import Unit
from loshu.grid.rules.rule import Rule


@dataclass(frozen=True)
class Boxes(Rule):
    """Rectangles of so many rows and columns."""

    type = "boxes"
    rows: int
    columns: int

    def __post_init__(self) -> None:
        if not all(isinstance(side, int) and side > 1 for side in (self.rows, self.columns)):
            raise IllegalError("a box needs whole numbers of rows and columns, from 2 up")

    @classmethod
    def usual(cls, size: int) -> Self | None:
        """The shape nearest a square, and no taller than wide. A prime size has none."""
        rows = max((rows for rows in range(2, math.isqrt(size) + 1) if size % rows == 0), default=0)
        return cls(rows, size // rows) if rows else None

    def units(self, size: int) -> Iterator[Unit]:
        if self.rows * self.columns != size:
            raise IllegalError(f"{self.rows}x{self.columns} boxes don't fit a {size}x{size} grid")
        first = [r * size + c for r in range(self.rows) for c in range(self.columns)]
        for box in range(size):
            band, stack = divmod(box, self.rows)
            corner = band * self.rows * size + stack * self.columns
            yield Unit("box", box + 1, tuple(corner + cell for cell in first))

    def phrase(self) -> str:
        return _("the boxes of {rows}×{columns}").format(rows=self.rows, columns=self.columns)

    @classmethod
    def from_json(cls, record: Record) -> Self:
        return cls(whole(record.get("rows")) or 0, whole(record.get("columns")) or 0)
