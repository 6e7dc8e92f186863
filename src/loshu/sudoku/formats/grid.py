"""A row a line: .ss and .sdx files, and the grids and pencil marks that forums print."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError
from loshu.core.formats import Located, attempt
from loshu.core.limits import MAX_SUDOKU_SIZE, MIN_SUDOKU_SIZE
from loshu.core.source import Source
from loshu.core.tables import commonest
from loshu.core.text import is_comment, plain
from loshu.latin.rules import Boxes, Diagonals, Regions
from loshu.sudoku.formats import cells
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.formats.layout import BARS, has_word, is_rule
from loshu.sudoku.formats.margins import are_labels
from loshu.sudoku.puzzle import Puzzle, require_size

# `53..7....`; `5 3 . . 7` or `5 3 124`; and `| 5 | 3 |   |`, where a cell may be blank.
Style = Literal["packed", "spaced", "barred"]
Line = tuple[int, str]

_BAR = re.compile(f"[{BARS}]")
_PHRASE = re.compile(r"[a-wyz]{2} [a-wyz]{2}.* [a-wyz]{2}")
_PROSE = re.compile(r"\W*[^\W\d_a-z](?!xx)[a-zà-ÿ]{2}|.*:")


class Row(NamedTuple):
    line: int
    marks: list[str]
    groups: tuple[int, ...]  # how many cells stand between its bars
    doubtful: bool  # a row of empty cells, or else a rule of dashes or a table's blank header

    @property
    def box_width(self) -> int:
        """As its bars show, or 0."""
        return self.groups[0] if len({*self.groups}) == 1 < len(self.groups) else 0


@dataclass
class Block:
    """Rows with no blank line or title among them."""

    title: str = ""
    rows: list[Row] = field(default_factory=list)
    size: int = 0  # once it is cut to be one grid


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
        return Row(line, marks, tuple(map(len, groups)), doubtful)

    def is_title(self, text: str, row: Row, inside: bool) -> bool:
        miss = abs(len(row.marks) - self.size)
        if has_word(text):
            if self.lettered:
                return miss > 1 or bool(_PROSE.match(text) and not re.search("[._]", text))
            return True
        return miss > 2 and not inside  # a number or a date


def _blocks(lines: Iterable[Line], layout: Layout) -> Iterator[Block]:
    block, held = Block(), 0
    aside: list[Line] = []  # what has come since the last row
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
                held = 0
            aside.append((line, raw))
            continue
        if aside:
            others = _other_grids(aside)
            yield from others
            after = others[-1].rows[-1].line if others else 0
            block.title = next((t.strip() for at, t in aside if at > after and t.strip()), "")
            aside = []
        if not block.rows and not any(row.marks):
            row = row._replace(doubtful=True)
        block.rows.append(row)
        held += not row.doubtful
        if len(block.rows) == 64 * layout.size:  # grids with nothing between them still stream
            yield block
            block = Block()
    if block.rows:
        yield block
    yield from _other_grids(aside)


def _other_grids(lines: list[Line]) -> list[Block]:
    """Lines that don't fit the file's layout are titles, unless they share one of their own."""
    texts = [plain(text) for _, text in lines]
    texts = [
        t for t in texts if re.search(r"[\w.]", t) and not (_PROSE.match(t) or _PHRASE.search(t))
    ]
    if not texts:
        return []
    layout = Layout(texts, None)
    rows = ((text, layout.row(0, text)) for text in texts)
    fitting = [
        text
        for text, row in rows
        if row and len(row.marks) == layout.size and not layout.is_title(text, row, inside=False)
    ]
    is_puzzle_line = layout.size > MAX_SUDOKU_SIZE and any(re.search(r"\d", t) for t in fitting)
    if is_puzzle_line or (len(fitting) >= 3 and layout.size >= MIN_SUDOKU_SIZE):
        return list(_grids(_blocks(lines, layout), layout.size))
    return []


def _grids(blocks: Iterable[Block], size: int) -> Iterator[Block]:
    """Joins bands that blank lines part, and cuts apart grids that nothing parts."""
    pending = Block(size=size)
    for block in blocks:
        if (
            not block.size
            and len(block.rows) % size
            and not len(sure := [r for r in block.rows if not r.doubtful]) % size
        ):
            block.rows = sure
        if pending.rows and (
            block.size or block.title or len(pending.rows) + len(block.rows) > size
        ):
            yield pending
            pending = Block(size=size)
        if block.size:
            yield block
            continue
        pending = Block(pending.title or block.title, pending.rows + block.rows, size)
        if len(pending.rows) >= size:
            step = len(pending.rows) if len(pending.rows) % size else size
            for start in range(0, len(pending.rows), step):
                yield Block(
                    "" if start else pending.title, pending.rows[start : start + step], size
                )
            pending = Block(size=size)
    if pending.rows:
        yield pending


def marks_of(rows: list[Row], size: int) -> list[str]:
    for number, row in enumerate(rows, 1):
        if len(row.marks) != size:
            cause = f"row {number} has {len(row.marks)} cells, not {size}"
            raise UnreadableError(cause, line=row.line)
    if len(rows) > size:
        cause = f"the run of {len(rows)} rows is not a whole number of {size}x{size} grids"
        raise UnreadableError(cause)
    if len(rows) < size:
        raise UnreadableError(f"the grid has {len(rows)} rows of {size} cells, and needs {size}")
    return [mark for row in rows for mark in row.marks]


def _puzzle(block: Block, hints: Hints) -> Puzzle:
    rows, size = block.rows, block.size
    if size > MAX_SUDOKU_SIZE:
        raise UnreadableError(
            f"a line of {size} cells stands among grids; give it a file of its own"
        )
    marks = marks_of(rows, size)
    if are_labels(marks[1:size]) and are_labels(marks[size::size]):
        rows, size = [Row(row.line, row.marks[1:], (), False) for row in rows[1:]], size - 1
        marks = marks_of(rows, size)
    if not any(isinstance(rule, Boxes | Regions) for rule in hints.rules):
        _refuse_irregular_bars(rows)
    if not any(isinstance(rule, Diagonals) for rule in hints.rules):
        _refuse_starred_diagonals(marks, size)
    width = commonest(row.box_width for row in rows)
    rules = [Boxes(size // width, width)] if width > 1 else []
    with cells.placed_on([row.line for row in rows]):
        return cells.build(marks, hints, Credits(title=block.title), rules)


def _refuse_irregular_bars(rows: list[Row]) -> None:
    """One odd row is a slip. Regions that differ from boxes show in two at least."""
    width = commonest(row.box_width for row in rows if row.box_width)
    odd = [row for row in rows if len(row.groups) > 1 and not row.box_width == width > 0]
    if len(odd) > 1:
        cause = "the bars are irregular; give a jigsaw's --regions, or --box if they are mistyped"
        raise UnreadableError(cause, line=odd[0].line)


def _refuse_starred_diagonals(marks: list[str], size: int) -> None:
    """`show` draws the empty cells of a diagonal as stars, and the others as dots."""
    stars = [divmod(index, size) for index, mark in enumerate(marks) if mark == "*"]
    if stars and {"·", "."} & {*marks} and all(c in (r, size - 1 - r) for r, c in stars):
        raise UnreadableError(
            "the stars seem to mark diagonals; give --diagonal, or use one mark for empty cells"
        )


def read_lines(
    lines: Iterable[Line], head: Iterable[str], hints: Hints
) -> Iterator[Located[Puzzle]]:
    layout = Layout(head, hints.size)
    if layout.size > MAX_SUDOKU_SIZE:
        require_size(layout.size)
    if layout.size:
        for block in _grids(_blocks(lines, layout), layout.size):
            yield attempt(block.rows[0].line, _puzzle, block, hints)


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    return read_lines(((source.line, text) for text in source), source.head, hints)


def _ruled(puzzle: Puzzle, joint: str, bar: str, crossing: str) -> str:
    boxes = next((rule for rule in puzzle.rules if isinstance(rule, Boxes)), None)
    height, width = (boxes.rows, boxes.columns) if boxes else (puzzle.size, puzzle.size)
    room = max(map(len, puzzle.symbols))
    lines: list[str] = []
    for number, row in enumerate(cells.spelt(puzzle.givens, puzzle.symbols)):
        groups = [
            joint.join(mark.rjust(room) for mark in row[start : start + width])
            for start in range(0, puzzle.size, width)
        ]
        if number and number % height == 0:
            lines.append(crossing.join("-" * len(group) for group in groups))
        lines.append(bar.join(groups))
    return "\n".join(lines) + "\n"


def write(puzzle: Puzzle) -> str:
    return _ruled(puzzle, " ", " | ", "-+-")


def write_ss(puzzle: Puzzle) -> str:
    return _ruled(puzzle, cells.joint_for(puzzle.symbols), "|", "-")
