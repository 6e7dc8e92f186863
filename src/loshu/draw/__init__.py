"""One description of a picture, and its renderers.

A result describes itself as a `scene.Figure`. `terminal` turns that into text. `layout` turns it
into a `page.Page` of plain shapes, which `svg`, `png` and `pdf` write.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from loshu.core.errors import UnsupportedError, quoted, unknown_name
from loshu.core.messages import _
from loshu.draw import terminal
from loshu.draw.look import Look
from loshu.draw.scene import Figure

PICTURES = ("svg", "png", "pdf")
DOCUMENTS = ("html", "pdf")


def picture(figure: Figure, format: str, look: Look | None = None) -> bytes:
    """Return a figure as the bytes of an svg, png or pdf file."""
    from loshu.draw.layout import page_of

    if format not in PICTURES:
        raise unknown_name(_("picture format"), format, list(PICTURES))
    look = look or Look()
    page = page_of(figure, look)
    if format != "svg":  # in which emoji stay text
        from loshu.draw.fonts import fonts_of

        if credits := fonts_of(look).credits(label.text for label in page.labels()):
            page = page_of(
                replace(figure, credit=" ".join([figure.credit, *credits]).strip()), look
            )
    data: bytes = import_module(f"loshu.draw.{format}").render(page, look)
    return data


def document(pages: Iterable[Figure], format: str, look: Look | None = None) -> bytes:
    """Return a sequence of figures, such as the steps of a solution, as one html or pdf file."""
    writer = import_module("loshu.draw.html" if format == "html" else "loshu.draw.sheets")
    data: bytes = writer.render(pages, look or Look())
    return data


class Drawable(ABC):
    """A value that prints as a picture in text, and draws itself in a notebook."""

    @abstractmethod
    def figure(self) -> Figure: ...

    def pages(self) -> Iterable[Figure]:
        """Return the figures that make up its document."""
        return [self.figure()]

    def to_svg(self) -> str:
        """Return the picture as SVG text."""
        return picture(self.figure(), "svg").decode()

    def save(self, path: str | os.PathLike[str], **look: Any) -> None:
        """Write an .svg, .png, .pdf or .html file. `look` has `show`'s options, such as `width`."""
        from loshu.core.files import SafeFile

        format, pages = Path(path).suffix.lower().lstrip("."), list(self.pages())
        if format not in (*PICTURES, *DOCUMENTS):
            cause = _(
                "`save` writes svg, png, pdf and html, not {format}; "
                "`convert` and `to_json` give the other formats"
            )
            raise UnsupportedError(cause.format(format=quoted(format)))
        if format == "html" or (format == "pdf" and len(pages) > 1):
            data = document(pages, format, Look(**look))
        else:
            data = picture(self.figure(), format, Look(**look))
        SafeFile(Path(path)).write_whole(data)

    def __str__(self) -> str:
        return terminal.plain_text(terminal.render(self.figure()))

    def _repr_svg_(self) -> str:
        return self.to_svg()
