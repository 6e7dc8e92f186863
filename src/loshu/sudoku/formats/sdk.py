"""SadMan's and SudoCue's .sdk: `#A` headers, a grid, and sections for a game in progress."""

import re
from collections.abc import Iterator
from dataclasses import replace

from loshu.core.cell import in_rows
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.grounds import with_unread
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.text import one_line, plain
from loshu.grid.puzzle import numbers
from loshu.io import pasted
from loshu.io.account import accounted
from loshu.io.records import Located, attempt, only
from loshu.io.source import Source
from loshu.sudoku.formats import cells, loose
from loshu.sudoku.formats.hints import Hints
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

Lines = list[tuple[int, str]]

_SECTION = re.compile(r"\s*\[\s*([A-Za-z ]+?)\s*\]\s*")


def detect(source: Source, hints: Hints) -> bool:
    """Headers alone could be the comments of any file, so they count only above one 9×9."""
    if any(text.strip().lower() == "[puzzle]" for text in source.head):
        return True
    rows = [plain(text).strip() for text in source.head if not text.lstrip().startswith("#")]
    rows = [row for row in rows if row]
    has_header = any(re.match(f"#[{''.join(HEADERS)}]", text.lstrip()) for text in source.head)
    return has_header and len(rows) == 9 and all(len(row) == 9 for row in rows)


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    stated: dict[str, str] = {}
    pending: dict[str, str] = {}  # headers that belong to the next section's puzzle
    sections: dict[str, Lines] = {}
    current = "puzzle"
    for text in source:
        if source.line > MAX_GRID_FILE_ROWS:
            raise LimitError(f"the file is over the limit of {MAX_GRID_FILE_ROWS} lines")
        heading = _SECTION.fullmatch(plain(text))
        is_header = text.lstrip().startswith("#")
        if heading:
            current = heading[1].lower().replace(" ", "")
            if current == "puzzle" and current in sections:  # files joined end to end
                yield attempt(sections["puzzle"][0][0], _puzzle, sections, stated, hints)
                stated, sections = {}, {}
            stated, pending = stated | pending, {}
        elif is_header:
            if field := HEADERS.get(text.lstrip()[1:2]):
                pending[field] = f"{pending.get(field, '')} {text.lstrip()[2:].strip()}".strip()
        elif text.strip():
            sections.setdefault(current, []).append((source.line, text))
    if "puzzle" in sections:
        yield attempt(sections["puzzle"][0][0], _puzzle, sections, stated | pending, hints)


def _grid(lines: Lines, hints: Hints) -> Puzzle:
    return only(accounted(loose.find(pasted.pieces(lines), hints), is_short=True, titled=False))  # type: ignore[return-value]


def _puzzle(sections: dict[str, Lines], stated: dict[str, str], hints: Hints) -> Puzzle:
    puzzle = replace(_grid(sections["puzzle"], hints), credits=Credits(**stated))
    if lines := sections.get("state"):
        state = _grid(lines, replace(hints, symbols=puzzle.symbols, size=puzzle.size))
        entries = [
            [None if value == given else value for value, given in zip(*rows, strict=True)]
            for rows in zip(state.givens, puzzle.givens, strict=True)
        ]
        puzzle = replace(puzzle, entries=entries)  # type: ignore[arg-type]
    if lines := sections.get("pencilmarks"):
        marks = [cell for line, text in lines for cell in _marks(line, text, puzzle)]
        try:
            puzzle = replace(puzzle, candidates=in_rows(marks, puzzle.size))
        except IllegalError as error:
            raise error.at(line=lines[0][0]) from None
    others = sections.keys() - {"puzzle", "state", "pencilmarks", "colours", "colors"}
    return with_unread(puzzle, [*puzzle.unread, *(f"the section [{n}]" for n in sorted(others))])


def _marks(line: int, text: str, puzzle: Puzzle) -> Iterator[tuple[int, ...] | None]:
    fields = [field.strip() for field in plain(text).split(",")]
    if len(fields) != puzzle.size:
        cause = f"the row of pencil marks has {len(fields)} cells, not {puzzle.size}"
        raise UnreadableError(cause, line=line)
    for field in fields:
        if not set(field) <= set(puzzle.symbols):
            raise UnreadableError(f"{quoted(field)} are not pencil marks", line=line)
        yield tuple(puzzle.symbols.index(mark) + 1 for mark in field) or None


def write(puzzle: Puzzle) -> str:
    digits, stated = numbers(9), puzzle.credits.stated()
    lines = [f"#{key}{one_line(stated[name])}" for key, name in HEADERS.items() if name in stated]
    in_progress = puzzle.entries or puzzle.candidates
    if in_progress:
        lines.append("[Puzzle]")
    lines += map("".join, cells.spelt(puzzle.givens, digits))
    if in_progress:
        lines += ["[State]", *map("".join, cells.spelt(puzzle.position(), digits))]
    if puzzle.candidates:
        lines.append("[PencilMarks]")
        for row in puzzle.candidates:
            lines.append(",".join("".join(map(str, marks or ())) for marks in row))
    return "\n".join(lines) + "\n"
