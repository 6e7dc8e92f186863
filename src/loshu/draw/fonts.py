"""The fonts of PNG and PDF. The default is Bitstream Vera, which comes with reportlab."""

import hashlib
import io
import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError, quoted
from loshu.core.limits import MAX_FONT_BYTES
from loshu.core.source import Source
from loshu.draw.look import Look
from loshu.draw.page import Page

_SHIPPED = Path(reportlab.__file__).parent / "fonts"


class Font(NamedTuple):
    name: str  # by which reportlab knows it
    family: str
    data: bytes
    characters: frozenset[int]


class Fonts(NamedTuple):
    regular: Font
    bold: Font

    @property
    def family(self) -> str:
        return self.regular.family

    def require(self, page: Page) -> None:
        """A missing character would be printed as an empty box, and nobody told."""
        for label in page.labels():
            font = self[label.bold]
            if missing := set(map(ord, label.text)) - font.characters:
                raise UnsupportedError(
                    f"the font {font.family} has no {quoted(chr(min(missing)))}, which is in "
                    f"{quoted(label.text)}; give another with --font, or write svg"
                )


def fonts_of(look: Look) -> Fonts:
    regular, bold = look.font or _SHIPPED / "Vera.ttf", look.bold_font or look.font
    return Fonts(_load(os.fspath(regular)), _load(os.fspath(bold or _SHIPPED / "VeraBd.ttf")))


@lru_cache(maxsize=8)
def _load(path: str) -> Font:
    source = Source.from_path(path)
    try:
        data = source.raw(MAX_FONT_BYTES)
        font = TTFont("loshu-" + hashlib.sha256(data).hexdigest()[:16], io.BytesIO(data))
    except LoshuError as error:
        raise error.at(path) from None
    except Exception as error:  # reportlab lets struct's errors through, beside its own
        cause = f"this is no TrueType font that may be embedded ({error})"
        raise UnreadableError(cause, path) from None
    finally:
        source.close()
    pdfmetrics.registerFont(font)
    family = font.face.familyName.decode(errors="replace").replace("'", "")
    return Font(font.fontName, family, data, frozenset(font.face.charToGlyph))
