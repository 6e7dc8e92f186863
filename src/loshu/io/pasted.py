"""Takes off what comes along when a puzzle is pasted: quoting, tags, LaTeX and source code."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from loshu.core.errors import LimitError
from loshu.core.limits import MAX_NESTING, MAX_SQUARE_ORDER
from loshu.core.text import plain_numbers


class Piece(NamedTuple):
    """A line of the text, or one row of an array."""

    line: int
    text: str
    depth: int = 0  # of the brackets around it


BREAK = "\f"  # the text of a piece that ends a grid, where a blank line might not

_LONGEST_DECLARATION = 200

_SPECIAL = re.compile(
    r'[^\t -~]|[>\[({\\&"`]|\'\'\'|\*\*[A-Z][a-z]'
)  # without which a line is as it stands
_QUOTING = re.compile(r"(?m)^ *(?:> ?)+")
_BLOCK_TAGS, _INLINE_TAGS = "code|quote|spoiler|pre|p|div|br", "b|i|u|tt|font|size|color|span|url"
TAG = re.compile(rf"(?i)[\[<]/?(?:({_BLOCK_TAGS})|{_INLINE_TAGS})(?:[= ][^][<>]*+)?/?[]>]")
_LINK = re.compile(r"(?i)\[url=\"?([^\s\"\][]++)\"?\]|\[[^][]{0,99}\]\((https?://[^\s()]++)\)")
_BOLD = re.compile(r"^ *\*\*([A-Z][a-z][^*]*)\*\*")
_LONG_STRING = re.compile(r"(?<==) *(?:\"\"\"|'''|`)\\?|(?:\"\"\"|'''|(?<!`)`)[;,)]*$")
# What code wraps around a cell or an array, and says nothing of it.
_WRAPPING = re.compile(r"\bnp\.\w{1,9}\((-?[\d.]+|'.')\)|\.reshape\(\(?[\d, -]+\)\)?|\bnew ?\[\]")
_LATEX_BLANK = re.compile(
    r"\\(?:[cl]?dots?|bullet|ast|star|circ|square|Box|q?quad)\b(?:\{\})?|\\_|~"
    r"|(?<![\w}])\{\}|\\[hv]?phantom\{\w*\}"
)
_LATEX_STYLE = re.compile(r"\\(?:text|math)\w*\{([^{}]*)\}")
_LATEX_FRAME = re.compile(
    r"\\(?:begin|end|cline)\{[^}]*\}(?:\{(?:[^{}]|\{[^{}]*\})*\})?"
    r"|\\(?:hline|\w+rule|centering)\b|\\[][,;]"
    r"|\\(?:left|right)\W|\$"
)
_R_NAMES = re.compile(r"\[,\d+\]|^\s*\[\d+,\]")
_QUOTED_LINE = re.compile(r'^[\s+]*+"([^"]*?)(?:\\n)?"[\s+;]*+$')

# The brackets of a type, as in `int grid[9][9]`, `[9][9]int` and `grid: [[u8; 9]; 9] =`.
_TYPE = re.compile(
    r"\b(?:\[\w*,? ?\w*\])+(?=[\s\w]*[={:])|(?:\[\d*\])+(?=[a-z])|:\s*\[[^=]*\](?=\s*=)"
)
_OPENING = re.compile(
    r"""(?:[^\[({]*(?:[=:]|<-)|\s*return)?\s*(?:new\s+\w+\s*)?[\w.!:<>']*[\[({](?<!:\()"""
)
_TOKEN = re.compile(
    r""""[^"\n]*"|'[^'\n]*'|(?://|\#\s).*|/\*.*?\*/|[\[({})\]]|[^\[({})\]"'/\#]+|."""
)
_CALL = re.compile(r"(?:\bnew\s+\w+\s*|[\w.!<>:']*[\w!>'])$")  # as in np.array( and vec![
_SETTINGS = re.compile(r"dtype\s*=\s*[\w.<'\"]+|\bnp\.\w+$|(?s:^.{0,60}byrow)\s*=\s*T.*|\breturn\b")
_STRING = re.compile(r""""([^"]*)"|'([^']*)'""")


class Unwrapper:
    """Takes a line at a time. An array's lines are `held` until its brackets close."""

    def __init__(self) -> None:
        self.held: list[Piece] = []
        self._depth = 0

    def take(self, line: int, written: str) -> Iterator[Piece]:
        if not self.held and not _SPECIAL.search(written):
            yield Piece(line, written)
            return
        for text in _unwrapped(plain_numbers(written)):
            has_bracket = re.search(r"[\[({]", text[:_LONGEST_DECLARATION])
            code = _TYPE.sub("", text[:_LONGEST_DECLARATION]) + text[_LONGEST_DECLARATION:]
            if not self.held and not (has_bracket and _OPENING.match(code[:_LONGEST_DECLARATION])):
                yield Piece(line, _QUOTED_LINE.sub(r"\1", text))
                continue
            self.held.append(Piece(line, code))
            self._depth += sum(map(code.count, "[({")) - sum(map(code.count, "])}"))
            if self._depth > MAX_NESTING:
                raise LimitError("the array nests too deeply", line=line)
            if self._depth <= 0 or len(self.held) > 10 * MAX_SQUARE_ORDER:
                yield from _array(self.held) if self._depth <= 0 else self.held
                self.held, self._depth = [], 0


def pieces(lines: Iterable[tuple[int, str]]) -> Iterator[Piece]:
    """The numbered lines, unwrapped."""
    unwrapper = Unwrapper()
    for line, text in lines:
        yield from unwrapper.take(line, text)
    yield from unwrapper.held


def _unwrapped(text: str) -> list[str]:
    text = text.replace("&nbsp;", " ").replace("&gt;", ">")
    text = _LINK.sub(lambda link: f" {link[1] or link[2]} ", _BOLD.sub(r"\1", text))
    text = _WRAPPING.sub(lambda found: found[1] or "", _LONG_STRING.sub("\n", text))
    text = TAG.sub(lambda tag: "\n" * bool(tag[1]), text)
    text = _R_NAMES.sub("", _QUOTING.sub("", text))
    if "\\" in text or "&" in text:
        text = _LATEX_STYLE.sub(r"\1", _LATEX_BLANK.sub(".", text))
        text = re.sub(r"= *(?=\\(?:begin|left))", "=\n", text)
        text = _LATEX_FRAME.sub("", re.sub(r"\\\\(?:\[\w+\])?", "\n", text))
    return [part for part in text.split("\n") if part.strip()] or [text.replace("\n", "")]


def _array(lines: list[Piece]) -> Iterator[Piece]:
    """Each innermost pair of brackets is a row. The code around them comes as text."""
    found: list[Piece] = []
    text, start, depth, base, opened = "", lines[0].line, 0, 0, ""
    for line, written, _depth in lines:
        for token in _TOKEN.findall(written):
            is_opening = token in "[({"
            if not is_opening and token not in "])}":
                text += "" if token.startswith(("//", "/*", "# ")) else token
                continue
            call = "".join(_CALL.findall(text[-60:])) if is_opening else ""
            if opened and not is_opening:
                found += _rows(Piece(start, text, depth - base))
            elif depth > 0 and re.fullmatch(r"[\s,]*+\d[\d\s,]*", text):  # as in [[1, 1], 5, 3]
                found += [Piece(line, n, depth + 1 - base) for n in re.findall(r"\d+", text)]
            elif code := _code_in(text.removesuffix(call)):
                found.append(Piece(line, code))
                base = depth
            elif opened.endswith("(") and len(opened) > 1 and not text.strip():
                base += 1  # the parentheses of array([...]) are no level of the array
            opened = call + token if is_opening else ""
            text, start, depth = "", line, depth + (1 if is_opening else -1)
        text += "\n"
    found += [Piece(lines[-1].line, text.strip())] * bool(text.strip(" \t\n,;."))
    is_whole = sum(piece.depth > 0 for piece in found) > 1
    yield from [*[Piece(lines[0].line, BREAK)] * is_whole, *found]
    yield from [Piece(lines[-1].line, BREAK)] * is_whole


def _code_in(text: str) -> str:
    """What stands between brackets and rows, such as a name, unless it is only punctuation."""
    return " ".join(_SETTINGS.sub("", text).replace("<-", "=").split()).strip(" ,;'\"")


def _rows(group: Piece) -> list[Piece]:
    """One row or, where no brackets stand around it, perhaps strings or lines that are rows."""
    strings = [double or single for double, single in _STRING.findall(group.text)]
    is_alone = group.depth == 1 and not _STRING.sub("", group.text).strip(" \t\n,+")
    if is_alone and strings and min(map(len, strings)) > 2:
        return [group._replace(text=string, depth=2) for string in strings]
    text = _STRING.sub(lambda string: string[0][1:-1].strip() or ".", group.text)
    rows = [row for part in re.split(r"[;|\n]", text) if (row := part.strip(" \t,"))]
    widths = {len(re.findall(r"[^\s,]+", row)) for row in rows}
    if group.depth == 1 and len(rows) > 1 and (re.search("[;|]", text) or len(rows) in widths):
        lines = len(group.text.strip().splitlines()) == len(rows)
        first = group.line + group.text.startswith("\n")
        return [Piece(first + at * lines, row, 2) for at, row in enumerate(rows)]
    return [group._replace(text=(", " if "," in text else " ").join(rows))]
