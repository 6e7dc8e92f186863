"""f-puzzles links. They are decoded, never fetched."""

import re
from collections.abc import Iterator
from typing import Any

from loshu.core import stored
from loshu.core.cell import Cell, in_rows
from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.grid.grids import rows_of
from loshu.grid.rules import Allowed, Boxes, Diagonals, Regions, Rule
from loshu.io import json_stream
from loshu.io.description import is_stock, unread_field
from loshu.io.workbook import shading
from loshu.sudoku.formats import lzstring
from loshu.sudoku.puzzle import Puzzle, require_size

LINK = re.compile(
    r"(?<!\S)\S{0,200}?(?:[?&]load=|[/=]fpuz(?:zles)?(?=N4Ig)|(f-puzzles\.com/?\?id=))"
)

_USED = ("size", "grid", "ruleset", "solution", "diagonal+", "diagonal-")
_SETTINGS = ("highlightConflicts", "disabledlogic", "truecandidatesoptions")
_DRAWINGS = ("line", "cage", "circle", "rectangle", "text")  # any other key is a typed rule
_MARKS = ("centerPencilMarks", "cornerPencilMarks")
_SHADING = ("c", "cArray", "highlight")
_OF_A_CELL = ("value", "given", "region", "givenPencilMarks", "candidates", *_MARKS, *_SHADING)
_NOTE = re.compile(r"(?is)(solution|title|author|rules|msg\w+):\s*(.*)")


def from_link(link: re.Match[str]) -> tuple[Puzzle, int]:
    """Return the puzzle, and where its link ends in the line."""
    from urllib.parse import unquote

    if link[1]:
        raise UnsupportedError("a short link holds no puzzle; open it and export the long link")
    rest = link.string[link.end() :]
    text, used = lzstring.unpack(unquote(rest).replace(" ", "+"))  # a + may have become a space
    if not isinstance(record := json_stream.parse(text), dict):
        raise UnreadableError("the link holds no puzzle")
    data = re.match(rf"""(?:%..|.){{{used}}}[^\s,;"']*""", rest)
    return from_record(record), link.end() + (data.end() if data else len(rest))


def is_record(record: stored.Record) -> bool:
    """Return True for f-puzzles' JSON, whose cells are objects."""
    return "puzzle" not in record and "{" in str(record.get("grid"))[:3]


def from_record(record: stored.Record) -> Puzzle:
    """Return the puzzle in f-puzzles' JSON. A rule that Loshu lacks is refused."""
    record = _with_notes(record)
    others = [key for key in record if key not in (*_USED, *_SETTINGS, *_DRAWINGS)]
    if typed := [key for key in others if key != "title" and unread_field("key", key, record[key])]:
        names = ", ".join(map(quoted, typed[:8]))
        raise UnsupportedError(f"the puzzle has a rule that is not supported: {names}")
    rows = rows_of(record.get("grid", ()), "the grid")
    require_size(size := len(rows))
    if not all(isinstance(cell, dict) for row in rows for cell in row):
        raise UnreadableError("a cell of the link's grid is not an object")

    def values(given: bool) -> list[list[Any]]:
        return [[c.get("value") if bool(c.get("given")) is given else 0 for c in r] for r in rows]

    def marks(*keys: str) -> list[list[Any]]:
        return [[next(filter(None, map(cell.get, keys)), None) for cell in row] for row in rows]

    rules = [_regions(rows), *_diagonals(record)]
    if any(map(any, allowed := marks("givenPencilMarks"))):
        rules.append(Allowed(allowed))
    solution = record.get("solution")
    solved: list[Any] = list(solution)[: size * size] if isinstance(solution, list | str) else []
    fields = {"title": "title", "author": "author", "description": "ruleset"}
    return Puzzle(
        values(given=True),
        rules,
        entries=values(given=False),
        candidates=marks(*_MARKS),
        solution=in_rows(solved, size) if {*map(str, solved)} - {".", "0", ""} else None,
        credits=Credits(**{name: str(record.get(key) or "") for name, key in fields.items()}),
        unread=tuple(_unread(record, rows)),
    )


def _with_notes(record: stored.Record) -> stored.Record:
    """Move into the record what a cage with no cells may hold, such as `solution: 1234...`."""
    notes, cages = {}, []
    for cage in stated if isinstance(stated := record.get("cage"), list) else [stated]:
        text = cage.get("value") if isinstance(cage, dict) and not cage.get("cells") else ""
        if not (note := _NOTE.fullmatch(str(text))):
            cages += [cage] * bool(cage)
        elif (key := note[1].lower()) == "rules":
            notes["ruleset"] = f"{record.get('ruleset') or ''} {note[2]}".strip()
        elif not key.startswith("msg") and not record.get(key):
            notes[key] = note[2].strip()
    return record | notes | {"cage": cages}


def _unread(record: stored.Record, rows: list[list[stored.Record]]) -> Iterator[str]:
    """Yield what may state a further rule: written rules, shading, drawings and unknown keys."""
    if not is_stock(written := str(record.get("ruleset") or "")):
        yield f"the written rules, {quoted(' '.join(written.split()), 200)}"
    cells = {Cell(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    if shaded := [at for at, cell in cells.items() if _is_shaded(cell)]:
        yield shading(shaded)
    yield from (f"the drawings under {key!r}" for key in _DRAWINGS if record.get(key))
    keys = {key for cell in cells.values() for key in cell if cell[key] and key not in _OF_A_CELL}
    yield from (f"the cells' key {quoted(key)}" for key in sorted(keys))


def _is_shaded(cell: stored.Record) -> bool:
    colours = str([cell[key] for key in _SHADING if cell.get(key)])
    return bool(re.search(r"\w", re.sub("(?i)#ffffff", "", colours)))


def _diagonals(record: stored.Record) -> list[Rule]:
    """Return the diagonal rule, if any. The sign in each key is that of the slope."""
    rising, falling = record.get("diagonal+"), record.get("diagonal-")
    if rising and falling:
        return [Diagonals()]
    return [Diagonals("anti" if rising else "main")] if rising or falling else []


def _regions(rows: list[list[stored.Record]]) -> Rule:
    """Return the boxes or regions. A cell names its region only where that is not its usual box."""
    size = len(rows)
    boxes = Boxes.usual(size)
    height, width = (boxes.rows, boxes.columns) if boxes else (1, size)
    usual = [[r // height * height + c // width for c in range(size)] for r in range(size)]
    labels = [[rows[r][c].get("region", usual[r][c]) for c in range(size)] for r in range(size)]
    if any(None in row for row in labels):
        raise UnsupportedError("the puzzle has a rule that is not supported: cells in no region")
    return boxes if boxes and labels == usual else Regions(labels)
