"""What to draw, not how. The unit of length is a cell, and y runs down."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Weight(Enum):
    THIN = auto()  # between cells
    MEDIUM = auto()  # every few cells, to help counting
    HEAVY = auto()  # around groups of cells
    GUIDE = auto()  # across cells


class Role(Enum):
    GIVEN = auto()
    FOUND = auto()  # by the solver or the player
    NOTE = auto()  # a pencil mark


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    weight: Weight


class Text(NamedTuple):
    """Centred on its point, and made to fit a square of side `room`."""

    x: float
    y: float
    text: str
    role: Role
    room: float = 1.0
    paint: str | None = None  # a colour that it stands on, as #rrggbb
    tag: str = ""  # names that colour where there is none to see


class Paint(NamedTuple):
    """Fills cells from this one rightwards. `symbol` stands for the colour in plain text."""

    row: int
    column: int
    length: int
    colour: str | None  # #rrggbb, or None for the ink
    symbol: str


def is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 140


class Shade(NamedTuple):
    row: int
    column: int


class Ring(NamedTuple):
    """Singles out a cell by a shape, so that it shows without colour."""

    row: int
    column: int


Item = Line | Text | Paint | Shade | Ring


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    items: tuple[Item, ...]
    label: str = ""
    left: int = 0  # columns of margin, for clues
    top: int = 0
    scale: float = 1.0  # of its cells, against those that hold a written symbol


@dataclass(frozen=True)
class Figure:
    """Scenes side by side, with a title above them and sentences below."""

    scenes: tuple[Scene, ...]
    title: str = ""
    notes: tuple[str, ...] = ()
