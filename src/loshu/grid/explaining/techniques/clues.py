"""Techniques that look at one part of a variant's rules: a cage, a line, a dot or a leftover."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from loshu.grid.constraints import Sum, set_of
from loshu.grid.explaining.techniques.deduction import Deduction, Ruled
from loshu.grid.explaining.techniques.layout import bit, members, values_of
from loshu.grid.explaining.techniques.parts import Masks, Part, combinations_for, narrowed
from loshu.grid.explaining.techniques.position import Found, Position

_MOST_SEEN = 5  # places that a cell outside their house can all see


class Look(NamedTuple):
    """A part that rules out some candidate, with its candidates before and after."""

    part: Part
    before: Masks
    after: Masks
    empty: int  # the number of its empty cells

    def is_simple(self) -> bool:
        """Return True if a solver has few cases to go through."""
        if self.part.kind == "combinations" and self.empty > 2:
            own = self.part.constraint
            if self.part.is_cage and isinstance(own, Sum):
                return len(combinations_for(self.after, own.total)) <= 2
            return self.empty <= 3
        return self.part.kind in ("cell", "bounds", "pairs", "combinations") or self.empty <= 4

    def decides(self) -> bool:
        """Return True if it has one empty cell, and leaves that one value."""
        return self.empty == 1 and sum(mask.bit_count() for mask in self.after) == len(self.after)

    def settled(self) -> list[tuple[int, int]]:
        """Return the cells, with their masks, that a clue on a whole line brings down to one value.

        A solver writes such a value in, and does not list all else that the clue rules out.
        """
        part = self.part
        if len(part.cells) < part.geometry.size or isinstance(part.constraint, Sum):
            return []
        changes = zip(part.cells, self.before, self.after, strict=True)
        return [(cell, new) for cell, old, new in changes if new != old and new.bit_count() == 1]


Test = Callable[[Look], bool]


def _looks(p: Position, of_leftovers: bool) -> list[Look]:
    """Return the parts that rule out something, the quickest to see first."""
    looks = [
        Look(part, masks, after, (part.bits & p.unsolved).bit_count())
        for part, masks in p.parts()
        if (part.kind == "leftover") == of_leftovers
        if (after := narrowed(part, masks)) and after != masks
    ]
    return sorted(looks, key=lambda look: (not look.settled(), look.empty, len(look.part.sources)))


def _deductions(p: Position, of_leftovers: bool, test: Test) -> Found:
    for look in filter(test, p.cached(_looks, of_leftovers)):
        premise, left = Ruled(look.part, look.before), zip(look.part.cells, look.after, strict=True)
        if look.decides():
            yield Deduction((premise,), place=sum((p.candidates(1 << c, m) for c, m in left), ()))
        elif settled := look.settled():
            yield Deduction((premise,), place=p.candidates(1 << settled[0][0], settled[0][1]))
        else:
            yield Deduction(
                (premise,), sum((p.candidates(1 << c, ~m) for c, m in sorted(left)), ())
            )


def last_cell(p: Position) -> Found:
    """Find the clues that have one empty cell, and leave it one value."""
    return _deductions(p, False, Look.decides)


def simple(kind: str, p: Position) -> Found:
    """Find what the clues of one kind rule out, where that takes few cases."""
    return _deductions(p, False, lambda look: look.part.kind == kind and look.is_simple())


def many_cases(p: Position) -> Found:
    return _deductions(p, False, lambda look: not look.is_simple())


def leftovers(p: Position, *, most_empty: int, most_units: int = 99) -> Found:
    """Find what the innies and outies of so many units rule out, with so many cells empty."""
    return _deductions(
        p, True, lambda look: look.empty <= most_empty and len(look.part.units or ()) <= most_units
    )


def last_candidate(p: Position) -> Found:
    """Find the naked singles in cells that a clue makes a solver keep pencil marks for."""
    marked = set_of(
        cell for part, _masks in p.parts() if part.kind != "leftover" for cell in part.cells
    )
    for cell in members(p.with_count(1) & marked):
        yield Deduction((p.in_cell(cell),), place=p.candidates(1 << cell))


def _short_parts(p: Position) -> Iterator[tuple[Part, Masks]]:
    """Yield the parts in which a solver would ask which values they must hold."""
    for part, masks in p.parts():
        if (part.kind != "leftover" or part.is_cage) and len(part.cells) < p.size:
            yield part, masks


@lru_cache(maxsize=1 << 12)
def _required_values(part: Part, masks: Masks) -> list[int]:
    """Return the values, not yet placed there, without which the part can't be filled."""
    values = {value for mask in masks for value in values_of(mask) if bit(value) not in masks}
    lacking = ((value, tuple([mask & ~bit(value) for mask in masks])) for value in sorted(values))
    return [value for value, fewer in lacking if narrowed(part, fewer) is None]


def required(p: Position) -> Found:
    """Find a value that a clue must hold, and the cells that see all its places there."""
    for part, masks in _short_parts(p):
        for value in _required_values(part, masks):
            if (spots := p.places[value] & part.bits) and (remove := p.seeing(spots, value)):
                yield Deduction((Ruled(part, masks),), remove, details=(value,))


def claimed(p: Position) -> Found:
    """Find a value whose places in a house all lie in one clue, and what that then rules out."""
    parts = list(_short_parts(p))
    most = max((len(part.cells) for part, _masks in parts), default=0)
    for house, value in product(p.layout.houses, p.all_values):
        if 1 < (spots := p.places[value] & house.bits).bit_count() <= most:
            for part, masks in [each for each in parts if not spots & ~each[0].bits]:
                kept = sorted(_kept_with(part, masks, value, spots).items())
                if remove := sum((p.candidates(1 << cell, ~mask) for cell, mask in kept), ()):
                    yield Deduction((p.in_house(house, value), Ruled(part, masks)), remove)


def _kept_with(part: Part, masks: Masks, value: int, spots: int) -> dict[int, int]:
    """Return by cell the candidates that the part can use, if one of the spots has the value."""
    kept = dict.fromkeys(part.cells, 0)
    for spot in members(spots):
        placed = tuple(
            [bit(value) if c == spot else m for c, m in zip(part.cells, masks, strict=True)]
        )
        for cell, mask in zip(part.cells, narrowed(part, placed) or (), strict=False):
            kept[cell] |= mask
    return kept


def seen_by_all(p: Position) -> Found:
    """Find the cells that see every place of a value in a house, by a cage or a chess move."""
    for house in p.layout.houses:
        for value in p.all_values:
            spots = p.places[value] & house.bits
            if 1 < spots.bit_count() <= _MOST_SEEN and (remove := p.seeing(spots, value)):
                yield Deduction((p.in_house(house, value),), remove)
