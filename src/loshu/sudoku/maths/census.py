"""How many Sudoku grids there are, and how many differ by more than a symmetry."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, NamedTuple

from loshu import latin
from loshu.core.deadline import Deadline, OutOfTime, watching
from loshu.core.errors import UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.options import Jobs, Option, Order, Timeout
from loshu.core.stored import Record, whole
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Table
from loshu.grid import search
from loshu.grid.grids import unpacked
from loshu.grid.rules import Boxes
from loshu.jobs import each_result
from loshu.sudoku.maths.symmetry import Symmetry, spelt
from loshu.sudoku.minlex import least_of_each
from loshu.sudoku.puzzle import Puzzle

COUNTED, LISTED = (4, 6, 9), (4, 6)


class BandClass(NamedTuple):
    """First bands in standard form that have equally many completions."""

    band: tuple[tuple[int, ...], ...]
    bands: int
    completions: int


class ConjugacyClass(NamedTuple):
    """Symmetries that each fix equally many grids, up to relabelling."""

    symmetry: Symmetry
    size: int
    fixed: int


@dataclass(frozen=True)
class Census(Drawable):
    """A figure is None if time ran out before it, and `distinct` also if it was not asked for."""

    size: int
    latin: int | None = None
    band_classes: tuple[BandClass, ...] = ()
    conjugacy_classes: tuple[ConjugacyClass, ...] = ()
    timed_out: bool = False
    tables: bool = False  # whether it prints them

    @property
    def rows_only(self) -> int:
        return int(math.factorial(self.size) ** self.size)

    @property
    def reduced(self) -> int | None:
        """The grids in standard form."""
        return sum(each.bands * each.completions for each in self.band_classes) or None

    @property
    def count(self) -> int | None:
        return self.reduced and self.reduced * math.factorial(self.size)

    @property
    def group_order(self) -> int | None:
        """The order of the group, without relabelling."""
        return sum(each.size for each in self.conjugacy_classes) or None

    @property
    def distinct(self) -> int | None:
        """By Burnside's lemma, the mean number of grids that a symmetry fixes."""
        return self.group_order and self._fixed() // self.group_order

    def _fixed(self) -> int:
        return sum(each.size * each.fixed for each in self.conjugacy_classes)

    def to_json(self) -> Record:
        names = "count", "distinct", "reduced", "rows_only", "latin", "group_order"
        figures = {name: (n := getattr(self, name)) and str(n) for name in names}
        bands = [
            {"band": band, "bands": str(bands), "completions": str(completions)}
            for band, bands, completions in self.band_classes
        ]
        classes = [
            {"symmetry": symmetry.to_json(), "size": str(size), "fixed": str(fixed)}
            for symmetry, size, fixed in self.conjugacy_classes
        ]
        tables = {"band_classes": bands, "conjugacy_classes": classes}
        return {"size": self.size} | figures | {"timed_out": self.timed_out} | tables

    def figure(self) -> Figure:
        tables = (self._band_table(), self._class_table()) if self.tables else ()
        return Figure(tuple(table for table in tables if table.rows), notes=(*self._sentences(),))

    def _sentences(self) -> Iterator[str]:
        def said(text: str, **figures: int | None) -> Iterator[str]:
            if all(figures.values()):
                yield text.format(order=self.size, **{k: f"{n:,}" for k, n in figures.items()})

        bands, classes = self.band_classes, self.conjugacy_classes
        yield from said(_("Fillings that obey the rows: {count}."), count=self.rows_only)
        yield from said(_("Latin squares of order {order}: {count}."), count=self.latin)
        yield from said(
            _("First bands in standard form: {count}. Classes of them: {classes}."),
            count=sum(each.bands for each in bands),
            classes=len(bands),
        )
        yield from said(_("Grids in standard form: {count}."), count=self.reduced)
        yield from said(_("Sudoku grids of order {order}: {count}."), count=self.count)
        yield from said(
            _("Symmetries: {count}, in {classes} conjugacy classes, of which {fixing} fix a grid."),
            count=self.group_order,
            classes=len(classes),
            fixing=sum(each.fixed > 0 for each in classes),
        )
        yield from said(_("Essentially different grids: {count}."), count=self.distinct)
        if self.timed_out:
            yield _("Unknown: time ran out before the count was complete.")

    def _band_table(self) -> Table:
        rows = tuple(
            (" ".join(map(spelt, band)), f"{bands:,}", f"{completions:,}")
            for band, bands, completions in self.band_classes
        )
        heading = _("First band"), _("Bands"), _("Completions, each")
        return Table(heading, rows, names=1, label=_("Classes of first bands"))

    def _class_table(self) -> Table:
        rows = tuple(
            (*symmetry.in_table()[:3], f"{size:,}", f"{fixed:,}")
            for symmetry, size, fixed in self.conjugacy_classes
            if fixed
        )
        heading = *Symmetry.heading()[:3], _("Symmetries"), _("Fixed grids, each")
        return Table(heading, rows, names=3, label=_("Conjugacy classes that fix a grid"))


