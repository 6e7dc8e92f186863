"""The fonts of PNG and PDF. The default is Noto Sans, which has Latin, Greek and Cyrillic.

A *face* is one font file. A `Font` is a face, with others behind it for the characters it lacks.
"""

import hashlib
import io
import os
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby, takewhile
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from loshu.core.errors import LimitError, UnreadableError, UnsupportedError, quoted
from loshu.core.limits import MAX_FONT_BYTES, MB
from loshu.core.messages import _
from loshu.draw import icons
from loshu.draw.icons import IconSet
from loshu.draw.look import File, Look
from loshu.draw.page import Label, Page

_SIGNS = "figo", "cascadia"  # FiraGO and Cascadia Mono, for arrows, ≠ and the like
_FIRST_PICTURE = "■"  # from here on, Unicode has shapes and emoji
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_ICON_MIDDLE = 0.375  # above the baseline


class Face(NamedTuple):
    name: str  # by which reportlab knows it
    family: str
    data: bytes
    characters: frozenset[int]


class Run(NamedTuple):
    """Text in one face."""

    face: Face
    text: str
    icons: IconSet | None = None  # if that is what the face is

    @property
    def zoom(self) -> float:
        return self.icons.zoom if self.icons else 1

    def width(self, size: float) -> float:
        return pdfmetrics.stringWidth(self.text, self.face.name, self.zoom * size)

    def drop(self, size: float) -> float:
        """Return how far below the baseline it is set, so that a zoomed icon stays centred."""
        return (self.zoom - 1) * _ICON_MIDDLE * size


class Font(NamedTuple):
    """One weight of type. `file` is the user's font, if any, and `default` is ours."""

    file: str | None
    default: str

    @property
    def face(self) -> Face:
        return _of_file(self.file) if self.file else _shipped(self.default)

    def runs(self, text: str) -> list[Run]:
        """Cut text where the face changes. A character that no face has stays in the first."""
        found = (_glyph(self, character) or Run(self.face, character) for character in text)
        groups = (list(group) for _name, group in groupby(found, lambda run: run.face.name))
        return [group[0]._replace(text="".join(run.text for run in group)) for group in groups]

    def width(self, text: str, size: float) -> float:
        return size * _width(self, text)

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
            line = f"{line} {word}".lstrip(" ")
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
def _width(font: Font, text: str) -> float:
    if len(text) == 1:
        return font.runs(text)[0].width(1)
    return sum(_width(font, character) for character in text)


@lru_cache(maxsize=4096)
def _glyph(font: Font, character: str) -> Run | None:
    """Return the character in the first face that has it. The later ones load only if need be."""

    if unicodedata.category(character) == "Cf" or character in _VARIATION_SELECTORS:
        return Run(font.face, "")  # such as a soft hyphen, which is not to be seen

    def choices() -> Iterator[Run]:
        yield Run(font.face, character)
        yield Run(_shipped(font.default), character)
        if character >= _FIRST_PICTURE:
            if icon := icons.icon_for(character):
                owner = icons.set_of(icon)
                yield Run(_of_file(str(owner.path())), icons.character_of(icon), owner)
            yield Run(_of_file(str(icons.SETS["fa"].path())), character, icons.SETS["fa"])
        yield from (Run(_shipped(name), character) for name in _SIGNS)

    return next((run for run in choices() if ord(run.text) in run.face.characters), None)


class Fonts(NamedTuple):
    """The styles of type. Index them by whether the text is bold."""

    regular: Font
    bold: Font
    italic: Font

    def styled(self, bold: bool, italic: bool) -> Font:
        return self.italic if italic and not bold else self[bold]

    def of(self, label: Label) -> Font:
        return self.styled(label.bold, label.italic)

    def credits(self, texts: Iterable[str]) -> list[str]:
        """Return the credit of each set of icons that stands in for an emoji of these texts."""
        used = {run.icons for text in set(texts) for run in self.bold.runs(text)}
        return [owner.credit() for owner in icons.SETS.values() if owner in used]

    def require(self, page: Page, remedy: str = "") -> None:
        """Raise if no face has a character of the page, which would print as an empty box."""
        for font, text in dict.fromkeys((self.of(label), label.text) for label in page.labels()):
            if missing := [character for character in text if not _glyph(font, character)]:
                remedy = remedy or _("give another with --font, or write svg")
                cause = _("the font {font} has no {character}, which is in {text}")
                raise UnsupportedError(
                    cause.format(
                        font=font.face.family, character=quoted(missing[0]), text=quoted(text)
                    )
                ).advising(remedy)


def fonts_of(look: Look) -> Fonts:
    """Return the fonts that were chosen. Raise if a file is no font."""

    def font(file: File | None, default: str) -> Font:
        if path := os.fspath(file) if file else None:
            _of_file(path)
        return Font(path, default)

    regular, bold = look.font, look.bold_font or look.font
    return Fonts(font(regular, "notos"), font(bold, "notosbo"), font(regular, "notosit"))


@cache
def _shipped(name: str) -> Face:
    return _registered(pymupdf_fonts.myfont(name))


@lru_cache(maxsize=8)
def _of_file(path: str) -> Face:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FONT_BYTES + 1)
    except OSError as error:
        cause = _("can't read it: {reason}")
        raise UnreadableError(cause.format(reason=error.strerror), path) from None
    if len(data) > MAX_FONT_BYTES:
        cause = _("the file is over the limit of {most} MB")
        raise LimitError(cause.format(most=MAX_FONT_BYTES // MB), path)
    try:
        return _registered(data)
    except Exception as error:  # reportlab lets struct's errors through, beside its own
        cause = _("this is no TrueType font that may be embedded ({error})")
        raise UnreadableError(cause.format(error=error), path) from None


def _registered(data: bytes) -> Face:
    font = TTFont("loshu-" + hashlib.sha256(data).hexdigest()[:16], io.BytesIO(data))
    pdfmetrics.registerFont(font)
    family = font.face.familyName.decode(errors="replace").replace("'", "")
    return Face(font.fontName, family, data, frozenset(font.face.charToGlyph))
