"""puzz.link addresses and the ids of Tatham's Pattern, one a line. Nothing is fetched."""

import re
from collections.abc import Iterator
from itertools import islice

from loshu.core.cell import in_rows
from loshu.core.errors import UnreadableError, UnsupportedError
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import is_comment, plain
from loshu.io import links, pasted
from loshu.io.account import Found, Text, accounted, unread_in
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import BACKGROUND, Draft
from loshu.nonogram.puzzle import Puzzle, require_size

_PATTERN = regex(
    r"(?:\S{0,120}#)?\b(\d{1,9})x(\d{1,9})(?::|%3[aA])(?=[\d/])([\d./]*)(?:(?:,|%2[cC])([a-zA-Z]+))?"
)
_MOST_SKIPPED = 20


def _is_link(text: str) -> bool:
    return bool(links.PUZZLINK.search(text) or ((id := _PATTERN.search(text)) and "/" in id[3]))


def detect(source: Source, hints: None) -> bool:
    """Return True for a list of links. Another format may cite one, so few lines may be clues."""
    texts = [plain(text) for text in source.head if not is_comment(text)]
    found = sum(map(_is_link, texts))
    return found > 0 and found * 3 >= sum(bool(re.match(r"\W*[\d#]|width", text)) for text in texts)


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    pieces = pasted.pieces(line for line in source.numbered() if not is_comment(line[1]))
    parts = (
        Found(*attempt(line, _puzzle, line, text), lines=1)
        if _is_link(text) or _PATTERN.match(text)
        else Text(line, text)
        for line, text, _depth in pieces
    )
    return accounted(parts, is_short=source.is_short)


def _puzzle(line: int, text: str) -> Puzzle:
    link = links.PUZZLINK.search(text) or _PATTERN.search(text)
    assert link
    puzzle = _pattern(link) if link.re.pattern == _PATTERN.pattern else _puzzlink(link)
    rest = re.sub(r"\b[01]+(/[01]+)+\b|\b(yes|no)\b", "", text[link.end() :])  # a table's answers
    beside = [Text(line, text[: link.start()]), Text(line, rest, may_name=False)]
    return with_unread(puzzle, unread_in(beside))


def _slots(length: int) -> int:
    """Return the most runs that a line of this length can hold."""
    return (length + 1) // 2


def _puzzlink(link: re.Match[str]) -> Puzzle:
    """Decode an address. Each clue has a fixed number of slots, and its last run comes first."""
    width, height = links.sides(link, "nonogram")
    require_size(width, height)
    sizes = [_slots(height)] * width + [_slots(width)] * height
    values = links.slots(link, needed := sum(sizes))
    rest = iter(values)
    clues = [[(run, "") for run in reversed([*islice(rest, size)]) if run] for size in sizes]
    made = Draft(rows=clues[width:], columns=clues[:width])
    if len(values) < needed and made.imbalance():
        raise UnreadableError(_("the link is cut short"))
    return made.puzzle()


def _pattern(id: re.Match[str]) -> Puzzle:
    """Decode an id of Pattern: the sizes, the clues, and letters for any given cells."""
    require_size(width := int(id[1]), height := int(id[2]))
    clues = [draft.clue_from(0, part.replace(".", " ")) for part in id[3].split("/")]
    if len(clues) != width + height:
        cause = _("the id has {n} clues, and needs {wanted}")
        raise UnreadableError(cause.format(n=len(clues), wanted=width + height))
    cells: list[str | None] = []
    for letter in id[4] or "":
        if len(cells) > width * height:
            raise UnreadableError(_("the id gives more cells than the grid has"))
        cells += [None] * (ord(letter.lower()) - ord("a"))
        cells += [] if letter in "zZ" else ["" if letter.isupper() else BACKGROUND]
    givens = in_rows((cells + [None] * (width * height))[: width * height], width)
    return Draft(clues[width:], clues[:width], grids={"givens": givens}).puzzle()


def write_puzzlink(puzzle: Puzzle) -> str:
    slots = ""
    for clues, room in ((puzzle.columns, puzzle.height), (puzzle.rows, puzzle.width)):
        for clue in clues:
            if len(clue) > _slots(room) or any(run.length > 0xFFF for run in clue):
                cause = _("a link has no room for the clue {clue}")
                raise UnsupportedError(cause.format(clue=puzzle.spell(clue)))
            for length, _colour in reversed(clue):
                slots += f"{length:x}" if length < 16 else f"{'-+'[length > 0xFF]}{length:02x}"
            slots += " " * (_slots(room) - len(clue))
    body = re.sub(f" {{1,{_MOST_SKIPPED}}}", lambda gap: chr(ord("f") + len(gap[0])), slots)
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{body}\n"
