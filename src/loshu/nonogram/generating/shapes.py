"""Smooth random pictures. All is in whole numbers, so that every platform draws the same."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from loshu.core.chance import Chance

STEPS_A_CELL = 8  # the unit of a grain
LEAST_SMOOTH_SIDE = 8  # below this there is no room for shapes


def blobs(
    width: int, height: int, filled: int, grain: int, fixed: dict[int, int], chance: Chance
) -> bytes:
    """The `filled` highest cells of noise that is blurred over a radius of `grain`."""
    down, across = _blur(height, grain), _blur(width, grain)
    shape = down.shape[1], across.shape[1]
    data = hashlib.shake_128(chance.word().to_bytes(8, "little")).digest(shape[0] * shape[1])
    field = down @ np.frombuffer(data, np.uint8).astype(np.int64).reshape(shape) @ across.T
    field.flat[list(fixed)] = [1 << 62 if colour else -1 for colour in fixed.values()]
    picture = np.zeros(width * height, np.uint8)
    picture[np.argsort(-field.ravel(), kind="stable")[:filled]] = 1
    picture[list(fixed)] = list(fixed.values())
    return picture.tobytes()


def _blur(side: int, grain: int) -> NDArray[np.int64]:
    """For each cell of a line, a bell of weights on a longer line of noise."""
    margin = grain // STEPS_A_CELL
    places = np.arange(-margin, side + margin, dtype=np.int64)
    offsets = STEPS_A_CELL * (places - np.arange(side, dtype=np.int64)[:, None])
    bell: NDArray[np.int64] = np.maximum(grain**2 - offsets**2, 0) ** 2 * 1024 // grain**4
    return bell


def coloured(picture: bytes, width: int, colours: int, patches: int, chance: Chance) -> bytes:
    """Each filled cell takes the colour of the nearest of a few, which have every colour."""
    cells = np.frombuffer(picture, np.uint8).copy()
    filled = np.flatnonzero(cells)
    centres = chance.shuffled(range(len(filled)))[: max(patches, colours)]
    rows, columns = np.divmod(filled, width)
    distances = (rows[:, None] - rows[centres]) ** 2 + (columns[:, None] - columns[centres]) ** 2
    cells[filled] = 1 + distances.argmin(axis=1) % colours
    return cells.tobytes()


def roughness(picture: bytes, width: int) -> float:
    """The neighbours that differ, as a share of those that would if the cells were shuffled."""
    grid, cells = np.frombuffer(picture, np.uint8).reshape(-1, width), len(picture)
    unlike = int((grid[1:] != grid[:-1]).sum() + (grid[:, 1:] != grid[:, :-1]).sum())
    unlike_anywhere = cells**2 - sum(picture.count(colour) ** 2 for colour in set(picture))
    pairs = 2 * cells - width - len(grid)
    return unlike * cells * (cells - 1) / (pairs * unlike_anywhere) if unlike else 0.0
