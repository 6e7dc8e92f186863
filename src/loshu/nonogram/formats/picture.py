"""A picture in text, such as rows of # and dots, or of any two marks. Letters are colours."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from loshu.core.cell import Cell, Grid
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.io import pasted
from loshu.io.account import Text, unread_in
from loshu.io.records import Located, attempt
from loshu.io.source import Line, Source
from loshu.io.tables import commonest
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import BACKGROUND, Draft
from loshu.nonogram.palette import LETTERS, UNKNOWN
from loshu.nonogram.puzzle import Puzzle, require_size

BLANKS = ".·-_0 □⬜░○"
INKS = "#1*@█■⬛▓●"

_ROW = regex(f"[{re.escape(BLANKS + INKS)}A-Za-z?]+")
_COLOUR = regex("[A-WYZa-wyz]")
_DRAWN_BLANK = regex(f"[{re.escape(BLANKS.replace(' ', ''))}?×]")
_FLAGS = {"true": "1", "false": "0"}
_BIT = r"[01](?:\.0*)?(?:[eE]\+00)?"  # as pandas and NumPy save one
_FLOATS = regex(rf"{_BIT}(?:[,;\t ]++{_BIT})++[,;\t]?")


def _rows(lines: Sequence[Line]) -> tuple[list[Line], list[Text]]:
    """Return the rows, with one character for each cell, and the text above and below them."""
    has_fields = any("\t" in text.strip() or text.count("\t") > 1 for _, text in lines)
    lines = [(at, t.rstrip(" ") if has_fields else t.lstrip("\t").rstrip()) for at, t in lines]
    lines = draft.stripped(lines)
    if len(lines) == 1 and "/" in lines[0][1]:
        lines = [(lines[0][0], row.strip()) for row in lines[0][1].split("/")]
    lines = [(at, re.sub("(?i)true|false", lambda m: _FLAGS[m[0].lower()], t)) for at, t in lines]
    lines = [(at, _without_decimals(text)) for at, text in lines]
    around: list[Text] = []
    for end in (0, -1):
        while len(lines) > 1 and _is_text(lines[end][1], [t for _, t in lines[1:-1][:50] or lines]):
            line, text = lines.pop(end)
            if not re.match("# [a-z]", text):  # a comment, where "# Heart" is a title
                around.append(Text(line, text.lstrip("# "), may_name=not end))
            lines = draft.stripped(lines)
    rows = [re.sub(r"^\s*\|(.*)\|$", r"\1", text) for _, text in lines]
    if all(re.search("[,;\t]", row) for row in rows if row):  # from a spreadsheet
        if all(re.fullmatch(r"(?: *[01] *[,;\t])+", row) for row in rows):  # no cell after the last
            rows = [row[:-1] for row in rows]
        rows = [r and "".join(f.strip(' "') or "." for f in re.split("[,;\t]", r)) for r in rows]
    elif len({*"".join(rows).replace(" ", "")}) == 2 or any(map(_DRAWN_BLANK.search, rows)):
        rows = [row.replace(" ", "") for row in rows]
    else:  # spaces are the blanks
        if all(row.startswith("    ") or not row for row in rows):  # as Markdown indents code
            rows = [row[4:] for row in rows]
        width = max(map(len, rows))
        rows = [row.ljust(width) for row in rows]
    return [(line, row) for (line, _), row in zip(lines, rows, strict=True)], around


def _without_decimals(text: str) -> str:
    """Spell a row such as `1.0,0.0` as `1,0`, lest each character be taken for a cell."""
    is_floats = _FLOATS.fullmatch(text) and re.match(r"[01](\.0|[eE])", text)
    return re.sub(r"\.0*|[eE]\+00", "", text) if is_floats else text


def _is_text(text: str, others: list[str]) -> bool:
    """Return True for a line of words. A row of colours has letters too, but the rows' width."""
    if not _COLOUR.search(text) and not text.endswith("="):
        return False
    others = [other for other in others if other.strip() and other != text] or [text]
    if re.search("[,;\t]", others[-1]):
        is_spoilt_row = sum(f in (*INKS, *"0.") for f in re.split("[,;\t]", text)) > 1
        return bool(re.search(r"[A-Za-z]{2}|=", text)) and not is_spoilt_row
    cells = text.replace(" ", "")
    is_word = cells.isalpha() and cells[:2].istitle() and not any(map(_COLOUR.search, others))
    # A top row with three colours of its own, above a picture in two marks, is a word too.
    marks = {*"".join(others)} - {" "}
    is_word |= cells.isalpha() and len({*cells} - marks) > 2 and len(marks) <= 2 and len(others) > 1
    return is_word or len(cells) != commonest(len(other.replace(" ", "")) for other in others)


def is_picture(lines: Sequence[Line]) -> bool:
    """Return True if the lines draw a picture, and are not clues."""
    rows = [row for _, row in _rows(lines)[0]]
    marks, is_even = set("".join(rows)), len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
    if marks & set("23456789"):
        return False
    if marks & set("01"):  # clues of 1s have separators, or come in two blocks
        # With a blank line among them, rows would pass for clues, but no clue has a 0 inside it.
        filled = list(filter(None, rows))
        is_parted = len({*map(len, filled)}) == 1 < len(filled) - 1
        is_parted &= any(re.search("10+1", row) for row in filled)
        return (is_even or is_parted) and marks <= set("01.")
    drawn = [r for r in rows if _ROW.fullmatch(r) and not (" " in r and _COLOUR.search(r))]
    is_drawn = bool(marks & set(INKS + "xX.")) and len(drawn) * 2 > len(rows)
    is_painted = is_even and marks <= LETTERS.keys()  # in colours, with no blank
    return is_drawn or ((len(marks) == 2 or is_painted) and len(rows) > 1)


