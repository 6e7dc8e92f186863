"""Where clues stand: in the orbits of a symmetry, or in the cells of a given pattern."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Annotated

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError, LoshuError, UnreadableError, unknown_name
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.core.text import plain
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.checker import SYMMETRIES
from loshu.grid.generating.digging import Orbits
from loshu.grid.grids import rows_of
from loshu.grid.rules import Boxes
from loshu.io.records import only
from loshu.io.source import Source
from loshu.sudoku.formats import with_hints
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle

SymmetryName = Annotated[str | None, Option("NAME", f"Of the clues: {', '.join(SYMMETRIES)}.")]
Marks = Puzzle | str | Source | Iterable[Iterable[object]]
Pattern = Annotated[
    Marks | None, Option("GRID", "The clue cells: x or a dot each, or a file.", is_source=True)
]

_OTHER_NAMES = {
    "none": "",
    "180": "half-turn",
    "rotational": "half-turn",
    "90": "quarter-turn",
    "mirror": "left-right",
}
_TRIES = 4_000
_COUNTED = 20_000  # solutions; past that, any change will do


def orbits_of(size: int, symmetry: str | None) -> Orbits:
    """Return the orbits of a symmetry that `check` names, or of several with commas between."""
    words = ("-".join(word.lower().split()) for word in str(symmetry or "").split(","))
    names = [name for word in words if (name := _OTHER_NAMES.get(word, word))]
    for name in {*names} - {*SYMMETRIES}:
        raise unknown_name(_("symmetry"), name, ["none", *SYMMETRIES])
    orbits = set()
    for cell in range(size * size):
        orbit = [divmod(cell, size)]
        for r, c in orbit:
            orbit += {SYMMETRIES[name](r, c, size - 1) for name in names} - {*orbit}
        orbits.add(tuple(sorted(r * size + c for r, c in orbit)))
    return tuple(sorted(orbits))


def clue_counts(orbits: Orbits) -> int:
    """Return a bit set that has bit n if some of the orbits have n cells in all."""
    counts = 1
    for orbit in orbits:
        counts |= counts << len(orbit)
    return counts


def read_pattern(pattern: Marks, hints: ReadOptions) -> tuple[int, tuple[int, ...]]:
    """Return a pattern's size and its clue cells. In text, any mark but . 0 - and _ is a clue."""
    if isinstance(pattern, Source):
        try:
            return read_pattern(pattern.text(), hints)
        except LoshuError as error:
            raise error.at(pattern.path) from None
    if isinstance(pattern, str) and re.search("[2-9]", pattern):
        with suppress(LoshuError):
            pattern = only(with_hints(hints)(Source.from_text(pattern)))
    if isinstance(pattern, Puzzle):
        return pattern.size, tuple(pattern.board.clues())
    if not isinstance(pattern, str):
        rows = rows_of(pattern, _("the pattern"))
        marks = [cell not in (None, 0, *".0-_", "") for row in rows for cell in row]
        return math.isqrt(len(marks)), tuple(at for at, mark in enumerate(marks) if mark)
    text = plain(pattern)
    without_rules = re.sub(r"(?m)^[-+|=*. ]*[-=]{3}[-+|=*. ]*$", "", text)
    for reading in (text, without_rules):
        cells = re.sub(r"""[\s|/,;"\u2500-\u257f]""", "", reading)
        if cells and "+" not in cells and (size := math.isqrt(len(cells))) ** 2 == len(cells):
            return size, tuple(at for at, mark in enumerate(cells) if mark not in ".·0-_")
    cause = _(
        "the pattern has {n} marks; give one for each cell, such as x for a clue and a dot for none"
    )
    raise UnreadableError(cause.format(n=len(cells)))


def require_lines(pattern: tuple[int, ...], box: Boxes) -> None:
    """Raise if two lines of one band or stack have no clue, since they could be swapped."""
    size = box.rows * box.columns
    for kind, side, width in ((_("rows"), 0, box.rows), (_("columns"), 1, box.columns)):
        empty = sorted({*range(size)} - {divmod(cell, size)[side] for cell in pattern})
        for first, second in pairwise(empty):
            if first // width == second // width:
                cause = _(
                    "no puzzle with this pattern is unique: "
                    "{kind} {first} and {second} have no clue, and could be swapped"
                )
                raise IllegalError(cause.format(kind=kind, first=first + 1, second=second + 1))


def _count(board: Board, limit: int, deadline: Deadline) -> int:
    """Count the solutions, up to the limit."""
    if len(found := list(kernel.solutions(board, 2, deadline))) < 2 or limit <= 2:
        return len(found)
    count, finished = kernel.tally(board, limit, deadline)
    if not finished:
        raise OutOfTime
    return min(count, limit)


def fill_pattern(
    full: Board, pattern: tuple[int, ...], chance: Chance, deadline: Deadline
) -> Board | None:
    """Search for values in the pattern's cells that make a unique puzzle, or return None.

    It starts from a full grid's values, and changes one or two at a time. A change is kept if the
    number of solutions falls, or does not rise by much.
    """
    board = full.without(*{*range(len(full.givens))} - {*pattern})
    count = _count(board, _COUNTED, deadline)
    for _try in range(_TRIES):
        if count == 1:
            return board
        deadline.check()
        # Near the end, a change of one clue nearly always leaves no solution.
        cells = {chance.choice(pattern) for _clue in range(1 + (count < 100))}
        changed = board.without(*cells)
        for cell in sorted(cells):
            units = (unit.cells for unit in board.geometry.units if cell in unit.cells)
            seen = {changed.givens[at] for unit in units for at in unit}
            values = sorted({*range(1, board.size + 1)} - seen) or [board.givens[cell]]
            changed = changed.with_values([(cell, chance.choice(values))])
        # A somewhat worse count is sometimes taken, to get out of a local minimum.
        worse = chance.fraction()
        tolerated = min(int(count * (1 + 2 * worse * worse * worse)) + 1, _COUNTED)
        limit = min(tolerated + 1, _COUNTED)
        if changed != board and 0 < (new := _count(changed, limit, deadline)) <= tolerated:
            board, count = changed, new
    return None
