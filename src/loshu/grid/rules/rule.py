"""What every rule states, and the kinds of rule that several share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, Field, fields, replace
from functools import cache
from typing import Any, ClassVar, Literal, Self

from loshu.core.cell import Cell, cell_count, names
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, LimitError, UnreadableError, UnsupportedError, quoted
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_RULE_CELLS
from loshu.core.messages import _
from loshu.core.stored import Record, to_line
from loshu.grid.constraints import Constraint, Unit
from loshu.grid.markings import Cells, Marking
from loshu.grid.rules.fields import Reader, reader_for
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.sketch import Sketch

Order = Literal["any", "reversible", "fixed"] | None


@frozen()
class Rule(ABC):
    """A rule is a frozen dataclass. Its fields are its JSON, and are checked by their annotations.

    It says what it means twice: as `constraints` or `units`, which the solvers and techniques use,
    and as a plain `holds`, against which their answers are checked.
    """

    type: ClassVar[str]
    # For ids: how its `cells` may be reordered. None if a turn of the grid would change its sense.
    order: ClassVar[Order] = "fixed"
    is_blind: ClassVar[bool] = False  # for ids: relabelling the values can't break it
    is_about_order: ClassVar[bool] = False  # so a solver reasons with least and greatest values

    variant: ClassVar[str] = ""  # the name for `generate`, if it has `lay_out` or `invent`
    # What `generate` does with the clues that it invents: keep them all, drop those that are not
    # needed, or cut the grid into them again until it needs no givens.
    invented: ClassVar[Literal["kept", "thinned", "recut"]] = "kept"

    def units(self, frame: Frame) -> Iterable[Unit]:
        return ()

    def constraints(self, frame: Frame) -> Iterable[Constraint]:
        return ()

    @abstractmethod
    def holds(self, grid: Filled, frame: Frame) -> bool:
        """Return False if the grid breaks the rule. A part with an empty cell is not judged yet."""

    @abstractmethod
    def phrase(self) -> str:
        """Name all rules of its type, to follow "This rests on"."""

    def name(self) -> str:
        """Name this one rule, as in "the cage of 12 at r1c1"."""
        return self.phrase()

    def sentence(self, frame: Frame) -> str:
        """State the rule for a player."""
        return ""

    def insight(self, frame: Frame) -> str:
        """State what a solver knows at a glance of this clue, to open a step that uses it."""
        return ""

    def drawing(self, frame: Frame) -> Iterable[Marking]:
        return ()

    @classmethod
    def lay_out(cls, size: int, chance: Chance, is_crowded: bool) -> Iterable["Rule"]:
        """Return the rules of its variant that come before the grid is filled.

        `is_crowded` says that there are other such rules, so that few layouts have a solution.
        """
        return ()

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterable["Rule"]:
        """Return clues of its variant that the sketch's solution obeys."""
        return ()

    def __post_init__(self) -> None:
        own = vars(self)
        for field, key, read in _fields(type(self)):
            try:
                own[field.name] = read(own[field.name])
            except IllegalError as error:
                text = _("`{key}` of the rule {type} {cause}")
                raise IllegalError(
                    text.format(key=key, type=repr(self.type), cause=error.cause)
                ) from None

    def require_fit(self, frame: Frame) -> None:
        """Raise IllegalError unless the rule makes sense in this puzzle."""
        size = frame.size
        if len(cells := self.named_cells()) > MAX_RULE_CELLS:
            cause = _("{rule} has over {most} cells, the limit")
            raise LimitError(cause.format(rule=self.called(), most=MAX_RULE_CELLS))
        for cell in cells:
            if not (0 <= cell.row < size and 0 <= cell.column < size):
                cause = _("{rule} has {cell}, which is off the {size}x{size} grid")
                raise self.fault(cause, cell=cell, size=size)

    def called(self) -> str:
        """Return what an error calls this rule: its type, and its first cell if it has one."""
        cells = self.named_cells()
        words = _("the rule {type} at {cell}") if cells else _("the rule {type}")
        return words.format(type=repr(self.type), cell=cells and cells[0])

    def fault(self, cause: str, **fields: object) -> IllegalError:
        """Return an error. `cause` is a translated sentence, with `{rule}` and the `fields`."""
        return IllegalError(cause.format(rule=self.called(), **fields))

    def cell_fields(self) -> dict[str, Cells]:
        """Return the fields that list cells, by name."""
        return {name: vars(self)[name] for name in _cell_fields(type(self))}

    def named_cells(self) -> list[Cell]:
        return [cell for name in _cell_fields(type(self)) for cell in vars(self)[name]]

    def pieces(self) -> Iterable["Rule"]:
        """Return the rule as several, if files may state it either way. Ids depend on it."""
        return (self,)

    def key(self, place: Callable[[Cell], int]) -> str:
        """Return text that equal rules share, with each cell at a new place. Ids depend on it."""
        lists = {name: list(map(place, cells)) for name, cells in self.cell_fields().items()}
        if own := lists.get("cells"):
            orders = {"any": sorted(own), "reversible": min(own, own[::-1])}
            lists["cells"] = orders.get(self.order or "", own)
        return to_line(sorted((self.to_json() | lists | {"text": ""}).items()))

    def to_json(self) -> Record:
        own = vars(self) | {name: names(cells) for name, cells in self.cell_fields().items()}
        stated = {
            key: own[f.name] for f, key, _read in _fields(type(self)) if own[f.name] != f.default
        }
        return {"type": self.type} | stated

    @classmethod
    def from_json(cls, record: Record) -> Self:
        given = []
        for field, key, _read in _fields(cls):
            if record.get(key) is None and field.default is MISSING:
                cause = _("the rule {type} needs `{key}`")
                raise UnreadableError(cause.format(type=repr(cls.type), key=key))
            given.append(field.default if record.get(key) is None else record[key])
        # A field that we passed over could change the rule's meaning.
        if unknown := record.keys() - _keys(cls):
            cause = _("the rule {type} has no field {key}")
            raise UnsupportedError(cause.format(type=repr(cls.type), key=quoted(min(unknown))))
        return cls(*given)


