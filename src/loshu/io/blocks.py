"""Sorts the lines of loose text into blocks of rows, and the text between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from loshu.core.errors import LimitError
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.messages import _, grouped
from loshu.io import cells, labels
from loshu.io.account import Found, Part, Text
from loshu.io.cells import Shape, is_word
from loshu.io.pasted import BREAK, Piece
from loshu.io.tables import Row, commonest, extent, is_remark, too_many_rows

P = TypeVar("P")
Block = list[Row] | Text | Found[P]

_LONG = 4096  # rows that are held before a list of grids is given out


def blocks(pieces: Iterable[Piece | Part[P]], shape: Shape) -> Iterator[Block[P]]:
    """Yield the blocks of rows and the text. What is already sorted passes through."""
    return _joined(_paragraphs(pieces, shape), shape)


def _paragraphs(pieces: Iterable[Piece | Part[P]], shape: Shape) -> Iterator[Block[P]]:
    """Yield runs of rows, and the text between them. An empty `Text` keeps two runs apart."""
    rows: list[Row] = []
    for piece in pieces:
        text = piece.text if isinstance(piece, Piece) else ""
        if is_remark(text):
            continue
        if len(text) > shape.longest_line:
            cause = _("the line is over the limit of {most} characters")
            piece, text = (
                Found(
                    piece.line, LimitError(cause.format(most=grouped(shape.longest_line))), lines=1
                ),
                "",
            )
        whole = cells.rows_in_line(text, shape)
        row = cells.row_of(piece.line, text, shape) if text.strip(' "\f') and not whole else None
        # A long list is cut at a title, or between puzzles that are each a row.
        is_cut = not row or (len(rows) >= _LONG and (cells.is_wordy(row) or len(row.cells) > 80))
        if rows and is_cut:
            yield from _rows_and_text(rows, shape)
            rows = []
        if row:
            if len(rows) >= MAX_GRID_FILE_ROWS and any(row.cells):
                raise too_many_rows(MAX_GRID_FILE_ROWS)
            rows.append(row)
        elif not isinstance(piece, Piece):
            yield piece
        elif whole or text == BREAK:
            grid = [cells.row_of(piece.line, row, shape) for row in whole]
            dotted = [row._replace(cells=[mark or "." for mark in row.cells]) for row in grid]
            yield from (Text(piece.line, ""), dotted, Text(piece.line, ""))
    yield from _rows_and_text(rows, shape)


def _rows_and_text(rows: list[Row], shape: Shape) -> Iterator[list[Row] | Text]:
    """Separate a paragraph's rows from its text."""
    rows, notes = _without_notes(_without_dividers(rows), shape)
    yield from notes
    wordy = [False, *map(cells.is_wordy, rows), False]
    if len(rows) > 3 and _is_heading(rows):
        wordy[1] = True
        rows[0] = rows[0]._replace(cells=[rows[0].text])
    padded = [Row(0, []), *rows, Row(0, [])]

    def is_row(at: int) -> bool:
        """Words count as cells if they fit the rows around: as symbols, or as a slip to report."""
        row = padded[at]
        near = [n for n in (at - 1, at + 1) if len(padded[n].cells) == len(row.cells) > 1]
        if not wordy[at] or not near or ":" in row.text or row.text.endswith("="):
            return not wordy[at]
        if shape.words and any({*row.cells} & {*padded[n].cells} - {""} for n in near):
            return True
        is_packed = all(len(cell) == 1 for cell in row.cells)
        is_lettered = is_packed and any(c.isalpha() for n in near for c in padded[n].cells)
        is_inside = len(near) == 2 and not any(wordy[n] for n in near)
        return (is_lettered or is_inside) and not row.text.strip(' \t,;"')[:2].istitle()

    for are_rows, run in groupby(range(1, len(rows) + 1), is_row):
        found = [padded[at] for at in run]
        yield from [found] if are_rows else (Text(row.line, row.text) for row in found)


