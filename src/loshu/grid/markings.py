"""What a rule prints on the grid, in a setter's terms. `drawing/` gives each its shapes."""

from typing import Literal, NamedTuple

from loshu.core.cell import Cell

Cells = tuple[Cell, ...]


class Outline(NamedTuple):
    """A cage with a label in its first corner: dashed as in a killer, or solid as in Calcudoku."""

    cells: Cells
    label: str = ""
    is_solid: bool = False


class Track(NamedTuple):
    """A line through the cells' centres. In black ink, `tag` tells it from other kinds of line."""

    cells: Cells
    colour: str = "#c4c7cc"
    width: float = 0.22  # of a cell
    tag: str = ""
    start: Literal["bulb", "hollow-bulb", "circle"] | None = None
    end: Literal["head", "circle"] | None = None


class Pill(NamedTuple):
    """A circle in one cell, or a rounded shape around several."""

    cells: Cells


class Between(NamedTuple):
    """A dot or a letter on the edge between two cells. A dot may have text in it."""

    cells: Cells
    text: str = ""
    dot: Literal["white", "black"] | None = None


class Chevron(NamedTuple):
    """A sign like > between two cells, which points at the smaller."""

    larger: Cell
    smaller: Cell


class Patch(NamedTuple):
    """Grey in a cell, behind its symbol: a circle, a square or the whole cell."""

    cell: Cell
    shape: Literal["circle", "square", "whole"] = "whole"
    tag: str = ""  # a small label, which says which rule or which copy it is


class Corner(NamedTuple):
    """A circle with small symbols in it, where four cells meet."""

    cells: Cells
    values: tuple[int, ...]


class Outside(NamedTuple):
    """A clue outside the grid, before the first cell of a line. A diagonal's has an arrow."""

    cell: Cell
    step: tuple[int, int]  # the rows and columns from one cell of the line to the next
    text: str
    frame: Literal["circle", "square"] | None = None


def before(cell: Cell, step: tuple[int, int]) -> Cell:
    """Return the place of the clue outside a line that starts at this cell."""
    return Cell(cell.row - step[0], cell.column - step[1])


Marking = Outline | Track | Pill | Between | Chevron | Patch | Corner | Outside
