"""A puzzle's markings for a terminal. A rule that characters can't show in full is listed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from loshu.core.cell import Cell, cells_at
from loshu.core.messages import _
from loshu.draw.scene import Lettering, Place
from loshu.grid.drawing import listing, plane
from loshu.grid.geometry import Geometry
from loshu.grid.markings import (
    Between,
    Cells,
    Chevron,
    Corner,
    Marking,
    Outline,
    Outside,
    Patch,
    Track,
    before,
)
from loshu.grid.rules.frame import is_connected

_DOTS = {"white": "○", "black": "●"}
_CHEVRONS = {(0, 1): ">", (0, -1): "<", (1, 0): "∨", (-1, 0): "∧"}
_ARROWS = {(1, 1): "↘", (1, -1): "↙", (-1, 1): "↗", (-1, -1): "↖"}
_FRAMES = {None: "{}", "circle": "({})", "square": "[{}]"}


def lettering(geometry: Geometry) -> Lettering:
    page, listed = _Page(), []
    for rule in geometry.rules:
        markings = list(rule.drawing(geometry.frame))
        shown = [page.add(marking) for marking in markings]
        if not all(shown):
            listed.append(listing.spelt_out(rule, markings))
    for unit in geometry.units:
        if unit.kind == "diagonal" and page.has_grey:  # so the scene does not shade it
            cells = cells_at(unit.cells, geometry.size)
            page.add(Track(cells))
            text = _("A diagonal runs from {first} to {last}.")
            listed += [text.format(first=cells[0], last=cells[-1])] * bool(page.cages)
    links = {} if page.cages else page.links  # they would be taken for walls
    keys = page.keys(has_boxes=any(unit.kind in ("box", "region") for unit in geometry.units))
    return Lettering(page.cages, page.signs, links, frozenset(page.greys), (*keys, *listed))


def _place(*cells: Cell) -> Place:
    """Return the place of a cell, or the place half way between two."""
    first, last = cells[0], cells[-1]
    return first.row + last.row + 1, first.column + last.column + 1


class _Page:
    """The characters so far."""

    def __init__(self) -> None:
        self.cages: list[tuple[str, Sequence[Place]]] = []
        self.signs: dict[Place, str] = {}
        self.links: dict[Place, str] = {}
        self.greys: set[Place] = set()
        self.has_grey = False
        self._caged: set[Cell] = set()

    def keys(self, *, has_boxes: bool) -> Iterator[str]:
        """Yield what a reader needs to know of this notation."""
        if self.cages and has_boxes:
            yield _("Here a cage has solid lines, and runs on across dotted ones.")
        if any(label == "≠" for label, _cells in self.cages):
            yield _("A cage marked ≠ has no total.")

    def add(self, marking: Marking) -> bool:
        """Show what can be shown of a marking, and return True if that is all of it."""
        if isinstance(marking, Outline):
            return self._cage(marking)
        if isinstance(marking, Between) and not marking.dot and marking.text[1:]:
            return self._cage(Outline(marking.cells, marking.text))  # too long for an edge
        if isinstance(marking, Between):
            text = _DOTS[marking.dot] if marking.dot else marking.text
            is_whole = not (marking.dot and marking.text)
            return self._sign(marking.cells, text) and is_whole
        if isinstance(marking, Chevron):
            (r1, c1), (r2, c2) = marking
            return self._sign(marking, _CHEVRONS.get((r2 - r1, c2 - c1), ""))
        if isinstance(marking, Outside):
            place = _place(before(marking.cell, marking.step))
            text = _FRAMES[marking.frame].format(marking.text) + _ARROWS.get(marking.step, "")
            self.signs[place] = f"{self.signs.get(place, '')} {text}".lstrip()
            return True
        self.has_grey |= isinstance(marking, Track | Patch)
        if isinstance(marking, Track):
            self._track(marking)
        elif isinstance(marking, Corner) and plane.is_block(marking.cells):
            self.signs[_place(min(marking.cells), max(marking.cells))] = "○"
        elif isinstance(marking, Patch) and marking.shape == "whole":
            self.greys.add(_place(marking.cell))
        return False

    def _cage(self, cage: Outline) -> bool:
        if not self._caged.isdisjoint(cage.cells) or not is_connected(cage.cells):
            return False
        self._caged.update(cage.cells)
        self.cages.append((cage.label or "≠", [_place(cell) for cell in cage.cells]))
        return True

    def _sign(self, cells: Cells, text: str) -> bool:
        return plane.are_beside(*cells) and self.signs.setdefault(_place(*cells), text) == text

    def _track(self, track: Track) -> None:
        for first, second in pairwise(track.cells):
            if first != second and not plane.is_jump(first, second):
                down, across = second.row - first.row, second.column - first.column
                link = "║" if not across else "═" if not down else "╲" if down == across else "╱"
                other = self.links.get(place := _place(first, second), link)
                self.links[place] = link if link == other else "╳"
