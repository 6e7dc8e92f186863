"""Images as input: telling them from text, and fetching their bytes. This loads no decoder."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, TypeAlias

from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError
from loshu.core.limits import MAX_IMAGE_BYTES
from loshu.core.messages import _, either
from loshu.core.patterns import regex
from loshu.io.records import H, Located, P, Reader
from loshu.io.source import Source

if TYPE_CHECKING:
    from PIL import Image

Loaded: TypeAlias = "bytes | Image.Image"

_SIGNATURE = regex(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|P[1-6]\s+[#\d]|BM....\0\0\0\0", re.DOTALL
)
# What phones and scanners also write.
_OTHERS = {
    "HEIC/AVIF": rb"(?s)....ftyp(hei|mif|avi)",
    "TIFF": rb"II\*\0|MM\0\*",
    "PDF": rb"%PDF-",
}


def is_image_data(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def is_photograph(data: bytes) -> bool:
    """Return True for an image. "P1" with digits below is more likely a puzzle than a bitmap."""
    return is_image_data(data) and not re.match(rb"P[1-4]", data)


def image_reader(build: Callable[[Loaded, H], P]) -> Reader[P, H]:
    """Return the reader of photographs and screenshots. `build` finds the puzzle in one."""

    def detect(source: Source, hints: H) -> bool:
        return bool(_other_kind(start := source.start(32))) or is_photograph(start)

    def read(source: Source, hints: H) -> Iterator[Located[P]]:
        yield 0, build(_data_of(source), hints)

    return Reader(("image",), detect, read)


def read_image(source: object, build: Callable[[Loaded, H], P], hints: H) -> P:
    """Return the puzzle in a file, in bytes, or in an image of Pillow's."""
    from PIL import Image

    source = Source.from_path(source) if isinstance(source, str | os.PathLike) else source
    if isinstance(source, bytes | Image.Image):
        return build(source, hints)
    if not isinstance(source, Source):
        raise TypeError(f"a path, bytes or a Pillow image is needed, not {type(source).__name__}")
    try:
        with closing(source):
            return build(_data_of(source), hints)
    except LoshuError as error:
        raise error.at(source.name) from None


def _other_kind(start: bytes) -> str:
    return next((kind for kind, pattern in _OTHERS.items() if re.match(pattern, start)), "")


def _data_of(source: Source) -> bytes:
    if kind := _other_kind(source.start(32)):
        cause = _("a file in {kind} can't be read; save the picture as JPEG or PNG")
        raise UnsupportedError(cause.format(kind=either(kind.split("/"))))
    if not is_image_data(source.start(32)):
        raise UnreadableError(_("this is not an image in JPEG, PNG, WebP, GIF or BMP"))
    return source.raw(MAX_IMAGE_BYTES)
