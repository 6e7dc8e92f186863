"""A picture of any kind, as the goal of a puzzle that may not yet be valid."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from loshu.core.errors import UnreadableError
from loshu.io.source import Source
from loshu.nonogram import formats
from loshu.nonogram.generating import inks, reading, scaling
from loshu.nonogram.puzzle import Puzzle, packed


def traced(source: bytes | Image.Image, sides: tuple[int, ...], colours: int) -> Puzzle:
    """`sides` are none, the longer one, or both."""
    if isinstance(source, Image.Image) or reading.is_image(source):
        image = reading.opened(source)
        if sides not in ((max(image.size),), image.size):
            image = scaling.unmagnified(image)
        return _of_image(image, scaling.grid_size(image, sides), colours)
    drawn = _typed(source)
    image = _as_image(drawn)
    size = scaling.grid_size(image, sides) if sides else image.size
    if size == image.size and drawn.colours <= colours:
        return drawn
    if colours == 1 or drawn.colours == 1:  # every ink counts, however light
        image = Image.merge("RGBA", [Image.new("L", image.size)] * 3 + [image.getchannel("A")])
    return replace(_of_image(image, size, colours), credits=drawn.credits)


def _of_image(image: Image.Image, size: tuple[int, int], colours: int) -> Puzzle:
    """The image keeps its shape, in the middle of the grid."""
    inner = scaling.fitted(image, size)
    cells, palette = (
        inks.in_black(image, inner) if colours == 1 else inks.in_colour(image, inner, colours)
    )
    spare = size[1] - inner[1], size[0] - inner[0]
    cells = np.pad(cells, [(room // 2, room - room // 2) for room in spare])
    return Puzzle.from_picture(cells.tolist(), palette=palette)


def _typed(data: bytes) -> Puzzle:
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
    """With a transparent background."""
    image = Image.frombytes("P", (puzzle.width, puzzle.height), packed(puzzle.solution or ()))
    image.putpalette(bytes.fromhex("".join(puzzle.palette).replace("#", "")))
    image.info["transparency"] = 0
    return image.convert("RGBA")
