"""Turns a rule's markings into drawings, for what the sites don't draw by themselves."""

from collections.abc import Iterator

from loshu.core.cell import Cell
from loshu.core.stored import Record
from loshu.grid import markings
from loshu.grid.formats.fpuzzles.entry import names_of
from loshu.grid.markings import Cells, Marking, before
from loshu.grid.rules.frame import SIDE_STEPS

Drawing = tuple[str, Record]
"""A key such as `line`, and an entry for it."""

_BLACK, _WHITE, _CLEAR, _GREY = "#000000", "#FFFFFF", "#00000000", "#808080"
_FRAMES = {"circle": "◯", "square": "□"}


def can_draw(marking: Marking) -> bool:
    """Return True if `whole` draws all of it. Arrows, grey cells and the like need their keys."""
    if isinstance(marking, markings.Track):
        return marking.end != "head"
    return isinstance(marking, markings.Outline | markings.Between | markings.Chevron)


def whole(marking: Marking) -> Iterator[Drawing]:
    """Yield the drawings for a marking of which the sites draw nothing."""
    match marking:
        case markings.Outline(cells, label):
            yield _cage(cells, label, _BLACK)
        case markings.Patch(cell, tag=tag):
            yield _cage((cell,), tag, _GREY)
        case markings.Track(cells, colour, width, _, start, end):
            # A line's width is in halves of a cell.
            yield "line", {"lines": [names_of(cells)], "outlineC": colour, "width": 2 * width}
            for cell, shape in ((cells[0], start), (cells[-1], end)):
                if shape:
                    yield _circle((cell,), 0.8, colour if shape == "bulb" else _WHITE, colour)
            yield from tags(marking)
        case markings.Between(cells, text, None):
            yield _text(cells, text, 0.45)
        case markings.Between(cells, text, dot):
            yield _circle(cells, 0.3, _BLACK if dot == "black" else _WHITE, _BLACK, text)
        case markings.Chevron(larger, smaller):
            turns = SIDE_STEPS.index((smaller.row - larger.row, smaller.column - larger.column))
            yield _text((larger, smaller), ">", 0.75, angle=90 * turns)
        case markings.Outside(cell, step, text, frame):
            place = (before(cell, step),)
            yield from [_text(place, _FRAMES[frame], 1.3)] if frame else []
            yield _text(place, text, 0.7)


def tags(marking: Marking) -> Iterator[Drawing]:
    """Yield just a marking's small label, which the rules in words speak of."""
    if isinstance(marking, markings.Track) and marking.tag:
        yield _text(marking.cells[:2], marking.tag, 0.35)
    elif isinstance(marking, markings.Patch) and marking.tag:
        yield _cage((marking.cell,), marking.tag, _CLEAR)  # only a cage can label a corner


def pencil_marks(cell: Cell, values: list[int]) -> Drawing:
    """Return a setter's pencil marks as text, which a player can't rub out."""
    text = ("" if max(values) < 10 else " ").join(map(str, values))
    return _text((cell,), text, round(min(0.45, 2.9 / len(text)), 2), fontC=_GREY)


def _cage(cells: Cells, label: str, colour: str) -> Drawing:
    # Without `unique`, SudokuPad may take a repeat in the cage for a mistake.
    looks = {"outlineC": colour, "fontC": _BLACK, "unique": False}
    return "cage", {"cells": names_of(cells), "value": label} | looks


def _circle(cells: Cells, width: float, fill: str, outline: str, text: str = "") -> Drawing:
    colours = {"baseC": fill, "outlineC": outline, "fontC": _WHITE if fill == _BLACK else _BLACK}
    entry = {"cells": names_of(cells), "width": width, "height": width, "value": text}
    return "circle", entry | colours


def _text(cells: Cells, text: str, size: float, **others: object) -> Drawing:
    return "text", {"cells": names_of(cells), "value": text, "fontC": _BLACK, "size": size} | others
