"""The .non format: labelled blocks of clues, and keys. With no keys, it is what people type."""

import html
import re
from collections.abc import Iterator

from loshu.core.cell import in_rows
from loshu.core.errors import LimitError, UnreadableError, quoted
from loshu.core.formats import Located, attempt
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.source import Source
from loshu.core.text import one_line, plain
from loshu.nonogram.formats import draft, labelled
from loshu.nonogram.formats.draft import BACKGROUND, Draft, Text
from loshu.nonogram.palette import BLACK, FILLED, WHITE, rgb_of
from loshu.nonogram.puzzle import Puzzle, require_size

KEYS = {
    "catalogue": "source",
    "title": "title",
    "by": "author",
    "copyright": "copyright",
    "license": "licence",
}
_CREDITS = KEYS | {"author": "author"}
_KEY = re.compile(r"\s*([A-Za-z]+)\b[\s:=,;]*(.*?)[\s,;]*")


def detect(source: Source, hints: None) -> bool:
    texts = map(plain, source.head)
    return any(labelled.is_label(t) or re.match(r"(?i)\s*(width\W+\d|goal\s)", t) for t in texts)


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    """A line of ==== parts the puzzles of a bundle."""
    texts: list[Text] = []
    for text in source:
        if text.strip() == "====" and any(draft.looks_like_clue(t) for _, t in texts):
            yield attempt(texts[0][0], _puzzle, texts)
            texts = []
        elif texts or text.strip():
            texts.append((source.line, text))
        if len(texts) > MAX_GRID_FILE_ROWS:
            raise LimitError(f"the puzzle is over the limit of {MAX_GRID_FILE_ROWS} lines")
    if texts:
        yield attempt(texts[0][0], _puzzle, texts)


def _puzzle(texts: list[Text]) -> Puzzle:
    blocks, others = labelled.sort(texts)
    made = Draft()
    sizes: dict[str, int] = {}
    goal: Text | None = None
    for line, text in others:
        if not (match := _KEY.fullmatch(text.replace("\xa0", " "))):
            continue
        key, value = match[1].lower(), match[2]
        if key in ("width", "height"):
            if not re.fullmatch(r"\d{1,9}", number := plain(value)):
                raise UnreadableError(f"the {key} is {quoted(value)}, not a number", line=line)
            sizes[key] = int(number)
        elif key in ("color", "colour") and len(words := value.split()) == 2:
            if (rgb := rgb_of(words[1])) is None:
                raise UnreadableError(f"{quoted(words[1])} is not a colour", line=line)
            name = {"0": BACKGROUND, "1": ""}.get(words[0], words[0])
            made.colours[name] = rgb, name or FILLED
        elif key == "goal":
            goal = line, plain(value).strip('"')
        elif key in _CREDITS:
            made.credits[_CREDITS[key]] = html.unescape(re.sub('^"(.*)"$', r"\1", value))
    require_size(sizes.get("width", 1), sizes.get("height", 1))
    if blocks or not (goal and len(sizes) == 2):
        made.rows = labelled.clues(blocks, "rows", sizes.get("height"))
        made.columns = labelled.clues(blocks, "columns", sizes.get("width"))
        sizes = {"width": len(made.columns), "height": len(made.rows)}
    if goal:
        made.grids["solution"] = _goal(goal, made, **sizes)
    return made.puzzle()


def _goal(goal: Text, made: Draft, width: int, height: int) -> draft.RawGrid:
    line, text = goal
    if len(text) != width * height:
        raise UnreadableError(f"the goal has {len(text)} cells, not {width * height}", line=line)
    used = {name for clue in made.rows + made.columns for _, name in clue} or {"", *made.colours}
    other = next(iter(used)) if len(used) == 1 else ""  # any other mark is a filled cell
    return in_rows([BACKGROUND if m in "0." else m if m in used else other for m in text], width)


def write(puzzle: Puzzle) -> str:
    stated = puzzle.credits.stated()
    lines = [
        f'{key} "{html.escape(one_line(stated[name]))}"'
        for key, name in KEYS.items()
        if name in stated
    ]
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
