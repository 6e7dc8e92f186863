"""Aligned exclusion: list the ways to fill two or three cells, and strike out the impossible.

A way is impossible if it repeats a value in a house, or uses up every candidate of a *witness*: a
cell that sees all of the group. A candidate that is in no remaining way is removed.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations, product
from operator import and_, or_

from loshu.core.messages import _, listed
from loshu.grid.constraints import set_of
from loshu.grid.explaining.techniques.deduction import Deduction, Options
from loshu.grid.explaining.techniques.layout import bit, members, values_of
from loshu.grid.explaining.techniques.position import Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words
from loshu.steps.step import Candidate


class _Fillings:
    """Sets of the ways to fill `count` cells, each set an int with a bit for each way."""

    def __init__(self, size: int, count: int) -> None:
        ways = list(product(range(1, size + 1), repeat=count))
        self._one = [
            [int("".join("01"[way[at] == v] for way in ways), 2) for v in range(size + 1)]
            for at in range(count)
        ]
        self.within = lru_cache(1 << 12)(self._within)
        self.using = lru_cache(1 << 12)(self._using)
        self.repeating = {
            (i, j): reduce(or_, map(and_, self._one[i], self._one[j]))
            for i, j in combinations(range(count), 2)
        }

    def _within(self, at: int, mask: int) -> int:
        """Return the ways in which cell number `at` has a value of the mask."""
        return reduce(or_, (self._one[at][value] for value in values_of(mask)), 0)

    def _using(self, mask: int) -> int:
        """Return the ways that use every value of the mask."""
        return reduce(and_, (reduce(or_, (one[v] for one in self._one)) for v in values_of(mask)))


_fillings = cache(_Fillings)


def _groups(p: Position, count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield groups of cells, each with the set of cells of few candidates that see them all."""
    small = p.with_count(2) | (p.with_count(3) if count == 3 else 0)
    near = [peers & small for peers in p.layout.peers]
    for a, b in combinations(members(p.unsolved), 2):
        if (common := near[a] & near[b]).bit_count() < 2:
            continue
        if count == 2:
            yield (a, b), common
            continue
        thirds = (near[a] | near[b]) & ~(1 << a | 1 << b)
        for house in p.layout.holding(common | 1 << a | 1 << b):  # that would be just a subset
            thirds &= ~house.bits
        for c in members(thirds):
            is_repeat = c < b and (near[a] | near[c]) >> b & 1
            if not is_repeat and (common & near[c]).bit_count() >= 2:
                yield (a, b, c), common & near[c]
        p.deadline.check()


def exclusion(count: int, p: Position) -> Found:
    """Find aligned pair or triple exclusions."""
    masks, peers, fillings = p.masks, p.layout.peers, _fillings(p.size, count)
    for cells, neighbours in _groups(p, count):
        beyond = ~(masks[cells[0]] | masks[cells[1]] | masks[cells[-1]])
        witnesses = [cell for cell in members(neighbours) if not masks[cell] & beyond]
        if not witnesses or p.layout.holding(set_of([*cells, *witnesses])):
            continue
        ways = -1
        for at, cell in enumerate(cells):
            ways &= fillings.within(at, masks[cell])
        for cell in witnesses:
            ways &= ~fillings.using(masks[cell])
        for (i, j), repeats in fillings.repeating.items():
            if peers[cells[i]] >> cells[j] & 1:
                ways &= ~repeats
        remove = tuple(
            p.layout.candidates[cell][value]
            for at, cell in enumerate(cells)
            for value in values_of(masks[cell])
            if not ways & fillings.within(at, bit(value))
        )
        if remove:
            yield Deduction(tuple(map(p.in_cell, (*cells, *witnesses))), remove)


def describe(count: int, d: Deduction, w: Words) -> Paragraphs:
    group, witnesses = d.options[:count], d.options[count:]
    text = _("Each of them sees {cells}.").format(cells=listed(o.cells[0] for o in witnesses))
    yield f"{w.facts(group)} {text} {w.facts(witnesses)}"
    for candidate in d.remove:
        yield w.suppose(candidate)
        others = [o.candidates() for o in group if candidate.cell not in o.cells]
        for rest in product(*others):
            yield "  " + _why_not(candidate, rest, witnesses, w)


def _why_not(
    assumed: Candidate, rest: tuple[Candidate, ...], witnesses: list[Options], w: Words
) -> str:
    """Say why one way to fill the group is impossible."""
    way, tried = (assumed, *rest), listed(map(w.short, rest))
    for a, b in combinations(way, 2):
        if a.value == b.value and w.sees(a.cell, b.cell):
            text = _("With {candidates}, {symbol} comes twice {in_unit}.")
            return text.format(
                candidates=tried, symbol=w.symbol(a.value), in_unit=w.where_both(a.cell, b.cell)
            )
    emptied = next(o for o in witnesses if {*o.values} <= {value for _cell, value in way})
    return _("With {candidates}, {clash}.").format(candidates=tried, clash=w.contradiction(emptied))