def boxes_for(order: int, orders: tuple[int, ...], what: str) -> Boxes:
    if whole(order) not in orders or not (box := Boxes.usual(int(order))):
        raise UnsupportedError(f"{what} for orders {_in_english(orders)}, not {quoted(order)}")
    return box


def _in_english(orders: tuple[int, ...]) -> str:
    return f"{', '.join(map(str, orders[:-1]))} and {orders[-1]}"


def census(
    size: Order,
    *,
    distinct: Annotated[bool, Option("", "Also count the essentially different grids.")] = False,
    tables: Annotated[bool, Option("", "Print the classes of bands, and of symmetries.")] = False,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Census:
    """Counts the grids of order 4, 6 or 9 and, with `distinct`, the essentially different ones."""
    box, deadline = boxes_for(size, COUNTED, "grids are counted"), Deadline(timeout)
    found = Census(size := int(size), tables=tables)
    share = 40 if distinct else 100  # of the progress, for the bound
    with suppress(OutOfTime):
        found = replace(found, band_classes=_band_classes(box, jobs, deadline))
        with watching(progress=lambda done: deadline.poll(done * share // 100)):
            squares = latin.census(size, jobs=jobs, timeout=deadline.remaining()).count
        if not squares:
            raise OutOfTime
        found = replace(found, latin=squares)
        if distinct:
            classes = _conjugacy_classes(box, found.reduced or 0, jobs, deadline, share)
            found = replace(found, conjugacy_classes=classes)
        return found
    return replace(found, timed_out=True)


def _band_classes(box: Boxes, jobs: int | None, deadline: Deadline) -> tuple[BandClass, ...]:
    from loshu.sudoku.maths.counting.bands import bands_of, count_completions

    bands, sizes = zip(*bands_of(box).classes(), strict=True)
    counts = list(
        each_result("Sudoku census", partial(count_completions, box), bands, jobs, deadline, (0, 0))
    )
    return tuple(map(BandClass, bands, sizes, counts))


def _conjugacy_classes(
    box: Boxes, reduced: int, jobs: int | None, deadline: Deadline, percent: int
) -> tuple[ConjugacyClass, ...]:
    from loshu.sudoku.maths.counting.fixed import count_fixed
    from loshu.sudoku.maths.counting.group import conjugacy_classes

    members, sizes = zip(*conjugacy_classes(box), strict=True)
    # The identity comes first, and fixes every grid.
    fixed = [
        reduced,
        *each_result(
            "count of fixed grids", count_fixed, members[1:], jobs, deadline, (percent, 100)
        ),
    ]
    return tuple(map(ConjugacyClass, members, sizes, fixed))


def distinct_grids(size: Order) -> tuple[Puzzle, ...]:
    """The least form of every grid of order 4 or 6, in order."""
    box = boxes_for(size, LISTED, "grids are listed")
    size = box.rows * box.columns
    board = Puzzle([range(1, size + 1), *[[0] * size] * (size - 1)]).board
    grids = b"".join(search.solutions(board, search.ENDLESS, Deadline()))
    forms = {least.form for least in least_of_each(box, grids)}
    return tuple(Puzzle(unpacked(form, size)) for form in sorted(forms))
