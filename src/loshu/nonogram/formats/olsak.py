"""Olšák's .g: free text, perhaps `#d` and colours, then rows and columns, each after `:`."""

import re
from collections.abc import Iterator

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.io.records import Located, attempt
from loshu.io.source import Line, Source
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import Draft
from loshu.nonogram.palette import rgb_of
from loshu.nonogram.puzzle import Puzzle

_COLOUR = regex(r"\s*(\S):.?\s+(\S+)")


def detect(source: Source, hints: None) -> bool:
    return sum(text.startswith(":") for text in source.head) > (source.bytes_read < 1 << 15)


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    yield attempt(1, _puzzle, source.all_lines())


def _puzzle(texts: list[Line]) -> Puzzle:
    """Read the file's lines. A lone line of free text is the title."""
    marks = [place for place, (_, text) in enumerate(texts) if text.startswith(":")]
    made = Draft()
    is_declaring = False
    for line, text in texts[: marks[0] if marks else None]:
        if re.match("#[tT]", text):
            raise UnsupportedError(_("triddlers are not supported"), line=line)
        is_declaring |= text.lower().startswith("#d")
        if is_declaring and (match := _COLOUR.match(text)):
            made.declare(match[1], _rgb(match[2]))
    if len(marks) < 2:
        cause = _("a line that starts with : must open the rows, and another the columns")
        raise UnreadableError(cause)
    rows = texts[marks[0] + 1 : marks[1]]
    columns = texts[marks[1] + 1 : marks[2]] if marks[2:] else draft.trimmed(texts[marks[1] + 1 :])
    made.rows, made.columns = ([draft.clue_from(*t) for t in side] for side in (rows, columns))
    for (line, _text), clue in zip(rows + columns, made.rows + made.columns, strict=True):
        if unknown := [name for _, name in clue if name and name not in made.colours]:
            cause = _("the colour {colour} is not declared")
            raise UnreadableError(cause.format(colour=quoted(unknown[0])), line=line)
    prose = [text.strip() for _, text in texts[: marks[0]] if re.match(r"\s*\w(?!:)", text)]
    made.credits = {"title": prose[0]} if len(prose) == 1 else {}
    return made.puzzle()


def _rgb(word: str) -> str | None:
    """Return a colour. A triangle, such as black/orange, becomes a mix of its two."""
    halves = [rgb_of(half) for half in re.split(r"[/\\]", word)]
    if not (parts := [bytes.fromhex(half[1:]) for half in halves if half]):
        return None
    if len(parts) == 1:
        return halves[0]
    weight = 0.7 if "/" in word else 0.6  # so that all four triangles of two colours differ
    mixed = (round(weight * a + (1 - weight) * b) for a, b in zip(*parts[:2], strict=True))
    return "#" + bytes(mixed).hex()
