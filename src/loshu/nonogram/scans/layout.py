"""Where a nonogram's board is in an image, and which digits belong to each of its lines."""

from collections.abc import Sequence
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from loshu.core.errors import LimitError, UnreadableError
from loshu.core.limits import MAX_SCANNED_SIDE
from loshu.core.messages import _
from loshu.photo import digits, lattices
from loshu.photo.digits import Digit
from loshu.photo.image import Array, Photo, continued, pitch, points, samples
from loshu.photo.network import CELL

_SLACK = 2  # lines that a player's fills may hide at the board's edge, and the clues then show
_COLOURFUL = 55  # levels by which a clue's colour differs from the usual one
_MARKED = 60  # levels by which a mark differs from the paper
_MIDDLE = slice(CELL // 3, -CELL // 3)  # of a cell


class Layout(NamedTuple):
    """The digits beside each row and above each column, placed from the board's top left corner."""

    rows: list[list[Digit]]
    columns: list[list[Digit]]
    coloured: set[int]  # the lines, rows first, that have a digit in another colour
    has_marks: bool  # whether any of the board's cells is filled or crossed


def _no_puzzle(cause: str) -> UnreadableError:
    return UnreadableError(cause).advising(_("to make a puzzle of a picture, use `from-image`"))


def _require_size(lattice: Array) -> None:
    if max(lattice.shape[:2]) > MAX_SCANNED_SIDE + 1:
        cause = _("the grid is over the limit of {most} cells a side")
        raise LimitError(cause.format(most=MAX_SCANNED_SIDE))


def find(photo: Photo) -> Layout:
    found: list[Array] = []
    for lattice in lattices.find(photo, MAX_SCANNED_SIDE, has_fills=True):
        # A huge grid's other seeds would each grow as far again, which takes seconds.
        if min(lattice.shape[:2]) > MAX_SCANNED_SIDE // 2:
            _require_size(lattice)
        found.append(lattice)
    if not found:
        raise _no_puzzle(_("no grid was found in the image"))
    most = max(each.size for each in found)
    largest = (each for each in found if each.size == most)
    lattice = max(largest, key=lambda each: np.concatenate(lattices.clarity(photo, each)).mean())
    _require_size(lattice)
    # If the thin lines are faint, the lattice is that of every fifth line.
    widest = max(found, key=lambda each: pitch(each) ** 2 * each.size)
    fifths = (np.arange(5 * lines - 4) / 5 for lines in widest.shape[:2])
    tried = [lattice, *[points(widest, *fifths)] * (widest.size < 300)]
    for turns, lattice in product((0, 1, 3, 2), tried):  # a page may lie any way on a scanner
        if layout := _upright(photo, np.ascontiguousarray(np.rot90(lattice, turns))):
            return layout
    raise _no_puzzle(_("the image has a grid, but no clues were found to its left and above it"))


def _upright(photo: Photo, lattice: Array) -> Layout | None:
    """Return the layout, if there are clues where this way up would have them."""
    height, width = (lines - 1 for lines in lattice.shape[:2])
    above, beside = _room(photo, lattice), _room(photo, lattice.swapaxes(0, 1))
    page = continued(
        lattice, np.arange(-above, height + _SLACK + 1), np.arange(-beside, width + _SLACK + 1)
    )
    down, across = (samples(0, lines - 1, CELL) for lines in page.shape[:2])
    is_seen, view = photo.holds(points(page, down, across)), photo.view(page, down, across)
    view[~is_seen] = photo.ground  # or the edge's pixels would be drawn out into 1s
    found = [d._replace(x=d.x - beside, y=d.y - above) for d in digits.find(view)]
    places = np.reshape([(d.x, d.y) for d in found if d.is_clear], (-1, 2))
    left, top = _corner(places, width, height)
    width, height = _far_side(places, width, top), _far_side(places[:, ::-1], height, left)
    found = [d._replace(x=d.x - left, y=d.y - top) for d in found]
    rows = [[d for d in found if d.x < 0 and int(d.y // 1) == r] for r in range(height - top)]
    columns = [[d for d in found if d.y < 0 and int(d.x // 1) == c] for c in range(width - left)]
    for lines in (rows, columns):
        near = sum(any(d.is_clear and min(d.x, d.y) > -3 for d in line) for line in lines)
        if near < max(2, 0.15 * len(lines)):  # an empty line may have no clue
            return None
    clear = [d for line in rows + columns for d in line if d.is_clear]
    on_board = sum(d.is_clear and 0 < d.x < width - left and 0 < d.y < height - top for d in found)
    if np.mean([d.values.max() > 0.9 for d in clear]) < 0.5 or on_board > 0.3 * len(clear):
        return None
    owners = (n for n, line in enumerate(rows + columns) for d in line if d.is_clear)
    is_coloured = _is_coloured(photo, page[max(above + top, 0) :, max(beside + left, 0) :], clear)
    usual = float(np.median([d.height for d in clear]))

    def in_type(lines: list[list[Digit]]) -> list[list[Digit]]:
        return [[d for d in line if 0.5 < d.height / usual < 1.6] for line in lines]

    board = photo.view(lattice, samples(top, height, CELL), samples(left, width, CELL))
    middles = board.reshape(len(rows), CELL, len(columns), CELL)[:, _MIDDLE, :, _MIDDLE]
    has_marks = bool(np.abs(middles - np.median(middles)).max() > _MARKED)
    return Layout(in_type(rows), in_type(columns), {*compress(owners, is_coloured)}, has_marks)


def _room(photo: Photo, lattice: Array) -> int:
    """Return how many cells above the lattice its clues may reach."""
    rows = -np.arange(1, 0.65 * len(lattice) + 3)
    is_seen = photo.holds(points(lattice, rows, np.arange(lattice.shape[1]))).any(axis=1)
    return int(is_seen.sum()) + 1


def _corner(places: Array, width: int, height: int) -> tuple[int, int]:
    """Return how many of the lattice's columns and rows are boxes for clues, and not the board's.

    That leaves the fewest digits on the board, and in the corner between the two sets of clues.
    """
    sides = width + _SLACK, height + _SLACK
    counts, _edges = np.histogramdd(places + _SLACK, sides, [(0, side) for side in sides])

    def astray(corner: tuple[int, ...]) -> tuple[float, int]:
        left, top = (n + _SLACK for n in corner)
        near = counts[max(left - 1, 0) : left, max(top - 1, 0) : top].sum()
        between = counts[_SLACK:left, _SLACK:top].sum()
        return counts[left:, top:].sum() + max(near, between), sum(map(abs, corner))

    left, top = min(
        product(*(range(-min(_SLACK, n // 2), int(0.6 * n) + 1) for n in (width, height))),
        key=astray,
    )
    return left, top


def _far_side(places: Array, width: int, top: int) -> int:
    """Return the lattice's width, with any further columns that have a clue above them."""
    x, y = places.T
    while np.any((x // 1 == width) & (top - 1 < y) & (y < top)):
        width += 1
    return width


def _is_coloured(photo: Photo, board: Array, clues: Sequence[Digit]) -> Array:
    """Return which digits differ from most in their hue, or in the shade of their ground."""
    corner, cells = board[0, 0], np.subtract(board.shape[1::-1], 1)
    steps = np.array([board[0, -1] - corner, board[-1, 0] - corner]) / cells[:, None]
    centres = (corner + np.array([(d.x, d.y) for d in clues]) @ steps).round().astype(int)
    reach, looks = max(round(pitch(board) * 0.35), 1), []
    for x, y in centres.clip(reach, (photo.width - 1, photo.height - 1)):
        pixels = photo.halved(0, True)[y - reach : y + reach, x - reach : x + reach].reshape(-1, 3)
        tints = pixels - (shades := pixels.mean(axis=1, keepdims=True))
        tint = tints[np.argsort(np.abs(tints).sum(axis=1))[-len(tints) // 12 :]].mean(axis=0)
        looks.append([*tint, 0.7 * np.bincount(shades[:, 0].astype(int) // 8).argmax() * 8])
    return np.asarray(np.linalg.norm(looks - np.median(looks, axis=0), axis=1) > _COLOURFUL)
