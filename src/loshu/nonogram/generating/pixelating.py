"""Turning an image or a text picture into a grid of cells, whose puzzle may not be unique yet."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from loshu.core.cell import packed
from loshu.core.errors import UnreadableError
from loshu.core.messages import _
from loshu.io import images
from loshu.io.image_files import is_image_data
from loshu.io.source import NotTextError, Source
from loshu.nonogram import formats
from loshu.nonogram.generating.cropping import cropped, subject_of
from loshu.nonogram.generating.quantizing import Cells, quantized
from loshu.nonogram.generating.request import Edge
from loshu.nonogram.puzzle import Puzzle

USUAL_SIDE = 30


def pixelated(
    source: bytes | Image.Image,
    sides: tuple[int, ...],
    colours: int,
    crop: str | tuple[Edge, ...],
    contrast: int,
) -> Puzzle:
    """Return the puzzle whose goal is this picture. `sides` holds none, the longer, or both."""
    if isinstance(source, Image.Image) or is_image_data(source):
        image = images.opened(source)
        image = cropped(image, crop) if isinstance(crop, tuple) else image
        if sides not in ((max(image.size),), image.size):
            image = images.unmagnified(image)
        size = _grid_size(image.size, sides)
        if images.fitted(image.size, size) == image.size:  # pixel art is taken as it is drawn
            return _centred(*quantized(image, image.size, colours, 0), size)
        if crop == "auto" and (subject := subject_of(image)):
            size = _grid_size(subject.size, sides or (USUAL_SIDE,))
            width, height = inner = images.fitted(subject.size, size)
            # The frame shows which colour is the background, and is then cut off.
            framed = subject.framed(image, inner)
            cells, palette = quantized(framed, (width + 2, height + 2), colours, contrast)
            return _centred(cells[1:-1, 1:-1], palette, size)
        return _centred(*quantized(image, images.fitted(image.size, size), colours, contrast), size)
    drawn = _read_text(source)
    image = cropped(_as_image(drawn), crop) if isinstance(crop, tuple) else _as_image(drawn)
    size = _grid_size(image.size, sides) if sides else image.size
    if size == image.size == (drawn.width, drawn.height) and drawn.colours <= colours:
        return drawn
    if colours == 1 or drawn.colours == 1:  # every colour is filled, however light
        image = Image.merge("RGBA", [Image.new("L", image.size)] * 3 + [image.getchannel("A")])
    cells, palette = quantized(image, images.fitted(image.size, size), colours, 0)
    return replace(_centred(cells, palette, size), credits=drawn.credits)


def _grid_size(pixels: tuple[int, int], sides: tuple[int, ...]) -> tuple[int, int]:
    """Return the grid's width and height. Pixel art keeps its own if no side is asked for."""
    if len(sides) == 2:
        return sides[0], sides[1]
    if not sides and max(pixels) <= images.MOST_PIXEL_ART_SIDE:
        return pixels
    (longer,) = sides or (USUAL_SIDE,)
    return images.fitted(pixels, (longer, longer))


def _centred(cells: Cells, palette: list[str], size: tuple[int, int]) -> Puzzle:
    """Centre the cells in a grid of this size."""
    spare = size[1] - cells.shape[0], size[0] - cells.shape[1]
    cells = np.pad(cells, [(room // 2, room - room // 2) for room in spare])
    return Puzzle.from_picture(cells.tolist(), palette=palette)


def _read_text(data: bytes) -> Puzzle:
    """Read a puzzle in any text format that states its picture."""
    try:
        puzzle = formats.FORMATS.parse(Source(io.BytesIO(data), None, len(data)))
    except NotTextError:
        raise UnreadableError(_("this is not PNG, JPEG, GIF, WebP, PBM, BMP or text")) from None
    if not puzzle.solution:
        cause = _("it has clues but no picture")
        raise UnreadableError(cause).advising(_("get one with solve --to picture"))
    return puzzle


def _as_image(puzzle: Puzzle) -> Image.Image:
    """Draw a puzzle's goal, with a pixel for each cell and a transparent background."""
    image = Image.frombytes("P", (puzzle.width, puzzle.height), packed(puzzle.solution or ()))
    image.putpalette(bytes.fromhex("".join(puzzle.palette).replace("#", "")))
    image.info["transparency"] = 0
    return image.convert("RGBA")
