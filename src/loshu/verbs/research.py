"""What the results of censuses, searches and other long computations have in common."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import field
from typing import ClassVar

from loshu.core.frozen import frozen
from loshu.core.stored import Record, as_json
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Panel

Contents = Iterator[Panel | str]


@frozen()
class ResearchResult(Drawable):
    """The result of work that a timeout can cut short. What was not found in time is None.

    A subclass lists the attributes for its JSON in `json_fields`. Those that are also in `counts`
    are written as strings of digits, since many JSON readers round long numbers.
    """

    json_fields: ClassVar[tuple[str, ...]] = ()
    counts: ClassVar[tuple[str, ...]] = ("count", "distinct", "reduced")

    timed_out: bool = field(default=False, kw_only=True)

    @abstractmethod
    def contents(self) -> Contents:
        """Yield the pictures, tables and sentences that show the result."""

    def figure(self) -> Figure:
        parts = list(self.contents())
        panels = tuple(part for part in parts if not isinstance(part, str))
        return Figure(panels, notes=tuple(part for part in parts if isinstance(part, str)))

    def to_json(self) -> Record:
        record = {name: as_json(getattr(self, name)) for name in self.json_fields}
        known = (name for name in self.counts if record.get(name) is not None)
        return record | {name: str(round(record[name])) for name in known}
