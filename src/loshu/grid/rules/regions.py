"""The regions of a jigsaw Sudoku."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.grid.geometry import Unit
from loshu.grid.grids import rows_of
from loshu.grid.rules.rule import Rule


@dataclass(frozen=True, init=False)
class Regions(Rule):
    """Jigsaw regions, from rows of any labels. They are numbered from 1, in reading order."""

    type = "regions"
    grid: tuple[tuple[int, ...], ...]

    def __init__(self, labels: Iterable[Iterable[Hashable]]) -> None:
        rows = rows_of(labels, "the map of regions")
        try:
            sizes = Counter(label for row in rows for label in row)
        except TypeError:
            raise IllegalError("a region's label must be a number or text") from None
        for label, cells in sizes.items():
            if cells != len(rows):
                raise IllegalError(f"region {quoted(label)} has {cells} cells, not {len(rows)}")
        numbers = {label: number for number, label in enumerate(sizes, 1)}
        object.__setattr__(self, "grid", tuple(tuple(map(numbers.get, row)) for row in rows))

    def phrase(self) -> str:
        return _("the jigsaw regions")

    def units(self, size: int) -> Iterator[Unit]:
        if len(self.grid) != size:
            raise IllegalError(
                f"the regions are for size {len(self.grid)}, and the grid has {size}"
            )
        flat = [number for row in self.grid for number in row]
        for region in range(1, size + 1):
            yield Unit("region", region, tuple(c for c, at in enumerate(flat) if at == region))

    @classmethod
    def from_json(cls, record: Record) -> Self:
        return cls(record.get("grid", ()))
