"""Checks what a file or a caller gave for a rule's field, by the field's annotation.

An error's cause goes on from its subject, which `Rule` adds: "`sum` of the rule 'cage'".
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, Literal, get_args, get_origin

from loshu.core.cell import Cell
from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _
from loshu.core.stored import whole
from loshu.core.text import plain
from loshu.grid.markings import Cells

Reader = Callable[[Any], object]


@lru_cache(maxsize=4096)
def _cell_named(name: str) -> Cell:
    if not (match := re.fullmatch(r"\s*r(\d{1,6})c(\d{1,6})\s*", plain(name), re.IGNORECASE)):
        cause = _("has {value}, which is not a cell such as r1c2")
        raise IllegalError(cause.format(value=quoted(name)))
    return Cell(int(match[1]) - 1, int(match[2]) - 1)


def _items(value: Any, what: str) -> Iterable[Any]:
    """Return a list's items. Text stands for its words."""
    if isinstance(value, str):
        return re.findall(r"[^\s,;]+", value)
    if isinstance(value, Cell | dict) or not isinstance(value, Iterable):
        cause = _("must be a list of {what}, not {value}")
        raise IllegalError(cause.format(what=what, value=quoted(value)))
    return value


def _cells(value: Any) -> Cells:
    items = value if type(value) is list else _items(value, _("cells"))
    return tuple([item if type(item) is Cell else _cell_named(str(item)) for item in items])


def _number(value: Any) -> int:
    if (number := value if type(value) is int else whole(value)) is None:
        raise IllegalError(_("must be a whole number, not {value}").format(value=quoted(value)))
    if abs(number) > 10**100:
        raise IllegalError(_("has too many digits"))
    return number


def _numbers(value: Any) -> tuple[int, ...]:
    items = list(_items(value, _("whole numbers")))
    for item in items:
        if whole(item) is None:
            cause = _("has {value}, which is not a whole number")
            raise IllegalError(cause.format(value=quoted(item)))
    return tuple(map(_number, items))


def _truth(value: Any) -> bool:
    if value not in (True, False):
        raise IllegalError(_("must be true or false, not {value}").format(value=quoted(value)))
    return bool(value)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise IllegalError(_("must be text, not {value}").format(value=quoted(value)))
    return value


def _one_of(words: tuple[str, ...], value: Any) -> str:
    if (word := str(value).strip().lower()) not in words:
        cause = _("must be one of {choices}, not {value}")
        raise IllegalError(cause.format(choices=", ".join(words), value=quoted(value)))
    return word


_READERS: dict[object, Reader] = {
    Cells: _cells,
    int: _number,
    int | None: lambda value: None if value is None else _number(value),
    tuple[int, ...]: _numbers,
    tuple[tuple[int, ...], ...]: lambda value: tuple(map(_numbers, _items(value, _("lists")))),
    bool: _truth,
    str: _text,
}


def reader_for(annotation: object) -> Reader:
    """Return the function that checks a value of this type, and returns it in its usual form."""
    if get_origin(annotation) is Literal:
        return partial(_one_of, get_args(annotation))
    return _READERS.get(annotation, lambda value: value)
