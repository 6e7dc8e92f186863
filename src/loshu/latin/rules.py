"""The rules that a puzzle may add to its rows and columns. A new one is a class and a table row."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from loshu.core.errors import IllegalError, UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.stored import Record, whole
from loshu.latin.geometry import Unit, mask_of
from loshu.latin.grids import Marks, as_marks, rows_of


class Rule(ABC):
    type: ClassVar[str]

    def units(self, size: int) -> Iterable[Unit]:
        """The units that it adds. Raises IllegalError where it does not fit the size."""
        return ()

    @abstractmethod
    def phrase(self) -> str:
        """Its name in a sentence, after "This rests on"."""

    @abstractmethod
    def to_json(self) -> Record: ...

    @classmethod
    @abstractmethod
    def from_json(cls, record: Record) -> Self: ...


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

    def to_json(self) -> Record:
        return {"type": self.type, "rows": self.rows, "columns": self.columns}

    @classmethod
    def from_json(cls, record: Record) -> Self:
        return cls(whole(record.get("rows")) or 0, whole(record.get("columns")) or 0)


@dataclass(frozen=True)
class Diagonals(Rule):
    """Both long diagonals, or only the one from the top left ("main") or the top right ("anti")."""

    type = "diagonals"
    only: Literal["main", "anti"] | None = None

    def __post_init__(self) -> None:
        if self.only not in (None, "main", "anti"):
            raise IllegalError(f"a diagonal is 'main' or 'anti', not {quoted(self.only)}")

    def units(self, size: int) -> Iterator[Unit]:
        if self.only != "anti":
            yield Unit("diagonal", 1, tuple(i * size + i for i in range(size)))
        if self.only != "main":
            yield Unit("diagonal", 2, tuple(i * size + size - 1 - i for i in range(size)))

    def phrase(self) -> str:
        return _("the marked diagonal") if self.only else _("both diagonals")

    def to_json(self) -> Record:
        return {"type": self.type} | ({"only": self.only} if self.only else {})

    @classmethod
    def from_json(cls, record: Record) -> Self:
        return cls(record.get("only"))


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

    def to_json(self) -> Record:
        return {"type": self.type, "grid": self.grid}

    @classmethod
    def from_json(cls, record: Record) -> Self:
        return cls(record.get("grid", ()))


@dataclass(frozen=True, init=False)
class Allowed(Rule):
    """Pencil marks that bind, as in Sukaku: the values that each cell may take, or None for any."""

    type = "allowed"
    grid: Marks

    def __init__(self, values: Iterable[Iterable[Iterable[int] | None]]) -> None:
        object.__setattr__(self, "grid", as_marks(values, "the allowed values"))

    def units(self, size: int) -> Iterable[Unit]:
        if len(self.grid) != size:
            raise IllegalError(f"the allowed values are for size {len(self.grid)}, not {size}")
        return ()

    def phrase(self) -> str:
        return _("the candidates (each cell must take one of its pencil marks)")

    def masks(self) -> list[int]:
        every = (1 << len(self.grid)) - 1
        return [every if cell is None else mask_of(cell) for row in self.grid for cell in row]

    def to_json(self) -> Record:
        return {"type": self.type, "grid": self.grid}

    @classmethod
    def from_json(cls, record: Record) -> Self:
        return cls(record.get("grid", ()))


RULES: tuple[type[Rule], ...] = (Boxes, Regions, Diagonals, Allowed)


def rule_from_json(record: object) -> Rule:
    if not isinstance(record, dict) or "type" not in record:
        raise UnreadableError(f"a rule must be an object with a `type`, not {quoted(record)}")
    for rule in RULES:
        if record["type"] == rule.type:
            # A field that we passed over could change the rule's meaning.
            if unknown := record.keys() - {"type", *rule.__annotations__}:
                raise UnsupportedError(
                    f"the rule {rule.type!r} has no field {quoted(min(unknown))}"
                )
            return rule.from_json(record)
    raise UnsupportedError(f"the rule {quoted(record['type'])} is not supported")
