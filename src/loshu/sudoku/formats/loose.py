"""Loose text and sheets: any mix of lines, links, grids and arrays, with text among them."""

from collections.abc import Iterable, Iterator
from functools import partial

from loshu import _native
from loshu.core.errors import UnreadableError
from loshu.core.grounds import with_unread
from loshu.grid.rules import Boxes, Diagonals, Regions
from loshu.io import cells as lines, grids, pasted
from loshu.io.account import Found, Text, accounted
from loshu.io.description import WORDS
from loshu.io.pasted import Piece
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.tables import commonest, is_remark
from loshu.io.workbook import Looks
from loshu.sudoku.formats import cells, line
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle

Part = Text | Found[Puzzle | Pack]

_KNOWN_WORDS = f" {' '.join(sorted(WORDS))} "


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle | Pack]]:
    def pieces() -> Iterator[Piece | Found[Pack]]:
        unwrapper = pasted.Unwrapper()
        while True:
            if hints.wants_packs and not unwrapper.held and (pack := next_pack(source)):
                yield pack
            elif (text := next(source, None)) is not None:
                yield from unwrapper.take(source.line, text)
            else:
                yield from unwrapper.held
                return

    return accounted(find(pieces(), hints), is_short=source.is_short)


def next_pack(
    source: Source, delimiter: str = "", place: int = 0, columns: int = 0, any_words: bool = False
) -> Found[Pack] | None:
    """The plain 9×9 lines that come next, read natively. In a table they are column `place`."""
    words = "" if any_words else _KNOWN_WORDS
    first = source.line + 1
    found = source.scan(
        lambda text: _native.sudoku_scan_lines(text, words, delimiter, place, columns)
    )
    return Found(first, Pack(found), source.line + 1 - first) if found else None


def find(
    pieces: Iterable[Piece | Found[Pack]], hints: Hints, looks: Looks | None = None
) -> Iterator[Part]:
    def on_lines() -> Iterator[Piece | Found[Puzzle | Pack]]:
        for piece in pieces:
            text = piece.text if isinstance(piece, Piece) else ""
            if line.is_puzzle(text, hints) and not is_remark(text) and not _is_rule(text):
                yield Found(*attempt(piece.line, line.parse, piece.line, text, hints), lines=1)
            else:
                yield piece  # type: ignore[misc]

    return grids.find(on_lines(), hints.shape, partial(_puzzle, hints=hints), looks)


def _is_rule(text: str) -> bool:
    """A line of dashes with no clue is a rule, whatever its length."""
    return lines.is_rule(text) and text.count(".") < 16


def _puzzle(grid: grids.Grid, hints: Hints) -> Puzzle:
    size, marks = len(grid.rows), grid.marks()
    widths = [row.bars[0] if len({*row.bars}) == 1 < len(row.bars) else 0 for row in grid.rows]
    width = commonest(filter(None, widths))
    # One odd row is a slip. Regions that differ from boxes show in two at least.
    odd = [
        row
        for row, own in zip(grid.rows, widths, strict=True)
        if row.bars[1:] and not own == width > 0
    ]
    if odd[1:] and not any(isinstance(rule, Boxes | Regions) for rule in hints.rules):
        advice = "give a jigsaw's --regions, or --box if they are mistyped"
        raise UnreadableError("the bars are irregular", line=odd[0].line).advising(advice)
    # `show` draws the empty cells of a diagonal as stars, and the others as dots.
    stars = [divmod(index, size) for index, mark in enumerate(marks) if mark == "*"]
    are_diagonals = (
        stars and {"·", "."} & {*marks} and all(c in (r, size - 1 - r) for r, c in stars)
    )
    if are_diagonals and not any(isinstance(rule, Diagonals) for rule in hints.rules):
        raise UnreadableError("the stars seem to mark diagonals").advising(
            "give --diagonal, or use one mark for empty cells"
        )
    rules = (
        [Boxes(size // width, width)] if 1 < width < size and 2 * widths.count(width) > size else []
    )
    rules = rules or ([Boxes(*grid.box)] if grid.box else [])
    with cells.placed_on([row.line for row in grid.rows]):
        return with_unread(cells.build(marks, hints, rules=rules), grid.unread)
