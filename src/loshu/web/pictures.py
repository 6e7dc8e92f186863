"""Scenes for the page: as SVG in the theme's colours, or as what its live grid needs."""

import re

from loshu.core.cell import Cell, names
from loshu.core.stored import Record
from loshu.draw import decorations, page, picture
from loshu.draw.layout import CELL
from loshu.draw.scene import Figure, Insets, Line, Ring, Scene, Shade, brightness
from loshu.draw.svg import layer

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
    page.PAPER: "paper",
}
_DARK_PAPER, _LEAST_PALE = bytes.fromhex("20252a"), 180
_COLOUR = re.compile(r'(?<=fill=")#\w+|(?<=stroke=")#\w+')  # a quote in a text is escaped


def svg(scene: Scene, *, themed: bool) -> str:
    """Return a scene as SVG. If `themed`, its colours are the page's CSS variables."""
    text = picture(Figure((scene,)), "svg").decode()
    return _in_theme(text, has_markings=bool(scene.lettering)) if themed else text


def _in_theme(text: str, *, has_markings: bool) -> str:
    def themed(colour: str) -> str:
        if colour in _THEMED:
            return f"var(--{_THEMED[colour]})"
        return _dimmed(colour) if has_markings and colour != page.WHITE else colour

    return _COLOUR.sub(lambda found: themed(found[0]), text)


def _dimmed(colour: str) -> str:
    """Darken a pale colour in the dark theme, where the symbols that stand on it are pale too."""
    own = bytes.fromhex(colour[1:])
    if brightness(colour) < _LEAST_PALE:
        return colour
    dark = bytes(round(0.36 * a + 0.64 * b) for a, b in zip(own, _DARK_PAPER, strict=True))
    return f"light-dark({colour}, #{dark.hex()})"


def markings(scene: Scene, padding: Insets) -> Record:
    """Return a grid's markings as two layers of SVG, with the room that they take, in cells."""
    layers = {}
    for name, behind in (("behind", True), ("in_front", False)):
        shapes = decorations.shapes(scene, CELL, behind=behind)
        text = layer(shapes, scene.width * CELL, scene.height * CELL)
        layers[name] = _in_theme(text, has_markings=True)
    return {**layers, "margins": list(scene.margins), "padding": list(padding)}


def sample(scene: Scene) -> str:
    """Return a scrap of grid with a marking as SVG, in the theme's colours."""
    return _in_theme(svg(scene, themed=False), has_markings=True)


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
