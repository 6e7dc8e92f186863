"""The links and ids that Sudoku and Latin squares share. They are decoded, never fetched.

Most input has none, so the modules that know them are imported on first use.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from loshu.core.patterns import regex
from loshu.core.stored import Record
from loshu.grid.puzzle import P, Puzzle
from loshu.io.account import Text
from loshu.io.pasted import Piece
from loshu.io.writer import Writer

if TYPE_CHECKING:
    from loshu.grid.formats.links import Link

_MAY_HOLD_LINK = regex(r"\b\d\w{0,20}[:#%]|load=|N4|\.(?:app|com)/")


def find_link(text: str) -> "Link | None":
    """Return the first link or id in a line, if it has one."""
    if not _MAY_HOLD_LINK.search(text):
        return None
    from loshu.grid.formats import links

    return links.find(text)


def unless_short_link(piece: Piece) -> Piece | Text:
    """Return the piece or, if it has a short link, text that says why that is no puzzle.

    It is no error yet, since a short link may only be the source of a grid beside it.
    """
    if not _MAY_HOLD_LINK.search(piece.text):
        return piece
    from loshu.grid.formats import links

    fault = links.short_link_fault(piece.text)
    return Text(piece.line, piece.text, fault.at(line=piece.line), False) if fault else piece


def is_fpuzzles(record: Record) -> bool:
    """Return True for f-puzzles' JSON, whose cells are objects."""
    return "puzzle" not in record and "{" in str(record.get("grid"))[:3]


def from_fpuzzles(record: Record, kind: type[P]) -> P:
    """Return the puzzle in f-puzzles' JSON."""
    from loshu.grid.formats.fpuzzles import reading

    return reading.from_record(record, kind)


def _link(site: str, puzzle: Puzzle) -> str:
    from loshu.grid.formats.fpuzzles import writing

    return writing.link(puzzle, site) + "\n"


def link_if_variant(puzzle: Puzzle) -> str:
    """Return a link to the bare puzzle if its clues alone would be another one, and else ""."""
    return _link("sudokupad", puzzle.unplayed()).rstrip() if puzzle.further_rules() else ""


_HOLDS = frozenset(
    {"size", "rules", "entries", "candidates", "corner_marks", "solution", "title", "author"}
)

LINK_NAMES = ("fpuzzles", "sudokupad", "tatham")
LINK_WRITERS: tuple[Writer[Any], ...] = tuple(
    Writer((site,), partial(_link, site), _HOLDS) for site in ("fpuzzles", "sudokupad")
)
