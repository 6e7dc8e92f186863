"""A spreadsheet with the column clues above the grid, and the row clues to its left."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from loshu.core import tables
from loshu.core.cell import Cell
from loshu.core.errors import UnreadableError, quoted
from loshu.core.formats import Located, attempt
from loshu.core.limits import MAX_NONOGRAM_SIDE
from loshu.core.source import Source
from loshu.core.tables import Row, cell_value
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import BACKGROUND, Draft, RawClue
from loshu.nonogram.formats.picture import BLANKS, INKS
from loshu.nonogram.puzzle import Puzzle

_MAX_ROWS = 4 * MAX_NONOGRAM_SIDE  # the grid, clues as tall, and room to spare

Numbers = dict[tuple[int, int], RawClue]


def detect(source: Source, hints: None) -> bool:
    """Its first clues stand to the right of an empty corner."""
    texts = [t for t in source.head if any(map(draft.looks_like_clue, re.split("[,;\t]", t)))]
    if not texts or not re.match(r"[^\d,;\t]*[,;\t]", texts[0]):
        return False
    is_indented = all(re.fullmatch(r"\t[^\t]*", text) for text in texts)
    return not is_indented


def read_csv(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    rows = tables.csv_rows(source, tables.delimiter_of(source.head) or ",")
    yield attempt(
        1,
        _puzzle,
        [row for row in islice(rows, _MAX_ROWS) if len(row.fields) > 1 or any(row.fields)],
    )


def read_workbook(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    for sheet in tables.sheets(source):
        rows = list(islice(sheet, _MAX_ROWS))
        if any(draft.looks_like_clue(field) for row in rows for field in row.fields):
            yield attempt(1, _puzzle, rows)


def _puzzle(rows: list[Row]) -> Puzzle:
    fields = {
        (r, c): value
        for r, row in enumerate(rows)
        for c, field in enumerate(row.fields)
        if (value := cell_value(field))
    }
    numbers = {
        place: draft.clue_from(rows[place[0]].line, text)
        for place, text in fields.items()
        if text != "-" and draft.looks_like_clue(text)
    }
    top, left = _corner(numbers)
    beside, above = {r for r, c in numbers if c < left}, {c for r, c in numbers if r < top}
    if [] not in numbers.values() and any(max(s) - min(s) >= len(s) for s in (beside, above)):
        # The author leaves an empty clue blank, so blank lines at the edges count too.
        bottom, right = len(rows), max(len(row.fields) for row in rows)
    else:
        top, bottom, left, right = min(beside), max(beside) + 1, min(above), max(above) + 1
    made = Draft(
        [_joined(numbers, ((r, c) for c in range(left))) for r in range(top, bottom)],
        [_joined(numbers, ((r, c) for r in range(top))) for c in range(left, right)],
    )
    givens: list[list[str | None]] = [[None] * (right - left) for _ in range(top, bottom)]
    first_clue = min(r for r, _ in numbers)
    for (r, c), text in fields.items():
        if (r, c) in numbers or r >= bottom or c >= right:
            continue
        if r >= top and c >= left and text in (*INKS, *BLANKS):
            givens[r - top][c - left] = "" if text in INKS else BACKGROUND
        elif r < first_clue or (r < top and c < left):
            made.credits.setdefault("title", tables.cell_text(text))
        elif text != "-":
            tables.refuse_uncomputed(text)
            place = Cell(r - top, c - left) if r >= top and c >= left else "a clue"
            cause = f"{place} holds {quoted(text)}; write # for a filled cell and . for a blank one"
            raise UnreadableError(cause, line=rows[r].line)
    made.grids["givens"] = givens
    return made.puzzle()


def _joined(numbers: Numbers, places: Iterable[tuple[int, int]]) -> RawClue:
    return [run for place in places for run in numbers.get(place, ())]


def _corner(numbers: Numbers) -> tuple[int, int]:
    """The grid's first row and column: all numbers above it are right of all those beside it."""
    columns: dict[int, list[int]] = {}
    for r, c in numbers:
        columns.setdefault(r, []).append(c)
    rows = sorted(columns)
    leftmost = list(accumulate((min(columns[r]) for r in rows), min))
    rightmost = list(accumulate((max(columns[r]) for r in reversed(rows)), max))[::-1]
    corners = [
        (rows[i] + 1, rightmost[i + 1] + 1)
        for i in range(len(rows) - 1)
        if leftmost[i] > rightmost[i + 1]
    ]
    if not corners:
        raise UnreadableError(
            "can't find the grid: put the column clues above it, the row clues to its left, "
            "and no number in the corner or the grid"
        )

    def imbalance(corner: tuple[int, int]) -> int:
        signed = (
            draft.total([clue]) * (1 if r < corner[0] else -1) for (r, _), clue in numbers.items()
        )
        return abs(sum(signed))

    return min(corners, key=imbalance)
