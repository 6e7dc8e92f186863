"""As many cells of a unit as values, which take each other up."""

from collections.abc import Iterator
from functools import partial

from loshu.core.messages import _, listed
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.layout import House, members, values_of
from loshu.sudoku.explaining.techniques.position import Found, Position
from loshu.sudoku.explaining.techniques.words import Told, Words, cells_of, place_of, values_in


def unions(sets: tuple[int, ...], count: int, most: int, least: int = 2) -> list[tuple[int, int]]:
    """Each choice of `count` sets, as bits of their indices, whose union has at most `most`."""
    fit = [(1 << i, bits) for i, bits in enumerate(sets) if least <= bits.bit_count() <= most]
    choices = [(0, 0)] if len(fit) >= count else []
    for _round in range(count):
        choices = [
            (chosen | index, union | bits)
            for chosen, union in choices
            for index, bits in fit
            if index > chosen and (union | bits).bit_count() <= most
        ]
    return choices


def tight(p: Position, sets: tuple[int, ...], count: int) -> list[tuple[int, int]]:
    """Most units don't change between two steps, so the position remembers the answers."""
    if (found := p.tight_sets.get((sets, count))) is None:
        found = [pair for pair in unions(sets, count, count) if pair[1].bit_count() == count]
        p.tight_sets[sets, count] = found
    return found


Tables = list[tuple[House, int, tuple[int, ...]]]
"""Each house with its number of empty cells, and its cells' masks or its values' places."""


def _masks(p: Position) -> Tables:
    mask, unsolved = p.masks.__getitem__, p.unsolved
    return [
        (h, (h.bits & unsolved).bit_count(), tuple(map(mask, h.cells))) for h in p.layout.houses
    ]


def _places(p: Position) -> Tables:
    places, unsolved = p.places[1:], p.unsolved
    return [
        (h, (h.bits & unsolved).bit_count(), tuple(map(h.bits.__and__, places)))
        for h in p.layout.houses
    ]


def _naked_sets(p: Position, count: int) -> Iterator[tuple[House, int, int]]:
    """Each with its house, cells and values."""
    for house, empty, masks in p.shared(_masks):
        # With fewer empty cells, the others are a smaller hidden set.
        if empty >= (2 * count if p.classic else count):
            for chosen, mask in tight(p, masks, count):
                yield house, sum(1 << house.cells[at] for at in members(chosen)), mask


def _hidden_sets(p: Position, count: int, least_empty: int) -> Iterator[tuple[House, int, int]]:
    for house, empty, places in p.shared(_places):
        if empty >= least_empty:
            for mask, cells in tight(p, places, count):
                yield house, cells, mask


def naked(count: int, p: Position) -> Found:
    for house, cells, mask in _naked_sets(p, count):
        if remove := p.live(house.bits & ~cells, mask):
            yield Deduction(tuple(map(p.in_cell, members(cells))), remove)


def locked(count: int, p: Position) -> Found:
    """A naked set in two units at once, which clears something from each."""
    for house, cells, mask in _naked_sets(p, count):
        first, *others = p.layout.holding(cells)
        if house is first and others and p.live(first.bits & ~others[0].bits, mask):
            remove = p.live(p.layout.seeing(cells), mask)
            if len(remove) > len(p.live(first.bits & ~cells, mask)):
                yield Deduction(tuple(map(p.in_cell, members(cells))), remove)


def tell_naked(d: Deduction, w: Words) -> Told:
    cells = cells_of(d.options)
    cleared = {w.layout.index(candidate.cell) for candidate in d.remove}
    units = [unit for unit in w.shared_units(cells) if cleared & {*unit.cells}]
    units = [unit for unit in units if cleared <= {*unit.cells}][:1] or units
    text = _("{cells} can hold only {symbols}, and leave none of those for other cells {in_unit}.")
    yield text.format(
        cells=listed(cells),
        symbols=w.all_of(values_in(d.options)),
        in_unit=listed(unit.where() for unit in units),
    )


def hidden(count: int, p: Position) -> Found:
    for house, cells, mask in _hidden_sets(p, count, 2 * count + 1 if p.classic else count):
        if remove := p.live(cells, ~mask):
            yield Deduction(tuple(map(partial(p.in_house, house), values_of(mask))), remove)


def direct_hidden(count: int, p: Position) -> Found:
    for house, cells, mask in _hidden_sets(p, count, count + 1):
        for value in p.all_values:
            spots = p.places[value] & house.bits
            if spots & cells and (spots & ~cells).bit_count() == 1:
                premises = tuple(p.in_house(house, v) for v in (*values_of(mask), value))
                yield Deduction(premises, place=p.live(spots & ~cells, 1 << value - 1))


def tell_hidden(d: Deduction, w: Words) -> Told:
    premises = d.options[:-1] if d.place else d.options
    in_unit = place_of(premises[0])
    text = _("The only places for {symbols} {in_unit} are {cells}, which have no room for more.")
    text = text.format(
        symbols=w.all_of(values_in(premises)), cells=listed(cells_of(premises)), in_unit=in_unit
    )
    for _cell, value in d.place:
        single = _("That leaves one place for {symbol} {in_unit}.")
        text += " " + single.format(symbol=w.symbol(value), in_unit=in_unit)
    yield text
