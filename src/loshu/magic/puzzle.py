"""A partly filled magic square, with the numbers that it may hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import field
from fractions import Fraction
from itertools import chain
from operator import eq
from typing import Any, Literal, Self

from loshu.core import stored
from loshu.core.cell import Grid, in_rows
from loshu.core.credits import Credits
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, UnreadableError, UnsupportedError, quoted
from loshu.core.frozen import frozen
from loshu.core.messages import _, some
from loshu.draw import number_squares
from loshu.draw.scene import Figure
from loshu.grid.square import as_grid, rows_of
from loshu.io.description import about
from loshu.io.puzzle import BasePuzzle
from loshu.magic.fractions import (
    Notation,
    Number,
    as_fraction,
    in_json,
    notation_of,
    require_number,
)
from loshu.magic.lines import KINDS, Line, lines_of, require_kind

Total = int | Literal["any"]

LARGE = 64  # past this order, even adding up the lines takes time, and a picture says nothing


@frozen(init=False)
class Puzzle(BasePuzzle):
    """A partly filled magic square, from lists or an array, with None for a blank.

    It must hold 1 to n², or else the `numbers` given. With only a `sum`, which may be "any", it may
    hold any integers. `kind` says which lines must add up, such as "pandiagonal".

    An entry, a number or the sum may be a Fraction, a Decimal, a float such as 0.5, or text such as
    "1 1/2". The square may then hold any rational numbers, unless `numbers` are given.

    >>> from loshu import magic
    >>> puzzle = magic.Puzzle([[8, None, None], [None, None, None], [None, 9, None]])
    >>> magic.solve(puzzle).solution[0]
    (8, 1, 6)
    """

    family = "magic"

    givens: Grid
    numbers: tuple[int, ...] | None
    sum: Total | None
    kind: str
    credits: Credits
    unread: tuple[str, ...] = field(compare=False)  # what its reader could not account for
    solution: Grid | None = field(compare=False)  # as its file states it
    notation: Notation | None = field(init=False, compare=False, repr=False)  # if it has fractions

    def __init__(
        self,
        givens: Iterable[Iterable[int | None]],
        *,
        numbers: Iterable[int] | None = None,
        sum: Total | None = None,
        kind: str = "magic",
        solution: Iterable[Iterable[int | None]] | None = None,
        credits: Credits | None = None,
        unread: tuple[str, ...] = (),
    ) -> None:
        grid, fractions = _as_grid(givens)
        size = len(grid)
        if numbers is not None:
            numbers = tuple(sorted(require_number(number, _("a number")) for number in numbers))
            if len(numbers) != size**2:
                cause = _(
                    "a square of order {size} takes {wanted} numbers, not {n}; "
                    "list those that are filled in too"
                )
                raise IllegalError(cause.format(size=size, wanted=size**2, n=len(numbers)))
        total = sum if sum is None or sum == "any" else require_number(sum, _("the sum"))
        vars(self).update(
            givens=grid,
            numbers=numbers,
            sum=total,
            kind=require_kind(kind),
            solution=None if solution is None else _as_grid(solution)[0],
            notation=notation_of([*fractions, *(numbers or ()), total]),
            credits=credits or Credits(),
            unread=unread,
        )
        if self.solution and len(self.solution) != size:
            cause = _("the solution has order {n}, not {wanted}")
            raise IllegalError(cause.format(n=len(self.solution), wanted=size))

    def cells(self) -> list[int | None]:
        """Return the entries in reading order. Other methods name a cell by its index here."""
        return list(chain.from_iterable(self.givens))

    def clues(self) -> list[int]:
        return [cell for cell, value in enumerate(self.cells()) if value is not None]

    def with_cells(self, values: dict[int, int | None]) -> Self:
        """Return a copy that has these values in these cells."""
        cells = [values.get(cell, value) for cell, value in enumerate(self.cells())]
        vars(changed := copy(self))["givens"] = in_rows(cells, self.size)  # spares it the checks
        return changed

    def without(self, *cells: int) -> Self:
        return self.with_cells(dict.fromkeys(cells))

    def allowed_numbers(self) -> Sequence[int] | None:
        """Return the numbers that the square must hold, or None if any will do."""
        is_normal = self.sum is None and not self.notation
        return self.numbers or (range(1, self.size**2 + 1) if is_normal else None)

    def stated_sum(self) -> int | None:
        return None if isinstance(self.sum, str) else self.sum

    def number(self, value: int | Fraction) -> Any:
        """Return a value in the puzzle's notation."""
        return (self.notation or Notation()).number(value)

    def divided(self, amount: int, parts: int) -> Any:
        """Divide exactly in a square of fractions. In one of whole numbers, round down."""
        return self.number(Fraction(amount, parts)) if self.notation else amount // parts

    def symbol(self, value: int) -> str:
        return str(value).replace(" ", "_")  # since spaces part the cells

    def written(self, record: stored.Record) -> stored.Record:
        """Return a record about this puzzle, with any fractions as text."""
        has_fractions = self.notation or notation_of(chain(*self.solution or ()))
        return in_json(record) if has_fractions else record

    def total(self) -> int | None:
        """Return the magic sum, if it is known. For numbers that allow none, it is rounded down."""
        if (stated := self.stated_sum()) is not None:
            return stated
        numbers = self.allowed_numbers()
        return self.divided(sum(numbers), self.size) if numbers else None

    def lines(self) -> Iterator[Line]:
        return lines_of(self.size, self.kind)

    def time_check(self, deadline: Deadline) -> Callable[[], None]:
        """Return a check for loops to call. A small square is added up even after a timeout."""
        return deadline.check if self.size > LARGE else lambda: None

    def accepts(self, cells: Sequence[int], deadline: Deadline | None = None) -> bool:
        """Return True if the cells are a solution. This shares no code with the solvers."""
        size, total, numbers = self.size, self.total(), self.allowed_numbers()
        total = sum(cells[:size]) if total is None else total
        check = self.time_check(deadline or Deadline())
        for start, row in zip(range(0, size**2, size), self.givens, strict=True):
            check()
            own = tuple(cells[start : start + size])
            if not self.notation and Number in map(type, own) and any(n % 1 for n in own):
                return False
            if own != row and any(a not in (None, b) for a, b in zip(row, own, strict=True)):
                return False
        for line in self.lines():
            check()
            if size * sum(map(cells.__getitem__, line.cells)) != total * len(line.cells):
                return False
        return len(cells) == size**2 and (numbers is None or all(map(eq, sorted(cells), numbers)))

    def further_rules(self) -> dict[str, str]:
        stated = {
            "numbers": self.numbers and _("the stated numbers"),
            "sum": self.sum is not None and _("the sum ({sum})").format(sum=self.sum),
            self.kind: self.kind != "magic" and _("the kind ({kind})").format(kind=self.kind),
        }
        return {rule: phrase for rule, phrase in stated.items() if phrase}

    def statement(self) -> Iterator[str]:
        """Yield a sentence for each rule that is not the usual one."""
        if self.numbers:
            yield _("The numbers are {numbers}.").format(numbers=some(self.numbers))
        if self.stated_sum() is not None:
            yield _("Every line adds up to {sum}.").format(sum=self.sum)
        if self.notation and not self.numbers:
            yield _("Any numbers may be used, whole or not.")
        elif self.allowed_numbers() is None:
            yield _("Any whole numbers may be used, negative and repeated ones too.")
        if self.kind != "magic":
            yield _("The kind of square is: {kind}.").format(kind=self.kind)

    def figure(self) -> Figure:
        panel = number_squares.panel(self.givens)
        return Figure((panel,), self.credits.heading(), tuple(self.statement()))

    def to_json(self) -> stored.Record:
        rules: list[stored.Record] = []
        rules += [{"type": "numbers", "values": self.numbers}] if self.numbers else []
        rules += [{"type": "sum", "value": self.sum}] if self.sum is not None else []
        rules += [{"type": self.kind}] if self.kind != "magic" else []
        return self.written(self.stored(puzzle=self.givens, rules=rules))

    @classmethod
    def from_record(cls, givens: Grid, record: stored.Record) -> Self:
        """Read a stored puzzle. `numbers`, `sum` and `kind` may stand outside its `rules`."""
        credits = stored.read_header(record, "magic")
        keys = "numbers", "sum", "kind"
        stated = {key: record[key] for key in keys if record.get(key) is not None}
        if not isinstance(rules := record.get("rules") or [], list):
            raise UnreadableError(_("`{key}` must be a list").format(key="rules"))
        for rule in rules:
            key, value = _read_rule(rule)
            if stated.setdefault(key, value) != value:
                cause = _("the record gives two different values of `{key}`")
                raise IllegalError(cause.format(key=key))
        if not isinstance(stated.get("numbers", []), list):
            raise UnreadableError(_("the numbers must be a list"))
        stated["solution"] = record.get("solution")
        return cls(givens, **about(record, credits, "puzzle", "rules", *stated), **stated)


