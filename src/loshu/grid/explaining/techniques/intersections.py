"""Locked candidates: a value whose places in one house all lie in a second house.

The value can't go anywhere else in the second. That is *pointing* where the first house is of the
`kind` "box", and *claiming* where it is a "line".
"""

from loshu.core.messages import _
from loshu.grid.explaining.techniques.deduction import Deduction, cited_cells
from loshu.grid.explaining.techniques.layout import House, bit
from loshu.grid.explaining.techniques.position import Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words


def _locked(p: Position, kind: str) -> list[tuple[House, int, int]]:
    """Return each house and value that is locked, with the cells that lose the value."""
    found, houses_of = [], p.layout.houses_of
    houses = p.layout.boxes if kind == "box" else p.layout.lines
    for value, places in enumerate(p.places):
        for house in houses if places else ():
            if (spots := places & house.bits).bit_count() > 1:
                for _unit, bits, _cells in houses_of[spots.bit_length() - 1]:
                    if spots & bits == spots and (others := places & bits) != spots:
                        found.append((house, value, others ^ spots))
    return found


def locked_candidates(kind: str, p: Position) -> Found:
    """Find pointing or claiming, as removals."""
    for house, value, cleared in p.cached(_locked, kind):
        yield Deduction((p.in_house(house, value),), p.candidates(cleared, bit(value)))


def direct(kind: str, p: Position) -> Found:
    """Find pointing or claiming that leaves a hidden single, which needs no pencil marks."""
    for house, value, cleared in p.cached(_locked, kind):
        for other in p.layout.boxes if kind == "box" else p.layout.lines:
            spots = p.places[value] & other.bits
            is_alike = other.unit.kind == house.unit.kind
            if is_alike and spots & cleared and (spots & ~cleared).bit_count() == 1:
                premises = p.in_house(house, value), p.in_house(other, value)
                yield Deduction(premises, place=p.candidates(spots & ~cleared, bit(value)))


def describe(d: Deduction, w: Words) -> Paragraphs:
    locked, *single = d.options
    cleared = [c.cell for c in d.remove] or {*cited_cells(single)} - {d.place[0].cell}
    covers = [u for u in w.shared_units(locked.cells) if u != locked.unit]
    cover = max(covers, key=lambda u: sum(w.layout.index(cell) in u.cells for cell in cleared))
    fields = {"symbol": w.all_of(locked.values), "in_cover": cover.where()}
    text = _("Each of those cells is {in_cover}, so no other cell {in_cover} can be {symbol}.")
    sentences = [w.facts([locked]), text.format(**fields)]
    for options in single:
        text = _("That leaves one place for {symbol} {in_unit}.")
        sentences.append(text.format(in_unit=options.where(), **fields))
    yield " ".join(sentences)
