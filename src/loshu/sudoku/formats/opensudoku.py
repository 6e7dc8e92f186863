"""OpenSudoku's XML: a collection's credits, then `<game data="81 digits"/>` for each puzzle."""

from collections.abc import Iterator

from loshu.core import markup
from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError, quoted
from loshu.core.formats import Located, attempt
from loshu.core.source import Source
from loshu.core.text import plain
from loshu.latin.puzzle import numbers
from loshu.sudoku.formats import cells
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle

TAGS = {
    "name": "title",
    "author": "author",
    "description": "description",
    "comment": "comment",
    "created": "date",
    "source": "source",
    "level": "level",
    "sourceURL": "url",
}
_FIELDS = {tag.lower(): name for tag, name in TAGS.items()}


def detect(source: Source, hints: Hints) -> bool:
    return source.first_text.startswith("<")


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    stated: dict[str, str] = {}
    for element in markup.elements(source):
        root = element.parents[0] if element.parents else element
        if root.tag != "opensudoku":
            cause = f"this XML is {quoted(root.tag)}, not 'opensudoku'"
            raise UnreadableError(cause, line=root.line)
        if element.tag == "game":
            yield attempt(element.line, _game, element, Credits(**stated), hints)
        elif element.tag in _FIELDS:
            stated[_FIELDS[element.tag]] = element.text.strip()


def _game(game: markup.Element, credits: Credits, hints: Hints) -> Puzzle:
    if "data" not in game.attributes:
        raise UnreadableError("the game has no `data`")
    return cells.build("".join(plain(game.attributes["data"]).split()), hints, credits)


def head(first: Puzzle) -> str:
    stated = first.credits.stated()
    return '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n' + "".join(
        f"  <{tag}>{markup.escaped(stated[name])}</{tag}>\n"
        for tag, name in TAGS.items()
        if name in stated
    )


def write(puzzle: Puzzle) -> str:
    digits = "".join(map("".join, cells.spelt(puzzle.givens, numbers(9), empty="0")))
    return f'  <game data="{digits}"/>\n'


TAIL = "</opensudoku>\n"
