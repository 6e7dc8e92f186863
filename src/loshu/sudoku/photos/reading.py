"""From an image to a puzzle: its grid, its digits, and the rules' choice among close readings."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

import cv2
import numpy as np

from loshu.core.cell import cell_at, in_rows
from loshu.core.deadline import Deadline
from loshu.core.errors import UnreadableError
from loshu.core.messages import _
from loshu.core.stored import Doubtful
from loshu.grid import kernel
from loshu.grid.rules import Boxes
from loshu.io.image_files import Loaded
from loshu.photo import cells
from loshu.photo.image import Array, Photo, points, samples
from loshu.photo.readings import SURE, Readings, likeliest_first, readings_of
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.photos import grid, inks
from loshu.sudoku.photos.inks import Ink, cells_of
from loshu.sudoku.puzzle import Puzzle

_MOST_TRIES = 600
_FEWEST_CLUES = {9: 17, 6: 8}  # of a puzzle with one solution


def read(image: Loaded, hints: ReadOptions) -> Puzzle:
    photo = Photo.of(image)
    lattice = cells.upright(photo, grid.find(photo))
    size, found = len(lattice) - 1, cells.read(photo, lattice)
    _require_sudoku(found, size, hints)
    groups = inks.inks(pictures := cells.cut(photo, lattice, in_colour=True), found)
    everyone, chances = cells_of(groups), found.values[:, : size + 1] + 1e-9

    def puzzle_of(box_rows: int, clues: frozenset[int], *values: int) -> Puzzle:
        theirs = everyone - clues
        givens = in_rows([0 if at in theirs else n for at, n in enumerate(values)], size)
        entries = in_rows([n if at in theirs else 0 for at, n in enumerate(values)], size)
        return hints.apply(Puzzle(givens, [Boxes(box_rows, size // box_rows)], entries=entries))

    # A reading is the boxes' height, which digits are the clues, and then each cell's value.
    sets = _clue_sets(groups, _FEWEST_CLUES[size])
    places: list[Readings[Any]] = [[(0, rows) for rows in grid.box_heights(photo, lattice)], sets]
    for cell, own in enumerate(chances):
        is_theirs = cell in everyone - sets[0][1]  # and so the rules can't mend it
        places.append(readings_of(enumerate(own))[: 1 if is_theirs else None])
    first = [readings[0][1] for readings in places]
    tries = islice(likeliest_first(places), _MOST_TRIES)
    chosen = next((each for _cost, each in tries if _is_unique(puzzle_of(*each))), first)

    is_unsure = (chances.max(axis=1) < SURE) | (inks.handwritten(found) > 0.1)
    is_unsure |= _is_cut(photo, lattice) | np.not_equal(chosen[2:], first[2:])
    if not _is_unique(puzzle := puzzle_of(*chosen)):
        is_unsure |= _is_hidden(pictures) & ~found.has_digit
    doubtful = {*np.flatnonzero(is_unsure).tolist()} | (everyone - (chosen[1] & first[1]))
    doubtful |= cells_of(ink for ink in groups if ink.is_stray)
    for rival in _rivals(groups, chosen[1]):
        if _is_unique(puzzle_of(chosen[0], rival, *chosen[2:])):
            doubtful |= everyone
    names = (Doubtful(cell_at(cell, size)) for cell in sorted(doubtful))
    return puzzle.changed(unread=(*_signs_of_rules(photo, lattice, puzzle, hints), *names))


def straightened(photo: Photo, pixels: int) -> Array:
    """Return the grid that `read` reads, upright and square, in RGB."""
    lattice = cells.upright(photo, grid.find(photo))
    places = samples(0, size := len(lattice) - 1, pixels // size)
    return photo.view(lattice, places, places, in_colour=True).astype(np.uint8)


def _signs_of_rules(
    photo: Photo, lattice: Array, puzzle: Puzzle, hints: ReadOptions
) -> Iterator[str]:
    """Yield what suggests a variant, whose rules can't be read.

    A rule may be drawn in any way, or stated outside the picture, so no search for marks could
    rule one out. But a published puzzle has one solution, so clues that leave several are a sign.
    """
    count = _solutions(puzzle)
    if not hints.has_regions:
        if grid.is_jigsaw(photo, lattice):
            yield "the heavy lines, which are not the usual boxes"
        elif count != 1 and not grid.has_boxes(photo, lattice):
            yield "the boxes, which no heavy lines show"
    if count > 1 or (not count and len([*puzzle.board.clues()]) < _FEWEST_CLUES[puzzle.size]):
        yield "any markings or written rules, which these clues need to have one solution"


def _is_hidden(pictures: Array) -> Array:
    """Return which cells differ in colour from those around, as under glare or a finger."""
    size = math.isqrt(len(pictures))
    middles = np.median(pictures[:, 10:-10, 10:-10], axis=(1, 2)).reshape(size, size, 3)
    grounds = np.median(pictures, axis=(1, 2)).reshape(size, size, 3).astype(np.float32)
    around = cv2.medianBlur(grounds, 5)
    return np.asarray((np.abs(middles - around) > 0.12 * around + 8).any(axis=-1)).ravel()


def _require_sudoku(found: cells.Cells, size: int, hints: ReadOptions) -> None:
    if hints.size not in (None, size):
        cause = _("the image has a {size}x{size} grid, not one of size {wanted}")
        raise UnreadableError(cause.format(size=size, wanted=hints.size))
    if found.has_digit.sum() < 4 or np.median(found.values[found.has_digit].max(axis=1)) < 0.7:
        raise UnreadableError(_("the image has a grid, but no printed digits can be read in it"))
    if (beyond := np.sum(found.values[:, size + 1 :].sum(axis=1) > 0.5)) > 2:
        cause = _("the image has a 6x6 grid with {n} digits over 6")
        raise UnreadableError(cause.format(n=beyond))


def _clue_sets(groups: Sequence[Ink], fewest: int) -> Readings[frozenset[int]]:
    """Return which digits may be the clues. An app may show some clues in another colour."""
    printed = [ink for ink in groups if not ink.is_written]
    large = [ink for ink in printed if len(ink.cells) >= fewest]
    best = [ink for ink in printed if ink not in large and abs(ink.hue - printed[0].hue) < 0.08]
    if printed[:1] != large[:1] and len(cells_of(best)) >= fewest:  # the clues fell into groups
        chief = best
    else:
        chief = large[:1] or (printed if len(cells_of(printed)) >= fewest / 2 else list(groups))
    strays = [ink for ink in groups if ink.is_stray]
    others = sorted((ink for ink in groups if ink not in chief), key=lambda ink: len(ink.cells))
    small = [ink for ink in others if len(ink.cells) < fewest / 2]
    sets = [chief + strays, chief, *([ink] for ink in large)]
    sets += [*([*chief, ink] for ink in small), chief + small, printed or list(groups)]
    return [(0.3 * n, own) for n, own in enumerate(dict.fromkeys(map(cells_of, sets)))]


def _rivals(groups: Sequence[Ink], clues: frozenset[int]) -> Iterator[frozenset[int]]:
    """Yield the other digits that look as much like clues, as those of a player far along may."""
    for better, ink in pairwise(groups):
        if not ink.is_written and ink.hue < better.hue + 0.1 and not ink.cells <= clues:
            yield ink.cells


def _is_cut(photo: Photo, lattice: Array) -> Array:
    """Return, for each cell, whether the image's edge cuts where its digit would be."""
    size = len(lattice) - 1
    places = np.add.outer(np.arange(size), (0.3, 0.7)).ravel()
    is_seen = photo.holds(points(lattice, places, places)).reshape(size, 2, size, 2)
    return np.asarray(~is_seen.all(axis=(1, 3))).ravel()


def _solutions(puzzle: Puzzle) -> int:
    """Return 0, 1, or 2 for several."""
    return len(list(kernel.solutions(puzzle.board, 2, Deadline())))


def _is_unique(puzzle: Puzzle) -> bool:
    return _solutions(puzzle) == 1
