"""A puzzle a line, perhaps with a label before it, and a solution or a remark after it."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from loshu import _native
from loshu.core.cell import Grid
from loshu.core.credits import Credits
from loshu.core.errors import LoshuError, UnreadableError, quoted
from loshu.core.formats import Located, attempt
from loshu.core.limits import MAX_SUDOKU_SIZE
from loshu.core.source import Source
from loshu.core.tables import cell_value, commonest, refuse_rounded
from loshu.core.text import is_comment, plain
from loshu.latin.alphabet import EMPTY, EMPTY_UNLESS_SYMBOL
from loshu.sudoku.batch import Pack
from loshu.sudoku.formats import cells, fpuzzles, pencilmarks
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.formats.layout import has_word, is_rule
from loshu.sudoku.puzzle import Puzzle

MAX_LABEL = 40  # a longer field is the puzzle
_MAX_LINE = 20_000  # ample for 36×36 with separators and a solution
_FIELD = re.compile(r"""[^\s,;:|/"'\[\]()=]+""")
_PUNCTUATION = " \t,;:|/\"'#="


class Parts(NamedTuple):
    label: str
    marks: Sequence[str]
    rest: str


def split(line: str) -> Parts:
    """Finds the cells among whatever else is on the line."""
    text = plain(line[: _MAX_LINE + 1]).strip()
    fields = list(_FIELD.finditer(text))
    if not fields:
        return Parts("", "", text)
    best = next((field for field in fields if len(field[0]) > MAX_LABEL), None)
    if best is None:
        body, _, remark = text.partition("#")
        if marks := _rows_apart(body):
            return Parts("", marks, remark)
        if parts := _cells_apart(body):
            return parts._replace(rest=parts.rest + remark)
        best = max(fields, key=lambda field: (_is_square(len(field[0])), len(field[0])))
    packed = best[0].partition("#")[0]
    return Parts(text[: best.start()], packed, text[best.start() + len(packed) :])


def _is_square(count: int) -> bool:
    return count >= 16 and math.isqrt(count) ** 2 == count


def _rows_apart(text: str) -> str:
    """As in `12../..1./...`, where one row may be mistyped."""
    rows = _FIELD.findall(text)
    return "".join(rows) if 4 <= len(rows) <= 1 + sum(len(r) == len(rows) for r in rows) else ""


def _cells_apart(text: str) -> Parts | None:
    if re.search(r"[,;\t]\s*[,;\t]", text) and "/" not in text:
        fields = re.split(r"[,;\t]", text.strip("[]"))
        fields = [cell_value(field.strip(' "[]')) for field in fields]
    else:
        fields = [cell_value(field) for field in _FIELD.findall(text)]
    if len(fields) < 15 or sum(len(field) <= 2 or field.isdigit() for field in fields) < 12:
        return None
    label = rest = ""
    if not _is_square(len(fields)) and len(fields[0]) > 2:
        label = fields.pop(0)
    if not _is_square(len(fields)) and (len(fields[-1]) > 2 or not fields[-1]):
        rest = fields.pop()
    return Parts(label, fields, rest)


def detect(source: Source, hints: Hints) -> bool:
    texts = [text for text in source.head[:200] if text.strip() and not is_comment(text)]
    if any(fpuzzles.is_link(text) for text in texts):
        return True
    texts = [text for text in texts if not is_rule(text)] or texts
    lines = [split(text).marks for text in texts]
    long = [marks for marks in lines if len(marks) > MAX_SUDOKU_SIZE + 2]
    if len(long) * 2 >= len(lines) or any(len(text.split()[0]) > MAX_LABEL * 2 for text in texts):
        # Rows of a table may be long too, but they hold a cell in each field.
        return len(long) > 0 or len(lines) <= 1
    if len(lines) == 1 or sum(len(marks) in (81, 729) for marks in long) > 1:
        return True
    return are_small_puzzles(lines, hints)


def are_small_puzzles(lines: list[Sequence[str]], hints: Hints) -> bool:
    """A line of 16, 25 or 36 cells is either a small puzzle or one row of a large one."""
    width = commonest(len(marks) for marks in lines if len(marks) >= 16)
    rows = [marks for marks in lines if len(marks) == width]
    if not _is_square(width) or len(rows) * 3 < len(lines):
        return False
    if hints.size:
        return hints.size**2 == width
    used = [[mark for mark in row if mark not in EMPTY | EMPTY_UNLESS_SYMBOL] for row in rows]
    shown = {mark.upper() for row in used for mark in row}
    side = math.isqrt(width)
    if shown and any(shown <= {*order[:side]} for order in ("123456", "ABCDEF")):
        return True
    if len(rows) >= width and all(len(set(row)) == len(row) for row in used):
        return False  # a row repeats no symbol, while puzzles soon do
    return len(rows) * 2 < width or len(shown) <= side + 1


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle | Pack]]:
    started = False
    while True:
        if hints.wants_packs and (pack := next_pack(source, MAX_LABEL)):
            started = True
            yield pack
            continue
        if (text := next(source, None)) is None:
            return
        if not plain(text).strip(' \t,;"') or is_comment(text):
            continue
        if not started and _is_heading(text):
            continue
        started = True
        yield attempt(source.line, parse, text, hints)


