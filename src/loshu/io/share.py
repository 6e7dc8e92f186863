"""The workbench's links. They end in `#/VIEW/MODE/1.DATA`, where 1 is the version.

DATA is a stored record as JSON, compressed by zlib, in URL-safe base64 without padding.
"""

import re
import zlib

from loshu.core.errors import LimitError, UnreadableError, UnsupportedError
from loshu.core.limits import MAX_LINK_CHARACTERS, MB
from loshu.core.messages import _
from loshu.core.patterns import regex

VERSION = 1

# A chat or a sentence may leave punctuation after it.
_LINK = regex(r"[^\s#{\[]*#/[a-z]+/[a-z]+/(\d{1,9})\.([\w-]*+)(?:\?step=\d+)?[^\w\s]*", re.ASCII)


def token_of(json: str) -> str:
    """Return the end of the link that holds this JSON."""
    import base64

    data = base64.urlsafe_b64encode(zlib.compress(json.encode(), 9))
    return f"{VERSION}.{data.decode().rstrip('=')}"


def starts_with_link(text: str) -> bool:
    """Return True if the first line is a link of the workbench."""
    return bool(_LINK.fullmatch(text.partition("\n")[0].strip()))


def json_in(link: str) -> str:
    """Return the JSON that a link holds."""
    if not (parts := _LINK.fullmatch(link.strip())):
        raise UnreadableError(_("this is not a link of the workbench"))
    if int(parts[1]) != VERSION:
        cause = _("the link is of version {version}, and this Loshu reads {known}")
        raise UnsupportedError(cause.format(version=parts[1], known=VERSION))
    damaged, stream = (UnreadableError(_("the link is cut short or damaged")), zlib.decompressobj())
    try:
        import base64

        data = stream.decompress(base64.urlsafe_b64decode(parts[2] + "=="), MAX_LINK_CHARACTERS + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(data) > MAX_LINK_CHARACTERS:
        cause = _("the link holds more than the limit of {most} MB")
        raise LimitError(cause.format(most=MAX_LINK_CHARACTERS // MB))
    if not stream.eof:
        raise damaged
    return data.decode(errors="replace")
