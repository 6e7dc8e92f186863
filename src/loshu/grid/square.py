"""A full square of whole numbers, of any size. NumPy is imported when the first one is made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from loshu.core import stored
from loshu.core.cell import Cell, Grid, square_table
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, LimitError, quoted
from loshu.core.limits import MAX_SQUARE_ORDER
from loshu.core.messages import _, grouped
from loshu.core.numbers import require_whole
from loshu.draw import Drawable, number_squares
from loshu.draw.scene import Figure

if TYPE_CHECKING:
    from numpy.typing import NDArray

_EXACT_FLOAT = 2**53


def require_order(order: object, most: int = MAX_SQUARE_ORDER) -> int:
    """Return a square's order as an int. Raise unless it is a whole number from 1 to `most`."""
    if isinstance(order, str) or (whole := stored.whole(order)) is None or whole < 1:
        cause = _("the order is a whole number from 1 up, not {order}")
        raise IllegalError(cause.format(order=quoted(order)))
    if whole > most:
        cause = _("order {order} is over the limit of {most}")
        raise LimitError(cause.format(order=quoted(whole)[1:-1], most=grouped(most)))
    return whole


def rows_of(rows: Any) -> list[list[Any]]:
    """Return a square's rows as lists, from lists, an array or a frame. A masked cell is None."""
    if hasattr(rows, "__array__") and not hasattr(rows, "tolist"):
        rows = rows.__array__()
    if getattr(getattr(rows, "dtype", None), "kind", "") == "f":
        rows = _exact_floats(rows)
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    return square_table(rows, _("the square"), MAX_SQUARE_ORDER)


def _exact_floats(array: Any) -> Any:
    """Widen an array of floats. Raise if an entry is so large that it has lost digits."""
    import numpy as np

    exact_below = min(2 ** (np.finfo(array.dtype).nmant + 1), _EXACT_FLOAT)
    if (np.isfinite(array) & (abs(array) >= exact_below)).any():
        cause = _("{dtype} has lost the last digits of numbers from {least} up")
        raise IllegalError(cause.format(dtype=array.dtype, least=grouped(exact_below)))
    return array.astype(float)


def as_grid(rows: Any) -> Grid:
    """Return a checked square of whole numbers. None and NaN are blanks, and 0 is an entry."""
    table = rows_of(rows)
    for r, row in enumerate(table):
        if set(map(type, row)) != {int}:
            row[:] = (_entry(value, Cell(r, c)) for c, value in enumerate(row))
        require_whole(max(map(abs, filter(None, row)), default=0), _("an entry"))  # not too long
    return tuple(map(tuple, table))


def _entry(value: Any, cell: Cell) -> int | None:
    if value is None or value != value:
        return None
    value = value.item() if hasattr(value, "item") else value  # NumPy's own scalars
    if isinstance(value, float) and _EXACT_FLOAT <= abs(value) < float("inf"):
        cause = _("{cell} is the float {value}, which has lost its last digits")
        raise IllegalError(cause.format(cell=cell, value=value))
    if isinstance(value, str) or (whole := stored.whole(value)) is None:
        cause = _("row {row} has {value}, which is not a whole number")
        raise IllegalError(cause.format(row=cell.row + 1, value=quoted(value)))
    return whole


class Square(Drawable):
    """An immutable full square. NumPy takes it as an array of int64, or of Python's integers."""

    family: ClassVar[str]

    def __init__(self, rows: Iterable[Iterable[int]], seed: int | None = None) -> None:
        import numpy as np

        self.seed = seed  # that built it, if it is random
        rows = rows.array if isinstance(rows, Square) else rows
        if type(rows) is np.ndarray and rows.dtype.kind == "i" and rows.shape == rows.shape[:1] * 2:
            require_order(len(rows))
            array = rows.astype(np.int64, order="C")
        else:
            array = np.array(as_grid(rows), object)
            if len(blanks := np.argwhere(np.equal(array, np.array(None)))):
                cell = Cell(*blanks[0].tolist())
                cause = _("{cell} is blank, and this needs a full square")
                raise IllegalError(cause.format(cell=cell))
            array = array.astype(np.int64) if np.abs(array).max() < 2**63 else array
        array.flags.writeable = False
        self._array: NDArray[Any] = array

    @property
    def array(self) -> NDArray[Any]:
        """The entries, read-only. `numpy.array(square)` gives a copy."""
        return self._array

    @property
    def size(self) -> int:
        return len(self._array)

    @cached_property
    def grid(self) -> Grid:
        return tuple(map(tuple, self.tolist()))

    def tolist(self) -> list[list[int]]:
        return self._array.tolist()  # type: ignore[no-any-return]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self._array.__array__(dtype, copy=copy)

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Any]:
        return iter(self._array)

    def __getitem__(self, index: Any) -> Any:
        return self._array[index]

    def __eq__(self, other: object) -> bool:
        return self.grid == other.grid if isinstance(other, Square) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.grid)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._array, self.seed)

    def __repr__(self) -> str:
        return f"Square({self.tolist()})" if self.size <= 16 else f"<square of order {self.size}>"

    def sentences(self) -> Iterator[str]:
        """Yield what is printed under the square."""
        return iter(())

    def figure(self) -> Figure:
        return Figure((number_squares.panel(self.grid),), notes=tuple(self.sentences()))

    def to_json(self) -> stored.Record:
        seed = {} if self.seed is None else {"seed": self.seed}
        return stored.header(self.family, Credits()) | {"grid": self.grid} | seed
