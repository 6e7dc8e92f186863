"""The regions of a jigsaw Sudoku."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Self

from loshu.core.cell import Cell, in_rows
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, quoted
from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.grid.constraints import Unit
from loshu.grid.grids import rows_of
from loshu.grid.rules.boxes import Boxes
from loshu.grid.rules.frame import Frame, is_connected
from loshu.grid.rules.rule import UnitRule


@frozen(init=False)
class Regions(UnitRule):
    """Jigsaw regions, from rows of any labels. They are numbered from 1, in reading order."""

    type, variant = "regions", "jigsaw"
    grid: tuple[tuple[int, ...], ...]

    def __init__(self, labels: Iterable[Iterable[Hashable]]) -> None:
        rows = rows_of(labels, _("the map of regions"))
        try:
            sizes = Counter(label for row in rows for label in row)
        except TypeError:
            raise IllegalError(_("a region's label must be a number or text")) from None
        for label, cells in sizes.items():
            if cells != len(rows):
                cause = _("region {label} has {n} cells, not {wanted}")
                raise IllegalError(cause.format(label=quoted(label), n=cells, wanted=len(rows)))
        numbers = {label: number for number, label in enumerate(sizes, 1)}
        object.__setattr__(self, "grid", tuple(tuple(map(numbers.get, row)) for row in rows))

    def phrase(self) -> str:
        return _("the jigsaw regions")

    def require_fit(self, frame: Frame) -> None:
        if len(self.grid) != (size := frame.size):
            cause = _("the regions are for size {n}, and the grid has {size}")
            raise IllegalError(cause.format(n=len(self.grid), size=size))

    def label(self, cell: Cell) -> int:
        return self.grid[cell.row][cell.column]

    def units(self, frame: Frame) -> Iterator[Unit]:
        flat = [number for row in self.grid for number in row]
        for region in range(1, frame.size + 1):
            yield Unit("region", region, tuple(c for c, at in enumerate(flat) if at == region))

    @classmethod
    def lay_out(cls, size: int, chance: Chance, is_crowded: bool) -> Iterator[Self]:
        """Start from boxes or rows, and let neighbouring regions trade cells, staying connected."""
        frame, boxes = Frame(size), Boxes.usual(size)
        labels = {cell: boxes.label(cell) if boxes else cell.row for cell in frame.cells}

        def cells_of(label: object) -> list[Cell]:
            return [cell for cell in frame.cells if labels[cell] == label]

        borders, start = list(frame.pairs()), labels.copy()
        tries = size * size * (5 if boxes else 50) // (8 if is_crowded else 1)
        while (tries := tries - 1) > 0 or labels == start:
            given, beside = chance.shuffled(chance.choice(borders))
            if (own := labels[given]) != (other := labels[beside]):
                near = [c for c in cells_of(other) if own in map(labels.get, frame.neighbours(c))]
                labels[given], labels[taken := chance.choice(near)] = other, own
                if not all(is_connected(cells_of(label)) for label in (own, other)):
                    labels[given], labels[taken] = own, other
        yield cls(in_rows(list(labels.values()), size))
