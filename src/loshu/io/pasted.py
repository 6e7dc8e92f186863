"""Takes off what comes along when a puzzle is pasted: quoting, tags, LaTeX and source code."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from loshu.core.errors import LimitError
from loshu.core.limits import MAX_NESTING, MAX_SQUARE_ORDER
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import plain_numbers
from loshu.io.source import Line


class Piece(NamedTuple):
    """A line of the text, or one row of an array."""

    line: int
    text: str
    depth: int = 0  # of the brackets around it


BREAK = "\f"  # the text of a piece that ends a grid, where a blank line might not

_LONGEST_DECLARATION = 200

# A line with none of these needs no unwrapping.
_SPECIAL = regex(r'[^\t -~]|[>\[({\\&"`]|\'\'\'|\*\*[A-Z][a-z]')
_QUOTING = regex(r"(?m)^ *(?:> ?)+")
_BLOCK_TAGS, _INLINE_TAGS = "code|quote|spoiler|pre|p|div|br", "b|i|u|tt|font|size|color|span|url"
TAG = regex(rf"(?i)[\[<]/?(?:({_BLOCK_TAGS})|{_INLINE_TAGS})(?:[= ][^][<>]*+)?/?[]>]")
_LINK = regex(r"(?i)\[url=\"?([^\s\"\][]++)\"?\]|\[[^][]{0,99}\]\((https?://[^\s()]++)\)")
_BOLD = regex(r"^ *\*\*([A-Z][a-z][^*]*)\*\*")
_LONG_STRING = regex(r"(?<==) *(?:\"\"\"|'''|`)\\?|(?:\"\"\"|'''|(?<!`)`)[;,)]*$")
# What code wraps around a cell or an array, and says nothing of it.
_WRAPPING = regex(r"\bnp\.\w{1,9}\((-?[\d.]+|'.')\)|\.reshape\(\(?[\d, -]+\)\)?|\bnew ?\[\]")
_LATEX_BLANK = regex(
    r"\\(?:[cl]?dots?|bullet|ast|star|circ|square|Box|q?quad)\b(?:\{\})?|\\_|~"
    r"|(?<![\w}])\{\}|\\[hv]?phantom\{\w*\}"
)
_LATEX_STYLE = regex(r"\\(?:text|math)\w*\{([^{}]*)\}")
_LATEX_FRAME = regex(
    r"\\(?:begin|end|cline)\{[^}]*\}(?:\{(?:[^{}]|\{[^{}]*\})*\})?"
    r"|\\(?:hline|\w+rule|centering)\b|\\[][,;]"
    r"|\\(?:left|right)\W|\$"
)
_R_NAMES = regex(r"\[,\d+\]|^\s*\[\d+,\]")
_QUOTED_LINE = regex(r'^[\s+]*+"([^"]*?)(?:\\n)?"[\s+;]*+$')

# The brackets of a type, as in `int grid[9][9]`, `[9][9]int` and `grid: [[u8; 9]; 9] =`.
_TYPE = regex(r"\b(?:\[\w*,? ?\w*\])+(?=[\s\w]*[={:])|(?:\[\d*\])+(?=[a-z])|:\s*\[[^=]*\](?=\s*=)")
_OPENING = regex(
    r"""(?:[^\[({]*(?:[=:]|<-)|\s*return)?\s*(?:new\s+\w+\s*)?[\w.!:<>']*[\[({](?<!:\()"""
)
_TOKEN = regex(r""""[^"\n]*"|'[^'\n]*'|(?://|\#\s).*|/\*.*?\*/|[\[({})\]]|[^\[({})\]"'/\#]+|.""")
_CALL = regex(r"(?:\bnew\s+\w+\s*|[\w.!<>:']*[\w!>'])$")  # as in np.array( and vec![
_SETTINGS = regex(r"dtype\s*=\s*[\w.<'\"]+|\bnp\.\w+$|(?s:^.{0,60}byrow)\s*=\s*T.*|\breturn\b")
_STRING = regex(r""""([^"]*)"|'([^']*)'""")


def pieces(lines: Iterable[Line]) -> Iterator[Piece]:
    """Yield the lines without their wrapping, and each row of an array as a line."""
    return chain.from_iterable(batches(lines))


def batches(lines: Iterable[Line]) -> Iterator[list[Piece]]:
    """Yield the same pieces in lists, each of which ends at a line's end, outside any array."""
    ready: list[Piece] = []
    held: list[Piece] = []  # an array's lines, until its brackets close
    depth = 0
    for line, written in lines:
        if not held and not _SPECIAL.search(written):
            yield [Piece(line, written)]
            continue
        for text in _unwrapped(plain_numbers(written)):
            has_bracket = re.search(r"[\[({]", text[:_LONGEST_DECLARATION])
            code = _TYPE.sub("", text[:_LONGEST_DECLARATION]) + text[_LONGEST_DECLARATION:]
            if not held and not (has_bracket and _OPENING.match(code[:_LONGEST_DECLARATION])):
                ready.append(Piece(line, _QUOTED_LINE.sub(r"\1", text)))
                continue
            held.append(Piece(line, code))
            depth += sum(map(code.count, "[({")) - sum(map(code.count, "])}"))
            _require_shallow(depth, line)
            if depth <= 0 or len(held) > 10 * MAX_SQUARE_ORDER:
                ready += _array(held) if depth <= 0 else held
                held, depth = [], 0
        if not held:
            yield ready
            ready = []
    yield ready + held


def _require_shallow(depth: int, line: int) -> None:
    if depth > MAX_NESTING:
        cause = _("the array nests too deeply: the limit is {most} levels")
        raise LimitError(cause.format(most=MAX_NESTING), line=line)


def _unwrapped(text: str) -> list[str]:
    """Remove the markup from a line, which a tag or LaTeX's row end may split into several."""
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


def _array(lines: list[Piece]) -> list[Piece]:
    """Return a row for each innermost pair of brackets, and the code around them as text."""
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
            _require_shallow(depth, line)
        text += "\n"
    found += [Piece(lines[-1].line, text.strip())] * bool(text.strip(" \t\n,;."))
    is_whole = sum(piece.depth > 0 for piece in found) > 1
    first, last = Piece(lines[0].line, BREAK), Piece(lines[-1].line, BREAK)
    return [first, *found, last] if is_whole else found


def _code_in(text: str) -> str:
    """Return the code between brackets, such as a name, unless it is only punctuation."""
    return " ".join(_SETTINGS.sub("", text).replace("<-", "=").split()).strip(" ,;'\"")


def _rows(group: Piece) -> list[Piece]:
    """Split the text in one pair of brackets: a row or, in outermost ones, perhaps a whole grid."""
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
