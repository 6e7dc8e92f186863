"""Sets of mutually orthogonal Latin squares, and why some orders have none."""

from dataclasses import dataclass
from math import isqrt

from loshu.core.cell import Grid
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, UnsupportedError
from loshu.core.limits import MAX_ORTHOGONAL_ORDER
from loshu.core.messages import _
from loshu.core.numbers import require_whole
from loshu.core.stored import Record
from loshu.draw import number_squares
from loshu.grid.square import require_order
from loshu.latin.maths.arrays import array_of, most_built
from loshu.latin.maths.pairs import Pair, magic_order
from loshu.verbs.research import Contents, ResearchResult


@dataclass(frozen=True)
class OrthogonalSquares(ResearchResult):
    """Latin `grids` of which any two are orthogonal. `pair` is the first two."""

    grids: tuple[Grid, ...]
    seed: int | None = None

    @property
    def pair(self) -> Pair | None:
        return Pair(*self.grids[:2]) if self.grids[1:] else None

    def contents(self) -> Contents:
        for number, grid in enumerate(self.grids):
            label = chr(ord("A") + number) if number < 26 else str(number + 1)
            yield number_squares.panel(grid, label=label)
        if len(self.grids) > 2:
            yield _("Any two of the {n} Latin squares are orthogonal.").format(n=len(self.grids))
        yield from self.pair.contents() if self.pair else ()

    def to_json(self) -> Record:
        record = {"grids": self.grids} | (self.pair.to_json() if self.pair else {})
        return record | ({} if self.seed is None else {"seed": self.seed})


def orthogonal_squares(size: int, wanted: int, seed: int | None) -> OrthogonalSquares:
    """Construct the squares, in an order of rows and columns that makes the first two magic."""
    size = require_order(size, MAX_ORTHOGONAL_ORDER)
    wanted = require_whole(wanted, _("the number of squares"), 1)
    _require_possible(size, wanted)
    chance = Chance(seed or 0)
    names = [
        range(size) if seed is None else chance.shuffled(range(size)) for _k in range(wanted + 2)
    ]
    cells = {(names[0][r], names[1][c]): rest for r, c, *rest in array_of(size, wanted + 2)}

    def grids(rows: list[int], columns: list[int], how_many: int) -> tuple[Grid, ...]:
        return tuple(
            tuple(tuple(names[2 + k][cells[r, c][k]] + 1 for c in columns) for r in rows)
            for k in range(how_many)
        )

    rows = columns = list(range(size))
    if wanted > 1:
        rows, columns = magic_order(Pair(*grids(rows, columns, 2)), chance)
    return OrthogonalSquares(grids(rows, columns, wanted), seed)


def _require_possible(size: int, wanted: int) -> None:
    """Raise an error that says whether no such set exists, or only that Loshu can't make one."""
    if wanted <= (most := most_built(size)):
        return
    squares = _("{n} mutually orthogonal Latin squares of order {size}").format(n=wanted, size=size)
    if why := _why_none(size, wanted):
        raise IllegalError(_("there are no {squares}: {why}").format(squares=squares, why=why))
    if size == 10:
        cause = _("nobody has found {squares}: the most known is 2")
        raise UnsupportedError(cause.format(squares=squares))
    cause = _(
        "Loshu has no construction for {squares}, though they may exist; it makes up to {most}"
    )
    raise UnsupportedError(cause.format(squares=squares, most=most))


def _why_none(size: int, wanted: int) -> str | None:
    if size == 1:
        return _("that order has only one square")
    if size == 6:
        return _("not even two exist, as Tarry showed in 1900 for Euler's 36 officers")
    if wanted >= size:
        return _("an order n has at most n - 1, which here is {most}").format(most=size - 1)
    is_two_squares = any(isqrt(rest := size - a * a) ** 2 == rest for a in range(isqrt(size) + 1))
    if wanted == size - 1 and size % 4 in (1, 2) and not is_two_squares:
        return _(
            "they would make a projective plane of that order, "
            "which the Bruck-Ryser theorem rules out"
        )
    if (size, wanted) == (10, 9):
        return _(
            "they would make a projective plane of that order, which Lam, "
            "Thiel and Swiercz ruled out in 1989"
        )
    return None
