"""A cell with one candidate, or a value with one place."""

from collections.abc import Sequence

from loshu.core.messages import _
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.layout import House, members
from loshu.sudoku.explaining.techniques.position import Found, Position
from loshu.sudoku.explaining.techniques.words import Told, Words, place_of


def last_cell(p: Position) -> Found:
    unsolved = p.unsolved
    for house in p.layout.houses:
        if (empty := unsolved & house.bits).bit_count() == 1:
            for candidate in p.live(empty, -1):
                yield Deduction((p.in_house(house, candidate.value),), place=(candidate,))


def tell_last_cell(d: Deduction, w: Words) -> Told:
    yield _("Only one cell is empty {in_unit}, and only {symbol} is missing there.").format(
        in_unit=place_of(d.options[0]), symbol=w.symbol(d.place[0].value)
    )


def _hidden(p: Position, houses: Sequence[House]) -> Found:
    places = [(value, cells) for value, cells in enumerate(p.places) if cells]
    for house in houses:
        if bits := house.bits & p.unsolved:
            for value, cells in places:
                if (cells & bits).bit_count() == 1:
                    candidate = p.layout.candidates[(cells & bits).bit_length() - 1][value]
                    yield Deduction((p.in_house(house, value),), place=(candidate,))


def hidden_in_box(p: Position) -> Found:
    return _hidden(p, p.layout.boxes)


def hidden_in_line(p: Position) -> Found:
    return _hidden(p, p.layout.lines)


def tell_hidden(d: Deduction, w: Words) -> Told:
    yield _("There is only one place left for {symbol} {in_unit}.").format(
        in_unit=place_of(d.options[0]), symbol=w.symbol(d.place[0].value)
    )


def naked(p: Position) -> Found:
    for cell in members(p.with_count(1)):
        yield Deduction((p.in_cell(cell),), place=p.live(1 << cell, -1))


def tell_naked(d: Deduction, w: Words) -> Told:
    ((cell, value),) = d.place
    text = _("Every symbol but {symbol} is ruled out in {cell}.")
    yield text.format(symbol=w.symbol(value), cell=cell)
