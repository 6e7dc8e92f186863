"""All of a puzzle's markings together, as a scene's items."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from loshu.draw.scene import Decoration, Insets, Item, Line, Scene, Shade, Spot, Trace, Weight
from loshu.grid.drawing import cages, outside, plane, signs, tracks
from loshu.grid.drawing.corners import Corners
from loshu.grid.drawing.lettering import lettering
from loshu.grid.geometry import Geometry
from loshu.grid.markings import (
    Between,
    Chevron,
    Corner,
    Marking,
    Outline,
    Outside,
    Patch,
    Pill,
    Track,
)

M = TypeVar("M")

_DIAGONAL = "#7fa3dc"


class Overlay(NamedTuple):
    items: tuple[Item, ...]
    margins: Insets
    padding: Insets  # of the pencil marks in each cell
    has_grey: bool


def laid_over(grid: Scene, geometry: Geometry, symbols: tuple[str, ...]) -> Scene:
    """Return the grid with the puzzle's markings."""
    found = of_puzzle(geometry, symbols)
    items = grid.items
    if found.has_grey and any(line.weight is Weight.GUIDE for line in grid.each(Line)):
        items = tuple(_with_plain_diagonals(grid))
    text = lettering(geometry)
    return replace(grid, items=(*found.items, *items), margins=found.margins, lettering=text)


def _with_plain_diagonals(grid: Scene) -> Iterator[Item]:
    """Show diagonals by a line alone, since their shading would pass for a grey marking."""
    shades_boxes = any(line.weight is Weight.MEDIUM for line in grid.each(Line))
    for item in grid.items:
        if isinstance(item, Line) and item.weight is Weight.GUIDE:
            ends = complex(item.x1, item.y1), complex(item.x2, item.y2)
            yield Trace(ends, _DIAGONAL, 0.035, (0.14, 0.09), is_behind=True)
        elif shades_boxes or not isinstance(item, Shade):
            yield item


@lru_cache(maxsize=16)  # an explanation draws one puzzle many times
def of_puzzle(geometry: Geometry, symbols: tuple[str, ...]) -> Overlay:
    markings = [marking for rule in geometry.rules for marking in rule.drawing(geometry.frame)]
    return overlay(markings, geometry.size, geometry.size, symbols)


def overlay(
    markings: Sequence[Marking], width: int, height: int, symbols: Sequence[str] = ()
) -> Overlay:
    """Draw markings for a grid of this size, from back to front."""

    def each(kind: type[M]) -> list[M]:
        return list(dict.fromkeys(marking for marking in markings if isinstance(marking, kind)))

    patches = sorted(
        each(Patch), key=lambda patch: ("whole", "square", "circle").index(patch.shape)
    )
    greys = {patch.cell for patch in patches if patch.shape == "whole"}
    plain = {patch.cell for patch in patches if patch.shape == "whole" and not patch.tag}
    inner = [s for s in each(Chevron) if signs.is_in_place(s) and len(plain.intersection(s)) == 1]
    others: list[signs.Sign] = [
        *each(Between),
        *(s for s in each(Chevron) if s not in inner),
        *each(Corner),
    ]
    places = signs.places(others, width, height)
    circles = {at for at, group in places.items() if isinstance(group[0], Corner)}
    corners = Corners(circles)
    for patch in (patch for patch in patches if patch.tag):
        corners.tag(patch.cell, patch.tag)
    clues = list(outside.drawn(each(Outside), height))
    tags = list(tracks.tags(each(Track), corners, places))
    items = (
        *(_patch(patch, is_on_grey=patch.cell in greys) for patch in patches),
        *tracks.drawn(each(Track), each(Pill), {patch.cell for patch in patches}),
        *cages.drawn(each(Outline), corners),
        *tags,
        *(signs.fortress_sign(sign, plain) for sign in inner),
        *(item for at, group in places.items() for item in signs.drawn(at, group, symbols)),
        *clues,
    )
    has_tags = any(track.tag for track in each(Track))
    side = 0.15 if places or inner or has_tags else 0.06
    side = max(side, min(cages.reach(each(Outline)), 0.19))  # any more would leave marks no room
    padding = Insets(side, 0.28 if corners else side, side, side)
    margins = outside.margins(clues, width, height)
    return Overlay(items, margins, padding, bool(patches or each(Track)))


def _patch(patch: Patch, *, is_on_grey: bool) -> Decoration:
    at = plane.centre(patch.cell)
    if patch.shape == "whole":
        return Trace(plane.square(at, 0.5), plane.PATCH, 0, fill=plane.PATCH, is_behind=True)
    grey = "#b4b8be" if is_on_grey else plane.PATCH
    if patch.shape == "circle":
        return Spot(at, 0.37, grey, plane.FINE, grey, is_behind=True)
    return Trace(plane.square(at, 0.36), grey, 0, fill=grey, is_behind=True)
