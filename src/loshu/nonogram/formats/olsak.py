"""Olšák's .g: free text, perhaps `#d` and colours, then rows and columns, each after `:`."""

import re
from collections.abc import Iterator

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import BACKGROUND, Draft, Line
from loshu.nonogram.palette import FILLED, rgb_of
from loshu.nonogram.puzzle import Puzzle

_COLOUR = re.compile(r"\s*(\S):.?\s+(\S+)")


def detect(source: Source, hints: None) -> bool:
    return sum(text.startswith(":") for text in source.head) > (source.bytes_read < 1 << 15)


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    yield attempt(1, _puzzle, draft.all_lines(source))


def _puzzle(texts: list[Line]) -> Puzzle:
    marks = [place for place, (_, text) in enumerate(texts) if text.startswith(":")]
    made = Draft()
    is_declaring = False
    for line, text in texts[: marks[0] if marks else None]:
        if re.match("#[tT]", text):
            raise UnsupportedError("triddlers are not supported", line=line)
        is_declaring |= text.lower().startswith("#d")
        if is_declaring and (match := _COLOUR.match(text)):
            name = {"0": BACKGROUND, "1": ""}.get(match[1], match[1])
            made.colours[name] = _rgb(match[2]), name or FILLED
    if len(marks) < 2:
        raise UnreadableError(
            "a line that starts with : must open the rows, and another the columns"
        )
    blocks = texts[marks[0] + 1 : marks[1]], texts[marks[1] + 1 : marks[2] if marks[2:] else None]
    blocks = blocks[0], blocks[1] if marks[2:] else draft.trimmed(blocks[1])
    made.rows, made.columns = map(draft.clues_from, blocks)
    for (line, _), clue in zip(blocks[0] + blocks[1], made.rows + made.columns, strict=True):
        if strangers := [name for _, name in clue if name and name not in made.colours]:
            raise UnreadableError(f"the colour {quoted(strangers[0])} is not declared", line=line)
    prose = [text.strip() for _, text in texts[: marks[0]] if re.match(r"\s*\w(?!:)", text)]
    made.credits = {"title": prose[0]} if len(prose) == 1 else {}
    return made.puzzle()


def _rgb(word: str) -> str | None:
    """A triangle, as in black/orange, is a colour of its own. We paint it in a mix of the two."""
    halves = [rgb_of(half) for half in re.split(r"[/\\]", word)]
    if not (parts := [bytes.fromhex(half[1:]) for half in halves if half]):
        return None
    if len(parts) == 1:
        return halves[0]
    weight = 0.7 if "/" in word else 0.6  # so that all four triangles of two colours differ
    mixed = (round(weight * a + (1 - weight) * b) for a, b in zip(*parts[:2], strict=True))
    return "#" + bytes(mixed).hex()
