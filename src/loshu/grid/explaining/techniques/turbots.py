"""Single-digit patterns in two houses: skyscrapers, kites, turbot fish and empty rectangles."""

from collections.abc import Iterator
from itertools import product

from loshu.core.messages import _
from loshu.grid.explaining.techniques.deduction import Deduction
from loshu.grid.explaining.techniques.layout import House, bit, members
from loshu.grid.explaining.techniques.position import ConjugatePair, Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words, either


def _shape(p: Position, first: ConjugatePair, second: ConjugatePair) -> str:
    """Return the name of the shape that two conjugate pairs make."""
    kinds = {first.house.unit.kind, second.house.unit.kind}
    joints = {house.unit.kind for house in p.layout.holding(1 << first.far | 1 << second.near)}
    if kinds in ({"row"}, {"column"}) and {"row", "column"} - kinds <= joints:
        return "skyscraper"
    return "kite" if kinds == {"row", "column"} and joints & {"box", "region"} else "turbot"


def _two_links(p: Position) -> list[tuple[str, Deduction]]:
    """Return each deduction, with its shape, from two conjugate pairs with ends that are peers."""
    found = []
    for value, pairs in enumerate(p.conjugate_pairs()):
        for first, second in product(pairs, repeat=2):
            if (
                first.near < second.far
                and p.layout.peers[first.far] >> second.near & 1
                and len({first.near, first.far, second.near, second.far}) == 4
                and (remove := p.seeing(1 << first.near | 1 << second.far, value))
            ):
                premises = first.options(p, value), second.options(p, value)
                found.append((_shape(p, first, second), Deduction(premises, remove, is_chain=True)))
    return found


def two_links(shape: str, p: Position) -> Found:
    """Find the patterns of one shape: "skyscraper", "kite" or, for any other, "turbot"."""
    return (deduction for its_shape, deduction in p.cached(_two_links) if its_shape == shape)


def describe_two_links(d: Deduction, w: Words) -> Paragraphs:
    (start, near), (far, end) = (options.cells for options in d.options)
    symbol, in_unit = w.symbol(d.remove[0].value), w.where_both(near, far, -1)
    text = _(
        "{near} and {far} are both {in_unit}, so they can't both be {symbol}. "
        "Then {ends} is {symbol}, and a cell that sees both can't be."
    ).format(near=near, far=far, in_unit=in_unit, symbol=symbol, ends=either([start, end]))
    yield f"{w.facts(d.options)} {text}"


def _crosses(p: Position, box: House, value: int) -> Iterator[tuple[House, House]]:
    """Yield each row and column that together, but not alone, hold a value's places in a box."""
    spots = p.places[value] & box.bits
    cells = [p.layout.cells[cell] for cell in members(spots)]
    for r, c in product({cell.row for cell in cells}, {cell.column for cell in cells}):
        row, column = p.layout.rows[r], p.layout.columns[c]
        if not spots & ~(row.bits | column.bits) and spots & ~row.bits and spots & ~column.bits:
            yield from ((row, column), (column, row))


def empty_rectangle(p: Position) -> Found:
    """Find a box whose places for a value form a cross, with a conjugate pair on one arm's line."""
    for value, pairs in enumerate(p.conjugate_pairs()):
        for box in p.layout.boxes if pairs else ():
            for (entry, leaving), pair in product(_crosses(p, box, value), pairs):
                if pair.house.unit.kind != leaving.unit.kind or box.bits & pair.house.bits:
                    continue
                cleared = leaving.bits & p.layout.peers[pair.far] & ~box.bits & p.places[value]
                if entry.bits >> pair.near & 1 and cleared:
                    premises = pair.options(p, value), p.in_house(box, value)
                    yield Deduction(premises, p.candidates(cleared, bit(value)))


def describe_empty_rectangle(d: Deduction, w: Words) -> Paragraphs:
    pair, box = d.options
    near, far = pair.cells
    sees = w.layout.peers[w.layout.index(near)]
    left = [cell for cell in box.cells if not sees >> w.layout.index(cell) & 1]
    text = _(
        "If it is in {near}, the {symbol} {in_box} has to go in {left}. "
        "A cell that sees those and {far} can't be {symbol} either way."
    )
    symbol = w.symbol(d.remove[0].value)
    fields = {"near": near, "far": far, "in_box": box.where(), "left": either(left)}
    yield f"{w.facts([pair])} {text.format(symbol=symbol, **fields)}"
