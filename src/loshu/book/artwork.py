"""The publisher's images and PDF pages. An image becomes a PDF page, so both are placed alike."""

import io
import logging
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from loshu.book.printer import LEAST_DPI
from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.limits import MAX_IMAGE_BYTES, MAX_OWN_PAGES
from loshu.core.messages import _, grouped
from loshu.draw.look import File
from loshu.draw.page import PAPER
from loshu.io.image_files import is_image_data
from loshu.io.source import Source

if TYPE_CHECKING:
    from pypdf import PageObject

Rectangle = tuple[float, float, float, float]
"""The left, bottom, right and top, in a PDF's points, with y upwards."""

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # of flaws that it mends


class Artwork(NamedTuple):
    """One page. `box` is the part of it to show."""

    page: "PageObject"
    box: Rectangle
    file: str
    is_image: bool  # and then its own size is the one at the printer's least resolution

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        """Return its largest size within this room."""
        scale = min(width / self.width, height / self.height)
        return scale * self.width, scale * self.height


class Placement(NamedTuple):
    """Artwork that fills a rectangle of a page. Whatever overhangs is cut off."""

    art: Artwork
    place: Rectangle

    def matrix(self) -> tuple[float, float, float, float, float, float]:
        (left, bottom, right, top), box = self.place, self.art.box
        scale = max((right - left) / self.art.width, (top - bottom) / self.art.height)
        x, y = left + right - scale * (box[0] + box[2]), bottom + top - scale * (box[1] + box[3])
        return scale, 0, 0, scale, x / 2, y / 2


def artwork_in(
    path: File, *, with_bleed: bool = False, ground: str = PAPER
) -> list[Artwork] | None:
    """Return the pages of a PDF or an image, or None if the file is neither.

    Where an image is transparent, it takes the colour of the `ground`.
    """
    from pypdf import PdfReader

    with reading(path), closing(Source.from_path(path)) as source:
        data = source.raw(MAX_IMAGE_BYTES)
        if is_image := is_image_data(data):
            data = _as_pdf(data, ground)
        elif not (data.startswith(b"%PDF") or Path(str(path)).suffix.lower() == ".pdf"):
            return None
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted:
            raise UnreadableError(_("the PDF is locked; save it again without a password"))
        if not reader.pages:
            raise UnreadableError(_("the PDF has no pages"))
        if len(reader.pages) > MAX_OWN_PAGES:
            cause = _("the PDF is over the limit of {most} pages")
            raise LimitError(cause.format(most=grouped(MAX_OWN_PAGES)))
        return [_upright(page, str(path), is_image, with_bleed) for page in _copies(reader.pages)]


@contextmanager
def reading(path: File) -> Iterator[None]:
    """Name the file in any error that comes of reading it."""
    from pypdf.errors import LimitReachedError

    try:
        yield
    except LoshuError as error:
        raise error.at(str(path)) from None
    except LimitReachedError as error:
        cause = _("the PDF is too complex to read: {error}")
        raise LimitError(cause.format(error=error), str(path)) from None
    except Exception as error:  # pypdf lets many kinds through, beside its own
        cause = _("the PDF is damaged: {error}")
        raise UnreadableError(cause.format(error=error), str(path)) from None


def _as_pdf(data: bytes, ground: str) -> bytes:
    from PIL import Image

    from loshu.io import images

    image = images.opened(data, whole=True)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")
    if (grey := flat.convert("L")).convert("RGB") == flat:
        flat = grey  # so that it prints in black ink alone
    flat.save(out := io.BytesIO(), "PDF", resolution=LEAST_DPI, quality=95, subsampling=0)
    return out.getvalue()


def _copies(pages: Iterable["PageObject"]) -> list["PageObject"]:
    """Return pages that may be changed, without links and comments, which a printer refuses."""
    from pypdf import PdfWriter

    writer = PdfWriter()
    return [writer.add_page(page, excluded_keys=["/Annots"]) for page in pages]


def _upright(page: "PageObject", file: str, is_image: bool, with_bleed: bool) -> Artwork:
    if page.rotation:
        page.transfer_rotation_to_content()
    x1, y1, x2, y2 = map(float, page.bleedbox if with_bleed else page.trimbox)
    if x1 == x2 or y1 == y2:
        raise UnreadableError(_("a page of the PDF has no size"))
    return Artwork(page, (min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)), file, is_image)


def with_artwork(pdf: bytes, placements: dict[int, list[Placement]]) -> bytes:
    """Return the PDF with artwork laid on its pages, which are numbered from 1."""
    if not any(placements.values()):
        return pdf
    from pypdf import PdfWriter
    from pypdf.generic import RectangleObject

    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    for number, on_page in placements.items():
        for placement in on_page:
            matrix, (art, (left, bottom, right, top)) = placement.matrix(), placement
            scale, x, y = matrix[0], *matrix[4:]
            shown = (left - x) / scale, (bottom - y) / scale, (right - x) / scale, (top - y) / scale
            art.page.cropbox = art.page.trimbox = RectangleObject(shown)  # which pypdf clips to
            with reading(art.file):
                writer.pages[number - 1].merge_transformed_page(art.page, matrix)
                writer.pages[number - 1].compress_content_streams()
    writer.write(out := io.BytesIO())
    return out.getvalue()
