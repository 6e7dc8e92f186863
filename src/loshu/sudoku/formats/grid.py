"""A row a line: .ss and .sdx files, and the grids and pencil marks that forums print."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError
from loshu.core.formats import Located, attempt
from loshu.core.limits import MAX_SUDOKU_SIZE
from loshu.core.source import Source
from loshu.core.tables import commonest
from loshu.core.text import is_comment, plain
from loshu.latin.rules import Boxes
from loshu.sudoku.formats import cells
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.formats.layout import BARS, has_word, is_rule
from loshu.sudoku.puzzle import Puzzle, require_size

# `53..7....`; `5 3 . . 7` or `5 3 124`; and `| 5 | 3 |   |`, where a cell may be blank.
Style = Literal["packed", "spaced", "barred"]

_BAR = re.compile(f"[{BARS}]")
_PROSE = re.compile(r"\W*[^\W\d_a-z](?!xx)[a-zà-ÿ]{2}|.*:")


class Row(NamedTuple):
    line: int
    marks: list[str]
    box_width: int  # as its bars show, or 0
    doubtful: bool  # all dashes: a rule, or a row of empty cells


@dataclass
class Block:
    """Rows with no blank line or title among them."""

    title: str = ""
    rows: list[Row] = field(default_factory=list)


def _groups(text: str) -> list[str]:
    return [group for group in _BAR.split(text.strip().strip(BARS)) if group]


def _style_of(text: str) -> Style:
    groups = _groups(text)
    if len(groups) >= 4 and all(len(group.strip()) <= 2 for group in groups):
        return "barred"
    words = " ".join(groups).split()
    length = len(words[0]) if words else 0
    is_even = all(len(word) == length for word in words)
    return "packed" if is_even and len(words) <= length + 1 else "spaced"


def _marks(text: str, style: Style) -> list[list[str]]:
    """The row's marks, in the groups that its bars make."""
    if style == "barred":
        return [[group.strip() for group in _groups(text)]]
    groups = [group.split() for group in _groups(text) if group.strip()]
    if style == "packed" or sum(map(len, groups)) == 1:
        return [list("".join(group)) for group in groups]
    return groups


class Layout:
    """How a file writes its rows, judged from its first lines."""

    def __init__(self, head: Iterable[str], size: int | None) -> None:
        texts = [plain(text) for text in head if not (is_comment(text) or is_rule(text))]
        texts = [text for text in texts if text.strip()]
        texts = [text for text in texts if not _PROSE.match(text)] or texts
        styles = Counter(map(_style_of, texts))
        self.style: Style = max(styles, key=styles.__getitem__, default="packed")
        widths = [sum(map(len, _marks(text, self.style))) for text in texts]
        self.size = size or commonest(widths)
        self.lettered = sum(bool(re.search(r"[^\W\d_xXuU]", t)) for t in texts) * 2 > len(texts)
        self.dashed = any("-" in text for text in texts if not has_word(text))

    def row(self, line: int, text: str) -> Row | None:
        """None for a rule."""
        groups = _marks(text, self.style)
        marks = [mark for group in groups for mark in group]
        doubtful = is_rule(text)
        if doubtful and not (self.dashed and marks == ["-"] * self.size):
            return None
        width = len(groups[0]) if len({len(group) for group in groups}) == 1 < len(groups) else 0
        return Row(line, marks, width, doubtful)

    def is_title(self, text: str, row: Row, inside: bool) -> bool:
        miss = abs(len(row.marks) - self.size)
        if has_word(text):
            if self.lettered:
                return miss > 1 or bool(_PROSE.match(text) and not re.search("[._]", text))
            return True
        return miss > 2 and not inside  # a number or a date


def _blocks(lines: Iterable[tuple[int, str]], layout: Layout) -> Iterator[Block]:
    block, held = Block(), 0
    for line, raw in lines:
        text = plain(raw)
        if is_comment(text) or (row := layout.row(line, text)) is None:
            continue
        blank = not text.strip()
        if blank or layout.is_title(text, row, inside=held % layout.size > 0):
            if block.rows:
                yield block
                block = Block()
            if not blank:
                block.title, held = block.title or raw.strip(), 0
            continue
        block.rows.append(row)
        held += not row.doubtful
        if len(block.rows) == 64 * layout.size:  # grids with nothing between them still stream
            yield block
            block = Block()
    if block.rows:
        yield block


def _grids(blocks: Iterable[Block], size: int) -> Iterator[Block]:
    """Joins bands that blank lines part, and cuts apart grids that nothing parts."""
    pending = Block()
    for block in blocks:
        if (
            len(block.rows) % size
            and not len(sure := [r for r in block.rows if not r.doubtful]) % size
        ):
            block.rows = sure
        if pending.rows and (block.title or len(pending.rows) + len(block.rows) > size):
            yield pending
            pending = Block()
        pending = Block(pending.title or block.title, pending.rows + block.rows)
        if len(pending.rows) >= size:
            step = len(pending.rows) if len(pending.rows) % size else size
            for start in range(0, len(pending.rows), step):
                yield Block("" if start else pending.title, pending.rows[start : start + step])
            pending = Block()
    if pending.rows:
        yield pending


def marks_of(rows: list[Row], size: int) -> list[str]:
    for number, row in enumerate(rows, 1):
        if len(row.marks) != size:
            cause = f"row {number} has {len(row.marks)} cells, not {size}"
            raise UnreadableError(cause, line=row.line)
    if len(rows) != size:
        raise UnreadableError(f"the grid has {len(rows)} rows of {size} cells, and needs {size}")
    return [mark for row in rows for mark in row.marks]


def _puzzle(block: Block, size: int, hints: Hints) -> Puzzle:
    marks = marks_of(block.rows, size)
    width = commonest(row.box_width for row in block.rows)
    rules = [Boxes(size // width, width)] if width > 1 else []
    with cells.placed_on([row.line for row in block.rows]):
        return cells.build(marks, hints, Credits(title=block.title), rules)


def read_lines(
    lines: Iterable[tuple[int, str]], head: Iterable[str], hints: Hints
) -> Iterator[Located[Puzzle]]:
    layout = Layout(head, hints.size)
    if layout.size > MAX_SUDOKU_SIZE:
        require_size(layout.size)
    if layout.size:
        for block in _grids(_blocks(lines, layout), layout.size):
            yield attempt(block.rows[0].line, _puzzle, block, layout.size, hints)


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    return read_lines(((source.line, text) for text in source), source.head, hints)


def _ruled(puzzle: Puzzle, joint: str, bar: str, crossing: str) -> str:
    boxes = next(rule for rule in puzzle.rules if isinstance(rule, Boxes))
    room = max(map(len, puzzle.symbols))
    lines: list[str] = []
    for number, row in enumerate(cells.spelt(puzzle.givens, puzzle.symbols)):
        groups = [
            joint.join(mark.rjust(room) for mark in row[start : start + boxes.columns])
            for start in range(0, puzzle.size, boxes.columns)
        ]
        if number and number % boxes.rows == 0:
            lines.append(crossing.join("-" * len(group) for group in groups))
        lines.append(bar.join(groups))
    return "\n".join(lines) + "\n"


def write(puzzle: Puzzle) -> str:
    return _ruled(puzzle, " ", " | ", "-+-")


def write_ss(puzzle: Puzzle) -> str:
    return _ruled(puzzle, cells.joint_for(puzzle.symbols), "|", "-")