def next_pack(source: Source, max_label: int) -> Located[Pack] | None:
    """The plain 9×9 lines that come next, read natively. A `max_label` of 0 is for a table."""
    line = source.line + 1
    grids = source.scan(partial(_native.sudoku_scan_lines, max_label=max_label))
    return (line, Pack(grids)) if grids else None


def _is_heading(text: str) -> bool:
    marks = split(text).marks
    if fpuzzles.is_link(text) or _is_square(len(marks)):
        return False
    return is_rule(text) or (has_word(text) and len(marks) < 15)


def parse(text: str, hints: Hints) -> Puzzle:
    if fpuzzles.is_link(text):
        return fpuzzles.parse(text, hints)
    label, marks, rest = parts = split(text)
    solution: Sequence[str] = ()
    refuse_several(parts)
    others = list(_grids_beside(marks, rest))
    if later := next((other for other in others if not _is_full(other.marks)), None):
        solution, marks, rest = marks, later.marks, f"{later.label} {later.rest}"
    elif others and not others[0].label.strip(_PUNCTUATION):  # any other grid stays a remark
        solution, rest = others[0].marks, others[0].rest
    credits = Credits(title=label.strip(_PUNCTUATION), comment=rest.strip(_PUNCTUATION))
    return from_marks(text, marks, hints, credits, solution)


def refuse_several(parts: Parts) -> None:
    label, marks, rest = parts
    others = [other.marks for text in (label, rest) for other in _grids_beside(marks, text)]
    if others and sum(not _is_full(grid) for grid in (marks, *others)) > 1:
        raise UnreadableError("the line holds more than one puzzle; give each a line of its own")


def _is_full(marks: Sequence[str]) -> bool:
    size = round(math.sqrt(len(marks)))
    shown = {*marks}
    if EMPTY & shown or ("0" in shown and size <= 9):
        return False
    # A slip may repeat a symbol, but a mark for empty is one too many, or stands far too often.
    most = max(
        (marks.count(mark) for mark in shown if mark == "0" or not mark.isdecimal()), default=0
    )
    return most <= (size if len(shown) > size else 2 * size)


def _has_letters(marks: Sequence[str]) -> bool:
    return any(mark.isalpha() and mark not in EMPTY_UNLESS_SYMBOL for mark in {*marks})


def _grids_beside(first: Sequence[str], text: str) -> Iterator[Parts]:
    """The further grids on a line, up to any `#`. Keep may_hold_puzzle in lines.cpp in step."""
    slack = 2 if len(first) > MAX_LABEL else 0  # so that a mistyped puzzle is not passed over
    while len(text) + slack >= len(first) >= 16:
        parts = split(text)
        marks = parts.marks
        is_near = abs(len(marks) - len(first)) <= slack
        if not marks or ("#" in parts.label and not _is_full(marks)):
            return
        if is_near and len({*marks} - EMPTY - {"0"}) <= math.isqrt(len(first)) + 1:
            is_packed = isinstance(marks, str) and marks in text
            if is_packed or not _has_letters(marks) or _has_letters(first) or _is_full(first):
                yield parts
        text = parts.rest


def from_marks(
    text: str,
    marks: Sequence[str],
    hints: Hints,
    credits: Credits,
    solution: Sequence[str] = (),
    solution_text: str = "",
) -> Puzzle:
    """A spoiled solution does not cost the puzzle: it goes into the comment, as it was written."""
    if len(text) > _MAX_LINE:
        raise UnreadableError(f"the line has {len(text)} characters, too many for a puzzle")
    if len(marks) < 15:
        for field in re.split(r"[\s;]", text) + text.split(","):
            refuse_rounded(field.strip('"'))
        raise UnreadableError(f"{quoted(text.strip())} is not a puzzle")
    if isinstance(marks, str) and pencilmarks.is_positional(marks):
        return pencilmarks.parse(marks, hints, credits)
    if solution:
        with suppress(LoshuError):  # a fault of the puzzle's own comes again below
            return cells.build(marks, hints, credits, solution=solution)
    if spoiled := solution_text or cells.joint_for(solution).join(solution):
        credits = replace(credits, comment=f"{credits.comment} {spoiled}".strip())
    return cells.build(marks, hints, credits)


def spell(grid: Grid, symbols: Sequence[str], between_rows: str | None = None) -> str:
    joint = cells.joint_for(symbols)
    return (between_rows or joint).join(joint.join(row) for row in cells.spelt(grid, symbols))


def write(puzzle: Puzzle) -> str:
    return spell(puzzle.givens, puzzle.symbols) + "\n"
