"""A puzzle a line, perhaps with a label before it, and a solution or a remark after it."""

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
from loshu.io.account import Text, unread_in
from loshu.io.cells import BLANKS
from loshu.io.description import is_description, unread_text
from loshu.io.grids import in_value
from loshu.io.tables import refuse_rounded
from loshu.io.workbook import refuse_uncomputed
from loshu.sudoku.formats import cells, fpuzzles, links, pencilmarks
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle

_MAX_LABEL = 40  # a longer field is a grid; lines.cpp has the same bound
_CELL = r"""[^\s,;:|/"'\[\]()=#&]"""
_FIELD = re.compile(rf"{_CELL}++(?:/{_CELL}++){{3,35}}|{_CELL}+")
_SMALL = re.compile(r"[0-4._*xX-]{16}|[0-6._*xX-]{36}")
_PUNCTUATION = " \t,;:|/\"'="


class Field(NamedTuple):
    start: int
    end: int
    marks: str


@lru_cache(maxsize=1)  # a line is asked about, and then parsed
def _grids_in(text: str) -> list[Field]:
    """The fields that are grids of one size: run together, or with `/` between their rows."""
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
            is_grid = has_blanks or (
                "://" not in text and math.isqrt(len(marks)) ** 2 == len(marks)
            )
        else:  # alone, it may be a row of a large grid
            is_grid = bool(_SMALL.fullmatch(marks)) and text.strip(_PUNCTUATION) != marks
        if found and "#" in text[found[-1].end : match.start()]:
            break
        found += [Field(*match.span(), marks)] * is_grid
    longest = max((len(field.marks) for field in found), default=0)
    return [field for field in found if len(field.marks) >= longest - 2]


def is_puzzle(text: str, hints: Hints) -> bool:
    """Whether the line is a whole puzzle, or was one until a spreadsheet rounded it."""
    if len(text) <= _MAX_LABEL and text.replace(".", "0").isdecimal():  # a row, in most files
        return False
    if len(text) > hints.shape.longest_line:
        return bool(fpuzzles.LINK.match(text))
    return bool(links.find(text) or _grids_in(text) or re.search(r"\d[eE]\+[1-9]\d\b", text))


def parse(line: int, text: str, hints: Hints) -> Puzzle:
    """Of two grids, the one with empty cells is the puzzle and the other its solution."""
    if link := links.find(text):
        puzzle, end = links.decode(link, hints)
        rest = text[end:]
        if (grids := _grids_in(rest)) and not puzzle.solution and _is_full(grids[0].marks):
            with suppress(LoshuError):
                solved = cells.build(grids[0].marks, replace(hints, size=puzzle.size))
                puzzle, rest = replace(puzzle, solution=solved.givens), _without(rest, grids[:1])
        return _beside(puzzle, line, text[: link.start()], rest)
    grids = _grids_in(text)
    unsolved = [grid for grid in grids if not _is_full(grid.marks)]
    if len(unsolved) > 1:
        raise UnreadableError("the line holds more than one puzzle; give each a line of its own")
    if not unsolved:  # perhaps only the solution has survived a spreadsheet
        refuse_uncomputed(text)
        for field in re.split(r"[\s;]", text) + text.split(","):
            refuse_rounded(field.strip('"'))
    if not grids:
        raise UnreadableError("the line holds no puzzle")
    own = (unsolved or grids)[0]
    solution = next((grid for grid in grids if grid is not own and not _is_map(grid.marks)), None)
    used = sorted([own, solution] if solution else [own])
    label, rest = text[: used[0].start], _without(text, used)[used[0].start :]
    rest, _, comment = rest.partition("#")
    remark = f"{rest.strip(_PUNCTUATION)} {comment.strip()}".strip()
    credits = Credits(title=label.strip(_PUNCTUATION + "#"), comment=remark)
    puzzle = from_marks(own.marks, hints, credits, solution.marks if solution else "")
    return _beside(links.under_rules_of(label, puzzle), line, links.without_site(label), rest)


def _without(text: str, fields: Iterable[Field]) -> str:
    for start, end, _marks in sorted(fields, reverse=True):
        text = text[:start] + text[end:]
    return text


def _beside(puzzle: Puzzle, line: int, label: str, remark: str) -> Puzzle:
    """Lists the label and the remark as unread, unless they are description."""
    label, remark = label.strip(_PUNCTUATION), remark.partition("#")[0].strip(_PUNCTUATION)
    if not label and not remark:
        return puzzle
    unread = [] if is_description(label) else unread_in([Text(line, label)])
    unread += [] if is_description(remark) else [unread_text(line, remark)]
    return with_unread(puzzle, [*puzzle.unread, *unread]) if unread else puzzle


def _is_map(marks: str) -> bool:
    """Neighbours share a jigsaw's region, while even a wrong solution seldom has them alike."""
    return sum(map(str.__eq__, marks, marks[1:])) >= len(marks) // 4


def _is_full(marks: str) -> bool:
    size, shown = round(math.sqrt(len(marks))), {*marks}
    if BLANKS & shown or ("0" in shown and size <= 9):
        return False
    # A slip may repeat a symbol, but a mark for empty is one too many, or stands far too often.
    most = max((marks.count(m) for m in shown if m == "0" or not m.isdecimal()), default=0)
    return most <= (size if len(shown) > size else 2 * size)


def from_marks(
    marks: Sequence[str], hints: Hints, credits: Credits, solution: Sequence[str] = ()
) -> Puzzle:
    """A spoiled solution does not cost the puzzle: it goes into the comment."""
    if isinstance(marks, str) and pencilmarks.is_positional(marks):
        return pencilmarks.parse(marks, hints, credits)
    if solution:
        with suppress(LoshuError):  # a fault of the puzzle's own comes again below
            return cells.build(marks, hints, credits, solution=solution)
        spoiled = cells.joint_for(solution).join(solution)
        credits = replace(credits, comment=f"{credits.comment} {spoiled}".strip())
    return cells.build(marks, hints, credits)


def marks_in(value: object, hints: Hints) -> Sequence[str]:
    """The cells of one grid, in a table's field or as JSON's text or strings."""
    if isinstance(value, str):
        refuse_uncomputed(value)
        refuse_rounded(value)
        if len(found := _grids_in(value)) > 1:
            raise UnreadableError("the field holds more than one puzzle")
        if found and not _without(value, found).strip():
            return found[0].marks
    return in_value(value, hints.shape).marks()


def spell(grid: Grid, symbols: Sequence[str], between_rows: str | None = None) -> str:
    joint = cells.joint_for(symbols)
    return (between_rows or joint).join(joint.join(row) for row in cells.spelt(grid, symbols))


def write(puzzle: Puzzle) -> str:
    return spell(puzzle.givens, puzzle.symbols) + "\n"
