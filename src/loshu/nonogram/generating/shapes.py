"""Smooth random pictures. The arithmetic is in whole numbers, so every platform draws the same."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from loshu.core.chance import Chance

UNITS_A_CELL = 8  # a radius is measured in eighths of a cell
LEAST_SMOOTH_SIDE = 8  # below this there is no room for shapes


def blobs(
    width: int, height: int, filled: int, radius: int, fixed: dict[int, int], chance: Chance
) -> bytes:
    """Blur noise over `radius`, and fill its `filled` highest cells. `fixed` cells are as given."""
    down, across = _blur(height, radius), _blur(width, radius)
    shape = down.shape[1], across.shape[1]
    data = hashlib.shake_128(chance.word().to_bytes(8, "little")).digest(shape[0] * shape[1])
    field = down @ np.frombuffer(data, np.uint8).astype(np.int64).reshape(shape) @ across.T
    field.flat[list(fixed)] = [1 << 62 if colour else -1 for colour in fixed.values()]
    picture = np.zeros(width * height, np.uint8)
    picture[np.argsort(-field.ravel(), kind="stable")[:filled]] = 1
    picture[list(fixed)] = list(fixed.values())
    return picture.tobytes()


def _blur(side: int, radius: int) -> NDArray[np.int64]:
    """Return, for each cell of a line, a bell curve of weights on a longer line of noise."""
    margin = radius // UNITS_A_CELL
    places = np.arange(-margin, side + margin, dtype=np.int64)
    offsets = UNITS_A_CELL * (places - np.arange(side, dtype=np.int64)[:, None])
    bell: NDArray[np.int64] = np.maximum(radius**2 - offsets**2, 0) ** 2 * 1024 // radius**4
    return bell


def coloured(picture: bytes, width: int, colours: int, patches: int, chance: Chance) -> bytes:
    """Give each filled cell the colour of the nearest of a few centres, which use every colour."""
    cells = np.frombuffer(picture, np.uint8).copy()
    filled = np.flatnonzero(cells)
    centres = chance.shuffled(range(len(filled)))[: max(patches, colours)]
    rows, columns = np.divmod(filled, width)
    distances = (rows[:, None] - rows[centres]) ** 2 + (columns[:, None] - columns[centres]) ** 2
    cells[filled] = 1 + distances.argmin(axis=1) % colours
    return cells.tobytes()


def roughness(picture: bytes, width: int) -> float:
    """Return the number of unlike neighbours, as a share of that in a shuffled picture."""
    grid, cells = np.frombuffer(picture, np.uint8).reshape(-1, width), len(picture)
    unlike = int((grid[1:] != grid[:-1]).sum() + (grid[:, 1:] != grid[:, :-1]).sum())
    unlike_anywhere = cells**2 - sum(picture.count(colour) ** 2 for colour in set(picture))
    pairs = 2 * cells - width - len(grid)
    return unlike * cells * (cells - 1) / (pairs * unlike_anywhere) if unlike else 0.0
