"""Files of bare numbers: .nin, .mk, .cwd, the tournament's, and two typed blocks of clues."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby

from loshu.core.errors import UnreadableError, quoted
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.text import is_comment, plain
from loshu.io import pasted
from loshu.io.account import Found, Text, accounted
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.nonogram.formats import draft, labelled
from loshu.nonogram.formats.draft import Draft, Line, is_blank, total
from loshu.nonogram.puzzle import Puzzle, require_size

Reading = Callable[[list[Line]], Draft]

_TOURNAMENT_SIDE = 25


def _is_divider(text: str) -> bool:
    """The # between a .mk's rows and columns."""
    return text.strip(" \t,;") == "#"


def _size(texts: list[Line]) -> list[int]:
    """The numbers of these lines."""
    return [int(word) for _, text in texts for word in re.findall(r"[0-9]{1,9}", plain(text))]


_draft = partial(draft.of_lines, colours=False)


def _sized(texts: list[Line], width: int, height: int) -> Draft:
    """Rows and then columns, perhaps with a blank line or # between them."""
    require_size(width, height)
    marks = [place for place, (_, text) in enumerate(texts) if _is_divider(text)]
    if marks:
        rows, columns = texts[: marks[0]], texts[marks[0] + 1 :]
        return _draft(draft.exactly(rows, height, "rows"), draft.exactly(columns, width, "columns"))
    is_parted = len(texts) > width + height and is_blank(texts[height][1])
    if is_parted and sum(not is_blank(text) for _, text in texts) < width + height:
        texts = texts[:height] + texts[height + 1 :]
    clues = draft.exactly(texts, width + height, "rows and columns")
    return _draft(clues[:height], clues[height:])


def _header(texts: list[Line], lines: int) -> list[int]:
    if len(size := _size(texts[:lines])) != 2:
        raise UnreadableError("the file must start with its two sizes", line=texts[0][0])
    return size


def nin(texts: list[Line]) -> Draft:
    return _sized(texts[1:], *_header(texts, 1))


def mk(texts: list[Line]) -> Draft:
    return _sized(texts[1:], *reversed(_header(texts, 1)))


def cwd(texts: list[Line]) -> Draft:
    return _sized(texts[2:], *reversed(_header(texts, 2)))


def _blocks(texts: list[Line]) -> list[list[Line]]:
    groups = groupby(texts, lambda text: is_blank(text[1]))
    return [list(block) for blank, block in groups if not blank]


def typed(texts: list[Line]) -> Draft:
    if len(blocks := _blocks(texts)) != 2:
        raise UnreadableError(
            "can't tell the rows from the columns: label them `rows` and `columns`, or part them "
            "with one blank line and write 0 for an empty clue"
        )
    rows, columns = map(labelled.Block, blocks)
    return labelled.clues({"rows": rows, "columns": columns}, None, None)


def _imbalance(made: Draft) -> int:
    return abs(total(made.rows) - total(made.columns))


def _whichever(texts: list[Line], extension: str) -> Draft:
    """The formats differ only in their first lines, which a typed file's clues may resemble."""
    if any(_is_divider(text) for _, text in texts):
        return mk(texts)
    header = 1 if len(_size(texts[:1])) == 2 else 2
    size, blocks = _size(texts[:header]), _blocks(texts)
    readings: dict[str, Reading] = {"nin": nin, "mk": mk} if header == 1 else {"cwd": cwd}
    if len(size) != 2 or (0 in size and len(blocks) > 1):
        return typed(texts)
    if extension in readings:
        return readings[extension](texts)
    try:
        drafts = [reading(texts) for reading in readings.values()]
    except UnreadableError:
        # Sizes would be near the number of lines, and a clue is at most the grid's width.
        largest = sum(size) if header == 1 else max(size)
        if len(blocks) > 1 and largest <= len(blocks[-1]) + 2:
            return typed(texts)
        raise
    if len(blocks) == 2:
        parted = [made for made in drafts if len(made.rows) == len(blocks[0]) - header]
        drafts = parted or [made for made in drafts if made.is_sound()]
        # Taking clues for sizes, or sizes for clues, upsets the totals more than a slip does.
        if all(_imbalance(typed(texts)) < _imbalance(made) for made in drafts):
            return typed(texts)
    if drafts[0] == drafts[-1]:
        return drafts[0]
    if len(sound := [made for made in drafts if made.is_sound()]) == 1:
        return sound[0]
    raise UnreadableError("can't tell .nin (width first) from .mk (height first)").advising(
        "say which with --from"
    )


def reader(reading: Reading | None) -> Callable[[Source, None], Iterator[Located[Puzzle]]]:
    """In one format, or in whichever fits."""

    def puzzle(texts: list[Line], extension: str) -> Puzzle:
        clues = [at for at, (_, text) in enumerate(texts) if draft.looks_like_clue(text)]
        if not clues:
            raise UnreadableError(f"{quoted(texts[0][1].strip())} is not a nonogram")
        # Text may follow, but a slip in the last clue is not to pass for some.
        after = (
            at for at in range(clues[-1], len(texts)) if re.search(r"[^\W\d]{3}", texts[at][1])
        )
        start, end = clues[0], next(after, len(texts))
        body = [t for t in texts[start:end] if not is_comment(t[1]) or _is_divider(t[1])]
        made = reading(body) if reading else _whichever(body, extension)
        made.around = [
            Text(line, text, may_name=at < start)
            for at, (line, text) in enumerate(texts)
            if not (start <= at < end or is_comment(text) or is_blank(text))
        ]
        return made.puzzle()

    def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
        texts = draft.lines_of(pasted.pieces(draft.all_lines(source)))
        if filled := [text for text in texts if not is_blank(text[1])]:
            extension = (source.name or "").rpartition(".")[2].lower()
            yield attempt(filled[0][0], puzzle, texts[texts.index(filled[0]) :], extension)

    return read


def is_tournament(source: Source, hints: None) -> bool:
    return any(re.fullmatch(r"\$\d+", plain(text).strip()) for text in source.head[:20])


def read_tournament(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    def parts() -> Iterator[Text | Found[Puzzle]]:
        heading: Line | None = None
        texts: list[Line] = []
        for text in chain(source, ["$"]):
            if plain(text).lstrip().startswith("$"):
                if heading:
                    yield Found(*attempt(heading[0], _tournament, heading[1], texts))
                heading, texts = (source.line, plain(text).strip()[1:]), []
            elif not heading and not is_comment(text):
                yield Text(source.line, text)
            elif heading and len(texts) < MAX_GRID_FILE_ROWS:
                texts.append((source.line, text))

    return accounted(parts(), is_short=False, titled=False)


def _tournament(number: str, texts: list[Line]) -> Puzzle:
    clues = draft.exactly(texts, 2 * _TOURNAMENT_SIDE, "rows and columns")
    made = _draft(rows=clues[_TOURNAMENT_SIDE:], columns=clues[:_TOURNAMENT_SIDE])
    made.credits = {"title": number}
    return made.puzzle()


def write_nin(puzzle: Puzzle) -> str:
    lines = [f"{puzzle.width} {puzzle.height}", *map(puzzle.spell, puzzle.rows + puzzle.columns)]
    return "\n".join(lines) + "\n"
