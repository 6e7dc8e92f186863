"""Blocks of clues under the labels `rows` and `columns`, as people type them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import permutations

from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import is_comment, plain
from loshu.io.source import Line
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import Draft

_ROWS = "rows?|linhas?|horizontal|across|left|lines"
_ANY = _ROWS + "|columns?|cols?|colunas?|vertical|down|top"
# The plain words may go on, as in "Columns, left to right". The others could start a title.
_LABEL = regex(
    rf"""(?ix) [\s#*\["']* (?:(?:const|let|var|val|int|vector<[\w<>]+>)(?:\[\])*\s+)?
    (?: (?P<plain>rows|columns|linhas|colunas)\b[^\d:=]* | (?P<other>{_ANY}))
    (?:[\s_]*(?:clues?|hints?))? (?:\s*\([^)]*\))? [\s*\]"',;]*
    (?:$|(?::\s*[a-z]+(?:\[\])*\s*=|:?=|:)\**(?P<rest>.*))"""
)
_NEXT_LABEL = regex(rf"(?i)(?<=[\w\])])[\s,;/|]+(?=(?:{_ANY})\s*[:=])")
# As in `3: 1 2`, `r3) 1 2` and `Row 3: 1 2`.
_NUMBERED = regex(
    rf"(?i)\s*+(?P<kind>{_ANY}|r|c)?\s*+(?P<n>\d{{1,4}})\s*(?:[:)=]|\.\s)(?P<rest>.*)"
)
_BACKWARDS = regex(r"(?i)bottom.{1,4}(top|up)|right.{1,4}left|revers")
_EMPTY = regex(r"(?i)\s*(none|empty|blank|nil|vazia|\.|--|\(\))[\s,;]*")


@dataclass
class Block:
    """The lines under one label."""

    clues: list[Line] = field(default_factory=list)
    on_label: Line | None = None  # the rest of the label's own line
    numbered: list[int] = field(default_factory=list)
    stray: Line | None = None  # not a clue; harmless unless a clue follows

    def add(self, line: int, text: str) -> None:
        if self.stray and not draft.is_blank(text):
            raise _not_a_clue(self.stray)
        self.clues.append((line, text))

    def add_numbered(self, line: int, number: int, text: str) -> None:
        expected = self.numbered[-1] + 1 if self.numbered else min(number, 1)
        if number != expected:
            cause = _("clue {number} stands where clue {expected} should; write 0 for an empty one")
            raise UnreadableError(cause.format(number=number, expected=expected), line=line)
        self.numbered.append(number)
        self.add(line, "0" if _EMPTY.fullmatch(text) or not text.strip() else text)

    def lines(self) -> list[Line]:
        """Return a line for each clue, unless they share one with no bar or slash in it."""
        texts = [self.on_label, *self.clues] if self.on_label else self.clues
        filled = draft.stripped(texts)
        if self.on_label and re.search(r", .*,\s*$", self.on_label[1]):  # a list that wraps
            texts = filled = [(filled[0][0], " ".join(text.strip() for _line, text in filled))]
        is_flat = len(filled) == 1 and (self.on_label or "; " in filled[0][1])
        marks = ("/", "|", ";", "  ") if is_flat else ("/", "|")
        return [clue for text in texts for clue in _split_clues(text, marks)]


def is_label(text: str) -> bool:
    numbered = _NUMBERED.match(text)
    return bool(_LABEL.match(text) or (numbered and numbered["kind"]))


def unnumbered(text: str) -> str:
    """Return a typed line without any number that names it, as `Row 3:` does."""
    numbered = _NUMBERED.match(text)
    return numbered["rest"] if numbered else text


def _kind(word: str) -> str:
    return "rows" if re.fullmatch(f"(?i)r|{_ROWS}", word) else "columns"


def _not_a_clue(text: Line) -> UnreadableError:
    cause = _("{text} is not a clue")
    return UnreadableError(cause.format(text=quoted(text[1].strip())), line=text[0])


def _split_clues(text: Line, marks: Iterable[str]) -> list[Line]:
    """Split a line of several clues, such as `1 1 / 3`, at the first of the marks that it has."""
    line, whole = text
    if mark := next((mark for mark in marks if mark in whole.strip()), None):
        clues = re.split(f"{mark}+" if mark.isspace() else re.escape(mark), whole.strip(" \t,;"))
        return [(line, clue.strip() or "0") for clue in clues]
    return [text]


def find_blocks(texts: list[Line]) -> tuple[dict[str, Block], list[Line]]:
    """Return the blocks of clues by their kind, and all the other lines."""
    blocks: dict[str, Block] = {}
    others: list[Line] = []
    kind, block = "", None
    for line, raw in texts:
        whole = plain(raw)
        for text in _NEXT_LABEL.split(whole) if _LABEL.match(whole) else [whole]:
            numbered = _NUMBERED.match(text)
            if label := _LABEL.match(text):
                kind = _kind(label["plain"] or label["other"])
                if kind in blocks and draft.trimmed(blocks[kind].lines()):
                    cause = (
                        _("the rows are given twice")
                        if kind == "rows"
                        else _("the columns are given twice")
                    )
                    raise UnreadableError(cause, line=line)
                if _BACKWARDS.search(text):
                    cause = _("give the clues from top to bottom, and from left to right")
                    raise UnreadableError(cause, line=line)
                rest = label["rest"] or ""
                on_label = None if draft.is_blank(rest) else (line, rest)
                block = blocks[kind] = Block(on_label=on_label)
            elif numbered and (numbered["kind"] or kind):
                kind = _kind(numbered["kind"]) if numbered["kind"] else kind
                block = blocks.setdefault(kind, Block())
                block.add_numbered(line, int(numbered["n"]), numbered["rest"])
            elif block is None or is_comment(text):
                others.append((line, raw))
            elif _EMPTY.fullmatch(text):
                block.add(line, "0")
            elif draft.is_blank(text) or draft.looks_like_clue(text):
                block.add(line, text)
            elif re.match(r"\s*[^\W\d]{2}.", text):  # a key of .non, or a closing remark
                others.append((line, raw))
                block.stray = block.stray or (line, text)
            elif re.search(r"\w", text):
                raise _not_a_clue((line, text))
            else:
                others.append((line, raw))
    return blocks, others


def clues(blocks: dict[str, Block], height: int | None, width: int | None) -> Draft:
    """Read the rows and the columns. Without a declared size, a blank line is an empty clue."""
    counts = {"rows": height, "columns": width}
    if missing := [kind for kind in counts if kind not in blocks]:
        cause = _("there are no clues labelled `{label}`")
        raise UnreadableError(cause.format(label=missing[0]))
    inner = {kind: draft.stripped(blocks[kind].lines()) for kind in counts}
    is_double_spaced = all(
        len(texts) > 2 and all(draft.is_blank(text) for _, text in texts[1::2])
        for texts in inner.values()
    )
    # One line is one clue, but not on its label, nor if the other clues need a wider grid.
    flat = {
        kind: inner[kind][0]
        for kind, other in permutations(counts)
        if len(inner[kind]) == 1 and counts[kind] != 1
        if blocks[kind].on_label or len(inner[other]) == 1 or _are_wide(inner[other])
    }

    def side(kind: str, mark: str) -> list[Line]:
        texts = blocks[kind].lines() if counts[kind] else inner[kind][:: 1 + is_double_spaced]
        if kind in flat:
            texts = _split_clues(flat[kind], mark if _may_be_spaced(flat[kind]) else ",")
        return draft.exactly(texts, count, kind) if (count := counts[kind]) else texts

    def reading(mark: str) -> Draft:
        return draft.of_lines(side("rows", mark), side("columns", mark))

    if not (doubtful := list(filter(_may_be_spaced, flat.values()))):
        return reading(",")
    consistent: list[Draft] = []
    for mark in ", ":
        with suppress(UnreadableError):
            consistent += filter(Draft.is_consistent, [reading(mark)])
    if len(consistent) != 1:
        raise UnreadableError(
            _(
                "can't tell whether commas or spaces part the clues on this line; "
                "put / between them"
            ),
            line=doubtful[0][0],
        )
    return consistent[0]


def _are_wide(clues: list[Line]) -> bool:
    """Return True if most of the clues need more than one cell."""
    return 2 * sum(bool(re.search(r"[2-9]|\d\D*\d", text)) for _line, text in clues) > len(clues)


def _may_be_spaced(text: Line) -> bool:
    """Return True if spaces, and not commas, may be what separates the clues on this line."""
    return bool(re.search(r"\w\s+\d", text[1])) and ", " not in text[1].strip()
