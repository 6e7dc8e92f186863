"""From an image's pixels to a grid's cells."""

import math

import numpy as np
from PIL import Image

USUAL_SIDE = 30
MOST_OWN_SIDE = 100  # a smaller image is taken for pixel art
_STRIP = 64  # rows
_MOST_KEPT_PIXELS = 16_000_000
_SAMPLED_SIDE = 1_999  # a prime, which no halftone screen is in step with


def unmagnified(image: Image.Image) -> Image.Image:
    """Pixel art is often saved with a square of pixels for each of its own."""
    if max(image.size) <= MOST_OWN_SIDE:
        return image
    step = math.gcd(*image.size)
    for top in range(0, image.height, _STRIP):  # so that a large image is never copied
        box = 0, top, image.width, min(top + _STRIP + 1, image.height)
        pixels = np.atleast_3d(np.asarray(image.crop(box)))
        rows = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=(1, 2))) + top + 1
        columns = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0).any(axis=1)) + 1
        step = math.gcd(step, *rows.tolist(), *columns.tolist())
        if max(image.size) > MOST_OWN_SIDE * step:
            break
    if not 5 * step <= max(image.size) <= MOST_OWN_SIDE * step:
        return image
    return image.resize((image.width // step, image.height // step), Image.Resampling.NEAREST)


def lightened(image: Image.Image) -> Image.Image:
    """A sample of a huge image's pixels, since each later step would copy them all."""
    if image.width * image.height <= _MOST_KEPT_PIXELS:
        return image
    if (art := unmagnified(image)) is not image:
        return art
    return image.resize(fitted(image, (_SAMPLED_SIDE,) * 2), Image.Resampling.NEAREST)


def grid_size(image: Image.Image, sides: tuple[int, ...]) -> tuple[int, int]:
    """`sides` are none, the longer one, or both."""
    if len(sides) == 2:
        return sides[0], sides[1]
    if not sides and max(image.size) <= MOST_OWN_SIDE:
        return image.size
    (longer,) = sides or (USUAL_SIDE,)
    return fitted(image, (longer, longer))


def fitted(image: Image.Image, room: tuple[int, int]) -> tuple[int, int]:
    """The largest size of the image's shape that there is room for."""
    scale = min(room[0] / image.width, room[1] / image.height)
    return max(round(image.width * scale), 1), max(round(image.height * scale), 1)


def resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Pillow weighs the colours by their opacity, so that hidden ones don't show."""
    return image.resize(size, Image.Resampling.BOX)
