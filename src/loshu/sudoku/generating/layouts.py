"""Where clues may stand: in the orbits of a symmetry, or in a given pattern."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Annotated

from loshu.core.errors import IllegalError, LoshuError, UnreadableError, unknown_name
from loshu.core.options import Option
from loshu.core.text import plain
from loshu.grid.checker import SYMMETRIES
from loshu.grid.grids import rows_of
from loshu.grid.rules import Boxes
from loshu.io.records import only
from loshu.io.source import Source
from loshu.sudoku.formats import with_hints
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle

Orbits = tuple[tuple[int, ...], ...]
Pattern = Annotated[
    Puzzle | str | Source | Iterable[Iterable[object]] | None,
    Option("GRID", "The clue cells: x or a dot each, or a file.", is_source=True),
]
SymmetryName = Annotated[str | None, Option("NAME", f"Of the clues: {', '.join(SYMMETRIES)}.")]

_OTHER_NAMES = {
    "none": "",
    "180": "half-turn",
    "rotational": "half-turn",
    "90": "quarter-turn",
    "mirror": "left-right",
}


def orbits_of(size: int, symmetry: str | None) -> Orbits:
    """The symmetry is one of those that `check` names, or several with commas between."""
    words = ("-".join(word.lower().split()) for word in str(symmetry or "").split(","))
    names = [name for word in words if (name := _OTHER_NAMES.get(word, word))]
    for name in {*names} - {*SYMMETRIES}:
        raise unknown_name("symmetry", name, ["none", *SYMMETRIES])
    orbits = set()
    for cell in range(size * size):
        orbit = [divmod(cell, size)]
        for r, c in orbit:
            orbit += {SYMMETRIES[name](r, c, size - 1) for name in names} - {*orbit}
        orbits.add(tuple(sorted(r * size + c for r, c in orbit)))
    return tuple(sorted(orbits))


def clue_counts(orbits: Orbits) -> int:
    """Bit n is set if some orbits have n cells in all."""
    counts = 1
    for orbit in orbits:
        counts |= counts << len(orbit)
    return counts


def read_pattern(
    pattern: Puzzle | str | Source | Iterable[Iterable[object]], hints: Hints
) -> tuple[int, tuple[int, ...]]:
    """Its size, and its clue cells. Unless it is a puzzle, any mark is a clue but . 0 - and _."""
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
        marks = [
            cell not in (None, 0, *".0-_", "")
            for row in rows_of(pattern, "the pattern")
            for cell in row
        ]
        return math.isqrt(len(marks)), tuple(at for at, mark in enumerate(marks) if mark)
    text = plain(pattern)
    without_rules = re.sub(r"(?m)^[-+|=*. ]*[-=]{3}[-+|=*. ]*$", "", text)
    for reading in (text, without_rules):
        cells = re.sub(r"""[\s|/,;"\u2500-\u257f]""", "", reading)
        if cells and "+" not in cells and (size := math.isqrt(len(cells))) ** 2 == len(cells):
            return size, tuple(at for at, mark in enumerate(cells) if mark not in ".·0-_")
    raise UnreadableError(
        f"the pattern has {len(cells)} marks; give one for each cell, such as x for a clue "
        "and a dot for none"
    )


def require_lines(pattern: tuple[int, ...], box: Boxes) -> None:
    """Two empty lines of one band or stack could change places."""
    size = box.rows * box.columns
    for kind, side, width in (("rows", 0, box.rows), ("columns", 1, box.columns)):
        empty = sorted({*range(size)} - {divmod(cell, size)[side] for cell in pattern})
        for first, second in pairwise(empty):
            if first // width == second // width:
                raise IllegalError(
                    f"no puzzle with this pattern is unique: {kind} {first + 1} and {second + 1} "
                    "have no clue, and could be swapped"
                )
