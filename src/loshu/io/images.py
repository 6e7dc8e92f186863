"""Opening an image within the limits: upright, in RGBA, and with no more pixels than are useful."""

import io
import math
import struct
import threading
import warnings

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.limits import MAX_IMAGE_PIXELS
from loshu.core.messages import _, grouped

# Pillow knows dozens more, and hands some of them to other programs.
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "PPM", "BMP")
_QUARTER_TURNS = 5, 6, 7, 8  # among EXIF's orientations
_ENOUGH_PIXELS = 1_500  # a side, for the largest grid
MOST_PIXEL_ART_SIDE = 100  # a smaller image is taken for pixel art
_BAND = 64  # rows
_MOST_KEPT_PIXELS = 16_000_000
_SAMPLED_SIDE = 1_999  # a prime, which no halftone screen is in step with

_FAULTS = (OSError, SyntaxError, ValueError, EOFError, struct.error)
_filters = threading.Lock()  # those of warnings, which all threads share


def _too_large() -> LimitError:
    cause = _("the image is over the limit of {most} pixels")
    return LimitError(cause.format(most=grouped(MAX_IMAGE_PIXELS)))


def opened(source: bytes | Image.Image, *, whole: bool = False) -> Image.Image:
    """Decode an image, or the first frame of an animation. A damaged one is an UnreadableError.

    A large image comes smaller, unless it is wanted `whole`. `info["size"]` is its size in full.
    """
    try:
        with _filters, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that are refused here
            image = source
            if not isinstance(image, Image.Image):
                image = Image.open(io.BytesIO(image), formats=FORMATS)  # decodes no pixel yet
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise _too_large()
            if not image.width * image.height:
                raise UnreadableError(_("the image has no pixels"))
            is_turned = image.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS
            size = image.size[::-1] if is_turned else image.size
            if image is not source and not whole:
                image.draft(None, (_ENOUGH_PIXELS, _ENOUGH_PIXELS))  # a JPEG decodes smaller
            image = _in_rgba(ImageOps.exif_transpose(image if whole else _subsampled(image)))
            image.info["size"] = size
            return image
    except LoshuError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise UnreadableError(_("the image's header is damaged")) from None
    except _FAULTS as error:
        raise UnreadableError(_("the image is damaged: {error}").format(error=error)) from None


def _in_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith(("I", "F")):
        return image.convert("RGBA")
    # Pillow would clip deep greys at 255, and not scale them.
    levels = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
    grey = Image.fromarray((levels * (255 / (levels.max() or 1))).round().astype(np.uint8))
    if isinstance(clear := image.info.get("transparency"), int):
        grey.putalpha(Image.fromarray((levels != clear).astype(np.uint8) * np.uint8(255)))
    return grey.convert("RGBA")


def unmagnified(image: Image.Image) -> Image.Image:
    """Shrink pixel art that was saved with a square of pixels for each of its own."""
    if max(image.size) <= MOST_PIXEL_ART_SIDE:
        return image
    step = math.gcd(*image.size)
    for top in range(0, image.height, _BAND):  # so that a large image is never copied
        box = 0, top, image.width, min(top + _BAND + 1, image.height)
        pixels = np.atleast_3d(np.asarray(image.crop(box)))
        rows = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=(1, 2))) + top + 1
        columns = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0).any(axis=1)) + 1
        step = math.gcd(step, *rows.tolist(), *columns.tolist())
        if max(image.size) > MOST_PIXEL_ART_SIDE * step:
            break
    if not 5 * step <= max(image.size) <= MOST_PIXEL_ART_SIDE * step:
        return image
    return image.resize((image.width // step, image.height // step), Image.Resampling.NEAREST)


def _subsampled(image: Image.Image) -> Image.Image:
    """Return a sample of a huge image's pixels, since each later step would copy them all."""
    if image.width * image.height <= _MOST_KEPT_PIXELS:
        return image
    if (art := unmagnified(image)) is not image:
        return art
    return image.resize(fitted(image.size, (_SAMPLED_SIDE,) * 2), Image.Resampling.NEAREST)


def fitted(size: tuple[int, int], room: tuple[int, int]) -> tuple[int, int]:
    """Return the largest size that has these proportions and fits in `room`."""
    scale = min(room[0] / size[0], room[1] / size[1])
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
