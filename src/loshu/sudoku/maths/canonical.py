"""Which puzzles are the same but for a symmetry. Only the clues count, and need not be valid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated, Any, NamedTuple

from loshu.core.cell import Grid
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError, LoshuError, UnsupportedError
from loshu.core.limits import MAX_LISTED_AUTOMORPHISMS
from loshu.core.messages import _, ngettext
from loshu.core.options import Jobs, Option, Timeout
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Table
from loshu.grid import picture
from loshu.grid.grids import packed, unpacked
from loshu.grid.rules import Boxes
from loshu.io.puzzle import PuzzleLike
from loshu.jobs import each_result
from loshu.sudoku import minlex
from loshu.sudoku.formats import as_puzzle, takes_puzzle
from loshu.sudoku.maths.requirements import boxes_of
from loshu.sudoku.maths.symmetry import Symmetry
from loshu.sudoku.puzzle import Puzzle

CLASSIC = Boxes(3, 3)


class Forms(NamedTuple):
    grids: Any  # an array in the shape of the input
    ids: Any


@dataclass(frozen=True)
class Canonical(Drawable):
    """The least form, a symmetry that gives it, and how many do. None is out of time."""

    puzzle: Puzzle
    grid: Grid | None = None
    symmetry: Symmetry | None = None
    automorphisms: int | None = None

    @property
    def timed_out(self) -> bool:
        return self.grid is None

    @property
    def id(self) -> str | None:
        return minlex.id_of(boxes_of(self.puzzle), packed(self.grid)) if self.grid else None

    def to_json(self) -> Record:
        return {
            "grid": self.grid,
            "id": self.id,
            "symmetry": self.symmetry and self.symmetry.to_json(),
            "automorphisms": self.automorphisms and str(self.automorphisms),
            "timed_out": self.timed_out,
        }

    def figure(self) -> Figure:
        if not (self.grid and self.symmetry and self.automorphisms):
            return _out_of_time()
        notes = f"id {self.id}", self.symmetry.sentence(), _how_many(self.automorphisms)
        return Figure((picture.scene(Puzzle(self.grid, self.puzzle.rules)),), notes=notes)


@dataclass(frozen=True)
class Equivalence(Drawable):
    """`symmetry` takes the first puzzle's clues to the second's. None is out of time."""

    equivalent: bool | None
    symmetry: Symmetry | None = None

    @property
    def timed_out(self) -> bool:
        return self.equivalent is None

    def __bool__(self) -> bool:
        if self.equivalent is None:
            raise LimitError("time ran out, so it is not known whether the puzzles are equivalent")
        return self.equivalent

    def to_json(self) -> Record:
        symmetry = self.symmetry and self.symmetry.to_json()
        return {"equivalent": self.equivalent, "symmetry": symmetry, "timed_out": self.timed_out}

    def figure(self) -> Figure:
        if self.symmetry:
            verdict = _("Equivalent: this symmetry takes the first to the second.")
            return Figure((), notes=(verdict, self.symmetry.sentence()))
        if self.timed_out:
            return _out_of_time()
        return Figure((), notes=(_("Not equivalent: no symmetry takes one to the other."),))


@dataclass(frozen=True)
class Automorphisms(Drawable):
    """The symmetries that leave the clues as they are, the identity first. Those that differ only
    on absent symbols are one. A very long list is cut short. None is out of time."""

    count: int | None
    symmetries: tuple[Symmetry, ...] = ()

    @property
    def timed_out(self) -> bool:
        return self.count is None

    def to_json(self) -> Record:
        listed = [symmetry.to_json() for symmetry in self.symmetries]
        return {
            "count": self.count and str(self.count),
            "symmetries": listed,
            "timed_out": self.timed_out,
        }

    def figure(self) -> Figure:
        if self.count is None:
            return _out_of_time()
        rows = tuple(symmetry.in_table() for symmetry in self.symmetries)
        notes = [_how_many(self.count)]
        if len(rows) < self.count:
            notes.append(_("Only the first {n} are listed.").format(n=f"{len(rows):,}"))
        return Figure((Table(Symmetry.heading(), rows),), notes=tuple(notes))


def _how_many(count: int) -> str:
    text = ngettext(
        "It has {n} automorphism, the identity.",
        "It has {n} automorphisms, with the identity.",
        count,
    )
    return text.format(n=f"{count:,}")


def _out_of_time() -> Figure:
    return Figure((), notes=(_("Unknown: time ran out before the least form was found."),))


@takes_puzzle
def canonical(puzzle: Puzzle, *, timeout: Timeout = None) -> Canonical:
    """The equivalent form that is least when read row by row, with an empty cell as 0."""
    box = boxes_of(puzzle)
    try:
        found = minlex.least_of(box, packed(puzzle.givens), Deadline(timeout))
    except OutOfTime:
        return Canonical(puzzle)
    symmetry, count = next(minlex.symmetries(box, found)), minlex.count_automorphisms(box, found)
    return Canonical(puzzle, unpacked(found.form, puzzle.size), symmetry, count)


def canonical_many(puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None) -> Forms:
    """For classic 9×9 puzzles, or an integer array of shape (n, 81) or (n, 9, 9)."""
    import numpy as np

    from loshu.sudoku.many import gathered, packs_of

    if isinstance(grids := gathered(puzzles), list):
        raise UnsupportedError("this takes only classic 9x9 puzzles; `canonical` takes others")
    packs, forms, ids = [bytes(pack.cells) for pack in packs_of(grids)], bytearray(), []
    for some_forms, some_ids in each_result("least forms", _forms_and_ids, packs, jobs, Deadline()):
        forms += some_forms
        ids += some_ids
    return Forms(np.frombuffer(forms, np.uint8).reshape(grids.shape), np.array(ids, np.str_))


def _forms_and_ids(pack: bytes, deadline: Deadline) -> tuple[bytes, list[str]]:
    forms = [each.form for each in minlex.least_of_each(CLASSIC, pack)]
    return b"".join(forms), [minlex.id_of(CLASSIC, form) for form in forms]


def _plain(value: PuzzleLike, which: str) -> Puzzle:
    try:
        boxes_of(puzzle := as_puzzle(value))
    except LoshuError as error:
        raise error if error.file else error.unplaced(f"the {which} puzzle") from None
    return puzzle


_puzzle = partial(Option, is_positional=True, is_source=True)


def equivalent(
    first: Annotated[PuzzleLike, _puzzle("FIRST", "A file, - or a puzzle as text.")],
    second: Annotated[PuzzleLike, _puzzle("SECOND", "Another.")],
    *,
    timeout: Timeout = None,
) -> Equivalence:
    one, other, deadline = _plain(first, "first"), _plain(second, "second"), Deadline(timeout)
    if (box := boxes_of(one)) != boxes_of(other):
        return Equivalence(False)
    try:
        ours, theirs = (minlex.least_of(box, packed(p.givens), deadline) for p in (one, other))
    except OutOfTime:
        return Equivalence(None)
    if ours.form != theirs.form:
        return Equivalence(False)
    there, back = (next(minlex.symmetries(box, found)) for found in (ours, theirs))
    return Equivalence(True, there.then(back.inverse()))


@takes_puzzle
def automorphisms(puzzle: Puzzle, *, timeout: Timeout = None) -> Automorphisms:
    box, most = boxes_of(puzzle), MAX_LISTED_AUTOMORPHISMS
    try:
        found = minlex.least_of(box, packed(puzzle.givens), Deadline(timeout), keep=most)
    except OutOfTime:
        return Automorphisms(None)
    listed = tuple(islice(_there_and_back(box, found), most))
    return Automorphisms(minlex.count_automorphisms(box, found), listed)


def _there_and_back(box: Boxes, found: minlex.Least) -> Iterator[Symmetry]:
    moves = list(minlex.symmetries(box, found))
    back = moves[0].inverse()
    for idle in minlex.idle_symmetries(box, found.form):
        yield from (move.then(idle).then(back) for move in moves)
