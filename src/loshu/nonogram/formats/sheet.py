"""A spreadsheet with the column clues above the grid, and the row clues to its left.

A workbook may instead hold the picture itself, in its cells' text or their fills.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from loshu.core.cell import Cell
from loshu.core.errors import LimitError, LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_NONOGRAM_SIDE
from loshu.io import tables, workbook
from loshu.io.account import Found, Text, accounted
from loshu.io.description import unread_text
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.tables import Row, cell_value
from loshu.io.workbook import PLAIN, Looks, shading
from loshu.nonogram.formats import draft, picture
from loshu.nonogram.formats.draft import BACKGROUND, Draft, RawClue
from loshu.nonogram.formats.picture import BLANKS, INKS
from loshu.nonogram.palette import rgb_of
from loshu.nonogram.puzzle import Puzzle, require_size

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
    rows = _all(tables.csv_records(source, tables.delimiter_of(source.head) or ","))
    kept = (row for row in rows if row.cells[1:] or any(row.cells))
    yield attempt(1, _puzzle, [r for r in kept if not re.match(r"sep=|# \w", r.cells[0])], {})


def read_workbook(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    def parts() -> Iterator[Text | Found[Puzzle]]:
        for sheet in workbook.sheets(source):
            yield from sheet.asides
            rows = _all(sheet.rows)
            width = max((len(row.cells) for row in rows), default=0)
            lines = [(r.line, "\t".join([*r.cells, *[""] * width][:width])) for r in rows]
            has_clues = any(draft.looks_like_clue(cell) for row in rows for cell in row.cells)
            fills = _of_picture(rows, sheet.looks)
            # A mark in a painted cell only repeats the paint.
            texts = [
                Text(
                    line,
                    "\t".join(
                        t for c, t in enumerate(cells) if not fills.get((line, c), PLAIN).fill
                    ),
                )
                for line, cells, *_rest in rows
            ]
            if fills:
                yield from texts
                yield Found(*attempt(1, _painted, fills))
            elif picture.is_picture(lines) and (not has_clues or all(all(r.cells) for r in rows)):
                yield Found(*attempt(1, picture.from_lines, lines))
            elif has_clues:
                yield Found(*attempt(1, _puzzle, rows, sheet.looks))
            else:
                yield from texts

    return accounted(parts(), is_short=True)


def _all(records: Iterable[Row | LoshuError]) -> list[Row]:
    rows: list[Row] = []
    for record in records:
        if isinstance(record, LoshuError):
            raise record
        if record.line <= _MAX_ROWS:
            rows.append(record)
        elif any(record.cells):
            raise LimitError(f"the sheet is over the limit of {_MAX_ROWS:,} rows")
    return rows


def _of_picture(rows: list[Row], looks: Looks) -> Looks:
    """The looks of the cells, if their fills are the picture. Those of a title are no part."""
    texts = {
        (row.line, c): text for row in rows for c, text in enumerate(row.cells) if text.strip()
    }
    words = {at for at, text in texts.items() if re.search(r"[^\W\d]{2}", text)}
    titles = {line for line, _c in words} - {at[0] for at in looks if at not in words}
    kept = {at: look for at, look in looks.items() if at[0] not in titles and at not in words}
    filled = {at for at, look in kept.items() if look.fill}
    marks = texts.keys() - words
    is_repeated = marks == filled and len({texts[at] for at in marks}) == 1
    are_stray = 2 * len(marks) < len(filled) and not any(texts[at][0].isdecimal() for at in marks)
    return kept if filled and (are_stray or is_repeated) else {}


def _painted(looks: Looks) -> Puzzle:
    """The picture reaches as far as the cells that have a fill, even a white one, or a border."""
    down, across = (range(min(side), max(side) + 1) for side in zip(*looks, strict=True))
    require_size(len(across), len(down))
    goal = [[looks.get((r, c), PLAIN).fill or BACKGROUND for c in across] for r in down]
    fills = {fill for row in goal for fill in row}
    greys = [fill for fill in fills if re.fullmatch(r"#([c-f].)\1\1|solid \('theme', 0.*", fill)]
    if BACKGROUND not in fills and len(greys) == 1 < len(fills):  # a light grey is the paper
        goal = [[BACKGROUND if fill in greys else fill for fill in row] for row in goal]
    colours = {look.fill: (rgb_of(look.fill), "") for look in looks.values() if look.fill}
    return Draft(colours=colours, grids={"solution": goal}).puzzle()


def _puzzle(rows: list[Row], looks: Looks) -> Puzzle:
    fields = {
        (r, c): value
        for r, row in enumerate(rows)
        for c, field in enumerate(row.cells)
        if (value := cell_value(field))
    }
    numbers = {
        place: draft.clue_from(rows[place[0]].line, text)
        for place, text in fields.items()
        if text != "-" and draft.looks_like_clue(text)
    }
    top, left = corner = _corner(numbers)
    beside, above = {r for r, c in numbers if c < left}, {c for r, c in numbers if r < top}
    if [] not in numbers.values() and any(max(s) - min(s) >= len(s) for s in (beside, above)):
        # The author leaves an empty clue blank, so blank lines at the edges count too.
        bottom, right = len(rows), max(len(row.cells) for row in rows)
    else:
        top, bottom, left, right = min(beside), max(beside) + 1, min(above), max(above) + 1
    made = Draft(
        [_joined(numbers, ((r, c) for c in range(left))) for r in range(top, bottom)],
        [_joined(numbers, ((r, c) for r in range(top))) for c in range(left, right)],
    )
    givens: list[list[str | None]] = [[None] * (right - left) for _ in range(top, bottom)]
    first_clue = min(r for r, _ in numbers)
    for (r, c), text in fields.items():
        if (r, c) in numbers:
            continue
        if r >= bottom or c >= right:  # a lone word there may be a spoilt clue
            is_at_edge = (r == bottom and c < left) or (c == right and first_clue <= r < top)
            note = Text(rows[r].line, text, may_name=False)
            made.around.append(Text(0, unread_text(*note[:2])) if is_at_edge else note)
        elif r >= top and c >= left and text in (*INKS, *BLANKS):
            givens[r - top][c - left] = "" if text in INKS else BACKGROUND
        elif r < first_clue or (r < corner[0] and c < corner[1]):
            made.around.append(Text(rows[r].line, tables.cell_text(text)))
        elif text != "-":
            workbook.refuse_uncomputed(text)
            place = Cell(r - top, c - left) if r >= top and c >= left else "a clue"
            cause = f"{place} holds {quoted(text)}; write # for a filled cell and . for a blank one"
            raise UnreadableError(cause, line=rows[r].line)
    made.grids["givens"] = givens
    # One fill for a whole side's clues is decoration. Any other may be a colour or a given cell.
    fills = {
        (r, c): looks.get((r + 1, c), PLAIN).fill
        for r in range(bottom)
        for c in range(right)
        if looks
    }
    inside = [at for at in fills if at[0] >= top and at[1] >= left]
    for places in (
        inside,
        *([at for at in numbers if (at[0] < top) is side] for side in (True, False)),
    ):
        if len({fills.get(at) for at in places}) > 1:
            from openpyxl.utils import get_column_letter

            named = [f"{get_column_letter(c + 1)}{r + 1}" for r, c in places if fills[r, c]]
            made.around.append(Text(0, shading(named)))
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
