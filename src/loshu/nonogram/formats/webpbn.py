"""webpbn's XML."""

import re
from collections.abc import Iterator

from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.io import xml
from loshu.io.account import Found, Part, Text, accounted
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.io.writer import Writer
from loshu.io.xml import Element
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import BACKGROUND, Draft, RawClue, RawGrid
from loshu.nonogram.palette import BLACK, UNKNOWN, WHITE, rgb_of
from loshu.nonogram.puzzle import Puzzle

_TAGS = {name: name for name in ("source", "title", "author", "copyright", "description")}
_KNOWN = (*_TAGS, "puzzleset", "authorid", "color", "clues", "line", "count", "solution", "image")
_PREDEFINED = {"white": (WHITE, "."), "black": (BLACK, "X")}
_GRIDS = {"goal": "solution", "solution": "solution", "saved": "entries"}


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    return accounted(_parts(source), is_short=source.is_short, titled=False)


def _parts(source: Source) -> Iterator[Part[Puzzle]]:
    """Yield each puzzle, and any unknown element of the set."""
    shared: dict[str, str] = {}  # the set's credits, which its puzzles inherit
    parts: list[Element] = []
    try:
        for element in xml.elements(source, "puzzleset", "puzzle"):
            if element.tag == "puzzle":
                yield Found(*attempt(element.line, _puzzle, element, parts, shared))
                parts = []
            elif any(parent.tag == "puzzle" for parent in element.parents):
                parts.append(element)
            elif element.tag in _TAGS:
                shared[element.tag] = element.text.strip()
            elif element.tag not in _KNOWN:
                yield from xml.unread_element(element)
    except LoshuError as error:  # a broken end does not cost the puzzles before it
        yield Found(source.line, error)


def _puzzle(puzzle: Element, parts: list[Element], shared: dict[str, str]) -> Puzzle:
    """Return the puzzle of one <puzzle>, given the elements inside it."""
    if (kind := puzzle.attributes.get("type", "grid")) != "grid":
        cause = _("the puzzle type {kind} is not supported")
        raise UnsupportedError(cause.format(kind=quoted(kind)))
    colours: dict[str, tuple[str | None, str]] = {
        part.attributes.get("name", ""): (rgb_of(part.text), part.attributes.get("char", ""))
        for part in parts
        if part.tag == "color"
    }
    colours |= {name: colour for name, colour in _PREDEFINED.items() if name not in colours}
    background = puzzle.attributes.get("backgroundcolor", "white")
    colours = {BACKGROUND if name == background else name: c for name, c in colours.items()}
    default = puzzle.attributes.get("defaultcolor", "black")
    if default == background:  # some programs mean the background by it
        default = next(name for name in colours if name != BACKGROUND)

    made = Draft(colours=colours, credits=dict(shared))
    unread = xml.unread_attributes(puzzle, "type", "defaultcolor", "backgroundcolor")
    made.around = [Text(0, text) for text in unread]
    clue: RawClue = []
    for part in parts:
        side = part.parents[-1].attributes.get("type", "goal").lower()
        if part.tag == "count":
            clue += _run(part, part.attributes.get("color", default), made)
        elif part.tag == "line":
            if side not in ("rows", "columns"):
                cause = _("clues of type {side}")
                raise UnsupportedError(cause.format(side=quoted(side)), line=part.line)
            getattr(made, side).append(clue)
            clue = []
        elif part.tag == "image" and side in _GRIDS:
            if side == "goal" or _GRIDS[side] not in made.grids:
                made.grids[_GRIDS[side]] = _image(part, made)
        elif part.tag in _TAGS and part.parents[-1] is puzzle:
            made.credits[part.tag] = part.text.strip()
        elif part.tag not in _KNOWN:
            made.around += xml.unread_element(part)
    if not (made.rows and made.columns) and "solution" in made.grids:
        made.rows, made.columns = [], []
    return made.puzzle()


def _run(count: Element, colour: str, made: Draft) -> RawClue:
    if colour not in made.colours:
        cause = _("the colour {colour} is not declared")
        raise UnreadableError(cause.format(colour=quoted(colour)), line=count.line)
    if len(runs := draft.clue_from(count.line, count.text, colours=False)) > 1:
        cause = _("{text} is not a run's length")
        raise UnreadableError(cause.format(text=quoted(count.text)), line=count.line)
    return [(length, colour) for length, _ in runs]


def _image(image: Element, made: Draft) -> RawGrid:
    """Read rows between bars. Several colours in brackets, or ?, leave a cell unknown."""
    names: dict[str, str | None] = {UNKNOWN: None}
    names |= {char: name for name, (_, char) in reversed(made.colours.items())}
    grid = []
    for row in re.findall(r"\|([^|]*)\|", image.text):
        cells = [cell.strip("[]") for cell in re.findall(r"\[[^\]]*\]|[^\n\t]", row)]
        cells = [cell for cell in cells if cell != " " or " " in names]
        if unknown := [cell for cell in cells if len(cell) == 1 and cell not in names]:
            cause = _("the image holds {mark}, which is no colour's character")
            raise UnreadableError(cause.format(mark=quoted(unknown[0])), line=image.line)
        grid.append([names.get(cell) for cell in cells])
    return grid


def _write(puzzle: Puzzle) -> str:
    names = ["white", *(f"colour-{puzzle.tag(c) or 0}" for c in range(1, len(puzzle.palette)))]
    chars = list(puzzle.symbols)
    if puzzle.colours == 1:
        names[1], chars[1] = "black", "X"
    lines = [f'<puzzle type="grid" defaultcolor="{names[1]}">']
    lines += xml.credit_elements(puzzle.credits, _TAGS)
    for name, char, rgb in zip(names, chars, puzzle.palette, strict=True):
        lines.append(f'<color name="{name}" char="{char}">{rgb[1:]}</color>')
    opening = ["", "<count>", *(f'<count color="{name}">' for name in names[2:])]
    for side, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        lines.append(f'<clues type="{side}">')
        for clue in clues:
            counts = "".join(f"{opening[colour]}{length}</count>" for length, colour in clue)
            lines.append(f"<line>{counts}</line>")
        lines.append("</clues>")
    for kind, grid in (("goal", puzzle.solution), ("saved", puzzle.entries)):
        if grid:
            rows = ("".join(UNKNOWN if v is None else chars[v] for v in row) for row in grid)
            lines += [f'<solution type="{kind}"><image>', *(f"|{row}|" for row in rows)]
            lines.append("</image></solution>")
    return "\n".join([*lines, "</puzzle>\n"])


_HOLDS = frozenset({"colours", "palette", "solution", "entries", *_TAGS})
_HEAD = f"{xml.DECLARATION}<puzzleset>\n"
WRITER = Writer(("xml", "webpbn", "pbn"), _write, _HOLDS, lambda _: _HEAD, tail="</puzzleset>\n")
