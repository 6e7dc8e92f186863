"""The numbers or letters that people write beside a grid's rows and above its columns."""

from collections.abc import Sequence
from typing import NamedTuple

from loshu.core.text import CAPITALS
from loshu.io.cells import BLANKS, Shape, is_rectangle, is_word
from loshu.io.tables import Row, extent


class Labels(NamedTuple):
    top: int = 0  # 1 if the first row is labels
    left: int = 0
    size: int | None = None  # the order that they show


def are_labels(cells: Sequence[str]) -> bool:
    """Return True if the cells count from 0, 1 or A, perhaps after a prefix as in `c1, c2, c3`."""
    if len(cells) < 3 or not cells[0].endswith(("0", "1", "A", "a")) or cells[1] in BLANKS:
        return False
    prefix = cells[0].rstrip("01")
    counts = ([f"{prefix}{first + at}" for at in range(len(cells))] for first in (0, 1))
    letters = (list(CAPITALS.replace(i, "")[: len(cells)]) for i in ("", "I"))
    return list(cells) in counts or [cell.upper() for cell in cells] in letters


def labels_of(rows: list[Row], shape: Shape) -> Labels:
    """Find the labels. A row of clues may count from 1, so a lone side must be a line too many."""
    head, side = rows[0].cells[: extent(rows[0].cells)], [row.cells[0] for row in rows]
    top, left = head[1:], side[1 : len(head)]
    if len(top) > 2 and not head[0].isdecimal():
        repeats = [row.cells[0] in row.cells[1:] for row in rows[1 : len(head)]]
        is_own = shape.words and top == left and top[0] != "0" and not any(repeats)
        is_cayley_table = top == left and all(repeats) and len({*top} - BLANKS) == len(top)
        if is_cayley_table or (are_labels(top) and are_labels(left) and not is_own):
            return Labels(1, 1, len(top))

    def are_names(names: list[str], others: set[str]) -> bool:
        if all(map(is_word, names)):
            return others.isdisjoint(names)
        could_be_own = not shape.boxes and names[0] != "0" and others - BLANKS <= {*names}
        return are_labels(names) and not could_be_own

    width, filled = max(extent(row.cells) for row in rows), sum(any(row.cells) for row in rows)
    is_one_over = len(rows) == width + 1 or (len(rows) > 2 * width and filled % width == 1)
    below = {cell for row in rows[1:] for cell in row.cells} if is_one_over else set()
    if is_one_over and len(head) == width and are_names(head, below):
        return Labels(1, 0, width)
    is_one_over = width == len(rows) + 1 and not is_rectangle(rows, shape)
    if is_one_over and are_names(side, {c for row in rows for c in row.cells[1:]}):
        return Labels(0, 1, len(rows))
    return Labels()


def without_labels(rows: list[Row], shape: Shape) -> list[Row]:
    """Take the labels off rows of text, in which the corner between the labels may be left out."""
    cornered = [rows[0]._replace(cells=["", *rows[0].cells]), *rows[1:]]
    if len({len(row.cells) for row in cornered}) == 1 and labels_of(cornered, shape)[:2] == (1, 1):
        rows = cornered
    top, left, _size = labels_of(rows, shape)
    return [Row(row.line, row.cells[1:], row.text) if left else row for row in rows[top:]]


def doubts_about(grid: list[Row], below: bool, beside: bool) -> list[str]:
    """Return a doubt for each side whose first line could be labels, with the last line empty.

    `below` and `beside` say whether the sheet has room for that empty line.
    """
    rows = [row.cells for row in grid]
    sides = (
        (below, rows, f"whether line {grid[0].line} numbers the columns"),
        (beside, list(zip(*rows, strict=True)), "whether the first column numbers the rows"),
    )
    return [
        f"{doubt} (a dot in the last corner, if it is empty, settles that)"
        for has_room, lines, doubt in sides
        if has_room and are_labels(lines[0]) and "" in lines[-1] and not {*lines[-1]} & {".", "0"}
    ]