def _of_values(pieces: Sequence[pasted.Piece]) -> list[list[int]]:
    """Return the rows of an array of colours' numbers, such as [[0, 1], [2, 1]], if it is one."""
    rows = [re.split(r"[\s,]+", piece.text) for piece in pieces if piece.depth == 2]
    is_one = sum(piece.text == pasted.BREAK for piece in pieces) == 2 * (len(rows) > 1)
    is_plain = is_one and all(re.fullmatch(r"\d\d?(\.0*)?", cell) for row in rows for cell in row)
    return [[int(float(cell)) for cell in row] for row in rows] if is_plain else []


def detect(source: Source, hints: None) -> bool:
    pieces = list(pasted.pieces(enumerate(source.head, 1)))
    is_cut = re.match(r"\s*\[\s*\[", "".join(source.head[:2])) and source.bytes_read > 1 << 15
    return bool(is_cut or _of_values(pieces) or is_picture(draft.lines_of(pieces)))


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    pieces = list(pasted.pieces(source.all_lines()))
    if values := _of_values(pieces):
        code = [Text(line, text) for line, text, depth in pieces if depth < 2 and text.strip()]
        yield attempt(1, lambda: Puzzle.from_picture(values, unread=tuple(unread_in(code))))
    else:
        yield attempt(1, from_lines, draft.lines_of(pieces))


def _checked(rows: list[Line], known: str) -> list[str]:
    """Return the rows, which must be equally long and have only the `known` marks."""
    require_size(len(rows[0][1]) if rows else 0, len(rows))
    for r, (line, row) in enumerate(rows):
        if len(row) != len(rows[0][1]):
            cause = _("row {row} has {n} cells, and the first has {wanted}")
            raise UnreadableError(
                cause.format(row=r + 1, n=len(row), wanted=len(rows[0][1])), line=line
            )
        if unknown := set(row) - set(known):
            c = min(map(row.index, unknown))
            cause = _("{cell} of the picture holds {mark}")
            raise UnreadableError(cause.format(cell=Cell(r, c), mark=quoted(row[c])), line=line)
    return [row for _, row in rows]


def from_lines(lines: Sequence[Line]) -> Puzzle:
    """Return the puzzle whose goal the lines draw."""
    numbered, around = _rows(lines)
    marks = Counter(mark for _, row in numbered for mark in row)
    letters = {mark for mark in marks if mark.isascii() and mark.isalpha()}
    names = dict.fromkeys(BLANKS, BACKGROUND) | dict.fromkeys(INKS, "")
    if letters <= {"x", "X"}:  # crosses are the ink, or beside another ink, the blanks
        names |= dict.fromkeys(letters, BACKGROUND if marks.keys() & {*INKS} else "")
    has_both = {names.get(mark, "") for mark in marks} == {BACKGROUND, ""}
    are_told = has_both and marks.keys() <= {*names, *letters}
    is_yes_no = {letter.upper() for letter in letters} in ({*"TF"}, {*"YN"})
    if len(marks) == 2 and not are_told and (letters <= {*"xXoOwWbB"} or is_yes_no):
        blank, ink = sorted((mark for mark, _times in marks.most_common()), key=_darkness)
        names |= {blank: BACKGROUND, ink: ""}
        if _darkness(blank) == _darkness(ink):
            around.append(Text(0, f"which mark is the ink; {quoted(ink)} was taken"))
    rows = _checked(numbered, "".join([*names, *letters]))
    goal = [[names.get(mark, mark) for mark in row] for row in rows]
    return Draft(grids={"solution": goal}, around=around).puzzle()


def _darkness(mark: str) -> int:
    """Return how likely this mark is to be the ink, from -2 for a blank to 2."""
    name = unicodedata.name(mark, "")
    is_light = mark in "oOwWfFnN~" or re.search("WHITE|LIGHT|LARGE CIRCLE$|HOLLOW|DOT", name)
    is_dark = mark in "xXbBtTyY" or re.search("BLACK|DARK|FULL|HEAVY", name)
    return 2 * ((mark in INKS) - (mark in BLANKS)) or bool(is_dark) - bool(is_light)


def answer_to(puzzle: Puzzle, text: str, *, in_play: bool = False) -> Grid:
    """Read a picture in the puzzle's own symbols, in which ? is an unmarked cell.

    In play a cross is a blank and, if there is no ?, a dot is a cell that was left alone.
    """
    numbered, _around = _rows(draft.lines_of(pasted.pieces(enumerate(text.splitlines(), 1))))
    if not numbered:
        raise UnreadableError(_("it holds no picture"))
    values: dict[str, int | None] = {UNKNOWN: None, **dict.fromkeys(BLANKS, 0)}
    if puzzle.colours == 1:
        has_ink = any(mark in row for _, row in numbered for mark in INKS)
        values |= dict.fromkeys(INKS, 1) | dict.fromkeys("xX", int(not has_ink))
    else:
        values |= {str(colour): colour for colour in range(min(10, len(puzzle.palette)))}
    values |= {symbol: value for value, symbol in enumerate(puzzle.symbols)}
    if in_play:
        values |= {cross: 0 for cross in "xX×" if cross not in puzzle.symbols}
        if not any(UNKNOWN in row for _, row in numbered):
            values |= dict.fromkeys(BLANKS.replace("0", ""))
    return tuple(tuple(map(values.get, row)) for row in _checked(numbered, "".join(values)))


def write(puzzle: Puzzle) -> str:
    if not puzzle.solution:
        cause = _("the puzzle has no goal picture")
        raise UnsupportedError(cause).advising(_("get one with solve --to picture"))
    return puzzle.in_line(puzzle.solution, "\n") + "\n"
