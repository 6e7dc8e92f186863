"""Which of an image's lattices is the Sudoku, and what shape its boxes have."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from loshu.core.errors import UnreadableError
from loshu.core.messages import _
from loshu.photo import lattices, patches
from loshu.photo.image import Array, Photo, centres_inside, continued, pitch

SIZES = 9, 6
_LARGEST = 26  # cells, to which a lattice may grow, so that a larger Sudoku is known as such
_HEAVIER = 0.2  # the clarity by which a box's line must exceed the others


def find(photo: Photo) -> Array:
    """Return the lattice of the largest and most central Sudoku."""
    found = list(lattices.find(photo, _LARGEST))
    sudokus = [each for lattice in found for each in _sudokus_in(photo, lattice)]
    sudokus += _framed(photo)
    sudokus = [
        each
        for each in sudokus
        if not any(_is_part(photo, each, other) for other in found + sudokus)
    ]
    if not sudokus:
        shapes = [np.subtract(each.shape[:2], 1) for each in found if min(each.shape[:2]) > 4]
        if not shapes:
            raise UnreadableError(_("no grid was found in the image"))
        rows, columns = max(shapes, key=np.prod)
        cause = _(
            "the image has a grid of about {rows}x{columns} cells, "
            "and only a whole 9x9 or 6x6 Sudoku can be read"
        )
        raise UnreadableError(cause.format(rows=rows, columns=columns))

    def prominence(lattice: Array) -> float:
        off_centre = lattice.mean((0, 1)) / (photo.width, photo.height) - 0.5
        return pitch(lattice) * (len(lattice) - 1) * (1 - float(np.hypot(*off_centre)))

    distinct: list[Array] = []
    for each in sorted(sudokus, key=lambda each: -_plainness(photo, each)):
        if not any(_covers(each, other) or _covers(other, each) for other in distinct):
            distinct.append(each)
    return max(distinct, key=prominence)


def _plainness(photo: Photo, lattice: Array) -> float:
    """Return how well the lattice lies on lines. The frame counts less, since it fits any size."""
    lines = lattices.clarity(photo, lattice)
    plain = [each[1:-1].mean() + 0.1 * (each[0] + each[-1]) for each in lines]
    return float(np.mean(plain) - 4 * _bends(lattice))


def _bends(lattice: Array) -> float:
    """Return how uneven the cells are, as they become where a lattice has strayed onto digits."""
    bends = np.concatenate([np.diff(lattice, 2, axis).ravel() for axis in (0, 1)])
    return float(np.std(bends)) / pitch(lattice)


def _covers(lattice: Array, other: Array) -> bool:
    """Return True if the other's centre is inside the lattice."""
    return centres_inside(lattice, [other])[0]


def _is_part(photo: Photo, lattice: Array, other: Array) -> bool:
    """Return True if it lies in a lattice with more lines, which has its pitch or is clearer."""
    if min(other.shape[:2]) <= len(lattice) + 1 or not _covers(other, lattice):
        return False
    is_alike = 0.8 < pitch(lattice) / pitch(other) < 1.25
    return is_alike or _plainness(photo, other) > _plainness(photo, lattice)


def _sudokus_in(photo: Photo, lattice: Array) -> Iterator[Array]:
    """Yield a lattice of the right size. If it is a line or two off, the boxes show the way."""
    shape = lattice.shape[:2]
    if shape[0] == shape[1] and shape[0] - 1 in SIZES:
        yield lattice
        return
    for size in (size for size in SIZES if all(abs(n - 1 - size) <= size // 4 for n in shape)):
        extra = [n - 1 - size for n in shape]
        for top, left in product(*(range(min(n, 0), max(n, 0) + 1) for n in extra)):
            lines = np.arange(size + 1)
            window = lattices.settled(photo, continued(lattice, top + lines, left + lines))
            if has_boxes(photo, window):
                yield window


def _framed(photo: Photo) -> Iterator[Array]:
    """Yield even lattices in frames that have boxes. Thin lines may be too faint to grow along."""
    square = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.float32)
    for frame, size in product(patches.frames(photo), SIZES):
        plane = cv2.getPerspectiveTransform(square, frame.reshape(4, 2).astype(np.float32))
        places = np.dstack(np.meshgrid(*[np.linspace(0, 1, size + 1)] * 2))
        if has_boxes(photo, lattice := cv2.perspectiveTransform(places, plane)):
            yield lattice


def has_boxes(photo: Photo, lattice: Array) -> bool:
    return max(_box_fits(photo, lattice).values()) > _HEAVIER


def _box_fits(photo: Photo, lattice: Array) -> dict[int, float]:
    """Return, for each height that a box may have, how well the heavy lines fit it."""
    (across, down), size = lattices.clarity(photo, lattice), len(lattice) - 1
    heights = (rows for rows in (2, 3) if size % rows == 0)
    return {n: min(_heaviness(across, n), _heaviness(down, size // n)) for n in heights}


def _heaviness(lines: Array, step: int) -> float:
    """Return by how much every `step`th line is plainer than the others, the border aside."""
    is_heavy = np.arange(1, len(lines) - 1) % step == 0
    heavy, thin = lines[1:-1][is_heavy].min(), np.percentile(lines[1:-1][~is_heavy], 75)
    return float(min(heavy - thin, heavy - lines.max() + 2))  # a faint line is no heavy one


def box_heights(photo: Photo, lattice: Array) -> list[int]:
    """Return how many rows a box may have: one number, unless the lines don't show it."""
    fits = _box_fits(photo, lattice)
    return [rows for rows, fit in fits.items() if fit > max(fits.values()) - _HEAVIER]


def is_jigsaw(photo: Photo, lattice: Array) -> bool:
    """Return True if many inner lines are heavy for just a part of their length."""
    strengths = np.log(
        np.vstack([lines.strength[1:-1] for lines in lattices.lines_of(photo, lattice)])
    )
    thin, heavy = np.nanpercentile(strengths, (25, 90))
    shares = np.mean(strengths > (thin + 2 * heavy) / 3, axis=1)
    return bool(heavy - thin > 0.6 and np.mean((shares > 0.2) & (shares < 0.75)) > 0.4)
