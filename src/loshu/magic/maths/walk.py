"""The Siamese method, step by step."""

from dataclasses import dataclass
from typing import NamedTuple

from loshu.core.cell import Cell
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_WALK_ORDER
from loshu.core.messages import _
from loshu.core.options import Order
from loshu.core.stored import Record
from loshu.draw import Drawable, number_squares
from loshu.draw.scene import Figure
from loshu.grid.square import require_order
from loshu.magic.square import Square


class Step(NamedTuple):
    """The placing of one number."""

    value: int
    cell: Cell
    technique: str  # "start", "up-right", "wrap" or "down"

    def __str__(self) -> str:
        return {
            "start": _("{value} goes in the middle of the top row, {cell}."),
            "up-right": _("{value} goes one up and one right, to {cell}."),
            "wrap": _("{value} goes one up and one right, wrapping round to {cell}."),
            "down": _("Up and right is taken, so {value} goes one down, to {cell}."),
        }[self.technique].format(value=self.value, cell=self.cell)

    def to_json(self) -> Record:
        place = [{"cell": str(self.cell), "value": self.value}]
        return {"technique": self.technique, "text": str(self), "place": place}


@dataclass(frozen=True)
class Walk(Drawable):
    """The steps of the Siamese method, and the square that they make."""

    square: Square
    steps: tuple[Step, ...]

    def to_json(self) -> Record:
        return self.square.to_json() | {"steps": [step.to_json() for step in self.steps]}

    def figure(self) -> Figure:
        """Draw the square after each of the first two rounds, and at the end."""
        order, grid = self.square.size, self.square.grid
        stages = [
            number_squares.panel(
                tuple(tuple(n if n and n <= last else None for n in row) for row in grid),
                rings=[step.cell for step in self.steps[:last] if step.technique == "down"],
                label=_("Up to {n}").format(n=last),
            )
            for last in sorted({order, min(2 * order, order**2), order**2})
        ]
        return Figure(tuple(stages), notes=(*map(str, self.steps), *self.square.sentences()))


def walk(size: Order) -> Walk:
    """Build a square of an odd order by the Siamese method. Return the `steps` and the `square`.

    >>> from loshu import magic
    >>> print(magic.walk(3).steps[3])
    Up and right is taken, so 4 goes one down, to r3c1.
    """
    if (order := require_order(size, MAX_WALK_ORDER)) % 2 == 0:
        cause = _("the Siamese walk needs an odd order, not {order}")
        raise IllegalError(cause.format(order=order))
    rows = [[0] * order for _row in range(order)]
    steps = []
    r, c, technique = 0, order // 2, "start"
    for value in range(1, order * order + 1):
        rows[r][c] = value
        steps.append(Step(value, Cell(r, c), technique))
        if value % order == 0:
            r, technique = r + 1, "down"
        else:
            technique = "wrap" if r == 0 or c == order - 1 else "up-right"
            r, c = (r - 1) % order, (c + 1) % order
    return Walk(Square(rows), tuple(steps))
