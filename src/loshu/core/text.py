"""Normalising text that users give, and making text safe to print."""

import unicodedata
from functools import lru_cache

from loshu.core.patterns import regex

CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # `string` has them, but compiles a pattern as it loads

# Zero-width marks, and the end-of-file mark of DOS editors.
_INVISIBLE = dict.fromkeys([0x1A, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0F, 0xFEFF])
_DASHES = dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2014, 0x2212], "-")
_SUPERSCRIPT = regex("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_CONTROLS = regex("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\ufffe\uffff]+")


def plain(text: str) -> str:
    """Fold full-width digits, odd spaces and a word processor's dots and dashes into ASCII."""
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE | _DASHES)


def plain_numbers(text: str) -> str:
    """Do as `plain`, but turn 10³ into 10^3, and not into 103."""
    return plain(text if text.isascii() else _SUPERSCRIPT.sub(r"^\g<0>", text))


def one_line(text: str) -> str:
    """Replace line breaks and control characters, which a terminal would obey and XML forbids."""
    return _CONTROLS.sub(" ", text).strip()


def escaped(text: str) -> str:
    """Escape text for XML and HTML."""
    for char, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ('"', "&quot;")):
        text = text.replace(char, entity)
    return one_line(text)


def display_width(text: str) -> int:
    """Return the number of terminal columns that the text takes."""
    return len(text) if text.isascii() else _wide_width(text)


@lru_cache(maxsize=1024)  # a large picture asks about the same few strings for every cell
def _wide_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def is_comment(line: str) -> bool:
    return line.lstrip("\ufeff \t\xa0").startswith(("#", "//"))
