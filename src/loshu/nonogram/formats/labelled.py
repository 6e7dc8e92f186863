"""Blocks of clues under the labels `rows` and `columns`, as people type them."""

import re
from dataclasses import dataclass, field

from loshu.core.errors import UnreadableError, quoted
from loshu.core.text import is_comment, plain
from loshu.nonogram.formats import draft
from loshu.nonogram.formats.draft import RawClue, Text

_ROWS = "rows?|linhas?|horizontal|across|left|lines"
_ANY = _ROWS + "|columns?|cols?|colunas?|vertical|down|top"
# The plain words may go on, as in "Columns, left to right". The others could start a title.
_LABEL = re.compile(
    rf"""(?ix) [\s#*\["]* (?: (?P<plain>rows|columns|linhas|colunas)\b[^\d:=]* | (?P<other>{_ANY}))
    (?:\s+(?:clues?|hints?))? (?:\s*\([^)]*\))? [\s*\]",;]* (?:$|[:=]\**(?P<rest>.*))"""
)
_NEXT_LABEL = re.compile(rf"(?i)(?<=[\d\])])[\s,;]+(?=(?:{_ANY})\s*[:=])")
# As in `3: 1 2`, `r3) 1 2` and `Row 3: 1 2`.
_NUMBERED = re.compile(
    rf"(?i)\s*(?P<kind>{_ANY}|r|c)?\s*(?P<n>\d{{1,4}})\s*(?:[:)=]|\.\s)(?P<rest>.*)"
)
_BRACKETED = re.compile(r"[\[(]([^][()]*)[\])]")
_EMPTY = re.compile(r"(?i)\s*(none|empty|blank|nil|vazia|\.|--|\(\))[\s,;]*")


@dataclass
class Block:
    clues: list[Text] = field(default_factory=list)
    on_label: Text | None = None  # the rest of the label's own line
    numbered: list[int] = field(default_factory=list)
    stray: Text | None = None  # not a clue; harmless unless a clue follows

    def add(self, line: int, text: str) -> None:
        if self.stray and not draft.is_blank(text):
            raise _not_a_clue(self.stray)
        self.clues.append((line, text))

    def add_numbered(self, line: int, number: int, text: str) -> None:
        expected = self.numbered[-1] + 1 if self.numbered else min(number, 1)
        if number != expected:
            cause = f"clue {number} stands where clue {expected} should; write 0 for an empty one"
            raise UnreadableError(cause, line=line)
        self.numbered.append(number)
        self.add(line, "0" if _EMPTY.fullmatch(text) or not text.strip() else text)

    def lines(self) -> list[Text]:
        """A line for each clue. A line that is the whole block may hold them all."""
        filled = [text for text in self.clues if not draft.is_blank(text[1])]
        if self.on_label and not filled:
            return _apart(self.on_label, "/|;,")
        marks = "/|;" if len(filled) == 1 and "; " in filled[0][1] else "/|"
        texts = [self.on_label, *self.clues] if self.on_label else self.clues
        return [clue for text in texts for clue in _apart(text, marks)]


def is_label(text: str) -> bool:
    numbered = _NUMBERED.match(text)
    return bool(_LABEL.match(text) or (numbered and numbered["kind"]))


def _kind(word: str) -> str:
    return "rows" if re.fullmatch(f"(?i)r|{_ROWS}", word) else "columns"


def _not_a_clue(text: Text) -> UnreadableError:
    return UnreadableError(f"{quoted(text[1].strip())} is not a clue", line=text[0])


def _apart(text: Text, marks: str) -> list[Text]:
    """Several clues on a line, as in `1 1 / 3`, `[[1, 1], [3]]` or `(1, 1), (3)`."""
    line, whole = text
    bracketed = _BRACKETED.findall(whole)
    if bracketed and not re.search(r"\d", _BRACKETED.sub("", whole)):
        return [(line, clue.strip() or "0") for clue in bracketed]
    if mark := next((mark for mark in marks if mark in whole), None):
        return [(line, clue.strip() or "0") for clue in whole.strip(" \t,;").split(mark)]
    return [text]


def sort(texts: list[Text]) -> tuple[dict[str, list[Text]], list[Text]]:
    """The lines of each block of clues, and all the others."""
    blocks: dict[str, Block] = {}
    others: list[Text] = []
    block = None
    for line, raw in texts:
        whole = plain(raw)
        for text in _NEXT_LABEL.split(whole) if _LABEL.match(whole) else [whole]:
            numbered = _NUMBERED.match(text)
            if label := _LABEL.match(text):
                kind = _kind(label["plain"] or label["other"])
                if kind in blocks and draft.trimmed(blocks[kind].lines()):
                    raise UnreadableError(f"the {kind} are given twice", line=line)
                rest = label["rest"] or ""
                block = blocks[kind] = Block(
                    on_label=None if draft.is_blank(rest) else (line, rest)
                )
            elif numbered and numbered["kind"]:
                block = blocks.setdefault(_kind(numbered["kind"]), Block())
                block.add_numbered(line, int(numbered["n"]), numbered["rest"])
            elif block is None or is_comment(text):
                others.append((line, raw))
            elif numbered:
                block.add_numbered(line, int(numbered["n"]), numbered["rest"])
            elif _EMPTY.fullmatch(text):
                block.add(line, "0")
            elif draft.is_blank(text) or draft.looks_like_clue(text):
                block.add(line, text)
            elif re.match(r"\s*[^\W\d]{2}.", text):  # a key of .non, or a closing remark
                others.append((line, raw))
                block.stray = block.stray or (line, text)
            elif re.search(r"\w", text):
                raise _not_a_clue((line, text))
    return {kind: block.lines() for kind, block in blocks.items()}, others


def clues(blocks: dict[str, list[Text]], kind: str, count: int | None) -> list[RawClue]:
    """Without a declared count, a blank line among the clues is an empty one."""
    if kind not in blocks:
        raise UnreadableError(f"there are no clues labelled `{kind}`")
    if count:
        return draft.clues_from(draft.exactly(blocks[kind], count, kind))
    inner = {name: draft.stripped(texts) for name, texts in blocks.items()}
    is_double_spaced = all(
        len(texts) > 2 and all(draft.is_blank(text) for _, text in texts[1::2])
        for texts in inner.values()
    )
    return draft.clues_from(inner[kind][:: 2 if is_double_spaced else 1])
