"""SadMan's and SudoCue's .sdk: `#A` headers, a grid, and sections for a game in progress."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from loshu.core.cell import in_rows
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import one_line, plain
from loshu.grid.puzzle import numbers
from loshu.io import pasted
from loshu.io.account import accounted
from loshu.io.records import Located, attempt, only
from loshu.io.source import Line, Source
from loshu.sudoku.formats import loose
from loshu.sudoku.formats.line import spell
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle

# The format has no title, so #D, which programs show beside the puzzle, stands for it.
HEADERS = {
    "A": "author",
    "D": "title",
    "C": "comment",
    "B": "date",
    "S": "source",
    "L": "level",
    "U": "url",
}

_SECTION = regex(r"\s*\[\s*([A-Za-z ]+?)\s*\]\s*")


def detect(source: Source, hints: ReadOptions) -> bool:
    """Return True for .sdk. Its headers could be comments, so they need one 9×9 below them."""
    if any(text.strip().lower() == "[puzzle]" for text in source.head):
        return True
    rows = [plain(text).strip() for text in source.head if not text.lstrip().startswith("#")]
    rows = [row for row in rows if row]
    has_header = any(re.match(f"#[{''.join(HEADERS)}]", text.lstrip()) for text in source.head)
    return has_header and len(rows) == 9 and all(len(row) == 9 for row in rows)


def read(source: Source, hints: ReadOptions) -> Iterator[Located[Puzzle]]:
    """Gather the headers and sections, and yield a puzzle for each [Puzzle]."""
    stated: dict[str, str] = {}
    pending: dict[str, str] = {}  # headers that belong to the next section's puzzle
    sections: dict[str, list[Line]] = {}
    current = "puzzle"
    for number, text in source.all_lines():
        if heading := _SECTION.fullmatch(plain(text)):
            current = heading[1].lower().replace(" ", "")
            if current == "puzzle" and current in sections:  # files joined end to end
                yield attempt(sections["puzzle"][0][0], _puzzle, sections, stated, hints)
                stated, sections = {}, {}
            stated, pending = stated | pending, {}
        elif text.lstrip().startswith("#"):
            if field := HEADERS.get(text.lstrip()[1:2]):
                pending[field] = f"{pending.get(field, '')} {text.lstrip()[2:].strip()}".strip()
        elif text.strip():
            sections.setdefault(current, []).append((number, text))
    if "puzzle" in sections:
        yield attempt(sections["puzzle"][0][0], _puzzle, sections, stated | pending, hints)


def _grid(lines: list[Line], hints: ReadOptions) -> Puzzle:
    return only(accounted(loose.find(pasted.pieces(lines), hints), is_short=True, titled=False))  # type: ignore[return-value]


def _puzzle(sections: dict[str, list[Line]], stated: dict[str, str], hints: ReadOptions) -> Puzzle:
    """Return the puzzle, with the player's entries and pencil marks from the other sections."""
    puzzle = replace(_grid(sections["puzzle"], hints), credits=Credits(**stated))
    if lines := sections.get("state"):
        state = _grid(lines, replace(hints, symbols=puzzle.symbols, size=puzzle.size))
        pairs = zip(chain(*state.givens), chain(*puzzle.givens), strict=True)
        entries = [None if value == given else value for value, given in pairs]
        puzzle = replace(puzzle, entries=in_rows(entries, puzzle.size))
    if lines := sections.get("pencilmarks"):
        marks = [cell for line, text in lines for cell in _marks(line, text, puzzle)]
        try:
            puzzle = replace(puzzle, candidates=in_rows(marks, puzzle.size))
        except IllegalError as error:
            raise error.at(line=lines[0][0]) from None
    others = sections.keys() - {"puzzle", "state", "pencilmarks", "colours", "colors"}
    return with_unread(puzzle, [*puzzle.unread, *(f"the section [{n}]" for n in sorted(others))])


def _marks(line: int, text: str, puzzle: Puzzle) -> Iterator[tuple[int, ...] | None]:
    """Yield the pencil marks of each cell in a row."""
    fields = [field.strip() for field in plain(text).split(",")]
    if len(fields) != puzzle.size:
        cause = _("the row of pencil marks has {n} cells, not {wanted}")
        raise UnreadableError(cause.format(n=len(fields), wanted=puzzle.size), line=line)
    for field in fields:
        if not set(field) <= set(puzzle.symbols):
            cause = _("{text} are not pencil marks")
            raise UnreadableError(cause.format(text=quoted(field)), line=line)
        yield tuple(puzzle.symbols.index(mark) + 1 for mark in field) or None


def write(puzzle: Puzzle) -> str:
    digits, stated = numbers(9), puzzle.credits.stated()
    lines = [f"#{key}{one_line(stated[name])}" for key, name in HEADERS.items() if name in stated]
    clues = spell(puzzle.givens, digits, "\n")
    if puzzle.entries or puzzle.candidates:
        lines += ["[Puzzle]", clues, "[State]", spell(puzzle.position(), digits, "\n")]
    else:
        lines.append(clues)
    if puzzle.candidates:
        lines.append("[PencilMarks]")
        for row in puzzle.candidates:
            lines.append(",".join("".join(map(str, marks or ())) for marks in row))
    return "\n".join(lines) + "\n"
