"""Singles: a cell with one candidate, or a value with one place in a house."""

from loshu.core.messages import _
from loshu.grid.explaining.techniques.deduction import Deduction
from loshu.grid.explaining.techniques.layout import members
from loshu.grid.explaining.techniques.position import Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words


def last_cell(p: Position) -> Found:
    """Find the houses that have one empty cell (a "full house")."""
    unsolved = p.unsolved
    for house in p.layout.houses:
        if (empty := unsolved & house.bits).bit_count() == 1:
            for candidate in p.candidates(empty):
                yield Deduction((p.in_house(house, candidate.value),), place=(candidate,))


def describe_last_cell(d: Deduction, w: Words) -> Paragraphs:
    text = _("Only one cell is empty {in_unit}, and only {symbol} is missing there.")
    yield text.format(in_unit=d.options[0].where(), symbol=w.symbol(d.place[0].value))


def hidden(kind: str, p: Position) -> Found:
    """Find the values that have one place left in a house. `kind` is "box" or "line"."""
    places = [(value, cells) for value, cells in enumerate(p.places) if cells]
    for house in p.layout.boxes if kind == "box" else p.layout.lines:
        if bits := house.bits & p.unsolved:
            for value, cells in places:
                if (cells & bits).bit_count() == 1:
                    candidate = p.layout.candidates[(cells & bits).bit_length() - 1][value]
                    yield Deduction((p.in_house(house, value),), place=(candidate,))


def describe_hidden(d: Deduction, w: Words) -> Paragraphs:
    text = _("There is only one place left for {symbol} {in_unit}.")
    yield text.format(in_unit=d.options[0].where(), symbol=w.symbol(d.place[0].value))


def naked(p: Position) -> Found:
    """Find the cells that have one candidate left."""
    for cell in members(p.with_count(1)):
        yield Deduction((p.in_cell(cell),), place=p.candidates(1 << cell))


def describe_naked(d: Deduction, w: Words) -> Paragraphs:
    ((cell, value),) = d.place
    text = _("Every symbol but {symbol} is ruled out in {cell}.")
    yield text.format(symbol=w.symbol(value), cell=cell)
