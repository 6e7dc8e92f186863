"""What to draw, not how.

A figure is a row of panels with some words. A panel is a scene (a grid of cells, and the items on
it), a table, a plot, some charts or a tree. In a scene the unit is a cell, and y runs down.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, TypeVar

from loshu.core.frozen import frozen

T = TypeVar("T")


class Weight(Enum):
    """The kind of a grid line."""

    THIN = auto()  # between cells
    MEDIUM = auto()  # every few cells, to help counting
    HEAVY = auto()  # around groups of cells
    GUIDE = auto()  # across cells


class Role(Enum):
    """Where a symbol came from, which decides how it is printed."""

    GIVEN = auto()
    FOUND = auto()  # by the solver or the player
    NOTE = auto()  # a pencil mark


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    weight: Weight


def ruled(left: int, top: int, right: int, bottom: int) -> Iterator[Line]:
    """Yield thin lines between the cells of a rectangle, and a heavy frame around it."""
    for x in range(left, right + 1):
        yield Line(x, top, x, bottom, Weight.THIN if left < x < right else Weight.HEAVY)
    for y in range(top, bottom + 1):
        yield Line(left, y, right, y, Weight.THIN if top < y < bottom else Weight.HEAVY)


def brightness(colour: str) -> float:
    """Return how light a colour looks, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


class Text(NamedTuple):
    """A symbol, centred on its point and made to fit a square of side `room`."""

    x: float
    y: float
    text: str
    role: Role
    room: float = 1.0
    paint: str | None = None  # a colour that it stands on, as #rrggbb
    tag: str = ""  # names that colour where there is none to see

    @property
    def is_on_dark(self) -> bool:
        """Whether white type has more contrast on its paint than dark type, by luminance."""
        red, green, blue = ((p / 255) ** 2.2 for p in bytes.fromhex((self.paint or "#ffffff")[1:]))
        return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.2)


class Paint(NamedTuple):
    """A run of filled cells, from this one rightwards. In plain text, `symbol` shows it."""

    row: int
    column: int
    length: int
    colour: str | None  # #rrggbb, or None for the ink
    symbol: str
    is_tint: bool = False  # a shade of black ink, and not a colour of the puzzle's


class Shade(NamedTuple):
    """A cell with a pale background."""

    row: int
    column: int


class Ring(NamedTuple):
    """A circle that singles out a cell, even where there is no colour."""

    row: int
    column: int


class Disc(NamedTuple):
    """A bean, a coin or a playing piece, which may bear a letter."""

    row: int
    column: int
    letter: str = ""
    dark: bool = True


class Sign(Enum):
    CIRCLE = auto()
    SQUARE = auto()
    CROSS = auto()


class Mark(NamedTuple):
    """A sign that singles out the pencil mark at this point."""

    x: float
    y: float
    room: float
    sign: Sign


class Arrow(NamedTuple):
    """An arrow that keeps `clearance` from both points. A bent one avoids the marks between."""

    x1: float
    y1: float
    x2: float
    y2: float
    clearance: float
    is_solid: bool
    is_bent: bool = True


class Trace(NamedTuple):
    """A line with round joins through some points, each x + yj. With a `fill`, it is a polygon."""

    points: tuple[complex, ...]
    colour: str
    width: float
    dashes: tuple[float, ...] = ()  # the lengths of a dash and of a gap
    fill: str | None = None
    is_behind: bool = False  # the grid's lines


class Spot(NamedTuple):
    """A circle of any size, anywhere."""

    centre: complex
    radius: float
    colour: str
    width: float
    fill: str | None = None
    is_behind: bool = False


class Caption(NamedTuple):
    """Small text, centred on its point, that is no cell's symbol."""

    centre: complex
    text: str
    size: float
    colour: str
    is_bold: bool = False


Decoration = Trace | Spot | Caption
Item = Line | Text | Paint | Shade | Ring | Disc | Mark | Arrow | Decoration


