"""Loose text and sheets: any mix of lines, links, grids and arrays, with text among them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from loshu.core.errors import UnreadableError
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.grid.alphabet import StrayMarkError
from loshu.grid.formats import unless_short_link
from loshu.grid.rules import Boxes, Diagonals
from loshu.io import grids, pasted
from loshu.io.account import Found, Part, accounted
from loshu.io.cells import Grid, is_divider
from loshu.io.pasted import Piece
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.tables import commonest, is_remark
from loshu.io.workbook import Styles
from loshu.sudoku.formats import cells, line, packs
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle


def read(source: Source, hints: ReadOptions) -> Iterator[Located[Puzzle | Pack]]:
    def with_packs() -> Iterator[Piece | Found[Pack]]:
        for batch in chain([[]], pasted.batches(source.numbered())):
            yield from map(packs.from_line, batch)
            yield from packs.scan(source)

    pieces = with_packs() if hints.wants_packs else pasted.pieces(source.numbered())
    return accounted(find(pieces, hints), is_short=source.is_short)


def find(
    pieces: Iterable[Piece | Found[Pack]], hints: ReadOptions, styles: Styles | None = None
) -> Iterator[Part[Puzzle | Pack]]:
    """Yield the puzzles, on one line or as grids, and the text around them."""

    def on_lines() -> Iterator[Piece | Part[Puzzle | Pack]]:
        for piece in pieces:
            text = piece.text if isinstance(piece, Piece) else ""
            if line.is_puzzle(text, hints) and not is_remark(text) and not _is_dashes(text):
                yield Found(*attempt(piece.line, line.parse, piece.line, text, hints), lines=1)
            else:
                yield unless_short_link(piece) if isinstance(piece, Piece) else piece  # type: ignore[misc]

    return grids.find(on_lines(), hints.shape, partial(_puzzle, hints=hints), styles)


def _is_dashes(text: str) -> bool:
    """Return True for a divider with no clue, even if it has a puzzle's length."""
    return text.count(".") < 16 and is_divider(text)


def _puzzle(grid: Grid, hints: ReadOptions) -> Puzzle:
    """Return the puzzle in a grid, with the boxes that it shows."""
    size, marks = len(grid.rows), grid.marks()
    if not hints.has_regions and (boxes := _boxes(grid)):
        hints = replace(hints, rules=(*hints.rules, boxes))
    # `show` draws the empty cells of a diagonal as stars, and the others as dots.
    stars = [divmod(index, size) for index, mark in enumerate(marks) if mark == "*"]
    on_diagonals = stars and all(c in (r, size - 1 - r) for r, c in stars)
    has_diagonals = any(isinstance(rule, Diagonals) for rule in hints.rules)
    if on_diagonals and {"·", "."} & {*marks} and not has_diagonals:
        cause = _("the stars seem to mark diagonals")
        raise UnreadableError(cause).advising(_("give --diagonal, or use one mark for empty cells"))
    try:
        return with_unread(cells.build(marks, hints), grid.unread)
    except StrayMarkError as error:
        raise error.at(line=grid.rows[error.cell.row].line) from None


def _boxes(grid: Grid) -> Boxes | None:
    """Return the boxes that the grid's bars, or a workbook's styles, show."""
    widths = [row.bars[0] if len({*row.bars}) == 1 < len(row.bars) else 0 for row in grid.rows]
    size, width = len(widths), commonest(filter(None, widths))
    # One odd row is a slip. Regions that differ from boxes show in two at least.
    odd = [row.line for row in grid.rows if row.bars[1:] and ({*row.bars} != {width} or not width)]
    if odd[1:]:
        cause = _("the bars are irregular")
        raise UnreadableError(cause, line=odd[0]).advising(
            _("give a jigsaw's --regions, or --box if they are mistyped")
        )
    if 1 < width < size and 2 * widths.count(width) > size:
        return Boxes(size // width, width)
    return Boxes(*grid.box) if grid.box else None
