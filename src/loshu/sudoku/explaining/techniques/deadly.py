"""Deadly patterns: cells that would give a second solution, were it not for their guardians."""

from collections.abc import Iterator
from typing import NamedTuple

from loshu.sudoku.explaining.techniques.deduction import Deadly
from loshu.sudoku.explaining.techniques.layout import House, bit, members, set_of, values_of
from loshu.sudoku.explaining.techniques.position import Position

_LONGEST_LOOP = 14


class Pattern(NamedTuple):
    pairs: dict[int, int]  # by cell, the mask of its two deadly values
    guardians: dict[int, int]  # by cell, the mask of its other candidates, if it has any

    @property
    def guarded(self) -> int:
        return set_of(self.guardians)

    @property
    def extras(self) -> int:
        mask = 0
        for extra in self.guardians.values():
            mask |= extra
        return mask

    def premise(self, p: Position) -> Deadly:
        cells = sorted(self.pairs)
        return Deadly(
            tuple(p.layout.cells[cell] for cell in cells),
            tuple(values_of(self.pairs[cell]) for cell in cells),
            tuple(c for cell in cells for c in p.live(1 << cell, ~self.pairs[cell])),
        )


def _pattern(p: Position, pairs: dict[int, int]) -> Pattern:
    extras = {cell: p.masks[cell] & ~pair for cell, pair in pairs.items()}
    return Pattern(pairs, {cell: extra for cell, extra in extras.items() if extra})


def _closures(p: Position, start: int, pool: int, longest: int, guards: int) -> Iterator[int]:
    """Sets of cells from the pool that have, in each unit, none or one cell of each of two sides.

    More than `guards` of them may have guardians only if those are all one value.
    """
    masks, pair, peers, houses_of = p.masks, p.masks[start], p.layout.peers, p.layout.houses_of

    def grow(
        cells: list[tuple[int, int]], chosen: int, free: list[int], extras: int
    ) -> Iterator[int]:
        wanted: tuple[House, int] | None = next(
            ((h, 1 - side) for c, side in cells for h in houses_of[c] if h.bits & chosen == 1 << c),
            None,
        )
        if not wanted:
            yield chosen
        elif len(cells) < longest:
            house, side = wanted
            for cell in members(free[side] & house.bits & ~chosen):
                more = extras | masks[cell] & ~pair
                if more & more - 1 and ((chosen | 1 << cell) & guarded).bit_count() > guards:
                    continue
                left = free.copy()
                left[side] &= ~peers[cell]
                yield from grow([*cells, (cell, side)], chosen | 1 << cell, left, more)

    guarded = set_of(cell for cell in members(pool) if masks[cell] & ~pair)
    return grow([(start, 0)], 1 << start, [pool & ~peers[start], pool], 0)


def _from_pairs(p: Position, is_whole: bool, longest: int, guards: int) -> list[Pattern]:
    """Each has a cell with just the two values. If whole, its other cells have both too."""
    patterns: list[Pattern] = []
    starts = 0
    for start in members(p.with_count(2)):
        a, b = values_of(pair := p.masks[start])
        pool = p.places[a] & p.places[b]
        if not is_whole:  # a candidate that a deduction has removed would still be part of the twin
            pool = p.allowed[a] & p.allowed[b] & (p.places[a] | p.places[b])
        pool &= ~(starts & p.places[a] & p.places[b])
        starts |= 1 << start
        if pool.bit_count() >= 4:
            p.deadline.check()
            closures = _closures(p, start, pool, longest, guards)
            patterns += (_pattern(p, dict.fromkeys(members(cells), pair)) for cells in closures)
    return [pattern for pattern in patterns if pattern.guardians]


def _whole(p: Position) -> list[Pattern]:
    return _from_pairs(p, True, _LONGEST_LOOP, 2)


def rectangles(p: Position) -> list[Pattern]:
    if p.classic:
        return [pattern for pattern in p.shared(_whole) if len(pattern.pairs) == 4]
    return _from_pairs(p, False, 4, 3)


def loops(p: Position) -> list[Pattern]:
    return [pattern for pattern in p.shared(_whole) if len(pattern.pairs) > 4]


def graves(p: Position) -> list[Pattern]:
    """The whole grid, if without some guardians each cell and each value has two options."""
    pairs = {cell: p.masks[cell] for cell in members(p.unsolved)}
    crowded = p.unsolved & ~p.with_count(2)
    for value, places in enumerate(p.places):
        for house in p.layout.houses if places else ():
            if (spots := places & house.bits).bit_count() not in (0, 2):
                if not spots & crowded:
                    return []
                if (spots & crowded).bit_count() == 1:
                    pairs[(spots & crowded).bit_length() - 1] &= ~bit(value)
    if any(pair.bit_count() != 2 for pair in pairs.values()):
        return []
    for house in p.layout.houses:
        values = [value for cell in house.cells for value in values_of(pairs.get(cell, 0))]
        if any(values.count(value) != 2 for value in values):
            return []
    return [_pattern(p, pairs)] if crowded else []