def _is_heading(rows: list[Row]) -> bool:
    """Return True if the first row is a title in capitals, above rows with digits and no letter."""
    if not re.fullmatch(r"[A-Z]{3,}(?: [A-Z]+)*", rows[0].text.strip(' \t,;"')):
        return False
    below = "".join(row.text for row in rows[1:4])
    is_labels = labels.are_labels(rows[0].cells)
    return not is_labels and bool(re.search(r"\d", below)) and below.lower() == below.upper()


def _without_notes(rows: list[Row], shape: Shape) -> tuple[list[Row], list[Text]]:
    """Split off the notes, which are words that stand to the right of every row."""

    def note_in(row: Row) -> int | None:
        if row.text == row.text.upper():  # in capitals, it must stand apart from the numbers
            has_word = not row.text[:1].isalpha() and re.search(r"[\t,;]{2}[A-Z]{3}", row.text)
            words = (at for at, cell in enumerate(row.cells) if cell.isalpha() and cell[2:])
            return next(words, None) if has_word else None
        words = (at for at, cell in enumerate(row.cells) if is_word(cell) or cell[:2] == "<-")
        return next(words, None)

    starts = list(map(note_in, rows))
    if {*starts} <= {None, 0}:
        return rows, []
    edge = max((extent(row.cells[:at]) for row, at in zip(rows, starts, strict=True)), default=0)
    has_marks = any(len(cell) == 1 and cell.isalnum() for row in rows for cell in row.cells)
    if edge < 3 or (shape.words and not has_marks):
        return rows, []  # the words may be the symbols
    width, kept, notes = commonest(len(row.cells) for row in rows), [], []
    for row, start in zip(rows, starts, strict=True):
        if start is not None and start >= edge:
            notes.append(Text(row.line, " ".join(filter(None, row.cells[start:])), may_name=False))
            row = row._replace(cells=(row.cells[:start] + [""] * width)[:width])
        kept.append(row)
    return kept, notes


def _without_dividers(rows: list[Row]) -> list[Row]:
    """Drop the lines between boxes. Where dashes are the blanks, one may be an empty row."""
    others = [row for row in rows if not cells.is_divider(row.text)]
    if len(others) == len(rows):
        return rows
    width = commonest(len(row.cells) for row in others) or 1
    fitting = [row for row in others if len(row.cells) == width]
    if len(fitting) % width == 1 and set(fitting[0].cells) == {"."} and "." not in fitting[0].text:
        others.remove(fitting.pop(0))  # a Markdown table must have a header, even an empty one
    if len(fitting) % width and any("-" in row.cells for row in fitting):
        return [row for row in rows if not cells.is_divider(row.text) or row.cells == ["-"] * width]
    return others


def _joined(parts: Iterable[Block[P]], shape: Shape) -> Iterator[Block[P]]:
    """Join the bands or the rows of one grid, where blank lines separate them."""
    held: list[Row] = []
    for part in parts:
        if held and part and not (isinstance(part, list) and _continues(held, part, shape)):
            yield held
            held = []
        if isinstance(part, list):
            held += part
        else:
            yield part
    if held:
        yield held


def _continues(held: list[Row], rows: list[Row], shape: Shape) -> bool:
    """Return True if `rows` belong to the same grid as the `held` rows above them."""
    if cells.is_rectangle(held, shape) and cells.is_rectangle(rows, shape):  # two, if they clash
        columns = zip(*(row.cells for row in held + rows), strict=False)
        return all(len({*column}) == len(column) for column in columns)
    width = commonest(len(row.cells) for row in held)
    is_ragged = len({len(row.cells) for row in held + rows}) > 1
    if shape.boxes and is_ragged and cells.have_gaps(held + rows):
        return len(held) < len(held[0].bars) ** 2
    has_header = labels.are_labels(held[0].cells) and len(held) < width + (len(rows) == 1)
    has_room = sum(any(row.cells) for row in held + rows) <= width + has_header
    return has_room and abs(len(rows[0].cells) - width) <= width // 4
