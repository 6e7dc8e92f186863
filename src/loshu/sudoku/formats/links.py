"""Links and ids that hold a Sudoku. A new kind is a function and a row in `_KINDS`.

Those that may also hold a Latin puzzle are in `grid/formats/`.
"""

import re
from collections.abc import Callable
from itertools import chain, product
from typing import TYPE_CHECKING

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.grid import formats
from loshu.grid.progress import candidates
from loshu.io import links
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle, require_size

if TYPE_CHECKING:
    from loshu.grid.formats.links import Link

_HODOKU = regex(
    r"(?::[\w-]*:\w*:|(?<!\S)(?=[\d.]*\+))((?:\+?[\d.]){81})(?::([\d ]*)(?::[\d :]*)?|(?!\S))"
)
SUDOKU_X = regex(r"(?i)\S*sudokuwiki\.org/sudokux\.\w+\?bd=")
"""The address of a diagonal Sudoku, up to its 81 plain digits."""


def _puzzlink(link: re.Match[str]) -> tuple[Puzzle, int]:
    width, height = links.sides(link, "sudoku")
    if width != height:
        cause = _("the link's grid is {width}x{height}, and a Sudoku is square")
        raise IllegalError(cause.format(width=width, height=height))
    require_size(width)
    if len(values := links.slots(link, width * width)) != width * width:
        cause = _("the link has {n} cells, and needs {wanted}")
        raise UnreadableError(cause.format(n=len(values), wanted=width * width))
    return Puzzle(in_rows(values, width)), link.end()


def _hodoku(position: re.Match[str]) -> tuple[Puzzle, int]:
    """Decode a HoDoKu position. A digit after + is the player's.

    Each deleted candidate follows as a digit, a row and a column.
    """
    marks = re.findall(r"\+?.", position[1].replace(".", "0"))
    clues, entries = ([int(m) * (len(m) == length) for m in marks] for length in (1, 2))
    puzzle = Puzzle(in_rows(clues, 9), entries=in_rows(entries, 9))
    if deleted := (position[2] or "").split():
        if odd := [word for word in deleted if not re.fullmatch("[1-9]{3}", word)]:
            cause = _("{text} is not a digit, a row and a column")
            raise UnreadableError(cause.format(text=quoted(odd[0])))
        cells = zip(product(range(1, 10), repeat=2), chain(*candidates(puzzle)), strict=True)
        left = [[v for v in own if f"{v}{r}{c}" not in deleted] or None for (r, c), own in cells]
        puzzle = puzzle.changed(candidates=in_rows(left, 9))
    return puzzle, position.end()


_KINDS: dict[re.Pattern[str], Callable[[re.Match[str]], tuple[Puzzle, int]]] = {
    links.PUZZLINK: _puzzlink,
    _HODOKU: _hodoku,
}


def find(text: str) -> "Link | re.Match[str] | None":
    """Return the first link or id in a line, if it has one."""
    if (shared := formats.find_link(text)) or not re.search(r"[?:+]", text):
        return shared  # which spares a plain line the searches
    return next(filter(None, (pattern.search(text) for pattern in _KINDS)), None)


def decode(link: "Link | re.Match[str]", hints: ReadOptions) -> tuple[Puzzle, int]:
    """Return the puzzle, and where the link ends in its line."""
    if isinstance(link, re.Match):
        read = next(read for kind, read in _KINDS.items() if kind.pattern == link.re.pattern)
        puzzle, end = read(link)
    else:
        puzzle, end = link.decode(Puzzle)
    return hints.apply(puzzle), end
