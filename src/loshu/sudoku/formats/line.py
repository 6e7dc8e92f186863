"""A puzzle a line, perhaps with a label before it, and a solution or a remark after it.

A line has a mark for each cell or, for a Sukaku, 729: nine for each cell, with the digit where it
is a candidate and a dot where it is not.
"""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from loshu.core.cell import Grid
from loshu.core.credits import Credits
from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import is_comment, plain
from loshu.grid.alphabet import joint_for
from loshu.grid.formats import find_link, link_if_variant
from loshu.grid.rules import Diagonals
from loshu.io.account import PUNCTUATION, unread_beside
from loshu.io.cells import BLANKS
from loshu.io.grids import in_value
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.tables import refuse_rounded
from loshu.io.workbook import refuse_uncomputed
from loshu.sudoku.formats import cells, links
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle

_MAX_LABEL = 40  # a longer field is a grid; lines.cpp has the same bound
_CELL = r"""[^\s,;:|/"'\[\]()=#&]"""
_FIELD = regex(rf"{_CELL}++(?:/{_CELL}++){{3,35}}|{_CELL}+")
_SMALL = regex(r"[0-4._*xX-]{16}|[0-6._*xX-]{36}")
_SUKAKU = regex("(?:" + "".join(f"[{digit}.0]" for digit in range(1, 10)) + "){81}")


class Field(NamedTuple):
    """A grid within a line."""

    start: int
    end: int
    marks: str


@lru_cache(maxsize=1)  # a line is asked about, and then parsed
def _grids_in(text: str) -> list[Field]:
    """Find the longest fields that are grids: run together, or with `/` between their rows."""
    found: list[Field] = []
    for match in _FIELD.finditer(text) if re.search(r"[^\s,;]{16}", text) else ():
        rows = match[0].split("/")
        marks = "".join(rows)
        if len(rows) > 1 and len(rows[-1]) > _MAX_LABEL:  # the end of an address
            found.append(Field(match.end() - len(rows[-1]), match.end(), rows[-1]))
            continue
        if len(rows) > 1:  # one row may be mistyped
            is_grid = len(rows) <= 1 + sum(len(row) == len(rows) for row in rows)
        elif len(marks) > _MAX_LABEL:  # or else a long word, as in an address
            has_blanks = len(re.findall("[a-wyz%]", marks)) * 2 < len(marks)
            is_square = math.isqrt(len(marks)) ** 2 == len(marks)
            is_grid = has_blanks or (is_square and "://" not in text)
        else:  # alone, it may be a row of a large grid
            is_grid = bool(_SMALL.fullmatch(marks)) and text.strip(PUNCTUATION) != marks
        if found and "#" in text[found[-1].end : match.start()]:
            break
        found += [Field(*match.span(), marks)] * is_grid
    longest = max((len(field.marks) for field in found), default=0)
    return [field for field in found if len(field.marks) >= longest - 2]


def is_puzzle(text: str, hints: ReadOptions) -> bool:
    """Return True if the line is a whole puzzle, or was one until a spreadsheet rounded it."""
    if len(text) <= _MAX_LABEL and text.replace(".", "0").isdecimal():  # a row, in most files
        return False
    if len(text) > hints.shape.longest_line:
        return bool(find_link(text))
    return bool(links.find(text) or _grids_in(text) or re.search(r"\d[eE]\+[1-9]\d\b", text))


def parse(line: int, text: str, hints: ReadOptions) -> Puzzle:
    """Read a line. Of two grids, the one with empty cells is the puzzle, the other its solution."""
    if link := links.find(text):
        puzzle, end = links.decode(link, hints)
        rest = text[end:]
        if (grids := _grids_in(rest)) and not puzzle.solution and _is_full(grids[0].marks):
            with suppress(LoshuError):
                solved = cells.build(grids[0].marks, replace(hints, size=puzzle.size))
                puzzle, rest = replace(puzzle, solution=solved.givens), _without(rest, grids[:1])
        unread = unread_beside(line, text[: link.start()], rest)
        return with_unread(puzzle, [*puzzle.unread, *unread])
    grids = _grids_in(text)
    unsolved = [grid for grid in grids if not _is_full(grid.marks)]
    if len(unsolved) > 1:
        raise UnreadableError(_("the line holds more than one puzzle; give each a line of its own"))
    if not unsolved:  # perhaps only the solution has survived a spreadsheet
        refuse_uncomputed(text)
        for field in re.split(r"[\s;]", text) + text.split(","):
            refuse_rounded(field.strip('"'))
    if not grids:
        raise UnreadableError(_("the line holds no puzzle"))
    own = (unsolved or grids)[0]
    solution = next((grid for grid in grids if grid is not own and not _is_map(grid.marks)), None)
    used = sorted([own, solution] if solution else [own])
    label, rest = text[: used[0].start], _without(text, used)[used[0].start :]
    rest, _mark, comment = rest.partition("#")
    remark = f"{rest.strip(PUNCTUATION)} {comment.strip()}".strip()
    credits = Credits(title=label.strip(PUNCTUATION + "#"), comment=remark)
    puzzle = from_marks(own.marks, hints, credits, solution.marks if solution else "")
    label, is_diagonal = links.SUDOKU_X.subn("", label)
    if is_diagonal:
        puzzle = replace(puzzle, rules=(*puzzle.rules, Diagonals()))
    return with_unread(puzzle, unread) if (unread := unread_beside(line, label, rest)) else puzzle


