"""Candidates that bind, as in Sukaku."""

from collections.abc import Iterable

from loshu.core.errors import IllegalError
from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.grid.constraints import mask_of
from loshu.grid.grids import Marks, as_marks
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import Rule


@frozen(init=False)
class Allowed(Rule):
    """Pencil marks that bind, as in Sukaku: the values that each cell may take, or None for any."""

    type = "allowed"
    grid: Marks

    def __init__(self, values: Iterable[Iterable[Iterable[int] | None]]) -> None:
        object.__setattr__(self, "grid", as_marks(values, _("the allowed values")))

    def require_fit(self, frame: Frame) -> None:
        if len(self.grid) != frame.size:
            cause = _("the allowed values are for size {n}, not {wanted}")
            raise IllegalError(cause.format(n=len(self.grid), wanted=frame.size))

    def holds(self, grid: Filled, frame: Frame) -> bool:
        marks = ((value, self.grid[row][column]) for (row, column), value in grid.items())
        return all(values is None or value in values for value, values in marks)

    def sentence(self, frame: Frame) -> str:
        return _("A cell with small symbols takes one of them.")

    def phrase(self) -> str:
        return _("the candidates (each cell must take one of its pencil marks)")

    def masks(self) -> list[int]:
        every = (1 << len(self.grid)) - 1
        return [every if cell is None else mask_of(cell) for row in self.grid for cell in row]
