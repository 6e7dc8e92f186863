"""The addresses of puzz.link, which several families share. They are decoded, never fetched."""

import re

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex

PUZZLINK = regex(
    r"(?:[\w.:/-]{0,60}/)?\bp(?:\.html)?\?([a-z_]+)/(?:v:/)?(\d{1,9})/(\d{1,9})/?([\w.+%-]*(?<!\.))"
)
_SLOT = regex(r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}|([g-z])|(.)")


def sides(link: re.Match[str], kind: str) -> tuple[int, int]:
    """Return a link's width and height. Its puzzle must be of the given kind."""
    if link[1].removesuffix("_edit") != kind:
        cause = _("the link is to a puzzle of type {type}")
        raise UnsupportedError(cause.format(type=quoted(link[1])))
    return int(link[2]), int(link[3])


def slots(link: re.Match[str], count: int) -> list[int]:
    """Decode up to `count` numbers, with 0 for each slot that the link skips."""
    values: list[int] = []
    for slot in _SLOT.finditer(link[4]):
        if slot[2] or len(values) >= count:
            cause = _("the link is damaged at {text}")
            raise UnreadableError(cause.format(text=quoted(link[4][slot.start() :], 10)))
        values += [0] * (ord(slot[1]) - ord("f")) if slot[1] else [int(slot[0].lstrip("-+"), 16)]
    return values
