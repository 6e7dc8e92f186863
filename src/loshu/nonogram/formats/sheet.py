"""A spreadsheet with the column clues above the grid, and the row clues to its left.

A workbook may instead hold the picture itself, in its cells' text or their fills.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, product

from loshu.core.cell import Cell
from loshu.core.errors import LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_NONOGRAM_SIDE
from loshu.core.messages import _
from loshu.io import tables, workbook
from loshu.io.account import Found, Part, Text, accounted
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.tables import Row, cell_value
from loshu.io.workbook import PLAIN, Styles, shading
from loshu.nonogram.formats import draft, picture
from loshu.nonogram.formats.draft import BACKGROUND, Draft, RawClue
from loshu.nonogram.formats.picture import BLANKS, INKS
from loshu.nonogram.palette import rgb_of
from loshu.nonogram.puzzle import Puzzle, require_size

_MAX_ROWS = 4 * MAX_NONOGRAM_SIDE  # the grid, clues as tall, and room to spare

Numbers = dict[tuple[int, int], RawClue]


def detect(source: Source, hints: None) -> bool:
    """Return True if the first clues stand to the right of an empty corner."""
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
    return accounted(chain.from_iterable(map(_parts, workbook.sheets(source))), is_short=True)


def _parts(sheet: workbook.Sheet) -> Iterator[Part[Puzzle]]:
    """Yield a sheet's puzzle, which may be painted, typed or clues, and any text around it."""
    yield from sheet.unread
    rows = _all(sheet.rows)
    width = max((len(row.cells) for row in rows), default=0)
    lines = [(r.line, "\t".join([*r.cells, *[""] * width][:width])) for r in rows]
    has_clues = any(draft.looks_like_clue(cell) for row in rows for cell in row.cells)
    fills = _picture_styles(rows, sheet.styles)
    may_be_typed = not fills and (not has_clues or all(all(row.cells) for row in rows))
    if may_be_typed and picture.is_picture(lines):
        yield Found(*attempt(1, picture.from_lines, lines))
    elif has_clues and not fills:
        yield Found(*attempt(1, _puzzle, rows, sheet.styles))
    else:
        for row in rows:  # a mark in a painted cell only repeats the paint
            bare = (t for c, t in enumerate(row.cells) if not fills.get((row.line, c), PLAIN).fill)
            yield Text(row.line, "\t".join(bare))
        if fills:
            yield Found(*attempt(1, _painted, fills))


def _all(records: Iterable[Row | LoshuError]) -> list[Row]:
    """Return the rows of a sheet, which must not be too tall."""
    rows: list[Row] = []
    for record in records:
        if isinstance(record, LoshuError):
            raise record
        if record.line <= _MAX_ROWS:
            rows.append(record)
        elif any(record.cells):
            raise tables.too_many_rows(_MAX_ROWS)
    return rows


def _picture_styles(rows: list[Row], styles: Styles) -> Styles:
    """Return the cells' styles if their fills are the picture, without those of a title."""
    texts = {(row.line, c): t for row in rows for c, t in enumerate(row.cells) if t.strip()}
    words = {at for at, text in texts.items() if re.search(r"[^\W\d]{2}", text)}
    titles = {line for line, _c in words} - {at[0] for at in styles if at not in words}
    kept = {at: style for at, style in styles.items() if at[0] not in titles and at not in words}
    filled = {at for at, style in kept.items() if style.fill}
    marks = texts.keys() - words
    is_repeated = marks == filled and len({texts[at] for at in marks}) == 1
    are_stray = 2 * len(marks) < len(filled) and not any(texts[at][0].isdecimal() for at in marks)
    return kept if filled and (are_stray or is_repeated) else {}


def _painted(styles: Styles) -> Puzzle:
    """Return the puzzle that the fills draw, as far as any fill (even white) or border reaches."""
    down, across = (range(min(side), max(side) + 1) for side in zip(*styles, strict=True))
    require_size(len(across), len(down))
    goal = [[styles.get((r, c), PLAIN).fill or BACKGROUND for c in across] for r in down]
    fills = {fill for row in goal for fill in row}
    greys = [fill for fill in fills if re.fullmatch(r"#([c-f].)\1\1|solid \('theme', 0.*", fill)]
    if BACKGROUND not in fills and len(greys) == 1 < len(fills):  # a light grey is the paper
        goal = [[BACKGROUND if fill in greys else fill for fill in row] for row in goal]
    colours = {style.fill: (rgb_of(style.fill), "") for style in styles.values() if style.fill}
    return Draft(colours=colours, grids={"solution": goal}).puzzle()


def _puzzle(rows: list[Row], styles: Styles) -> Puzzle:
    """Read the clues around a grid, and any given cells inside it."""
    cells = (((r, c), text) for r, row in enumerate(rows) for c, text in enumerate(row.cells))
    fields = {place: value for place, text in cells if (value := cell_value(text))}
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
        [[run for c in range(left) for run in numbers.get((r, c), ())] for r in range(top, bottom)],
        [[run for r in range(top) for run in numbers.get((r, c), ())] for c in range(left, right)],
    )
    givens: list[list[str | None]] = [[None] * (right - left) for _ in range(top, bottom)]
    first_clue = min(r for r, _ in numbers)
    for (r, c), text in fields.items():
        if (r, c) in numbers:
            continue
        if r >= bottom or c >= right:  # a lone word there may be a spoilt clue
            is_at_edge = (r == bottom and c < left) or (c == right and first_clue <= r < top)
            note = Text(rows[r].line, text, may_name=False)
            made.around.append(Text(0, str(note)) if is_at_edge else note)
        elif r >= top and c >= left and text in (*INKS, *BLANKS):
            givens[r - top][c - left] = "" if text in INKS else BACKGROUND
        elif r < first_clue or (r < corner[0] and c < corner[1]):
            made.around.append(Text(rows[r].line, tables.cell_text(text)))
        elif text != "-":
            workbook.refuse_uncomputed(text)
            place = Cell(r - top, c - left) if r >= top and c >= left else _("a clue")
            cause = _("{place} holds {text}; write # for a filled cell and . for a blank one")
            raise UnreadableError(cause.format(place=place, text=quoted(text)), line=rows[r].line)
    made.grids["givens"] = givens
    if styles:
        inside = list(product(range(top, bottom), range(left, right)))
        sides = [at for at in numbers if at[0] < top], [at for at in numbers if at[0] >= top]
        made.around += _shaded(styles, inside, *sides)
    return made.puzzle()


def _shaded(styles: Styles, *areas: list[tuple[int, int]]) -> Iterator[Text]:
    """Report the fills of each area, which may be colours or givens. One alone is decoration."""
    from openpyxl.utils import get_column_letter

    for area in areas:
        fills = {(r + 1, c): styles.get((r + 1, c), PLAIN).fill for r, c in area}
        if len({*fills.values()}) > 1:
            named = [f"{get_column_letter(c + 1)}{r}" for (r, c), fill in fills.items() if fill]
            yield Text(0, shading(named))


def _corner(numbers: Numbers) -> tuple[int, int]:
    """Find the grid's first row and column: the numbers above it are right of those beside it."""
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
            _(
                "can't find the grid: put the column clues above it, the row clues to its left, "
                "and no number in the corner or the grid"
            )
        )

    def imbalance(corner: tuple[int, int]) -> int:
        above = (clue for (r, _c), clue in numbers.items() if r < corner[0])
        return abs(2 * draft.total(above) - draft.total(numbers.values()))

    return min(corners, key=imbalance)
