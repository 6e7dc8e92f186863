"""JSON as a stream of records: lines, an array, a lone value, or the workbench's links."""

import json
import re
from collections.abc import Callable, Iterator

from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.limits import MAX_LINE_BYTES, MB
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import is_comment
from loshu.io import share
from loshu.io.source import HEAD_BYTES, Source

_DECODER = json.JSONDecoder()
_BETWEEN = regex(r"[\s,]*")
_TO_NEXT_OBJECT = regex(r".*\n\s*+(?=\{)")


def is_json(source: Source, hints: object = None) -> bool:
    """Return True if the input holds objects, or a list too long to be read as a pasted array."""
    return has_objects(source) or _is_long_list(_head(source))


def has_objects(source: Source) -> bool:
    """Return True if the input holds objects, or the workbench's links, which hold one each."""
    head = _head(source)
    return bool(re.match(r'\s*+\[?\s*+\{\s*+(["}]|\Z)', head)) or share.starts_with_link(head)


def _is_long_list(head: str) -> bool:
    return len(head) > HEAD_BYTES // 2 and bool(re.match(r'\s*+\[\s*+("[^"]{16}|\[\s*+\[)', head))


def _head(source: Source) -> str:
    return "\n".join(line.rstrip() for line in source.head if line.strip() and not is_comment(line))


def values(source: Source) -> Iterator[tuple[int, object]]:
    """Yield each record with its line number: of JSON Lines, of an array, or a lone value.

    Where records have a line each, a broken one comes as a LoshuError in its place.
    """
    if share.starts_with_link(head := _head(source)):
        return _lines(source, lambda link: parse(share.json_in(link)))
    whole_objects, lines = len(re.findall(r"(?m)^\{.*\}$", head)), head.count("\n") + 1
    if 2 * whole_objects >= lines > 1 and re.match(r"\{.", head):
        return _lines(source, parse)
    return _stream(source, in_array=bool(re.match(r"\s*+\[\s*+[]{]", head)) or _is_long_list(head))


def parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _broken(error) from None


def _broken(error: Exception) -> LoshuError:
    if isinstance(error, json.JSONDecodeError):
        cause = _("broken JSON: {reason}")
        return UnreadableError(cause.format(reason=error.msg.removesuffix(" at")))
    return LimitError(_("the JSON nests too deeply, or holds a number that is too long"))


def _lines(source: Source, decoded: Callable[[str], object]) -> Iterator[tuple[int, object]]:
    for text in source:
        if text.strip() and not is_comment(text):
            try:
                yield source.line, decoded(text)
            except LoshuError as error:
                yield source.line, error


def _stream(source: Source, in_array: bool) -> Iterator[tuple[int, object]]:
    """Decode one record at a time, so that an array of millions can be read."""
    text, start, line = "", 0, 1
    opened = not in_array

    def read_more() -> bool:
        """Double the undecoded text, so that a long record costs linear time. False at the end."""
        nonlocal text, start
        if len(text) - start > MAX_LINE_BYTES:
            cause = _("a record is over the limit of {most} MB")
            raise LimitError(cause.format(most=MAX_LINE_BYTES // MB), line=line)
        pieces, wanted = [text[start:]], max(len(text) - start, 1 << 16)
        while wanted > 0 and (more := next(source, None)) is not None:
            pieces.append("\n" if is_comment(more) else more + "\n")
            wanted -= len(more) + 1
        text, start = "".join(pieces), 0
        return len(pieces) > 1

    def advance(end: int) -> None:
        nonlocal start, line
        line += text.count("\n", start, end)
        start = end

    while True:
        advance(gap.end() if (gap := _BETWEEN.match(text, start)) else start)
        if start == len(text):
            if read_more():
                continue
            if in_array:
                raise UnreadableError(_("broken JSON: the array never ends"), line=source.line)
            return
        if not opened or (in_array and text[start] == "]"):
            in_array, opened = not opened, True
            advance(start + 1)
            continue
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = line + text.count("\n", start, error.pos)
            if error.pos >= len(text) and read_more():
                continue
            if in_array and not _TO_NEXT_OBJECT.match(text, start):
                read_more()
            if not (in_array and (rest := _TO_NEXT_OBJECT.match(text, start))):
                raise _broken(error).at(line=min(fault, source.line)) from None
            value, end = _broken(error).at(line=line), rest.end()
        except (ValueError, RecursionError) as error:
            raise _broken(error).at(line=line) from None
        yield line, value
        advance(end)
