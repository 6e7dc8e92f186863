"""Transversals: sets of cells with one in each row and each column, and one of each symbol."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import perm

from loshu.core.cell import Cell
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError, UnsupportedError
from loshu.core.grounds import is_in_doubt, unread_sentence
from loshu.core.messages import _, listed
from loshu.core.options import Timeout
from loshu.draw import number_squares
from loshu.grid.permutations import require_no_repeat
from loshu.grid.puzzle import Puzzle
from loshu.latin.formats import takes_puzzle
from loshu.latin.maths.groups import Rows, group_of
from loshu.verbs.research import Contents, ResearchResult

Columns = tuple[int, ...]  # a transversal, as its column in each row

_LARGEST_TABLE = 1_500_000  # entries, which take about 100 MB


@dataclass(frozen=True)
class Transversals(ResearchResult):
    """The `count` of a square's transversals, which is None if time ran out, and an `example`."""

    json_fields = ("count", "example", "timed_out")

    puzzle: Puzzle
    count: int | None
    example: tuple[Cell, ...] | None

    def contents(self) -> Contents:
        yield number_squares.panel(self.puzzle.marks(self.puzzle.givens), rings=self.example or ())
        yield definition()
        if self.count is None:
            yield _("Time ran out.")
        else:
            yield _("Transversals: {count}.").format(count=f"{self.count:,}")
        if self.example:
            yield _("One of them: {cells}.").format(cells=listed(self.example))


def definition() -> str:
    return _("A transversal has one cell in each row and each column, and holds each symbol once.")


def rows_of(puzzle: Puzzle) -> Rows:
    """Return a full Latin square's rows, with symbols from 0. Raise if it is anything else."""
    if is_in_doubt(puzzle):
        raise UnsupportedError(unread_sentence(puzzle.unread)).advising(_("use --ignore-unread"))
    require_no_repeat(puzzle, _("the square is not Latin"))
    if not puzzle.is_full:
        raise IllegalError(_("the square has blanks, and this needs a full one"))
    return tuple(tuple((value or 0) - 1 for value in row) for row in puzzle.givens)


def _partial(rows: Rows, deadline: Deadline) -> Iterator[tuple[int, Columns]]:
    """Yield each choice of a cell in each of these rows that repeats no column and no symbol.

    With it comes a mask, which has a bit for each column and then for each symbol that it uses.
    """
    masks = [[(1 << c | 1 << len(row) + s, c) for c, s in enumerate(row)][::-1] for row in rows]
    stack: list[tuple[int, Columns]] = [(0, ())]
    visits = 0
    while stack:
        if not visits % 4096:
            deadline.check()
        visits += 1
        used, columns = stack.pop()
        if len(columns) == len(rows):
            yield used, columns
        else:
            stack += [(used | m, (*columns, c)) for m, c in masks[len(columns)] if not used & m]


def each_transversal(rows: Rows, deadline: Deadline) -> Iterator[Columns]:
    return (columns for _used, columns in _partial(rows, deadline))


def _count(rows: Rows, deadline: Deadline) -> int:
    """Meet in the middle: tabulate the first rows, and look up what each choice below leaves."""
    size = len(rows)
    cut = max(k for k in range(size // 2 + 1) if perm(size, k) <= _LARGEST_TABLE)
    above = Counter(used for used, _columns in _partial(rows[:cut], deadline))
    everything = (1 << 2 * size) - 1
    return sum(above.get(everything ^ used, 0) for used, _c in _partial(rows[cut:], deadline))


@takes_puzzle
def transversals(puzzle: Puzzle, *, timeout: Timeout = None) -> Transversals:
    """Return the `count` of a full Latin square's transversals, and an `example`.

    If `timeout` seconds pass first, the count is None.

    >>> from loshu import latin
    >>> latin.transversals(latin.build(5)).count
    15
    """
    rows, deadline, example = rows_of(puzzle), Deadline(timeout), None
    if (group := group_of(rows)) and group.has_no_transversal():
        return Transversals(puzzle, 0, None)
    try:
        for columns in islice(each_transversal(rows, deadline), 1):
            example = tuple(Cell(r, c) for r, c in enumerate(columns))
        return Transversals(puzzle, _count(rows, deadline) if example else 0, example)
    except OutOfTime:
        return Transversals(puzzle, None, example, timed_out=True)
