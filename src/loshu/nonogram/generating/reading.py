"""Opening an image: upright, in RGBA, and within the limits."""

import io
import re
import struct
import threading
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.limits import MAX_IMAGE_PIXELS
from loshu.nonogram.generating.scaling import lightened

# Pillow knows dozens more, and hands some of them to other programs.
FORMATS = ("PNG", "JPEG", "GIF", "PPM", "BMP")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|P[1-6]\s+[#\d]|BM....\0\0\0\0", re.DOTALL)
_ENOUGH_PIXELS = 1_500  # a side, for the largest grid
_FAULTS = (OSError, SyntaxError, ValueError, EOFError, struct.error)
_filters = threading.Lock()  # those of warnings, which all threads share


def is_image(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def opened(source: bytes | Image.Image) -> Image.Image:
    """Of an animation, this is the first frame."""
    try:
        with _filters, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that are refused here
            image = source if isinstance(source, Image.Image) else _header(source)
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise _too_large()
            if not image.width * image.height:
                raise UnreadableError("the image has no pixels")
            if image is not source:
                image.draft(None, (_ENOUGH_PIXELS, _ENOUGH_PIXELS))  # a JPEG decodes smaller
            return _in_rgba(ImageOps.exif_transpose(lightened(image)))
    except LoshuError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise UnreadableError("the image's header is damaged") from None
    except _FAULTS as error:
        raise UnreadableError(f"the image is damaged: {error}") from None


def _header(data: bytes) -> Image.Image:
    """No pixel is decoded yet."""
    return Image.open(io.BytesIO(data), formats=FORMATS)


def _too_large() -> LimitError:
    return LimitError(f"the image is over the limit of {MAX_IMAGE_PIXELS:,} pixels")


def _in_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith(("I", "F")):
        return image.convert("RGBA")
    # Pillow would clip deep greys at 255, and not scale them.
    levels = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
    grey = Image.fromarray((levels * (255 / (levels.max() or 1))).round().astype(np.uint8))
    if isinstance(clear := image.info.get("transparency"), int):
        grey.putalpha(Image.fromarray((levels != clear).astype(np.uint8) * np.uint8(255)))
    return grey.convert("RGBA")
