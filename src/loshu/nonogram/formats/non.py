"""The .non format: labelled blocks of clues, and keys. With no keys, it is what people type."""

import html
import re
from collections.abc import Iterator

from loshu.core.cell import in_rows
from loshu.core.errors import LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.messages import _, grouped
from loshu.core.patterns import regex
from loshu.core.text import is_comment, one_line, plain
from loshu.io import pasted
from loshu.io.account import Text
from loshu.io.description import is_descriptive
from loshu.io.records import Located, attempt
from loshu.io.source import Line, Source, require_short
from loshu.nonogram.formats import draft, labelled
from loshu.nonogram.formats.draft import BACKGROUND, Draft
from loshu.nonogram.palette import BLACK, UNKNOWN, WHITE, rgb_of
from loshu.nonogram.puzzle import Puzzle, require_size

KEYS = {
    "catalogue": "source",
    "title": "title",
    "by": "author",
    "copyright": "copyright",
    "license": "licence",
}
HOLDS = frozenset({"colours", "palette", "solution", *KEYS.values()})
_CREDITS = KEYS | {"author": "author"}
_GRIDS = {"goal": "solution", "saved": "entries"}
_OTHER_KEYS = ("width", "height", "color", "colour")
_KEY = regex(r"\s*([A-Za-z]+)\b[\s:=,;]*(.*?)[\s,;]*")


def detect(source: Source, hints: None) -> bool:
    texts = (piece.text for piece in pasted.pieces(enumerate(source.head)))
    return any(labelled.is_label(t) or re.match(r"(?i)\s*(width\W+\d|goal\s)", t) for t in texts)


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    """Yield the puzzles. A line of ==== separates those of a bundle."""
    texts: list[Line] = []
    for text in source:
        if text.strip() == "====" and any(draft.looks_like_clue(t) for _, t in texts):
            yield attempt(texts[0][0], _puzzle, texts)
            texts = []
        elif texts or text.strip():
            texts.append((source.line, require_short(text)))
        if len(texts) > MAX_GRID_FILE_ROWS:
            cause = _("the puzzle is over the limit of {most} lines")
            raise LimitError(cause.format(most=grouped(MAX_GRID_FILE_ROWS)))
    if texts:
        yield attempt(texts[0][0], _puzzle, texts)


def _keys(texts: list[Line]) -> tuple[list[tuple[int, str, str]], list[Line]]:
    """Return the line, name and value of each key of the format, and the other lines."""
    keys, others, rest = [], [], iter(texts)
    for line, text in rest:
        match = _KEY.fullmatch(text.replace("\xa0", " "))
        if not match or (key := match[1].lower()) not in (*_CREDITS, *_GRIDS, *_OTHER_KEYS):
            others.append((line, text))
            continue
        value = match[2]
        while key in _GRIDS and value.count('"') == 1 and (more := next(rest, None)):
            value += more[1]  # a quoted picture may span lines
        keys.append((line, key, value))
    return keys, others


def _puzzle(texts: list[Line]) -> Puzzle:
    """Read one puzzle's lines: its sizes, its clues, and then its other keys."""
    keys, rest = _keys(texts)
    blocks, others = labelled.find_blocks(draft.lines_of(pasted.pieces(rest)))
    sizes: dict[str, int] = {}
    for line, key, value in keys:
        if key in ("width", "height"):
            if not re.fullmatch(r"\d{1,9}", number := plain(value)):
                cause = _("the {key} is {value}, not a number")
                raise UnreadableError(cause.format(key=key, value=quoted(value)), line=line)
            sizes[key] = int(number)
    require_size(sizes.get("width", 1), sizes.get("height", 1))
    made = Draft()
    if blocks or len(sizes) < 2 or all(key != "goal" for _, key, _ in keys):
        made = labelled.clues(blocks, sizes.get("height"), sizes.get("width"))
        sizes = {"width": len(made.columns), "height": len(made.rows)}
    made.around = [Text(line, text) for line, text in others if not _is_remark(text)]
    made.credits = {"title": ""}  # only the key gives one
    for line, key, value in sorted(keys, key=lambda each: each[1] in _GRIDS):
        if key in ("color", "colour"):
            if len(words := value.split()) != 2 or (rgb := rgb_of(words[1])) is None:
                cause = _("{value} is not a letter and a colour")
                raise UnreadableError(cause.format(value=quoted(value)), line=line)
            made.declare(words[0], rgb)
        elif key in _GRIDS:
            made.grids[_GRIDS[key]] = _grid(line, key, value, made, **sizes)
        elif key in _CREDITS:
            made.credits[_CREDITS[key]] = html.unescape(re.sub('^"(.*)"$', r"\1", value))
    return made.puzzle()


def _is_remark(text: str) -> bool:
    """Return True for a blank line, a comment, or another program's key for description."""
    key = re.fullmatch(r'\s*([a-z]+) +(".*"|\S+)\s*', text)
    return draft.is_blank(text) or is_comment(text) or bool(key and is_descriptive(key[1]))


def _grid(line: int, key: str, value: str, made: Draft, width: int, height: int) -> draft.RawGrid:
    """Read the picture that the key `goal` or `saved` holds."""
    text = "".join(plain(value).replace('"', "").split())
    if len(text) != width * height:
        cause = _("the {key} has {n} cells, not {wanted}")
        raise UnreadableError(cause.format(key=key, n=len(text), wanted=width * height), line=line)
    used = {name for clue in made.rows + made.columns for _, name in clue} or {"", *made.colours}
    other = next(iter(used)) if len(used) == 1 else ""  # any other mark is a filled cell
    names = {"0": BACKGROUND, ".": BACKGROUND, UNKNOWN: None}
    return in_rows([names.get(mark, mark if mark in used else other) for mark in text], width)


def write(puzzle: Puzzle) -> str:
    stated = puzzle.credits.stated()
    keys = {key: one_line(stated[name]) for key, name in KEYS.items() if name in stated}
    lines = [f'{key} "{html.escape(text)}"' for key, text in keys.items()]
    marks = ["0", *(puzzle.tag(colour) or "1" for colour in range(1, len(puzzle.palette)))]
    usual = {"0": WHITE, "1": BLACK} if puzzle.colours == 1 else {"0": WHITE}
    pairs = zip(marks, puzzle.palette, strict=True)
    lines += [f"color {mark} {rgb}" for mark, rgb in pairs if usual.get(mark) != rgb]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    for kind, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        lines += ["", kind, *(puzzle.spell(clue, ",") for clue in clues)]
    if puzzle.solution:
        goal = "".join(marks[value or 0] for row in puzzle.solution for value in row)
        lines += ["", f'goal "{goal}"']
    return "\n".join(lines) + "\n"
