"""A value whose places in one unit all lie in another."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.layout import House, bit
from loshu.sudoku.explaining.techniques.position import Found, Position
from loshu.sudoku.explaining.techniques.words import Told, Words, cells_of, place_of

Locked = list[tuple[House, int, int]]
"""Each with its house, its value, and the cells that it clears."""


def _locked(p: Position, houses: Sequence[House]) -> Iterator[tuple[House, int, int]]:
    houses_of = p.layout.houses_of
    for value, places in enumerate(p.places):
        for house in houses if places else ():
            if (spots := places & house.bits).bit_count() > 1:
                for _unit, bits, _cells in houses_of[spots.bit_length() - 1]:
                    if spots & bits == spots and (others := places & bits) != spots:
                        yield house, value, others ^ spots


def _in_boxes(p: Position) -> Locked:
    return list(_locked(p, p.layout.boxes))


def _in_lines(p: Position) -> Locked:
    return list(_locked(p, p.layout.lines))


def _clearing(p: Position, locked: Locked) -> Found:
    for house, value, cleared in locked:
        yield Deduction((p.in_house(house, value),), p.live(cleared, bit(value)))


def _placing(p: Position, locked: Locked, houses: Sequence[House]) -> Found:
    """Clearing the cells leaves a hidden single, which a player sees without pencil marks."""
    for house, value, cleared in locked:
        for other in houses:
            spots = p.places[value] & other.bits
            is_alike = other.unit.kind == house.unit.kind
            if is_alike and spots & cleared and (spots & ~cleared).bit_count() == 1:
                premises = p.in_house(house, value), p.in_house(other, value)
                yield Deduction(premises, place=p.live(spots & ~cleared, bit(value)))


def pointing(p: Position) -> Found:
    return _clearing(p, p.shared(_in_boxes))


def claiming(p: Position) -> Found:
    return _clearing(p, p.shared(_in_lines))


def direct_pointing(p: Position) -> Found:
    return _placing(p, p.shared(_in_boxes), p.layout.boxes)


def direct_claiming(p: Position) -> Found:
    return _placing(p, p.shared(_in_lines), p.layout.lines)


def tell(d: Deduction, w: Words) -> Told:
    locked, *single = d.options
    cleared = [c.cell for c in d.remove] or {*cells_of(single)} - {d.place[0].cell}
    covers = [u for u in w.shared_units(locked.cells) if u != locked.unit]
    cover = max(covers, key=lambda u: sum(w.layout.index(cell) in u.cells for cell in cleared))
    fields = {"symbol": w.all_of(locked.values), "in_cover": cover.where()}
    text = _("Each of those cells is {in_cover}, so no other cell {in_cover} can be {symbol}.")
    sentences = [w.facts([locked]), text.format(**fields)]
    for options in single:
        text = _("That leaves one place for {symbol} {in_unit}.")
        sentences.append(text.format(in_unit=place_of(options), **fields))
    yield " ".join(sentences)
