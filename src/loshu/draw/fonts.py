"""The fonts of PNG and PDF. The default is Bitstream Vera, which comes with reportlab."""

import hashlib
import io
import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from loshu.core.errors import LimitError, UnreadableError, UnsupportedError, quoted
from loshu.core.limits import MAX_FONT_BYTES, MB
from loshu.draw.look import Look
from loshu.draw.page import Page

_SHIPPED = Path(reportlab.__file__).parent / "fonts"
# For signs that a font lacks.
_LOOK_ALIKES = {"Σ": "∑", "′": "'", "−": "-", "×": "x", "÷": "/", "→": "->"}


class Font(NamedTuple):
    name: str  # by which reportlab knows it
    family: str
    data: bytes
    characters: frozenset[int]

    def spelt(self, text: str) -> str:
        """Return the text, with a look-alike for any sign that the font lacks."""
        if text.isascii():
            return text
        return "".join(c if ord(c) in self.characters else _LOOK_ALIKES.get(c, c) for c in text)

    def width(self, text: str, size: float) -> float:
        return size * _width(self.spelt(text), self.name)

    def wrapped(self, text: str, size: float, room: float) -> Iterator[str]:
        """Break text into lines that fit `room`. A word that is wider, such as a link, is split."""
        line = ""
        for word in filter(None, text.split(" ")):
            if line and self.width(f"{line} {word}", size) > room:
                yield line
                line = ""
            while not line and (end := self._fitting(word, size, room)) < len(word):
                yield word[:end]
                word = word[end:]
            line = f"{line} {word}".lstrip()
        if line:
            yield line

    def shortened(self, text: str, size: float, room: float) -> str:
        """Cut text to fit `room`, ending it with dots."""
        if self.width(text, size) <= room:
            return text
        return text[: self._fitting(text, size, room - self.width("...", size))].rstrip() + "..."

    def _fitting(self, text: str, size: float, room: float) -> int:
        """Count the characters that fit, but at least one."""
        widths = accumulate(self.width(character, size) for character in text)
        return max(1, sum(1 for _width in takewhile(lambda width: width <= room, widths)))


@lru_cache(maxsize=4096)  # grids ask about the same few symbols for every cell
def _width(text: str, font: str) -> float:
    return pdfmetrics.stringWidth(text, font, 1)


class Fonts(NamedTuple):
    """The two faces. Index them by whether the text is bold."""

    regular: Font
    bold: Font

    def require(self, page: Page, remedy: str = "give another with --font, or write svg") -> None:
        """Raise if a font lacks a character of the page, which would print as an empty box."""
        for label in page.labels():
            font = self[label.bold]
            if missing := set(map(ord, font.spelt(label.text))) - font.characters:
                raise UnsupportedError(
                    f"the font {font.family} has no {quoted(chr(min(missing)))}, which is in "
                    f"{quoted(label.text)}"
                ).advising(remedy)


def fonts_of(look: Look) -> Fonts:
    regular, bold = look.font or _SHIPPED / "Vera.ttf", look.bold_font or look.font
    return Fonts(_load(os.fspath(regular)), _load(os.fspath(bold or _SHIPPED / "VeraBd.ttf")))


@lru_cache(maxsize=8)
def _load(path: str) -> Font:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FONT_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"can't read it: {error.strerror}", path) from None
    if len(data) > MAX_FONT_BYTES:
        raise LimitError(f"the file is over the limit of {MAX_FONT_BYTES // MB} MB", path)
    try:
        font = TTFont("loshu-" + hashlib.sha256(data).hexdigest()[:16], io.BytesIO(data))
    except Exception as error:  # reportlab lets struct's errors through, beside its own
        cause = f"this is no TrueType font that may be embedded ({error})"
        raise UnreadableError(cause, path) from None
    pdfmetrics.registerFont(font)
    family = font.face.familyName.decode(errors="replace").replace("'", "")
    return Font(font.fontName, family, data, frozenset(font.face.charToGlyph))
