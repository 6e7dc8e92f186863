"""Files of bare numbers: .nin, .mk, .cwd, the tournament's, and two typed blocks of clues."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, dropwhile, groupby

from loshu.core.errors import UnreadableError, quoted
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.messages import _
from loshu.core.text import is_comment, plain
from loshu.io import pasted
from loshu.io.account import Found, Part, Text, accounted
from loshu.io.records import Located, Reader, attempt
from loshu.io.source import Line, Source, require_short
from loshu.nonogram.formats import draft, labelled
from loshu.nonogram.formats.draft import Draft, is_blank
from loshu.nonogram.puzzle import Puzzle, require_size

_TOURNAMENT_SIDE = 25


def _is_divider(text: str) -> bool:
    """Return True for the # between a .mk's rows and columns."""
    return text.strip(" \t,;") == "#"


def _numbers(texts: list[Line]) -> list[int]:
    """Return all the numbers on these lines."""
    return [int(word) for _, text in texts for word in re.findall(r"[0-9]{1,9}", plain(text))]


_draft = partial(draft.of_lines, colours=False)


def _in_format(texts: list[Line], format: str) -> Draft:
    """Read the sizes, the rows, perhaps a blank line or #, and then the columns.

    .nin states the width first, and .mk and .cwd the height. .cwd has a line for each.
    """
    if format == "blocks":
        return _typed(texts)
    header = 2 if format == "cwd" else 1
    if len(size := _numbers(texts[:header])) != 2:
        raise UnreadableError(_("the file must start with its two sizes"), line=texts[0][0])
    width, height = size if format == "nin" else reversed(size)
    require_size(width, height)
    texts = texts[header:]
    marks = [place for place, (_, text) in enumerate(texts) if _is_divider(text)]
    if marks:
        rows, columns = texts[: marks[0]], texts[marks[0] + 1 :]
        return _draft(
            draft.exactly(rows, height, _("rows")), draft.exactly(columns, width, _("columns"))
        )
    is_parted = len(texts) > width + height and is_blank(texts[height][1])
    if is_parted and sum(not is_blank(text) for _, text in texts) < width + height:
        texts = texts[:height] + texts[height + 1 :]
    clues = draft.exactly(texts, width + height, _("rows and columns"))
    return _draft(clues[:height], clues[height:])


def _blocks(texts: list[Line]) -> list[list[Line]]:
    groups = groupby(texts, lambda text: is_blank(text[1]))
    return [list(block) for blank, block in groups if not blank]


def _typed(texts: list[Line]) -> Draft:
    """Read two blocks of clues with no sizes: the rows, a blank line, and the columns."""
    if len(blocks := _blocks(texts)) != 2:
        raise UnreadableError(
            _(
                "can't tell the rows from the columns: label them `rows` and `columns`, "
                "or part them with one blank line and write 0 for an empty clue"
            )
        )
    rows, columns = map(labelled.Block, blocks)
    return labelled.clues({"rows": rows, "columns": columns}, None, None)


def _in_any_format(texts: list[Line], extension: str) -> Draft:
    """Read whichever format fits. They differ only in first lines, which clues may resemble."""
    if any(_is_divider(text) for _, text in texts):
        return _in_format(texts, "mk")
    header = 1 if len(_numbers(texts[:1])) == 2 else 2
    size, blocks = _numbers(texts[:header]), _blocks(texts)
    formats = ("nin", "mk") if header == 1 else ("cwd",)
    if len(size) != 2 or (0 in size and len(blocks) > 1):
        return _typed(texts)
    if extension in formats:
        return _in_format(texts, extension)
    try:
        drafts = [_in_format(texts, format) for format in formats]
    except UnreadableError:
        # Sizes would be near the number of lines, and a clue is at most the grid's width.
        largest = sum(size) if header == 1 else max(size)
        if len(blocks) > 1 and largest <= len(blocks[-1]) + 2:
            return _typed(texts)
        raise
    if len(blocks) == 2:
        parted = [made for made in drafts if len(made.rows) == len(blocks[0]) - header]
        drafts = parted or [made for made in drafts if made.is_consistent()]
        # Taking clues for sizes, or sizes for clues, upsets the totals more than a slip does.
        if all(_typed(texts).imbalance() < made.imbalance() for made in drafts):
            return _typed(texts)
    if drafts[0] == drafts[-1]:
        return drafts[0]
    if len(consistent := [made for made in drafts if made.is_consistent()]) == 1:
        return consistent[0]
    cause = _("can't tell .nin (width first) from .mk (height first)")
    raise UnreadableError(cause).advising(_("say which with --from"))


def _read(format: str | None, source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    """Yield the file's puzzle, read in the given format or else in whichever fits."""
    texts = draft.lines_of(pasted.pieces(source.all_lines()))
    if texts := list(dropwhile(lambda line: is_blank(line[1]), texts)):
        extension = (source.name or "").rpartition(".")[2].lower()
        yield attempt(texts[0][0], _puzzle, texts, format, extension)


def _puzzle(texts: list[Line], format: str | None, extension: str) -> Puzzle:
    """Read the lines of numbers, and account for the text above and below them."""
    clues = [at for at, (_, text) in enumerate(texts) if draft.looks_like_clue(text)]
    if not clues:
        cause = _("{text} is not a nonogram")
        raise UnreadableError(cause.format(text=quoted(texts[0][1].strip())))
    # Text may follow, but a slip in the last clue is not to pass for some.
    after = (at for at in range(clues[-1], len(texts)) if re.search(r"[^\W\d]{3}", texts[at][1]))
    start, end = clues[0], next(after, len(texts))
    body = [t for t in texts[start:end] if not is_comment(t[1]) or _is_divider(t[1])]
    made = _in_format(body, format) if format else _in_any_format(body, extension)
    made.around = [
        Text(line, text, may_name=at < start)
        for at, (line, text) in enumerate(texts)
        if not (start <= at < end or is_comment(text) or is_blank(text))
    ]
    return made.puzzle()


def is_tournament(source: Source, hints: None) -> bool:
    return any(re.fullmatch(r"\$\d+", plain(text).strip()) for text in source.head[:20])


def read_tournament(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    """Yield the puzzles of a TAAI tournament: `$1`, and then 25 columns' and 25 rows' clues."""

    def parts() -> Iterator[Part[Puzzle]]:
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
                texts.append((source.line, require_short(text)))

    return accounted(parts(), is_short=False, titled=False)


def _tournament(number: str, texts: list[Line]) -> Puzzle:
    clues = draft.exactly(texts, 2 * _TOURNAMENT_SIDE, _("rows and columns"))
    made = _draft(rows=clues[_TOURNAMENT_SIDE:], columns=clues[:_TOURNAMENT_SIDE])
    made.credits = {"title": number}
    return made.puzzle()


def write_nin(puzzle: Puzzle) -> str:
    lines = [f"{puzzle.width} {puzzle.height}", *map(puzzle.spell, puzzle.rows + puzzle.columns)]
    return "\n".join(lines) + "\n"


_NAMES = ("nin", "mk", "cwd", "blocks")
READERS: tuple[Reader[Puzzle, None], ...] = (
    *(Reader((name,), lambda source, _: False, partial(_read, name)) for name in _NAMES),
    Reader((), lambda source, _: True, partial(_read, None)),  # which tells them apart itself
)
