"""Scenes for the page: as SVG in the theme's colours, or as what its live grid needs."""

import re

from loshu.core.cell import Cell, names
from loshu.core.stored import Record
from loshu.draw import page, picture
from loshu.draw.scene import Figure, Line, Ring, Scene, Shade

_THEMED = {
    page.INK: "ink",
    page.BLUE: "found",
    page.GREY: "quiet",
    page.RED: "wrong",
    page.PALE: "shade",
    "#9aa0a6": "rule",
    "#d6e4fb": "circled",
    "#ffe9b8": "squared",
    "#fff": "paper",
}
_COLOUR = re.compile(r'(?<=fill=")#\w+|(?<=stroke=")#\w+')  # a quote in a text is escaped


def svg(scene: Scene, *, themed: bool) -> str:
    """Return a scene as SVG. If `themed`, its colours are the page's CSS variables."""
    text = picture(Figure((scene,)), "svg").decode()
    return _COLOUR.sub(_variable, text) if themed else text


def _variable(colour: re.Match[str]) -> str:
    return f"var(--{_THEMED[colour[0]]})" if colour[0] in _THEMED else colour[0]


def frame(scene: Scene) -> Record:
    """Return a grid's shaded cells, and an SVG path for each weight of line, measured in cells."""
    paths: dict[str, str] = {}
    for line in (item for item in scene.items if isinstance(item, Line)):
        weight = line.weight.name.lower()
        paths[weight] = paths.get(weight, "") + "M{} {}L{} {}".format(*line[:4])
    return {"paths": paths, "shaded": marked(scene, Shade)}


def marked(scene: Scene, kind: type[Shade | Ring]) -> list[str]:
    """Return the names of the grid's cells that have this mark, without a nonogram's clues."""
    marks = (item for item in scene.items if isinstance(item, kind))
    cells = (Cell(mark.row - scene.top, mark.column - scene.left) for mark in marks)
    return names(cell for cell in cells if min(cell) >= 0)
