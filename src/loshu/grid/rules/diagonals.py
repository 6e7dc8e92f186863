"""The long diagonals, as in Sudoku X."""

from collections.abc import Iterator
from typing import Literal

from loshu.core.errors import IllegalError, quoted
from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.grid.constraints import Unit
from loshu.grid.rules.frame import Frame
from loshu.grid.rules.rule import UnitRule


@frozen()
class Diagonals(UnitRule):
    """Both long diagonals, or only the one from the top left ("main") or the top right ("anti")."""

    type = "diagonals"
    only: Literal["main", "anti"] | None = None

    def __post_init__(self) -> None:
        if self.only not in (None, "main", "anti"):
            cause = _("a diagonal is 'main' or 'anti', not {value}")
            raise IllegalError(cause.format(value=quoted(self.only)))

    def units(self, frame: Frame) -> Iterator[Unit]:
        size = frame.size
        if self.only != "anti":
            yield Unit("diagonal", 1, tuple(i * size + i for i in range(size)))
        if self.only != "main":
            yield Unit("diagonal", 2, tuple(i * size + size - 1 - i for i in range(size)))

    def phrase(self) -> str:
        return _("the marked diagonal") if self.only else _("both diagonals")

    def sentence(self, frame: Frame) -> str:
        if self.only:
            return _("The marked diagonal also holds each symbol once.")
        return _("Both diagonals also hold each symbol once.")