class Insets(NamedTuple):
    """A distance on each side of a rectangle."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


_NO_INSETS = Insets()

Place = tuple[int, int]
"""A row and a column, counted in half cells: r1c1 is (1, 1), and its right edge is (1, 2)."""


class Lettering(NamedTuple):
    """What text shows in place of a scene's decorations."""

    cages: Sequence[tuple[str, Sequence[Place]]]  # each with its label; no two overlap
    signs: Mapping[Place, str]  # on edges, and in the ring of cells around the grid
    links: Mapping[Place, str]  # where a line passes from cell to cell
    greys: frozenset[Place]
    listed: tuple[str, ...]  # the rest, in sentences


@frozen()
class Scene:
    """A grid of cells, and the items on it."""

    width: int
    height: int
    items: tuple[Item, ...]
    label: str = ""
    left: int = 0  # columns of margin, for clues
    top: int = 0
    scale: float = 1.0  # of its cells, against those that hold a written symbol
    bare: bool = False  # an empty cell is no place to fill, so text leaves it blank
    margins: Insets = _NO_INSETS  # the room that decorations take around the grid
    lettering: Lettering | None = None  # if it has decorations

    @property
    def full_width(self) -> float:
        return self.margins.left + self.width + self.margins.right

    @property
    def full_height(self) -> float:
        return self.margins.top + self.height + self.margins.bottom

    def each(self, kind: type[T]) -> list[T]:
        """Return the items of one kind, in order."""
        return [item for item in self.items if isinstance(item, kind)]


@frozen()
class Table:
    """Columns of text, aligned right. The first few are names, with a rule after them."""

    heading: tuple[str, ...]  # or none
    rows: tuple[tuple[str, ...], ...]
    total: tuple[str, ...] = ()
    names: int = 0
    label: str = ""
    in_words: bool = False  # the names are words, and so are aligned left

    def all_rows(self) -> list[tuple[str, ...]]:
        """Return the rows, with the heading and the total where it has them."""
        return [row for row in (self.heading, *self.rows, self.total) if row]


@frozen()
class Plot:
    """A point for each whole number from 0 up, at the height of its value."""

    values: Sequence[int]
    label: str = ""

    def points(self, width: int, height: int) -> set[tuple[int, int]]:
        """Return the points of a raster of this size that some value falls on, with y upwards."""
        count, top = len(self.values), max(self.top, 1)
        points: set[tuple[int, int]] = set()
        if count <= width:
            step = (width - 1) / max(count - 1, 1)
            columns = [(round(n * step), self.values[n : n + 1]) for n in range(count)]
        else:
            cuts = [x * count // width for x in range(width + 1)]
            columns = [(x, self.values[cuts[x] : cuts[x + 1]]) for x in range(width)]
        for x, values in columns:
            points.update((x, round(value * (height - 1) / top)) for value in set(values))
        return points

    @cached_property
    def top(self) -> int:
        return max(self.values, default=0)


class Point(NamedTuple):
    """A measurement, with any error bar, and any value to compare it with."""

    x: float
    y: float
    low: float | None = None
    high: float | None = None
    reference: float | None = None


class Chart(NamedTuple):
    """Series of points. The y axis runs from 0 to `top`, or further if the points need it."""

    label: str
    series: tuple[tuple[Point, ...], ...]
    top: float = 0


@frozen()
class Charts:
    """Charts of the same series, along the same x axis."""

    charts: tuple[Chart, ...]
    legend: tuple[str, ...]  # the series' names
    axis: str
    label: str = ""


class TreeNode(NamedTuple):
    parent: int | None  # its index among the nodes
    heading: str
    text: str
    is_marked: bool = False


@frozen()
class Tree:
    """A tree whose nodes are listed depth first, from the root."""

    nodes: tuple[TreeNode, ...]
    label: str = ""


Panel = Scene | Table | Plot | Charts | Tree


@frozen()
class Figure:
    """Panels side by side, with a title above them and sentences below."""

    panels: tuple[Panel, ...]
    title: str = ""
    notes: tuple[str, ...] = ()
    stacked: bool = False  # in text, the panels go one below another, with blank lines between
    sequel: tuple["Figure", ...] = ()  # which text shows after it
    starts_sheet: bool = False  # in a PDF of many figures
    credit: str = ""  # in small print, last of all. A licence asks for it, so it is never left out.