def _as_grid(rows: Any) -> tuple[Grid, list[Number]]:
    """Return a checked square, and those of its entries that are fractions or decimals."""
    table, fractions = rows_of(rows), dict[tuple[int, int], Number]()
    for r, row in enumerate(table):
        if not {*map(type, row)} <= {int, type(None)}:
            row[:] = map(as_fraction, row)
            fractions |= {(r, c): n for c, n in enumerate(row) if isinstance(n, Number)}
            row[:] = (None if isinstance(n, Number) else n for n in row)
    grid: Any = as_grid(table)
    if notation := notation_of(fractions.values()):  # so that every line's sum is written alike
        fractions = {at: Number(n, notation, str(n)) for at, n in fractions.items()}
        grid = tuple(
            tuple(fractions.get((r, c), n) for c, n in enumerate(row)) for r, row in enumerate(grid)
        )
    return grid, list(fractions.values())


def _read_rule(rule: Any) -> tuple[str, Any]:
    """Return a stored rule as a keyword of `Puzzle`, and its value."""
    if not isinstance(rule, dict) or not isinstance(rule.get("type"), str):
        cause = _("a rule must be an object with a `type`, not {value}")
        raise UnreadableError(cause.format(value=quoted(rule)))
    field = {"numbers": "values", "sum": "value"}.get(rule["type"])
    if not field and rule["type"] not in KINDS:
        cause = _("the rule {name} is not supported")
        raise UnsupportedError(cause.format(name=quoted(rule["type"])))
    if rule.keys() != {"type", field or "type"}:
        cause = (
            _("the rule {type} takes just the field `{field}`")
            if field
            else _("the rule {type} takes no fields")
        )
        raise UnsupportedError(cause.format(type=quoted(rule["type"]), field=field))
    return (rule["type"], rule[field]) if field else ("kind", rule["type"])
