"""Which part of an image becomes the puzzle: a box that the user gives, or else its subject."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.io.images import fitted
from loshu.nonogram.generating.request import Edge

_SEARCHED_SIDE = 400  # to which an image shrinks, so that a speck fades and a thin line does not
_LEAST_DIFFERENCE, _MOST_NOISE = 20, 40  # of 255, from the background
_PLAIN_SHARE = 80  # the percentage of the border that must be background


class Subject(NamedTuple):
    """The box around all that is not background, and the background's colour."""

    box: tuple[int, int, int, int]
    background: tuple[int, ...]

    @property
    def size(self) -> tuple[int, int]:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    def framed(self, image: Image.Image, cells: tuple[int, int]) -> Image.Image:
        """Cut it out, with a frame of background as wide as one of so many cells."""
        across, down = (round(side / count) for side, count in zip(self.size, cells, strict=True))
        size = self.size[0] + 2 * across, self.size[1] + 2 * down
        framed = Image.new("RGBA", size, self.background)
        framed.paste(image.crop(self.box), (across, down))
        return framed


def cropped(image: Image.Image, edges: tuple[Edge, ...]) -> Image.Image:
    """Cut out the left, top, right and bottom edges' box. Pixels are those of the file."""
    width, height = full = image.info.get("size", image.size)
    left, top, right, bottom = (
        edge.number / (100 if edge.is_percentage else side)
        for edge, side in zip(edges, 2 * full, strict=True)
    )
    if not (left < right <= 1 and top < bottom <= 1):
        cause = _(
            "the crop is LEFT,TOP,RIGHT,BOTTOM, and must lie inside the image's {width}x{height}"
        )
        raise IllegalError(cause.format(width=width, height=height))
    x, y = int(left * image.width + 1e-9), int(top * image.height + 1e-9)
    far = max(round(right * image.width), x + 1), max(round(bottom * image.height), y + 1)
    return image.crop((x, y, *far))


def subject_of(image: Image.Image) -> Subject | None:
    """Find the subject, or return None if it fills the image or there is no plain background."""
    side = min(_SEARCHED_SIDE, max(image.size))
    small = image.resize(fitted(image.size, (side, side)), Image.Resampling.BOX)
    pixels = np.asarray(small.convert("RGBa"), int)  # in which all clear pixels are alike
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    background = np.median(border, axis=0).astype(int)
    noise = np.percentile(abs(border - background).max(axis=1), _PLAIN_SHARE)
    differs = abs(pixels - background).max(axis=2) > max(_LEAST_DIFFERENCE, 2.5 * noise)
    if noise > _MOST_NOISE or not differs.any():
        return None
    rows, columns = (np.flatnonzero(differs.any(axis=axis)) for axis in (1, 0))
    across, down = image.width / small.width, image.height / small.height
    right, bottom = math.ceil((columns[-1] + 1) * across), math.ceil((rows[-1] + 1) * down)
    box = (
        int(columns[0] * across),
        int(rows[0] * down),
        min(right, image.width),
        min(bottom, image.height),
    )
    return None if box == (0, 0, *image.size) else Subject(box, tuple(background.tolist()))
