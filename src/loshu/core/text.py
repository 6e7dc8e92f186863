"""Text as people save it, and text that is safe to pass on."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Zero-width marks, and the end-of-file mark of DOS editors.
_INVISIBLE = dict.fromkeys([0x1A, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0F, 0xFEFF])
_DASHES = dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2014, 0x2212], "-")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\ufffe\uffff]+")


def narrowed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Turns UTF-16 and UTF-32 into UTF-8, and passes 8-bit text through untouched."""
    first = next(chunks, b"")
    while 0 < len(first) < 4 and (more := next(chunks, b"")):
        first += more
    encoding = _wide_encoding(first)
    if encoding is None:
        return chain([first.removeprefix(codecs.BOM_UTF8)], chunks)
    texts = codecs.iterdecode(chain([first], chunks), encoding, errors="replace")
    return (text.encode() for text in texts)


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    sample = start[:256]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 3 and not min(even, odd):
        return "utf-16-be" if even else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """UTF-8 where it is valid, and otherwise what Windows saves in the West."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def plain(text: str) -> str:
    """Folds full-width digits, odd spaces and a word processor's dots and dashes into ASCII."""
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE | _DASHES)


def plain_numbers(text: str) -> str:
    """As `plain`, but 10³ becomes 10^3, and not 103."""
    return plain(text if text.isascii() else _SUPERSCRIPT.sub(r"^\g<0>", text))


def one_line(text: str) -> str:
    """Without line breaks or controls, which a terminal would obey and XML forbids."""
    return _CONTROLS.sub(" ", text).strip()


def display_width(text: str) -> int:
    return len(text) if text.isascii() else _wide_width(text)


@lru_cache(maxsize=1024)  # a large picture asks about the same few strings for every cell
def _wide_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def is_comment(line: str) -> bool:
    return line.lstrip("\ufeff \t\xa0").startswith(("#", "//"))