@cache
def _fields(kind: type[Rule]) -> list[tuple[Field[Any], str, Reader]]:
    """Return each field, with its key in JSON and its reader. The key `not` is the field `not_`."""
    return [(field, field.name.rstrip("_"), reader_for(field.type)) for field in fields(kind)]


@cache
def _keys(kind: type[Rule]) -> set[str]:
    return {"type", *(key for _field, key, _read in _fields(kind))}


@cache
def _cell_fields(kind: type[Rule]) -> list[str]:
    return [field.name for field in fields(kind) if field.type == Cells]


def values_of(grid: Filled, *groups: Iterable[Cell]) -> Iterator[list[int]]:
    """Yield the values of each group of cells that has no empty cell."""
    for cells in groups:
        if 0 not in (values := [grid.get(cell, 0) for cell in cells]):
            yield values


def has_repeat(grid: Filled, cells: Iterable[Cell]) -> bool:
    values = [grid[cell] for cell in cells if cell in grid]
    return len(set(values)) < len(values)


class UnitRule(Rule):
    """A rule that only adds units."""

    def holds(self, grid: Filled, frame: Frame) -> bool:
        units = (map(frame.cells.__getitem__, unit.cells) for unit in self.units(frame))
        return not any(has_repeat(grid, cells) for cells in units)


@frozen()
class CellsRule(Rule):
    """A rule on a list of `cells`."""

    least: ClassVar[int] = 1
    most: ClassVar[int | None] = None
    may_repeat: ClassVar[bool] = False  # as on a line that crosses itself, or that is a loop

    cells: Cells

    def __post_init__(self) -> None:
        super().__post_init__()
        count = len(self.cells)
        if not self.least <= count <= (self.most or count):
            wanted = self.least if self.most else _("{n} or more").format(n=self.least)
            cause = _("{rule} has {cells}, and needs {wanted}")
            raise self.fault(cause, cells=cell_count(count), wanted=wanted)
        if not self.may_repeat and len(set(self.cells)) < count:
            twice = next(cell for at, cell in enumerate(self.cells) if cell in self.cells[:at])
            raise self.fault(_("{rule} lists {cell} twice"), cell=twice)


class EachCellRule(CellsRule):
    """A rule on each of its cells alone."""

    def pieces(self) -> Iterator[Self]:
        return (replace(self, cells=(cell,)) for cell in self.cells)


class PairRule(CellsRule):
    """A rule on two cells."""

    least = most = 2

    def named(self, text: str) -> str:
        return text.format(first=self.cells[0], second=self.cells[1])


class LineRule(CellsRule):
    """A rule on a line that is drawn through its cells."""

    least, may_repeat = 2, True
    order: ClassVar[Order] = "reversible"

    def named(self, text: str) -> str:
        return text.format(first=self.cells[0], last=self.cells[-1])


class OutsideRule(CellsRule):
    """A clue beside a whole row or column, whose cells are listed from the clue's side."""

    def require_fit(self, frame: Frame) -> None:
        super().require_fit(frame)
        lines = frame.lines()
        if self.cells not in lines and self.cells[::-1] not in lines:
            raise self.fault(_("{rule} needs all the cells of one row or column, in order"))

    def where(self) -> str:
        """Return a phrase such as "in row 3"."""
        row, column = self.cells[0]
        return (
            Unit("column", column + 1, ()) if self.step[0] else Unit("row", row + 1, ())
        ).where()

    @property
    def step(self) -> tuple[int, int]:
        """The rows and columns from one of its cells to the next."""
        first, second = (*self.cells, Cell(0, 1))[:2]
        return second.row - first.row, second.column - first.column
