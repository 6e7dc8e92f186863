"""Which puzzles differ only by a symmetry. Only the clues count, and they need not be valid."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated, Any, NamedTuple

from loshu.core.cell import Grid, packed
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError, LoshuError, UnsupportedError
from loshu.core.limits import MAX_LISTED_AUTOMORPHISMS
from loshu.core.messages import _, ngettext
from loshu.core.numbers import with_commas
from loshu.core.options import Jobs, Option, Timeout
from loshu.core.stored import Record
from loshu.draw.scene import Table
from loshu.grid import picture
from loshu.grid.grids import unpacked
from loshu.io.puzzle import PuzzleLike
from loshu.jobs import each_result
from loshu.sudoku import minlex
from loshu.sudoku.formats import as_puzzle, takes_puzzle
from loshu.sudoku.maths.requirements import boxes_of
from loshu.sudoku.maths.symmetry import Symmetry
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.research import Contents, ResearchResult


class Forms(NamedTuple):
    """The minlex forms and the ids of many puzzles, as NumPy arrays."""

    grids: Any  # an array in the shape of the input
    ids: Any


@dataclass(frozen=True)
class Canonical(ResearchResult):
    """A puzzle's minlex form, its id, a symmetry that gives the form, and how many do."""

    json_fields = "id", "symmetry", "automorphisms", "timed_out"
    counts = ("automorphisms",)

    puzzle: Puzzle
    grid: Grid | None = None
    id: str | None = None
    symmetry: Symmetry | None = None
    automorphisms: int | None = None

    def to_json(self) -> Record:
        return {"grid": self.grid} | super().to_json()  # which would copy the grid cell by cell

    def contents(self) -> Contents:
        if self.grid and self.symmetry:
            yield picture.scene(Puzzle(self.grid, self.puzzle.rules))
            yield f"id {self.id}"
            yield self.symmetry.sentence()
        yield _how_many(self.automorphisms)


@dataclass(frozen=True)
class Equivalence(ResearchResult):
    """True if the puzzles are equivalent. `symmetry` then takes the first to the second."""

    json_fields = "equivalent", "symmetry", "timed_out"

    equivalent: bool | None = None
    symmetry: Symmetry | None = None

    def __bool__(self) -> bool:
        if self.equivalent is None:
            cause = _("time ran out, so it is not known whether the puzzles are equivalent")
            raise LimitError(cause)
        return self.equivalent

    def contents(self) -> Contents:
        if self.symmetry:
            yield _("Equivalent: this symmetry takes the first to the second.")
            yield self.symmetry.sentence()
        elif self.timed_out:
            yield _out_of_time()
        else:
            yield _("Not equivalent: no symmetry takes one to the other.")


@dataclass(frozen=True)
class Automorphisms(ResearchResult):
    """The symmetries that leave the clues as they are, with the identity first.

    Those that differ only on absent symbols count as one. A very long list is cut short.
    """

    json_fields = "count", "symmetries", "timed_out"

    count: int | None = None
    symmetries: tuple[Symmetry, ...] = ()

    def contents(self) -> Contents:
        if self.symmetries:
            yield Table(Symmetry.heading(), tuple(each.in_table() for each in self.symmetries))
        yield _how_many(self.count)
        if len(self.symmetries) < (self.count or 0):
            yield with_commas(_("Only the first {n} are listed."), n=len(self.symmetries))


def _how_many(count: int | None) -> str:
    if count is None:
        return _out_of_time()
    text = ngettext(
        "It has {n} automorphism, the identity.",
        "It has {n} automorphisms, with the identity.",
        count,
    )
    return text.format(n=f"{count:,}")


def _out_of_time() -> str:
    return _("Unknown: time ran out before the minlex form was found.")


