"""What to draw, not how. The unit of length is a cell, and y runs down."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Weight(Enum):
    THIN = auto()  # between cells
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


class Shade(NamedTuple):
    row: int
    column: int


class Ring(NamedTuple):
    """Singles out a cell by a shape, so that it shows without colour."""

    row: int
    column: int


Item = Line | Text | Shade | Ring


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    items: tuple[Item, ...]
    label: str = ""


@dataclass(frozen=True)
class Figure:
    """Scenes side by side, with a title above them and sentences below."""

    scenes: tuple[Scene, ...]
    title: str = ""
    notes: tuple[str, ...] = ()
