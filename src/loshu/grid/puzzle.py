"""A partly filled square with its rules, and whatever its file said besides."""

from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property, lru_cache, reduce
from typing import Any, ClassVar, Self, TypeVar

from loshu.core import stored
from loshu.core.cell import Grid, cells_at, packed
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_RULES
from loshu.core.messages import _, grouped
from loshu.draw.scene import Figure
from loshu.grid import picture, rules as every_rule
from loshu.grid.board import Board
from loshu.grid.geometry import Geometry, geometry_of
from loshu.grid.grids import Marks, as_grid, as_marks
from loshu.grid.rules import Allowed, Boxes, Rule
from loshu.grid.rules.frame import Frame
from loshu.grid.rules.stored import rules_from_json
from loshu.io.description import about
from loshu.io.puzzle import WORK, BasePuzzle

Rows = Iterable[Iterable[int | None]]
MarkRows = Iterable[Iterable[Iterable[int] | None]]

HIGHLIGHTS = 9  # colours

_RESERVED = set('.,;|/"#:')  # files mark empty cells and part fields with these
_PLACES = {"boxes": 0, "regions": 1, "diagonals": 2, "allowed": 3}  # other rules keep their order


@frozen(init=False)
class Puzzle(BasePuzzle):
    """A partly filled Latin square, with its rules and whatever else its file said.

    Grids hold values from 1 to the size, with None or 0 for an empty cell. Value v is written as
    `symbols[v - 1]`. `entries`, `candidates`, `corner_marks` and `highlights` are a player's work,
    and never bind the solver.

    >>> from loshu import latin
    >>> latin.solve(latin.Puzzle([[1, 0], [0, 0]])).solution
    ((1, 2), (2, 1))
    """

    family: ClassVar[str] = "latin"

    givens: Grid
    rules: tuple[Rule, ...]
    symbols: tuple[str, ...]
    entries: Grid | None  # a player's
    candidates: Marks | None  # a player's; they never bind the solver
    # Corner marks need not list all that is possible. Highlights are colours, by number.
    corner_marks: Marks | None = field(metadata={"is_new": True})  # for a journal's fingerprint
    highlights: Marks | None = field(metadata={"is_new": True})
    solution: Grid | None  # as the file states it; `check` compares, and `solve` ignores it
    credits: Credits
    unread: tuple[str, ...] = field(compare=False)  # what its reader could not account for

    def __init__(
        self,
        givens: Rows,
        rules: "Iterable[Rule | every_rule.Predicate]" = (),
        *,
        symbols: Iterable[str] | None = None,
        entries: Rows | None = None,
        candidates: MarkRows | None = None,
        corner_marks: MarkRows | None = None,
        highlights: MarkRows | None = None,
        solution: Rows | None = None,
        credits: Credits | None = None,
        unread: tuple[str, ...] = (),
    ) -> None:
        grid = as_grid(givens, _("the puzzle"))
        size = len(grid)
        entered = None if entries is None else as_grid(entries, _("the entries"), size)
        stated = self._all_rules(size, _as_rules(rules, size))
        ordered = sorted(
            dict.fromkeys(stated), key=lambda rule: _PLACES.get(rule.type, len(_PLACES))
        )
        vars(self).update(
            givens=grid,
            rules=tuple(ordered),
            symbols=numbers(size) if symbols is None else as_symbols(symbols, size),
            entries=entered if entered and any(map(any, entered)) else None,
            candidates=_any_marks(candidates, _("the candidates"), size, size),
            corner_marks=_any_marks(corner_marks, _("the corner marks"), size, size),
            highlights=_any_marks(highlights, _("the highlights"), size, HIGHLIGHTS),
            solution=None if solution is None else as_grid(solution, _("the solution"), size),
            credits=credits or Credits(),
            unread=unread,
        )
        geometry = self._geometry()  # refuses a rule that does not fit
        if symbols is not None and (rule := geometry.counting_rule()):
            self.require_countable(_("the rule {type}").format(type=repr(rule.type)))

    def require_countable(self, counter: str) -> None:
        """Refuse a symbol that looks like one number, and that `counter` takes for another."""
        for value, symbol in enumerate(self.symbols, 1):
            if symbol.isdecimal() and symbol.lstrip("0") != str(value):
                cause = _(
                    "{counter} counts from 1 to {size}, so the symbol {symbol} would stand for "
                    "{value}; use the numbers from 1, or letters"
                )
                raise IllegalError(
                    cause.format(
                        counter=counter, size=self.size, symbol=quoted(symbol), value=value
                    )
                )

    @staticmethod
    def _all_rules(size: int, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        """Return the rules with any that the family implies, such as a Sudoku's boxes."""
        return rules

    def _geometry(self) -> Geometry:
        """Return the geometry. It leaves out `Allowed`, so that all Sukaku share one."""
        rules = self.rules
        return geometry_of(self.size, tuple([r for r in rules if type(r) is not Allowed]))

    @cached_property
    def board(self) -> Board:
        bans = [rule.masks() for rule in self.rules if type(rule) is Allowed]
        allowed = tuple(reduce(int.__and__, masks) for masks in zip(*bans, strict=True))
        return Board(self._geometry(), packed(self.givens), allowed or None)

    def further_rules(self) -> dict[str, str]:
        usual = Boxes.usual(self.size) if self.family == "sudoku" else None
        return {} if self.rules == (usual,) else {rule.type: rule.phrase() for rule in self.rules}

    def symbol(self, value: int) -> str:
        return self.symbols[value - 1]

    def position(self) -> Grid:
        """Return the clues and the player's entries as one grid."""
        return tuple(
            tuple(entry or given for entry, given in zip(*rows, strict=True))
            for rows in zip(self.entries or self.givens, self.givens, strict=True)
        )

    def position_in(self, symbols: tuple[str, ...]) -> Grid:
        """Return `position` with its values renumbered for another order of the same symbols."""
        if {*self.symbols} != {*symbols}:
            return self.position()
        values = [None, *(symbols.index(symbol) + 1 for symbol in self.symbols)]
        return tuple(tuple(values[value or 0] for value in row) for row in self.position())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Return the clues as an array, with NaN for an empty cell."""
        import numpy as np

        return np.array([[value or np.nan for value in row] for row in self.givens], dtype)

    def filled(self, grid: Grid) -> Self:
        """Return the puzzle whose clues are this grid, without any `Allowed` rule."""
        rules = tuple(rule for rule in self.rules if not isinstance(rule, Allowed))
        return replace(super().filled(grid), rules=rules)

    def figure(self) -> Figure:
        doubtful = self.doubtful
        cells = cells_at(range(self.size**2), self.size) if doubtful else ()
        rings = [cell for cell in cells if str(cell) in doubtful]
        scene = picture.scene(self, self.entries, rings=rings, marks=picture.marks_of(self))
        return picture.figure(self, [scene])

    def to_json(self) -> stored.Record:
        rules = [rule.to_json() for rule in self.rules]
        return self.stored(puzzle=self.givens, symbols=self.symbols, rules=rules)

    @classmethod
    def from_json(cls, record: stored.Record) -> Self:
        credits = stored.read_header(record, cls.family)
        if "puzzle" not in record:
            raise UnreadableError(_("the record has no `puzzle`"))
        rules = record.get("rules") or []
        if not isinstance(rules, list):
            raise UnreadableError(_("`{key}` must be a list").format(key="rules"))
        others: stored.Record = {key: record.get(key) for key in ("symbols", *WORK, "solution")}
        said = about(record, credits, "puzzle", "rules", *others)
        return cls(record["puzzle"], rules_from_json(rules), **said | others)


P = TypeVar("P", bound=Puzzle)


def _any_marks(rows: MarkRows | None, what: str, size: int, most: int) -> Marks | None:
    marks = None if rows is None else as_marks(rows, what, size, most)
    return marks if marks and any(map(any, marks)) else None


def _as_rules(given: Iterable[object], size: int) -> tuple[Rule, ...]:
    """Check a caller's rules, and turn each predicate into its table."""
    rules = []
    for rule in given:
        if not isinstance(rule, Rule):
            if not isinstance(rule, every_rule.Predicate):
                raise IllegalError(_("{rule} is not a rule").format(rule=quoted(rule)))
            rule = rule.fitted(size)
        elif type(rule) is Allowed:
            rule.require_fit(Frame(size))
        rules.append(rule)
        if len(rules) > MAX_RULES:
            cause = _("the puzzle has over {most} rules, which is the limit")
            raise LimitError(cause.format(most=grouped(MAX_RULES)))
    return tuple(rules)


@lru_cache
def numbers(size: int) -> tuple[str, ...]:
    """Return the usual symbols: "1", "2" and so on."""
    return tuple(str(value) for value in range(1, size + 1))


def as_symbols(symbols: Iterable[str], size: int) -> tuple[str, ...]:
    """Check the symbols that a caller gave, and return them as a tuple."""
    if symbols == numbers(size):
        return numbers(size)
    if not isinstance(symbols, Iterable):
        raise IllegalError(_("the symbols must be a list"))
    alphabet = tuple(map(str, symbols))
    if len(alphabet) != size:
        cause = _("a {size}x{size} grid needs {size} symbols, not {n}")
        raise IllegalError(cause.format(size=size, n=len(alphabet)))
    for place, symbol in enumerate(alphabet):
        if symbol in alphabet[:place]:
            cause = _("the symbol {symbol} is listed twice")
            raise IllegalError(cause.format(symbol=quoted(symbol)))
        if not symbol or " " in symbol or not symbol.isprintable() or _RESERVED & set(symbol):
            raise IllegalError(_("{symbol} can't be a symbol").format(symbol=quoted(symbol)))
    return alphabet
