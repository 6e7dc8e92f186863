"""Orthogonal mates. A square has one exactly if its cells split into disjoint transversals."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, permutations

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_TRANSVERSALS
from loshu.core.messages import _, grouped
from loshu.core.options import Timeout
from loshu.core.stored import Record
from loshu.draw import number_squares
from loshu.grid.puzzle import Puzzle
from loshu.latin.formats import takes_puzzle
from loshu.latin.maths import pairs
from loshu.latin.maths.groups import Group, Rows, group_of
from loshu.latin.maths.transversal import Columns, definition, each_transversal, rows_of
from loshu.verbs.research import Contents, ResearchResult


@dataclass(frozen=True)
class Mate(ResearchResult):
    """An orthogonal `grid`. It is None if there is none, and also if the search `timed_out`."""

    puzzle: Puzzle
    grid: Grid | None

    @property
    def pair(self) -> pairs.Pair | None:
        return pairs.Pair(self.puzzle.givens, self.grid) if self.grid else None

    def contents(self) -> Contents:
        yield number_squares.panel(self.puzzle.marks(self.puzzle.givens), label="A")
        if pair := self.pair:
            yield number_squares.panel(pair.second, label="B")
            yield from pair.contents()
        elif self.timed_out:
            yield _("Time ran out, so it is unknown whether the square has an orthogonal mate.")
        else:
            yield _(
                "The square has no orthogonal mate. Each symbol of a mate would mark a "
                "transversal, and the cells can't be split into transversals."
            )
            yield definition()

    def to_json(self) -> Record:
        if self.timed_out:  # with no `grid`, since null says that there is none
            return {"timed_out": True}
        return {"grid": self.grid, "timed_out": False} | (self.pair.to_json() if self.pair else {})


def split(rows: Rows, deadline: Deadline) -> list[Columns] | None:
    """Return disjoint transversals that cover the square, or None. It is an exact cover search."""
    size = len(rows)
    found = list(islice(each_transversal(rows, deadline), MAX_TRANSVERSALS + 1))
    if len(found) > MAX_TRANSVERSALS:
        cause = _("the square is over the limit of {most} transversals")
        raise LimitError(cause.format(most=grouped(MAX_TRANSVERSALS)))
    through = [0] * size**2  # the transversals through each cell, as a bit set
    for number, columns in enumerate(found):
        deadline.check()
        for r, c in enumerate(columns):
            through[r * size + c] |= 1 << number

    def cover(usable: int, cells: list[int]) -> list[Columns] | None:
        if not cells:
            return []
        deadline.check()
        choices = min([usable & through[cell] for cell in cells], key=int.bit_count)
        while choices:
            choices ^= 1 << (number := choices.bit_length() - 1)
            own, left = {r * size + c for r, c in enumerate(found[number])}, usable
            for cell in own:
                left &= ~through[cell]
            if (rest := cover(left, [cell for cell in cells if cell not in own])) is not None:
                return [found[number], *rest]
        return None

    return cover((1 << len(found)) - 1, list(range(size**2)))


def _translates(rows: Rows, group: Group, deadline: Deadline) -> list[Columns] | None:
    """Split a group's table, by moving one transversal with each element in turn."""
    if group.has_no_transversal():
        return None
    if len(rows) % 2:  # the elements' squares all differ, so the diagonal is a transversal
        first = tuple(rows[0].index(row[0]) for row in rows)
    else:
        first = next(each_transversal(rows, deadline))
    return [tuple(first[r] for r in moved) for moved in group.products]


@takes_puzzle
def mate(puzzle: Puzzle, *, timeout: Timeout = None) -> Mate:
    """Return a Latin square that is orthogonal to a full one, as `grid`, or None if none is.

    If `timeout` seconds pass first, `timed_out` is true and nothing is known. `pair` has the magic
    or semi-magic square that the two give.

    >>> from loshu import latin
    >>> latin.mate("1 2 3 / 2 3 1 / 3 1 2").grid
    ((1, 2, 3), (3, 1, 2), (2, 3, 1))
    >>> print(latin.mate(latin.build(4)).grid)
    None
    """
    rows, deadline = rows_of(puzzle), Deadline(timeout)
    try:
        group = group_of(rows)
        parts = _translates(rows, group, deadline) if group else split(rows, deadline)
    except OutOfTime:
        return Mate(puzzle, None, timed_out=True)
    if parts is None:
        return Mate(puzzle, None)
    size = len(rows)
    symbols = {(r, c): columns[0] + 1 for columns in parts for r, c in enumerate(columns)}
    grid = tuple(tuple(symbols[r, c] for c in range(size)) for r in range(size))
    return Mate(puzzle, pairs.relabelled(pairs.Pair(puzzle.givens, grid)).second)


def reduced_squares(size: int) -> Iterator[Rows]:
    """Yield each Latin square of a small order whose first row and column are in order."""
    masks = {
        row: sum(1 << c * size + s for c, s in enumerate(row)) for row in permutations(range(size))
    }

    def below(rows: Rows, usable: list[tuple[int, ...]]) -> Iterator[Rows]:
        if len(rows) == size:
            yield rows
        usable = [row for row in usable if not masks[row] & masks[rows[-1]]]
        for row in usable:
            if row[0] == len(rows):
                yield from below((*rows, row), usable)

    return below((tuple(range(size)),), list(masks))
