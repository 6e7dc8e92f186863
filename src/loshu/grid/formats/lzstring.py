"""LZString's base64 form. The packages that unpack it set no bound on the output."""

import string
from collections.abc import Iterator
from itertools import islice

from loshu.core.errors import LimitError, UnreadableError
from loshu.core.limits import MAX_LINK_CHARACTERS
from loshu.core.messages import _, grouped

_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
# The last two digits differ between the base64 form and the one for URIs.
_SEXTETS = {char: value for end in ("+/", "+-") for value, char in enumerate(_LETTERS + end)}
_NARROW, _WIDE, _END = range(3)  # codes from 3 up name earlier phrases


def _bits(text: str) -> Iterator[int]:
    for char in text.rstrip("=$"):
        if char not in _SEXTETS:
            raise UnreadableError(_("the link is damaged: it holds {char}").format(char=repr(char)))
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
            raise UnreadableError(_("the link is cut short"))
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
            raise UnreadableError(_("the link is damaged"))
        if previous:
            phrases.append(previous + phrase[0])
        output.append(phrase)
        if (length := length + len(phrase)) > MAX_LINK_CHARACTERS:
            cause = _("the link unpacks past the limit of {most} characters")
            raise LimitError(cause.format(most=grouped(MAX_LINK_CHARACTERS)))
    units = "".join(output).encode("utf-16", "surrogatepass")
    return units.decode("utf-16", "replace"), (used + 5) // 6


def pack(text: str) -> str:
    """Return the text packed, as `unpack` and the lz-string package read it."""
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in _codes(text))
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join((_LETTERS + "+/")[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Yield each code with its width in bits, numbering the phrases as `unpack` will."""
    units = "".join(map(chr, memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]))
    codes: dict[str, int] = {}
    previous, start = "", 0

    def next_code() -> int:
        return _END + 1 + len(codes)

    while start < len(units):
        width, unit, end = next_code().bit_length(), units[start], start + 1
        if is_new := unit not in codes:
            codes[unit] = next_code()
        if previous:
            codes[previous + unit] = next_code()
        if is_new:
            is_narrow = ord(unit) < 256
            yield _NARROW if is_narrow else _WIDE, width
            yield ord(unit), 8 if is_narrow else 16
        else:
            while end < len(units) and units[start : end + 1] in codes:
                end += 1
            yield codes[units[start:end]], width
        previous, start = units[start:end], end
    yield _END, next_code().bit_length()
