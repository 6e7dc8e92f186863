"""f-puzzles links. They are decoded, never fetched."""

import re
from dataclasses import replace
from typing import Any

from loshu.core import stored
from loshu.core.cell import in_rows
from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.latin.grids import rows_of
from loshu.latin.rules import Allowed, Boxes, Diagonals, Regions, Rule
from loshu.sudoku.formats import lzstring
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle, require_size

# Any other key is a rule, or a drawing that may stand for one.
_KNOWN = {"size", "grid", "title", "author", "ruleset", "solution", "diagonal+", "diagonal-"}
_SETTINGS = {"highlightConflicts", "disabledlogic", "truecandidatesoptions"}
_START = re.compile(r"[?&]load=|[/=]fpuzzles(?=N4Ig)|f-puzzles\.com/?\?id=")


def is_link(text: str) -> bool:
    return bool(_START.search(text))


def parse(text: str, hints: Hints) -> Puzzle:
    from urllib.parse import unquote

    if "f-puzzles.com" in text and "id=" in text and "load=" not in text:
        raise UnsupportedError("a short link holds no puzzle; open it and export the long link")
    data = unquote(re.split("[&#\t,;\"']", _START.split(text, maxsplit=1)[1])[0])
    solution = None
    if match := re.search(r" ([1-9]{81})\s*$", data):
        data, solution = data[: match.start()], in_rows(list(map(int, match[1])), 9)
    # A + may have become a space. Whatever follows the data's own end mark is never read.
    record = stored.parse(lzstring.unpack(data.replace(" ", "+")))
    if not isinstance(record, dict):
        raise UnreadableError("the link holds no puzzle")
    puzzle = from_record(record, hints)
    return replace(puzzle, solution=solution) if solution and not puzzle.solution else puzzle


def from_record(record: stored.Record, hints: Hints) -> Puzzle:
    if others := [key for key in record if record[key] and key not in _KNOWN | _SETTINGS]:
        names = ", ".join(map(quoted, others[:8]))
        raise UnsupportedError(f"the puzzle has a rule that is not supported: {names}")
    rows = rows_of(record.get("grid", ()), "the grid")
    require_size(size := len(rows))
    if not all(isinstance(cell, dict) for row in rows for cell in row):
        raise UnreadableError("a cell of the link's grid is not an object")

    def values(given: bool) -> list[list[Any]]:
        return [[c.get("value") if bool(c.get("given")) is given else 0 for c in r] for r in rows]

    def marks(key: str) -> list[list[Any]]:
        return [[cell.get(key) or None for cell in row] for row in rows]

    rules = [_regions(rows), *_diagonals(record)]
    if any(map(any, allowed := marks("givenPencilMarks"))):
        rules.append(Allowed(allowed))
    solution = record.get("solution")
    fields = {"title": "title", "author": "author", "description": "ruleset"}
    puzzle = Puzzle(
        values(given=True),
        rules,
        entries=values(given=False),
        candidates=marks("centerPencilMarks"),
        solution=in_rows(solution, size) if isinstance(solution, list) and solution else None,
        credits=Credits(**{name: str(record.get(key) or "") for name, key in fields.items()}),
    )
    return hints.apply(puzzle)


def _diagonals(record: stored.Record) -> list[Rule]:
    """The sign is that of the slope."""
    rising, falling = record.get("diagonal+"), record.get("diagonal-")
    if rising and falling:
        return [Diagonals()]
    return [Diagonals("anti" if rising else "main")] if rising or falling else []


def _regions(rows: list[list[stored.Record]]) -> Rule:
    """A cell names its region, from 0, only where that is not its usual box."""
    size = len(rows)
    boxes = Boxes.usual(size)
    height, width = (boxes.rows, boxes.columns) if boxes else (1, size)
    usual = [[r // height * height + c // width for c in range(size)] for r in range(size)]
    labels = [
        [cell.get("region", box) for cell, box in zip(*pair, strict=True)]
        for pair in zip(rows, usual, strict=True)
    ]
    if any(None in row for row in labels):
        raise UnsupportedError("the puzzle has a rule that is not supported: cells in no region")
    return boxes if boxes and labels == usual else Regions(labels)
