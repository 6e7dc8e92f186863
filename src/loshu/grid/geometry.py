"""A puzzle's rules as the solvers see them: units, and any further constraints.

Here and in the solvers a cell is its index, row by row from 0, and a grid is `bytes`, with values
from 1 and 0 for empty. A *set of cells* is an int, with bit i for cell i.
"""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from loshu import _native
from loshu.core.errors import LimitError
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_VARIANT_SIZE
from loshu.core.messages import _
from loshu.grid import engine
from loshu.grid.constraints import (
    AllDifferent,
    Automaton,
    Constraint,
    Sum,
    Unit,
    set_of,
    too_many_cases,
)
from loshu.grid.rules.frame import Frame
from loshu.grid.rules.rule import Rule, UnitRule

_OUT_OF_REACH = 10**8  # of any sum, and yet no trouble for a solver's arithmetic


class Clash(NamedTuple):
    """Two cells of a unit that hold the same value."""

    first: int
    second: int
    unit: Unit


class Imposed(NamedTuple):
    """A constraint, with the rule that it is part of."""

    rule: Rule
    constraint: Constraint


@frozen()
class Geometry:
    """The `rules` that apply. They are those of the frame, unless a diagnosis has left some out."""

    frame: Frame
    rules: tuple[Rule, ...]

    @classmethod
    def of(cls, size: int, rules: Iterable[Rule]) -> "Geometry":
        """Return the geometry of rules that are known to fit. `geometry_of` checks them."""
        own = tuple(rules)
        return cls(Frame(size, own), own)

    @property
    def size(self) -> int:
        return self.frame.size

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The rows, the columns, and then any others."""
        return (*_lines(self.size), *(u for rule in self.rules for u in rule.units(self.frame)))

    @cached_property
    def variant_rules(self) -> tuple[Rule, ...]:
        """The rules that are more than units."""
        return tuple([rule for rule in self.rules if UnitRule not in type(rule).__mro__])

    @cached_property
    def constraints(self) -> tuple[Imposed, ...]:
        """All that the rules ask beyond their units."""
        imposed = []
        for rule in self.variant_rules:
            try:
                for each in rule.constraints(self.frame):
                    if isinstance(each, Sum) and abs(each.total) > _OUT_OF_REACH:
                        each = each._replace(total=_OUT_OF_REACH)
                    if isinstance(each, Automaton) and each.is_too_large():
                        raise too_many_cases(rule.called())
                    imposed.append(Imposed(rule, each))
            except LimitError:
                raise too_many_cases(rule.called()) from None
        return tuple(imposed)

    @cached_property
    def peers(self) -> list[int]:
        """For each cell, the set of other cells that can't have the same value."""
        groups = (each for _rule, each in self.constraints if isinstance(each, AllDifferent))
        return _with_groups(_peers(self.size, self.units), groups)

    @cached_property
    def solver(self) -> _native.GridSolver:
        return engine.solver(self.size, self.units, [each for _rule, each in self.constraints])

    @cached_property
    def sums(self) -> dict[int, engine.GroupedSum]:
        """The sums among the constraints, and then those that follow from them, by place."""
        return engine.sums_of(self.solver, self.units)

    @property
    def packed(self) -> "array[int]":
        return engine.packed_units(self.units)

    def counting_rule(self) -> Rule | None:
        """Return a rule that treats the values as numbers, if there is one."""
        return next((rule for rule in self.variant_rules if not rule.is_blind), None)

    def keeping(self, rules: Iterable[Rule]) -> "Geometry":
        """Return the geometry with only these rules. An `unmarked` still knows of every mark."""
        return Geometry(self.frame, tuple(rules))

    def clashes(self, grid: bytes) -> Iterator[Clash]:
        """Yield each repeat of a value within a unit."""
        for unit in self.units:
            seen: dict[int, int] = {}
            for cell in unit.cells:
                if grid[cell] and (first := seen.setdefault(grid[cell], cell)) != cell:
                    yield Clash(first, cell, unit)

    def broken(self, grid: bytes) -> Iterator[Rule]:
        """Yield each rule beyond the units that the filled cells break, by its plain `holds`."""
        if self.variant_rules:
            filled = {cell: v for cell, v in zip(self.frame.cells, grid, strict=True) if v}
            yield from (rule for rule in self.variant_rules if not rule.holds(filled, self.frame))

    def __hash__(self) -> int:
        return hash((self.size, len(self.rules), self.rules[-1:]))  # there may be very many rules

    def __reduce__(self) -> tuple[object, ...]:
        return Geometry, (self.frame, self.rules)  # without the native solver


@lru_cache(maxsize=64)
def geometry_of(size: int, rules: tuple[Rule, ...]) -> Geometry:
    """Return the geometry of these rules. Raises IllegalError if one does not fit."""
    geometry = Geometry.of(size, rules)
    if size > MAX_VARIANT_SIZE and geometry.variant_rules:
        cause = _("the rule {type} works up to size {most}, and the grid has {size}")
        raise LimitError(
            cause.format(
                type=repr(geometry.variant_rules[0].type), most=MAX_VARIANT_SIZE, size=size
            )
        )
    for rule in rules:
        rule.require_fit(geometry.frame)
    return geometry


@lru_cache
def _lines(size: int) -> list[Unit]:
    cells = range(size * size)
    rows = [Unit("row", r + 1, tuple(cells[r * size : (r + 1) * size])) for r in range(size)]
    return rows + [Unit("column", c + 1, tuple(cells[c::size])) for c in range(size)]


@lru_cache(maxsize=16)
def _peers(size: int, units: tuple[Unit, ...]) -> list[int]:
    return _with_groups([0] * size**2, units)


def _with_groups(peers: list[int], groups: Iterable[Unit | AllDifferent]) -> list[int]:
    """Return a copy of `peers`, in which the cells of each group also see one another."""
    peers = peers.copy()
    for group in groups:
        cells = set_of(group.cells)
        for cell in group.cells:
            peers[cell] |= cells ^ 1 << cell
    return peers
