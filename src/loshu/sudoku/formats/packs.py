"""Fast paths that read plain 9×9 puzzles as Packs, for the verbs that answer them in bulk.

The native scanner takes runs of lines that hold only a puzzle and description. A line with other
text becomes a Pack of one, since what it leaves unread is its own.
"""

import re
from collections.abc import Iterator

from loshu import _native
from loshu.grid.grids import unpacked
from loshu.io.account import Found, unread_beside
from loshu.io.description import WORDS
from loshu.io.pasted import Piece
from loshu.io.source import Source
from loshu.sudoku.pack import Pack, cells_of
from loshu.sudoku.puzzle import Puzzle

FIRST_LINES = 200  # are read in full, since messages about a Puzzle are more exact

_KNOWN_WORDS = f" {' '.join(sorted(WORDS))} "
_GRID = re.compile(r"(?=[1-9]*\.)[.1-9]{81}|(?=[1-9]*0)(?=[0-8]*9)[0-9]{81}")
# The text around the grid is too short to be another, and can be no link and no comment.
_LINE = re.compile(rf"([\w.,;\t -]{{0,40}}[,;\t ])?({_GRID.pattern})([,;\t ][\w.,;\t =/-]{{,60}})?")


def scan(
    source: Source, delimiter: str = "", place: int = 0, columns: int = 0, any_words: bool = False
) -> Iterator[Found[Pack]]:
    """Read natively the plain lines that come next. In a table they are column `place`."""
    layout = "" if any_words else _KNOWN_WORDS, delimiter, place, columns
    while found := source.scan(lambda text: _native.sudoku_scan_lines(text, *layout)):
        pack = Pack(found)
        yield Found(source.line + 1 - len(pack), pack, len(pack))


def of_one(line: int, grid: str, unread: list[str]) -> Pack | None:
    """Return the Pack of one puzzle, if it is plain and stands past the file's first lines."""
    if line <= FIRST_LINES or not _GRID.fullmatch(grid):
        return None
    return Pack(bytearray(cells_of(grid)), tuple(dict.fromkeys(unread)))


def plain_puzzle(text: str) -> Puzzle | None:
    """Return the puzzle, if the text is a plain one and nothing else."""
    return Puzzle(unpacked(cells_of(text), 9)) if _GRID.fullmatch(text) else None


def from_line(piece: Piece) -> Piece | Found[Pack]:
    """Read a plain puzzle between a short label and a short remark. Any other line is returned."""
    if not (parts := _LINE.fullmatch(piece.text)) or "fpuz" in piece.text:
        return piece
    label, grid, remark = parts.groups("")
    pack = of_one(piece.line, grid, unread_beside(piece.line, label, remark))
    return Found(piece.line, pack, 1) if pack else piece
