"""Turning an image or a text picture into a grid of cells, whose puzzle may not be unique yet."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from loshu.core.errors import UnreadableError
from loshu.io.source import Source
from loshu.nonogram import formats
from loshu.nonogram.generating import bitmaps
from loshu.nonogram.generating.quantizing import quantized
from loshu.nonogram.puzzle import Puzzle, packed

USUAL_SIDE = 30


def pixelated(source: bytes | Image.Image, sides: tuple[int, ...], colours: int) -> Puzzle:
    """Return the puzzle whose goal is this picture. `sides` holds none, the longer, or both."""
    if isinstance(source, Image.Image) or bitmaps.is_image(source):
        image = bitmaps.opened(source)
        if sides not in ((max(image.size),), image.size):
            image = bitmaps.unmagnified(image)
        return _of_image(image, _grid_size(image, sides), colours)
    drawn = _read_text(source)
    image = _as_image(drawn)
    size = _grid_size(image, sides) if sides else image.size
    if size == image.size and drawn.colours <= colours:
        return drawn
    if colours == 1 or drawn.colours == 1:  # every colour is filled, however light
        image = Image.merge("RGBA", [Image.new("L", image.size)] * 3 + [image.getchannel("A")])
    return replace(_of_image(image, size, colours), credits=drawn.credits)


def _grid_size(image: Image.Image, sides: tuple[int, ...]) -> tuple[int, int]:
    """Return the grid's width and height. Pixel art keeps its own if no side is asked for."""
    if len(sides) == 2:
        return sides[0], sides[1]
    if not sides and max(image.size) <= bitmaps.MOST_PIXEL_ART_SIDE:
        return image.size
    (longer,) = sides or (USUAL_SIDE,)
    return bitmaps.fitted(image, (longer, longer))


def _of_image(image: Image.Image, size: tuple[int, int], colours: int) -> Puzzle:
    """Centre the image in a grid of this size, keeping its proportions."""
    inner = bitmaps.fitted(image, size)
    cells, palette = quantized(image, inner, colours)
    spare = size[1] - inner[1], size[0] - inner[0]
    cells = np.pad(cells, [(room // 2, room - room // 2) for room in spare])
    return Puzzle.from_picture(cells.tolist(), palette=palette)


def _read_text(data: bytes) -> Puzzle:
    """Read a puzzle in any text format that states its picture."""
    try:
        puzzle = formats.FORMATS.parse(Source(io.BytesIO(data), None, len(data)))
    except UnreadableError as error:
        if "not a text file" not in error.cause:
            raise
        raise UnreadableError("this is not PNG, JPEG, GIF, PBM, BMP or text") from None
    if not puzzle.solution:
        raise UnreadableError("it has clues but no picture").advising(
            "get one with solve --to picture"
        )
    return puzzle


def _as_image(puzzle: Puzzle) -> Image.Image:
    """Draw a puzzle's goal, with a pixel for each cell and a transparent background."""
    image = Image.frombytes("P", (puzzle.width, puzzle.height), packed(puzzle.solution or ()))
    image.putpalette(bytes.fromhex("".join(puzzle.palette).replace("#", "")))
    image.info["transparency"] = 0
    return image.convert("RGBA")
