"""A family's table of techniques, and switching its rows on and off."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Annotated, TypeVar

from loshu.core.errors import UnsupportedError, quoted, suggestion
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.core.stored import Record


@dataclass(frozen=True, eq=False)
class Technique:
    """One solving technique. A family lists its own in a table, so the code calls each a *row*."""

    rating: float  # of its easiest steps
    id: str
    name: Callable[[], str] = field(repr=False)  # a function, so that it is translated when used
    group_names: str  # with spaces between; `only` and `without` take these as well as the id

    def __post_init__(self) -> None:
        _ROWS[type(self), self.id] = self

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a row by its id, since its lambdas can't be pickled."""
        return _row, (type(self), self.id)

    @cached_property
    def groups(self) -> tuple[str, ...]:
        return tuple(self.group_names.split())

    def to_json(self) -> Record:
        return {"id": self.id, "name": self.name(), "groups": self.groups, "rating": self.rating}


_ROWS: dict[tuple[type, str], Technique] = {}


def _row(kind: type, id: str) -> Technique:
    return _ROWS[kind, id]


def hardest(rows: Iterable[Technique]) -> Technique | None:
    """Return the highest rated row. Of those that tie, it is the last in its table."""
    order = list(_ROWS.values())
    return max(set(rows), key=lambda row: (row.rating, order.index(row)), default=None)


T = TypeVar("T", bound=Technique)

Names = str | Iterable[str] | None
"""Ids and groups, as a list or with commas between."""

_switch = partial(Option, "NAMES", group="Techniques", is_repeated=True)
Only = Annotated[Names, _switch("Use just these techniques or groups.")]
Without = Annotated[Names, _switch("Leave these out. See the verb `techniques`.")]


def chosen(table: Sequence[T], only: Names = None, without: Names = None) -> tuple[T, ...]:
    """Return the rows that `only` names, or all of them, less those that `without` names."""
    wanted = table if only is None else _named(table, only)
    unwanted = _named(table, without or ())
    return tuple(row for row in table if row in wanted and row not in unwanted)


def spelled(names: str | Iterable[str]) -> list[str]:
    """Return the names as ids and groups are spelled: "Naked pair" gives "naked-pair"."""
    words = ",".join([names] if isinstance(names, str) else map(str, names)).split(",")
    return list(filter(None, ("-".join(w.lower().replace("_", " ").split()) for w in words)))


def _named(table: Sequence[T], names: str | Iterable[str]) -> list[T]:
    """Return the rows with these ids or in these groups. An unknown name is an error."""
    rows: list[T] = []
    for name in spelled(names):
        if not (found := [row for row in table if name in (row.id, *row.groups)]):
            known = sorted({word for row in table for word in (row.id, *row.groups)})
            near = suggestion(name, known)
            cause = _("unknown technique {name}{suggestion}; the verb `techniques` lists them")
            raise UnsupportedError(cause.format(name=quoted(name), suggestion=near))
        rows += found
    return rows
