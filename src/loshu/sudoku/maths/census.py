"""How many Sudoku grids there are, and how many are essentially different.

A grid is in *standard form* if its first box is in order. Two grids are *essentially different* if
no symmetry takes one to the other. The methods of counting are in `counting/`.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, NamedTuple

from loshu import latin
from loshu.core.deadline import Deadline, OutOfTime, watching
from loshu.core.errors import UnsupportedError, quoted
from loshu.core.messages import _, listed
from loshu.core.numbers import with_commas
from loshu.core.options import Jobs, Option, Order, Timeout
from loshu.core.stored import Record, whole
from loshu.draw.scene import Table
from loshu.grid import search
from loshu.grid.grids import unpacked
from loshu.grid.rules import Boxes
from loshu.jobs import each_result
from loshu.sudoku import minlex
from loshu.sudoku.maths.symmetry import Symmetry, spelt
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.research import Contents, ResearchResult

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
class Census(ResearchResult):
    """The numbers of grids of one order. `distinct` is None unless it was asked for."""

    counts = "count", "distinct", "reduced", "rows_only", "latin", "group_order"
    json_fields = "size", *counts, "timed_out"

    size: int
    latin: int | None = None
    band_classes: tuple[BandClass, ...] = ()
    conjugacy_classes: tuple[ConjugacyClass, ...] = ()
    tables: bool = False  # whether it prints them

    @property
    def rows_only(self) -> int:
        """The number of ways to fill the grid if only the rows must have each value once."""
        return int(math.factorial(self.size) ** self.size)

    @property
    def reduced(self) -> int | None:
        """The number of grids in standard form."""
        return sum(each.bands * each.completions for each in self.band_classes) or None

    @property
    def count(self) -> int | None:
        return self.reduced and self.reduced * math.factorial(self.size)

    @property
    def group_order(self) -> int | None:
        """The number of symmetries, not counting relabellings."""
        return sum(each.size for each in self.conjugacy_classes) or None

    @property
    def distinct(self) -> int | None:
        """The essentially different grids: by Burnside's lemma, the mean that a symmetry fixes."""
        fixed = sum(each.size * each.fixed for each in self.conjugacy_classes)
        return self.group_order and fixed // self.group_order

    def to_json(self) -> Record:
        bands = [
            {"band": band, "bands": str(bands), "completions": str(completions)}
            for band, bands, completions in self.band_classes
        ]
        classes = [
            {"symmetry": symmetry.to_json(), "size": str(size), "fixed": str(fixed)}
            for symmetry, size, fixed in self.conjugacy_classes
        ]
        return super().to_json() | {"band_classes": bands, "conjugacy_classes": classes}

    def contents(self) -> Contents:
        def if_known(text: str, **figures: int | None) -> Iterator[str]:
            if all(figures.values()):
                yield with_commas(text, order=self.size, **figures)

        if self.tables:
            yield from (table for table in (self._band_table(), self._class_table()) if table.rows)
        bands, classes = self.band_classes, self.conjugacy_classes
        yield from if_known(_("Fillings that obey the rows: {count}."), count=self.rows_only)
        yield from if_known(_("Latin squares of order {order}: {count}."), count=self.latin)
        yield from if_known(
            _("First bands in standard form: {count}. Classes of them: {classes}."),
            count=sum(each.bands for each in bands),
            classes=len(bands),
        )
        yield from if_known(_("Grids in standard form: {count}."), count=self.reduced)
        yield from if_known(_("Sudoku grids of order {order}: {count}."), count=self.count)
        yield from if_known(
            _("Symmetries: {count}, in {classes} conjugacy classes, of which {fixing} fix a grid."),
            count=self.group_order,
            classes=len(classes),
            fixing=sum(each.fixed > 0 for each in classes),
        )
        yield from if_known(_("Essentially different grids: {count}."), count=self.distinct)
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


def boxes_for(order: int, orders: tuple[int, ...], refusal: str) -> Boxes:
    """Return the usual boxes for an order. Raise unless it is one of `orders`."""
    if whole(order) not in orders or not (box := Boxes.usual(int(order))):
        raise UnsupportedError(refusal.format(orders=listed(orders), order=quoted(order)))
    return box


def census(
    size: Order,
    *,
    distinct: Annotated[bool, Option("", "Also count the essentially different grids.")] = False,
    tables: Annotated[bool, Option("", "Print the classes of bands, and of symmetries.")] = False,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Census:
    """Count the Sudoku grids of order 4, 6 or 9, and return the figures.

    With `distinct`, it also counts the essentially different grids. With `tables`, the result
    prints the classes of first bands and of symmetries. `jobs` is the number of threads. A figure
    that is not found within `timeout` seconds is None.

    >>> from loshu import sudoku
    >>> found = sudoku.census(4, distinct=True)
    >>> found.count, found.distinct
    (288, 2)
    """
    box, deadline = (
        boxes_for(size, COUNTED, _("grids are counted for orders {orders}, not {order}")),
        Deadline(timeout),
    )
    found = Census(size := int(size), tables=tables)
    share = 40 if distinct else 100  # of the progress, for counting Latin squares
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
    work = partial(count_completions, box)
    counts = list(each_result("Sudoku census", work, bands, jobs, deadline, (0, 0)))
    return tuple(map(BandClass, bands, sizes, counts))


def _conjugacy_classes(
    box: Boxes, reduced: int, jobs: int | None, deadline: Deadline, percent: int
) -> tuple[ConjugacyClass, ...]:
    from loshu.sudoku.maths.counting.fixed import count_fixed
    from loshu.sudoku.maths.counting.group import conjugacy_classes

    members, sizes = zip(*conjugacy_classes(box), strict=True)
    # The identity comes first, and fixes every grid.
    others, percents = members[1:], (percent, 100)
    fixed = each_result("count of fixed grids", count_fixed, others, jobs, deadline, percents)
    return tuple(map(ConjugacyClass, members, sizes, [reduced, *fixed]))


def distinct_grids(size: Order) -> tuple[Puzzle, ...]:
    """Return the essentially different grids of order 4 or 6, as minlex forms in order.

    >>> from loshu import sudoku
    >>> [grid.givens[2] for grid in sudoku.distinct_grids(4)]
    [(2, 1, 4, 3), (2, 3, 4, 1)]
    """
    box = boxes_for(size, LISTED, _("grids are listed for orders {orders}, not {order}"))
    size = box.rows * box.columns
    board = Puzzle([range(1, size + 1), *[[0] * size] * (size - 1)]).board
    grids = b"".join(search.solutions(board, search.ENDLESS, Deadline()))
    forms = {each.form for each in minlex.of_each(grids, box)}
    return tuple(Puzzle(unpacked(form, size)) for form in sorted(forms))
