"""What a setter asks the generator for. An impossible request is refused here, with the reason."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _
from loshu.core.stored import whole
from loshu.grid.board import Board
from loshu.grid.generating.difficulty import Difficulty
from loshu.grid.generating.digging import Orbits
from loshu.grid.geometry import Geometry, geometry_of
from loshu.grid.rules import Boxes, Rule
from loshu.steps.rating import Grade
from loshu.sudoku.generating.layouts import clue_counts, require_lines
from loshu.sudoku.ids import id_under
from loshu.sudoku.maths.requirements import plain_boxes
from loshu.sudoku.puzzle import require_size
from loshu.verbs.ranges import Range, clue_range

_PROVED_FEWEST = {4: 4, 6: 8, 9: 17}  # with plain boxes
_PAPERS_CLUES = {Grade.EASY: (34, 40), Grade.MEDIUM: (28, 34)}  # of 81 cells


@dataclass(frozen=True)
class Request:
    """The checked options of `generate`. Journals depend on the order of the fields."""

    size: int
    rules: tuple[Rule, ...]
    orbits: Orbits
    clues: tuple[int, int]
    minimal: bool
    pattern: tuple[int, ...] | None
    difficulty: Difficulty | None

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.size, self.rules)

    @property
    def box(self) -> Boxes | None:
        """The boxes, if they are the only rule."""
        return plain_boxes(self.rules)

    def id_of(self, givens: bytes, deadline: Deadline) -> str:
        """Return the id of these clues under the request's rules."""
        return id_under(self.rules, Board(self.geometry, givens), deadline)

    def target_clues(self, chance: Chance) -> int:
        """Choose the number of clues at which digging stops. An open range gives its least."""
        least, most = self.clues
        if self.minimal:
            return 0
        return least if most == self.size**2 - 1 else least + chance.below(most - least + 1)


def size_of(stated: object, implied: Iterable[int | None]) -> int:
    """Return the size that is stated, or that the boxes, regions, symbols and pattern imply."""
    words = str(stated).lower().replace("×", "x").split("x") if stated is not None else []
    sizes = {*map(whole, words), *filter(None, implied)} or {9}
    if None in sizes:
        cause = _("the size must be a whole number, such as 9, not {stated}")
        raise IllegalError(cause.format(stated=quoted(stated)))
    first, *others = sorted(size or 0 for size in sizes)
    if others:
        cause = _("the options ask for both size {first} and size {second}")
        raise IllegalError(cause.format(first=first, second=others[0]))
    require_size(first)
    return first


def usual_clues(grade: Grade, size: int) -> Range:
    """Return the range of clues that newspapers give a grade, in proportion to the cells.

    Harder grades have as few as digging leaves. A large grid can need more than its share, so it
    gets only a lower end, which is the middle of the range.
    """
    if grade not in _PAPERS_CLUES:
        return None
    least, most = (round(clues * size**2 / 81) for clues in _PAPERS_CLUES[grade])
    return (least, most) if size <= 9 else ((least + most) // 2, math.inf)


def clues_of(
    given: Range, size: int, box: Boxes | None, orbits: Orbits, pattern: tuple[int, ...] | None
) -> tuple[int, int]:
    """Return the least and the most clues. Raise if no unique puzzle can have so many."""
    fewest = size - 1
    why = _("it needs {fewest}, or two absent symbols could be swapped").format(fewest=fewest)
    if box and size in _PROVED_FEWEST:
        fewest = _PROVED_FEWEST[size]
        why = _("a search of every {size}x{size} grid has proved that it needs {fewest}").format(
            size=size, fewest=fewest
        )
    least, most = clue_range(given, size**2, fewest, why)
    if pattern is not None:
        clue_range(len(pattern), size**2, fewest, why)
        if not least <= len(pattern) <= most:
            cause = _("the pattern has {n} clues, not {given}")
            raise IllegalError(cause.format(n=len(pattern), given=given))
        if any(0 < len({*orbit} & {*pattern}) < len(orbit) for orbit in orbits):
            raise IllegalError(_("the pattern lacks that symmetry"))
        if box:
            require_lines(pattern, box)
    elif not clue_counts(orbits) >> least & (2 << most - least) - 1:
        step = max(map(len, orbits))
        cause = _("that symmetry adds clues {step} at a time, and never makes {given}")
        raise IllegalError(cause.format(step=step, given=given))
    return least, most
