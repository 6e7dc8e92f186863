"""One entry under a key, with checks on its fields."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from loshu.core.cell import Cell
from loshu.core.errors import LimitError, UnreadableError, UnsupportedError, quoted
from loshu.core.limits import MAX_RULE_CELLS
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.grid.markings import Cells
from loshu.grid.rules.frame import Frame

_CELL = re.compile(r"R(\d{1,3})C(\d{1,3})", re.IGNORECASE | re.ASCII)
_LOOKS = frozenset({"outlineC", "baseC", "fontC", "color", "width", "fromConstraint"})


def name_of(cell: Cell) -> str:
    """Return a cell's name. Those around the grid are in rows and columns 0 and n + 1."""
    return f"R{cell.row + 1}C{cell.column + 1}"


def names_of(cells: Iterable[Cell]) -> list[str]:
    return list(map(name_of, cells))


class Entry:
    """An entry, which notes the fields that are asked for, and what is left unread."""

    def __init__(self, record: object, frame: Frame) -> None:
        if not isinstance(record, dict):
            raise UnreadableError(_("{record} is not an object").format(record=quoted(record)))
        self.frame = frame  # with the boxes or regions alone
        self._record: Record = record
        self._used = {*_LOOKS}
        self._skipped: list[str] = []

    def get(self, field: str) -> Any:
        self._used.add(field)
        return self._record.get(field)

    def skip(self, what: str) -> None:
        """Note that the entry states no rule, though a player would see something."""
        self._skipped.append(what)

    def unread(self) -> Iterator[str]:
        yield from self._skipped
        others = (name for name, value in self._record.items() if value and name not in self._used)
        yield from (f"the field {quoted(name)}" for name in others)

    def items(self, field: str) -> list[Any]:
        return _as_list(self.get(field), field)

    def cell(self) -> Cell:
        return _cell(self.get("cell"))

    def cells(self, field: str = "cells") -> Cells:
        return tuple(map(_cell, self.items(field)))

    def lines(self) -> list[Cells]:
        """Return its lines. Each branch of a thermometer or an arrow is one, and stands alone."""
        return [tuple(map(_cell, _as_list(line, "lines"))) for line in self.items("lines")]

    def text(self) -> str:
        return "" if (value := self.get("value")) is None else str(value).strip()

    def number(self, default: int) -> int:
        """Return its value, which must be a whole number, or `default` if it has none."""
        if (text := self.text()) and not re.fullmatch(r"[0-9]{1,18}", text):
            cause = _("the value {text} is not a whole number")
            raise UnsupportedError(cause.format(text=quoted(text)))
        return int(text or default)

    def outside_clue(self) -> int | None:
        """Return the number of a clue outside the grid. Other text, such as `?`, states no rule."""
        if not (text := self.text()):
            return None
        if re.fullmatch(r"[-+]?\d+", text):
            return self.number(0)
        self.skip(f"the clue {quoted(text)} at {name_of(self.cell())}")
        return None


def require_list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        cause = _("`{key}` must be a list, not {value}")
        raise UnreadableError(cause.format(key=key, value=quoted(value)))
    return value


def _as_list(value: object, field: str) -> list[Any]:
    if len(items := require_list(value, field)) > MAX_RULE_CELLS:
        cause = _("`{key}` has over {most} items, the limit")
        raise LimitError(cause.format(key=field, most=MAX_RULE_CELLS))
    return items


def _cell(name: object) -> Cell:
    if not (match := _CELL.fullmatch(str(name).strip())):
        raise UnreadableError(_("{text} is not a cell such as R1C2").format(text=quoted(name)))
    return Cell(int(match[1]) - 1, int(match[2]) - 1)
