"""Unpacking LZString's base64 form. The packages that do it set no bound on the output."""

import string
from collections.abc import Iterator
from itertools import islice

from loshu.core.errors import LimitError, UnreadableError
from loshu.core.limits import MAX_LINK_CHARACTERS

_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
# The last two digits differ between the base64 form and the one for URIs.
_SEXTETS = {char: value for end in ("+/", "+-") for value, char in enumerate(_LETTERS + end)}
_NARROW, _WIDE, _END = range(3)  # codes from 3 up name earlier phrases


def _bits(text: str) -> Iterator[int]:
    for char in text.rstrip("=$"):
        if char not in _SEXTETS:
            raise UnreadableError(f"the link is damaged: it holds {char!r}")
        for place in range(5, -1, -1):
            yield _SEXTETS[char] >> place & 1


def unpack(text: str) -> tuple[str, int]:
    """Return the text that is packed at the start of this one, and how many characters it took.

    The code is LZW over UTF-16 units, in which a unit joins the dictionary when it first appears.
    """
    bits, used = _bits(text), 0

    def take(width: int) -> int:
        nonlocal used
        taken, used = list(islice(bits, width)), used + width
        if len(taken) < width:
            raise UnreadableError("the link is cut short")
        return sum(bit << place for place, bit in enumerate(taken))

    phrases, output, length = ["", "", ""], [""], 0
    while (code := take(len(phrases).bit_length())) != _END:
        previous = output[-1]
        if code in (_NARROW, _WIDE):
            phrase = chr(take(8 if code == _NARROW else 16))
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and previous:  # the phrase that is about to be defined
            phrase = previous + previous[0]
        else:
            raise UnreadableError("the link is damaged")
        if previous:
            phrases.append(previous + phrase[0])
        output.append(phrase)
        if (length := length + len(phrase)) > MAX_LINK_CHARACTERS:
            raise LimitError(f"the link unpacks past the limit of {MAX_LINK_CHARACTERS} characters")
    units = "".join(output).encode("utf-16", "surrogatepass")
    return units.decode("utf-16", "replace"), (used + 5) // 6
