"""Links and ids that hold a Sudoku. A new kind is a function and a row in `_KINDS`."""

import re
from collections.abc import Callable
from itertools import chain, product

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError, UnreadableError, UnsupportedError, quoted
from loshu.grid.progress import candidates
from loshu.grid.rules import Boxes, Diagonals, Rule
from loshu.io import links
from loshu.sudoku.formats import fpuzzles
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle, require_size

_SOLO = re.compile(
    r"(?:\S{0,120}#)?\b(\d\d?)(?:x(\d\d?)|j)([a-z\d]*)(?::|%3[aA])(?=z|[a-z_]*\d|\w+,)([a-z\d_]+)(,[\w,]+)?"
)
_HODOKU = re.compile(
    r"(?::[\w-]*:\w*:|(?<!\S)(?=[\d.]*\+))((?:\+?[\d.]){81})(?::([\d ]*)(?::[\d :]*)?|(?!\S))"
)
SUDOKU_X = re.compile(r"(?i)\S*sudokuwiki\.org/sudokux\.\w+\?bd=")
"""The address of a diagonal Sudoku, up to its 81 plain digits."""


def _of_values(values: list[int], size: int, rules: list[Rule]) -> Puzzle:
    if len(values) != size * size:
        raise UnreadableError(f"the link has {len(values)} cells, and needs {size * size}")
    return Puzzle(in_rows(values, size), rules)


def _puzzlink(link: re.Match[str]) -> tuple[Puzzle, int]:
    width, height = links.sides(link, "sudoku")
    if width != height:
        raise IllegalError(f"the link's grid is {width}x{height}, and a Sudoku is square")
    require_size(width)
    return _of_values(links.slots(link, width * width), width, []), link.end()


def _solo(id: re.Match[str]) -> tuple[Puzzle, int]:
    """Decode an id of Tatham's Solo: the boxes' shape, letters for its options, and the clues."""
    if id[5] or not id[2] or re.search("[jk]", id[3]):
        rule = "killer" if "k" in id[3] else "jigsaw"
        raise UnsupportedError(f"the puzzle has a rule that is not supported: Solo's {rule}")
    require_size(size := int(id[1]) * int(id[2]))
    values: list[int] = []
    for token in re.findall(r"\d{1,3}|[a-z]", id[4]):
        values += [int(token)] if token.isdigit() else [0] * (ord(token) - ord("a") + 1)
    rules: list[Rule] = [Boxes(int(id[1]), int(id[2]))]
    return _of_values(values, size, rules + [Diagonals()] * id[3].startswith("x")), id.end()


def _hodoku(position: re.Match[str]) -> tuple[Puzzle, int]:
    """Decode a HoDoKu position. A digit after + is the player's.

    Each deleted candidate follows as a digit, a row and a column.
    """
    marks = re.findall(r"\+?.", position[1].replace(".", "0"))
    clues, entries = ([int(m) * (len(m) == length) for m in marks] for length in (1, 2))
    puzzle = Puzzle(in_rows(clues, 9), entries=in_rows(entries, 9))
    if deleted := (position[2] or "").split():
        if odd := [word for word in deleted if not re.fullmatch("[1-9]{3}", word)]:
            raise UnreadableError(f"{quoted(odd[0])} is not a digit, a row and a column")
        cells = zip(product(range(1, 10), repeat=2), chain(*candidates(puzzle)), strict=True)
        left = [[v for v in own if f"{v}{r}{c}" not in deleted] or None for (r, c), own in cells]
        puzzle = puzzle.changed(candidates=in_rows(left, 9))
    return puzzle, position.end()


_KINDS: dict[re.Pattern[str], Callable[[re.Match[str]], tuple[Puzzle, int]]] = {
    fpuzzles.LINK: fpuzzles.from_link,
    links.PUZZLINK: _puzzlink,
    _SOLO: _solo,
    _HODOKU: _hodoku,
}


def find(text: str) -> re.Match[str] | None:
    """Return the first link or id in a line, if it has one."""
    if not re.search(r"[?:+]|fpuz", text):  # which spares a plain line the searches
        return None
    return next(filter(None, (pattern.search(text) for pattern in _KINDS)), None)


def decode(link: re.Match[str], hints: ReadOptions) -> tuple[Puzzle, int]:
    """Return the puzzle, and where the link ends in its line."""
    puzzle, end = _KINDS[link.re](link)
    return hints.apply(puzzle), end
