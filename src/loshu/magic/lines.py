"""The lines of a square that must add up, by the kind of square."""

from collections.abc import Iterator
from typing import NamedTuple

from loshu.core.errors import unknown_name
from loshu.core.messages import _

KINDS = ("magic", "semi-magic", "pandiagonal", "associative", "ultramagic", "most-perfect")


class Line(NamedTuple):
    """Cells that must add up to their share of the magic sum: k / n of it, for k cells."""

    name: str
    cells: range | tuple[int, ...]


def require_kind(kind: str, choices: tuple[str, ...] = KINDS) -> str:
    """Return the usual spelling of a kind of square. Raise if it is not one of the choices."""
    name = str(kind).lower().replace("_", "-").replace("semimagic", "semi-magic")
    if name not in choices:
        raise unknown_name(_("kind"), kind, list(choices))
    return name


def lines_of(size: int, kind: str = "magic") -> Iterator[Line]:
    """Yield the rows, the columns, the two diagonals, and then any further lines of the kind."""
    cells, half = range(size * size), size // 2

    def wrapped(name: str, *places: tuple[int, int]) -> Line:
        return Line(name, tuple(r % size * size + c % size for r, c in places))

    yield from (Line(f"r{r + 1}", cells[r * size : (r + 1) * size]) for r in range(size))
    yield from (Line(f"c{c + 1}", cells[c::size]) for c in range(size))
    if kind != "semi-magic":
        yield Line("diagonal", cells[:: size + 1])
        yield wrapped("antidiagonal", *((r, -1 - r) for r in range(size)))
    if kind in ("pandiagonal", "ultramagic", "most-perfect"):
        for c in range(1, size):
            yield wrapped(f"down{c}", *((r, c + r) for r in range(size)))
            yield wrapped(f"up{c}", *((r, -1 - c - r) for r in range(size)))
    if kind in ("associative", "ultramagic"):
        for cell in range((size * size + 1) // 2):
            yield Line(f"pair{cell + 1}", tuple({cell, cells[-1] - cell}))
    if kind == "most-perfect" and size > 1:
        for cell in cells:
            r, c = divmod(cell, size)
            yield wrapped(f"block{cell + 1}", (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1))
            if r < half:
                yield wrapped(f"far{cell + 1}", (r, c), (r + half, c + half))


def why_none(order: int, kind: str) -> str | None:
    """Return the reason why no normal square has this order and kind, or None if one has."""
    if order == 2:
        return _(
            "There is none of order 2: the first row and the first column share a cell, "
            "so their other two cells would have to be equal."
        )
    if order == 1 or kind in ("magic", "semi-magic"):
        return None
    if order % 4 == 2:
        if kind == "associative":
            return _(
                "There is no associative square of an order 4k + 2: each quarter of it would "
                "hold a quarter of the total, which is no whole number."
            )
        return _(
            "There is no pandiagonal square of an order 4k + 2: the cells in both odd rows and "
            "odd columns would hold a quarter of the total, which is no whole number."
        )
    if kind == "most-perfect" and order % 4:
        return _("A most-perfect square pairs cells half the order apart, so its order is even.")
    if order == 3 and kind != "associative":
        return _(
            "There is no pandiagonal square of order 3: the four lines through any cell cover "
            "the square, and would force that cell to be 5."
        )
    return None