@takes_puzzle
def canonical(puzzle: Puzzle, *, timeout: Timeout = None) -> Canonical:
    """Return the puzzle's minlex form as `grid`, with its `id` and a `symmetry` that gives it.

    The minlex form is the equivalent puzzle that is least when read row by row, with an empty cell
    as 0. `automorphisms` counts the symmetries that leave the puzzle as it is. If `timeout` seconds
    pass first, all four are None.

    >>> from loshu import sudoku
    >>> sudoku.canonical("1..4.4...1.....1").grid[1]
    (None, 1, None, 2)
    """
    try:
        found = minlex.of(boxes_of(puzzle), packed(puzzle.givens), Deadline(timeout))
    except OutOfTime:
        return Canonical(puzzle, timed_out=True)
    grid, symmetry = unpacked(found.form, puzzle.size), next(found.symmetries())
    return Canonical(puzzle, grid, found.id, symmetry, found.count_automorphisms())


def canonical_many(puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None) -> Forms:
    """Return the minlex `grids` and the `ids` of many classic 9×9 puzzles, as two arrays.

    It takes any iterable of puzzles, or an integer array of shape (n, 81) or (n, 9, 9). `jobs` is
    the number of threads.

    >>> from loshu import sudoku
    >>> sudoku.canonical_many(sudoku.read("examples/classic.txt")).ids.tolist()
    ['2cec93eba7b89daf9ae79761']
    """
    import numpy as np

    from loshu.sudoku.many import gathered, packs_of

    if isinstance(grids := gathered(puzzles), list):
        raise UnsupportedError(_("this takes only classic 9x9 puzzles; `canonical` takes others"))
    packs, forms, ids = [bytes(pack.cells) for pack in packs_of(grids)], bytearray(), []
    for some_forms, some_ids in each_result("least forms", _forms_and_ids, packs, jobs, Deadline()):
        forms += some_forms
        ids += some_ids
    return Forms(np.frombuffer(forms, np.uint8).reshape(grids.shape), np.array(ids, np.str_))


def _forms_and_ids(pack: bytes, deadline: Deadline) -> tuple[bytes, list[str]]:
    found = list(minlex.of_each(pack))
    return b"".join([each.form for each in found]), [each.id for each in found]


def _with_plain_boxes(value: PuzzleLike, which: str) -> Puzzle:
    """Read one of the two puzzles. An error says which of them is at fault."""
    try:
        boxes_of(puzzle := as_puzzle(value))
    except LoshuError as error:
        raise error if error.file else error.unplaced(which) from None
    return puzzle


_puzzle = partial(Option, is_positional=True, is_source=True)


def equivalent(
    first: Annotated[PuzzleLike, _puzzle("FIRST", "A file, - or a puzzle as text.")],
    second: Annotated[PuzzleLike, _puzzle("SECOND", "Another.")],
    *,
    timeout: Timeout = None,
) -> Equivalence:
    """Return a value that is true if some symmetry takes the first puzzle to the second.

    Its `symmetry` is one that does. If `timeout` seconds pass first, `timed_out` is true, and
    asking for its truth raises a `LimitError`.

    >>> from loshu import sudoku
    >>> bool(sudoku.equivalent("1..4.4...1.....1", "2..3.3...2.....2"))
    True
    """
    one, other = (
        _with_plain_boxes(first, _("the first puzzle")),
        _with_plain_boxes(second, _("the second puzzle")),
    )
    deadline = Deadline(timeout)
    if (box := boxes_of(one)) != boxes_of(other):
        return Equivalence(False)
    try:
        ours, theirs = (minlex.of(box, packed(p.givens), deadline) for p in (one, other))
    except OutOfTime:
        return Equivalence(timed_out=True)
    if ours.form != theirs.form:
        return Equivalence(False)
    return Equivalence(True, next(ours.symmetries()).then(next(theirs.symmetries()).inverse()))


@takes_puzzle
def automorphisms(puzzle: Puzzle, *, timeout: Timeout = None) -> Automorphisms:
    """Return the `symmetries` that leave the puzzle as it is, and their `count`.

    At most 1,000 are listed. If `timeout` seconds pass first, the count is None.

    >>> from loshu import sudoku
    >>> sudoku.automorphisms("1234341221434321").count
    32
    """
    box, most = boxes_of(puzzle), MAX_LISTED_AUTOMORPHISMS
    try:
        found = minlex.of(box, packed(puzzle.givens), Deadline(timeout), keep=most)
    except OutOfTime:
        return Automorphisms(timed_out=True)
    return Automorphisms(found.count_automorphisms(), tuple(islice(found.automorphisms(), most)))