def _without(text: str, fields: Iterable[Field]) -> str:
    for start, end, _marks in sorted(fields, reverse=True):
        text = text[:start] + text[end:]
    return text


def _is_map(marks: str) -> bool:
    """Return True for a map of jigsaw regions, in which neighbours are often alike."""
    return sum(map(str.__eq__, marks, marks[1:])) >= len(marks) // 4


def _is_full(marks: str) -> bool:
    """Return True if the grid has no empty cell."""
    size, shown = round(math.sqrt(len(marks))), {*marks}
    if BLANKS & shown or ("0" in shown and size <= 9):
        return False
    # A slip may repeat a symbol, but a mark for empty is one too many, or stands far too often.
    most = max((marks.count(m) for m in shown if m == "0" or not m.isdecimal()), default=0)
    return most <= (size if len(shown) > size else 2 * size)


def from_marks(
    marks: Sequence[str], hints: ReadOptions, credits: Credits, solution: Sequence[str] = ()
) -> Puzzle:
    """Return the puzzle. A spoiled solution does not cost it, but goes into the comment."""
    if isinstance(marks, str) and _is_sukaku(marks):
        candidates = [re.sub("[.0]", "", marks[at : at + 9]) for at in range(0, len(marks), 9)]
        return cells.with_candidates(candidates, hints, credits)
    if solution:
        with suppress(LoshuError):  # a fault of the puzzle's own comes again below
            return cells.build(marks, hints, credits, solution=solution)
        spoiled = joint_for(solution).join(solution)
        credits = replace(credits, comment=f"{credits.comment} {spoiled}".strip())
    return cells.build(marks, hints, credits)


def _is_sukaku(text: str) -> bool:
    """Return True for 729 pencil marks. An empty 27×27 grid has that form, but no candidate."""
    return bool(_SUKAKU.fullmatch(text) and text.strip(".0"))


def _unwrapped(source: Source) -> str:
    return re.sub(r"[\s|+-]", "", "".join(plain(t) for t in source.head if not is_comment(t)))


def is_wrapped_sukaku(source: Source, hints: ReadOptions) -> bool:
    """Return True for one Sukaku over several lines, which could pass for nine puzzles."""
    return hints.size in (None, 9) and _is_sukaku(_unwrapped(source))


def read_wrapped_sukaku(source: Source, hints: ReadOptions) -> Iterable[Located[Puzzle]]:
    yield attempt(1, from_marks, _unwrapped(source), hints, Credits())


def marks_in(value: object, hints: ReadOptions) -> Sequence[str]:
    """Return the cells of the one grid in a table's field, or in JSON's text or strings."""
    if isinstance(value, str):
        refuse_uncomputed(value)
        refuse_rounded(value)
        if len(found := _grids_in(value)) > 1:
            raise UnreadableError(_("the field holds more than one puzzle"))
        if found and not _without(value, found).strip():
            return found[0].marks
    return in_value(value, hints.shape).marks()


def spell(grid: Grid, symbols: Sequence[str], between_rows: str | None = None) -> str:
    """Spell a grid with a dot for each empty cell, on one line unless `between_rows` breaks it."""
    joint, marks = joint_for(symbols), [".", *symbols]
    return (between_rows or joint).join(joint.join([marks[v or 0] for v in row]) for row in grid)


def spell_clues(puzzle: Puzzle) -> str:
    return spell(puzzle.givens, puzzle.symbols)


def spell_or_link(puzzle: Puzzle) -> str:
    """Return the clues on one line, or a link if the puzzle has further rules."""
    return link_if_variant(puzzle) or spell_clues(puzzle)


def write(puzzle: Puzzle) -> str:
    return spell_clues(puzzle) + "\n"
