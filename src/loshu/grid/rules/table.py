"""A user's own rule: a predicate in Python, which is stored as the table of what it allows."""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from loshu.core.cell import Cell
from loshu.core.errors import LimitError, quoted
from loshu.core.limits import MAX_PREDICATE_CALLS, MAX_TABLE_TUPLES
from loshu.core.messages import _, grouped, listed, some
from loshu.core.text import one_line
from loshu.grid import constraints, markings
from loshu.grid.constraints import Constraint
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import (
    CellsRule,
    values_of,
)


@dataclass(frozen=True)
class Table(CellsRule):
    """The cells' values, in order, are one of `tuples`. `text` states the rule for a player."""

    type = "table"

    tuples: tuple[tuple[int, ...], ...]
    text: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.tuples, Sized) and len(self.tuples) > MAX_TABLE_TUPLES:
            cause = _("the rule 'table' has over {most} tuples, the limit")
            raise LimitError(cause.format(most=grouped(MAX_TABLE_TUPLES)))
        super().__post_init__()
        vars(self)["tuples"] = tuple(sorted(self._allowed))

    @cached_property
    def _allowed(self) -> frozenset[tuple[int, ...]]:
        return frozenset(self.tuples)

    def require_fit(self, frame: Frame) -> None:
        super().require_fit(frame)
        for each in self.tuples:
            if len(each) != len(self.cells) or min(each) < 1 or max(each) > frame.size:
                cause = _("{rule} has the tuple {values}, which is not {n} values from 1 to {size}")
                raise self.fault(
                    cause, values=quoted(list(each)), n=len(self.cells), size=frame.size
                )

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield constraints.Table(frame.at(self.cells), self._allowed)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(tuple(values) in self._allowed for values in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the setter's own rules")

    def name(self) -> str:
        return _("the setter's rule on {cells}").format(cells=some(self.cells))

    def _tag(self, frame: Frame) -> str:
        """Return a label that tables with the same text share."""
        kinds = list(dict.fromkeys(rule.text or rule for rule in frame.each(Table)))
        return f"*{kinds.index(self.text or self) + 1}"

    def sentence(self, frame: Frame) -> str:
        tuples = ", ".join("-".join(map(str, values)) for values in self.tuples * (not self.text))
        stated = _("{cells} hold, in that order, one of {tuples}.")
        text = one_line(self.text) or stated.format(cells=listed(self.cells), tuples=tuples)
        return f"{self._tag(frame)}: {text}"

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Outline(self.cells, self._tag(frame))


@dataclass(frozen=True)
class Predicate:
    """A rule of your own: `test` takes the values of the `cells`, and `text` states it.

    A puzzle keeps it as a `Table` of the values that pass, so its file holds no code.

    >>> from loshu import latin, rules
    >>> rule = rules.Predicate(["r1c1", "r2c2"], lambda a, b: a == 3 * b, "One is 3× the other.")
    >>> latin.Puzzle([[0] * 3] * 3, [rule]).rules[0].tuples
    ((3, 1),)
    """

    cells: Iterable[Cell | str]
    test: Callable[..., object]
    text: str = ""

    def fitted(self, size: int) -> Table:
        """Return the table for a grid of this size."""
        empty = Table(self.cells, (), self.text)  # type: ignore[arg-type]
        if size ** len(empty.cells) > MAX_PREDICATE_CALLS:
            cause = _(
                "a predicate's {n} cells can be filled in over {most} ways, which is the limit; "
                "split it into parts"
            )
            raise LimitError(cause.format(n=len(empty.cells), most=grouped(MAX_PREDICATE_CALLS)))
        every = product(range(1, size + 1), repeat=len(empty.cells))
        passing = tuple(values for values in every if self.test(*values))
        if len(passing) > MAX_TABLE_TUPLES:
            cause = _(
                "a predicate passes {n} fillings, over the limit of {most}; split it into parts"
            )
            raise LimitError(cause.format(n=grouped(len(passing)), most=grouped(MAX_TABLE_TUPLES)))
        return replace(empty, tuples=passing)
