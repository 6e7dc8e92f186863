"""OpenSudoku's XML: a collection's credits, then a `<game>` for each puzzle."""

import re
from collections.abc import Iterator
from dataclasses import replace

from loshu.core.cell import in_rows
from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.text import plain
from loshu.grid.puzzle import numbers
from loshu.io import xml
from loshu.io.account import Found, Part, accounted
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.writer import Writer
from loshu.sudoku.formats import cells, line
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle

_TAGS = {
    "name": "title",
    "author": "author",
    "description": "description",
    "comment": "comment",
    "created": "date",
    "source": "source",
    "level": "level",
    "sourceURL": "url",
}
_FIELDS = {tag.lower(): name for tag, name in _TAGS.items()}

# The app's own exports record the play, too.
_OF_A_GAME = ("data", "state", "time", "last_played", "note", "user_note", "command_stack")


def read(source: Source, hints: ReadOptions) -> Iterator[Located[Puzzle]]:
    return accounted(_parts(source, hints), is_short=source.is_short, titled=False)


def _parts(source: Source, hints: ReadOptions) -> Iterator[Part[Puzzle]]:
    """Yield each game, and any unknown element of the collection."""
    stated: dict[str, str] = {}
    for element in xml.elements(source, "opensudoku"):
        if element.tag == "game":
            yield Found(*attempt(element.line, _game, element, stated, hints))
        elif element.tag in _FIELDS:
            stated[_FIELDS[element.tag]] = element.text.strip()
        elif element.tag not in ("opensudoku", "folder"):
            yield from xml.unread_element(element)


def _game(game: xml.Element, stated: dict[str, str], hints: ReadOptions) -> Puzzle:
    """Return the puzzle of one <game>. `stated` holds the collection's credits."""
    if "data" not in game.attributes:
        raise UnreadableError(_("the game has no `data`"))
    own = {"title": game.parents[-1].attributes.get("name"), "comment": game.attributes.get("note")}
    credits = Credits(**stated | {name: text for name, text in own.items() if text})
    data = plain(game.attributes["data"])
    if saved := re.match(r"\s*version: *\d+\s", data):
        puzzle = hints.apply(replace(_in_play(data[saved.end() :]), credits=credits))
    else:
        puzzle = cells.build("".join(data.split()), hints, credits)
    around = [part for outer in game.parents for part in xml.unread_attributes(outer, "version")]
    return with_unread(puzzle, around + xml.unread_attributes(game, *_OF_A_GAME))


def _in_play(data: str) -> Puzzle:
    """Read a saved game. Each cell has a value, pencil marks, perhaps more, and 1 if editable.

    The marks are listed with commas in version 1, and are the bits of a number after that.
    """
    fields = [field for field in data.strip().split("|") if field]
    each, spare = divmod(len(fields), 81)
    if each < 3 or spare or not all(re.fullmatch(r"\d{1,3}|(\d,)+|-", f) for f in fields):
        raise UnreadableError(_("the game's `data` does not have the same fields for 81 cells"))
    marks = [
        [v for v in range(1, 10) if (int(text) >> v - 1 & 1 if text.isdigit() else str(v) in text)]
        for text in fields[1::each]
    ]
    pairs = list(zip(fields[::each], fields[each - 1 :: each], strict=True))
    clues, entries = (in_rows([v if own == flag else None for v, own in pairs], 9) for flag in "01")
    return Puzzle(clues, entries=entries, candidates=in_rows([m or None for m in marks], 9))  # type: ignore[arg-type]


def _head(first: Puzzle) -> str:
    tags = "".join(f"  {element}\n" for element in xml.credit_elements(first.credits, _TAGS))
    return f"{xml.DECLARATION}<opensudoku>\n{tags}"


def _write(puzzle: Puzzle) -> str:
    digits = line.spell(puzzle.givens, numbers(9)).replace(".", "0")
    return f'  <game data="{digits}"/>\n'


_HOLDS = frozenset(_TAGS.values())
WRITER = Writer(
    ("opensudoku", "xml"), _write, _HOLDS, _head, tail="</opensudoku>\n", shares_head=True
)
