"""puzz.link addresses and the ids of Tatham's Pattern, one a line. Nothing is fetched."""

import re
from collections.abc import Iterator

from loshu.core.cell import in_rows
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.formats import Located, attempt
from loshu.core.source import Source
from loshu.core.text import is_comment, plain
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import BACKGROUND, Draft, RawClue
from loshu.nonogram.puzzle import Puzzle, require_size

_PUZZLINK = re.compile(r"\bp(?:\.html)?\?([a-z_]+)/(?:v:/)?(\d{1,9})/(\d{1,9})/?([\w.+%-]*)")
_PATTERN = re.compile(
    r"\b(\d{1,9})x(\d{1,9})(?::|%3[aA])(?=[\d/])([\d./]*)(?:(?:,|%2[cC])([a-zA-Z]+))?"
)
_SLOT = re.compile(r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}|([g-z])|(.)")
_MOST_SKIPPED = 20


def _is_link(text: str) -> bool:
    return bool(_PUZZLINK.search(text) or ((id := _PATTERN.search(text)) and "/" in id[3]))


def detect(source: Source, hints: None) -> bool:
    """Another format may name a link as its source, so it must be most of the file."""
    texts = [plain(text) for text in source.head if text.strip() and not is_comment(text)]
    return sum(map(_is_link, texts)) * 3 >= len(texts) > 0


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    started = False
    for text in map(plain, source):
        started |= _is_link(text) and not is_comment(text)
        if started and not draft.is_blank(text) and not is_comment(text):
            yield attempt(source.line, _puzzle, text)


def _puzzle(text: str) -> Puzzle:
    if link := _PUZZLINK.search(text):
        if link[1].removesuffix("_edit") != "nonogram":
            raise UnsupportedError(f"the link is to a puzzle of type {quoted(link[1])}")
        return _puzzlink(int(link[2]), int(link[3]), link[4])
    if id := _PATTERN.search(text):
        return _pattern(int(id[1]), int(id[2]), id[3], id[4] or "")
    raise UnreadableError(f"{quoted(text.strip())} is not a link")


def _slots(length: int) -> int:
    return (length + 1) // 2


def _puzzlink(width: int, height: int, body: str) -> Puzzle:
    require_size(width, height)
    sizes = [_slots(height)] * width + [_slots(width)] * height
    needed, values = sum(sizes), list[int]()
    for slot in _SLOT.finditer(body):
        if slot[2] or len(values) >= needed:
            raise UnreadableError(f"the link is damaged at {quoted(body[slot.start() :], 10)}")
        values += [0] * (ord(slot[1]) - ord("f")) if slot[1] else [int(slot[0].lstrip("-+"), 16)]
    clues: list[RawClue] = []
    start = 0
    for size in sizes:
        clues.append([(length, "") for length in reversed(values[start : start + size]) if length])
        start += size
    made = Draft(rows=clues[width:], columns=clues[:width])
    if len(values) < needed and draft.total(made.rows) != draft.total(made.columns):
        raise UnreadableError("the link is cut short")
    return made.puzzle()


def _pattern(width: int, height: int, body: str, letters: str) -> Puzzle:
    require_size(width, height)
    clues = [draft.clue_from(0, part.replace(".", " ")) for part in body.split("/")]
    if len(clues) != width + height:
        raise UnreadableError(f"the id has {len(clues)} clues, and needs {width + height}")
    cells: list[str | None] = []
    for letter in letters:
        if len(cells) > width * height:
            raise UnreadableError("the id gives more cells than the grid has")
        cells += [None] * (ord(letter.lower()) - ord("a"))
        cells += [] if letter in "zZ" else ["" if letter.isupper() else BACKGROUND]
    givens = in_rows((cells + [None] * (width * height))[: width * height], width)
    return Draft(clues[width:], clues[:width], grids={"givens": givens}).puzzle()


def write_puzzlink(puzzle: Puzzle) -> str:
    slots = ""
    for clues, room in ((puzzle.columns, puzzle.height), (puzzle.rows, puzzle.width)):
        for clue in clues:
            if len(clue) > _slots(room) or any(run.length > 0xFFF for run in clue):
                raise UnsupportedError(f"a link has no room for the clue {puzzle.spell(clue)}")
            for length, _ in reversed(clue):
                slots += f"{length:x}" if length < 16 else f"{'-+'[length > 0xFF]}{length:02x}"
            slots += " " * (_slots(room) - len(clue))
    body = re.sub(f" {{1,{_MOST_SKIPPED}}}", lambda gap: chr(ord("f") + len(gap[0])), slots)
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{body}\n"
