"""What follows because one of a deadly pattern's guardians is true. A step's detail is its type."""

from collections.abc import Callable
from functools import partial

from loshu.core.messages import _, listed, some
from loshu.sudoku.explaining.techniques.deadly import Pattern
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.layout import House, bit, members, set_of, values_of
from loshu.sudoku.explaining.techniques.position import Found, Position
from loshu.sudoku.explaining.techniques.subsets import unions
from loshu.sudoku.explaining.techniques.words import (
    Told,
    Words,
    cells_of,
    either,
    place_of,
    values_in,
)

Test = Callable[[Position, Pattern], Found]

_LARGEST_SUBSET = 5


def tried(patterns: Callable[[Position], list[Pattern]], test: Test, p: Position) -> Found:
    for pattern in p.shared(patterns):
        yield from (deduction._replace(rank=deduction.details) for deduction in test(p, pattern))


def on_loops(loops: Callable[[Position], list[Pattern]], p: Position) -> Found:
    """A loop's rating starts at that of six cells."""
    for pattern in p.shared(loops):
        longer = {6: 0, 8: 1}.get(len(pattern.pairs), 4)
        for test in (one_cell, one_value, subset, locked_value):
            for deduction in test(p, pattern):
                yield deduction._replace(extra=deduction.extra + longer, rank=deduction.details)


def one_cell(p: Position, pattern: Pattern) -> Found:
    """Type 1: the one guarded cell must hold a guardian."""
    if len(pattern.guardians) == 1 and (remove := p.live(pattern.guarded, ~pattern.extras)):
        yield Deduction((pattern.premise(p),), remove, details=(1,))


def one_value(p: Position, pattern: Pattern, aligned: bool | None = None) -> Found:
    """Types 2 and 5: the guardians are all one value, in one line or not."""
    if len(pattern.guardians) > 1 and pattern.extras.bit_count() == 1:
        kinds = {house.unit.kind for house in p.layout.holding(pattern.guarded)}
        remove = p.seeing(pattern.guarded, pattern.extras.bit_length())
        if remove and aligned in (None, bool(kinds & {"row", "column"})):
            yield Deduction((pattern.premise(p),), remove, details=(2,))


def subset(p: Position, pattern: Pattern) -> Found:
    """Type 3: the guarded cells act as one cell of a subset."""
    if len(pattern.guardians) > 1 and pattern.extras.bit_count() > 1:
        for house in p.layout.holding(pattern.guarded):
            others = members(house.bits & p.unsolved & ~pattern.guarded)
            yield from _naked_subsets(p, pattern, house, others)
            if len({*pattern.pairs.values()}) == 1:
                yield from _hidden_subsets(p, pattern, house, len(others) + 2)


def _naked_subsets(p: Position, pattern: Pattern, house: House, others: tuple[int, ...]) -> Found:
    extras = pattern.extras
    masks = tuple(p.masks[cell] | extras for cell in others)
    for count in range(extras.bit_count(), min(len(others), _LARGEST_SUBSET) + 1):
        for chosen, mask in unions(masks, count - 1, count):
            cells = [others[at] for at in members(chosen)]
            inside = set_of(cells) | pattern.guarded
            cleared = house.bits & ~inside if p.classic else p.layout.seeing(inside)
            if mask.bit_count() == count and (remove := p.live(cleared, mask)):
                options = map(p.in_cell, cells)
                yield Deduction(
                    (pattern.premise(p), *options), remove, extra=count - 1, details=(3,)
                )


def _hidden_subsets(p: Position, pattern: Pattern, house: House, empty: int) -> Found:
    pair, guarded = next(iter(pattern.pairs.values())), pattern.guarded
    a, b = values_of(pair)
    base = (p.places[a] | p.places[b]) & house.bits & ~guarded
    spots = [
        0 if bit(v) & (pair | pattern.extras) else p.places[v] & house.bits for v in p.all_values
    ]
    sets = tuple(cells and cells | base for cells in spots)
    least = pattern.extras.bit_count()
    for count in range(least, min((empty + 1) // 2, _LARGEST_SUBSET + 1)):
        for mask, cells in unions(sets, count - 2, count - 1, least=1):
            cells, mask = cells | base, mask | pair
            if cells.bit_count() == count - 1 and (remove := p.live(cells, ~mask)):
                options = map(partial(p.in_house, house), values_of(mask))
                yield Deduction(
                    (pattern.premise(p), *options), remove, extra=count - 2, details=(3,)
                )


def locked_value(p: Position, pattern: Pattern) -> Found:
    """Type 4: one of two guarded cells holds a deadly value, so the other holds a guardian."""
    if len(pattern.guardians) == 2:
        first, second = (pattern.pairs[cell] for cell in pattern.guardians)
        for house in p.layout.holding(pattern.guarded):
            for value in values_of(first & second & ~pattern.extras):
                spots = p.places[value] & house.bits
                remove = tuple(
                    candidate
                    for cell in sorted(pattern.guardians)
                    for candidate in p.live(1 << cell, pattern.pairs[cell] & ~bit(value))
                )
                if spots == pattern.guarded and remove:
                    yield Deduction(
                        (pattern.premise(p), p.in_house(house, value)), remove, details=(4,)
                    )


def _sides(p: Position, pattern: Pattern, corner: int, value: int) -> list[House]:
    """The corner's row and column, if the value has no place in them outside the rectangle."""
    row, column = p.layout.cells[corner]
    lines, outside = [p.layout.rows[row], p.layout.columns[column]], ~set_of(pattern.pairs)
    spots = [p.places[value] & line.bits for line in lines]
    return lines if all(cells and not cells & outside for cells in spots) else []


def crossed(p: Position, pattern: Pattern) -> Found:
    """Type 6: the guarded cells are opposite, and a value keeps to the rectangle."""
    cells = list(pattern.guardians)
    if len(cells) == 2 and not {*p.layout.rows, *p.layout.columns} & {
        *p.layout.holding(pattern.guarded)
    }:
        for value in values_of(pattern.pairs[cells[0]]):
            first, second = (_sides(p, pattern, cell, value) for cell in cells)
            if first and second and (remove := p.live(pattern.guarded, bit(value))):
                options = (p.in_house(line, value) for line in (first[0], second[0]))
                yield Deduction((pattern.premise(p), *options), remove, details=(6,))


def hidden(p: Position, pattern: Pattern) -> Found:
    """In the lines of the corner opposite an unguarded one, a value keeps to the rectangle."""
    corners = sorted(pattern.pairs)
    for corner, opposite in zip(corners, reversed(corners), strict=True):
        if opposite not in pattern.guardians:
            for value in values_of(pair := pattern.pairs[corner]):
                lines = _sides(p, pattern, corner, value)
                if lines and (remove := p.live(1 << corner, pair & ~bit(value))):
                    options = (p.in_house(line, value) for line in lines)
                    yield Deduction((pattern.premise(p), *options), remove, details=(7,))


def tell(d: Deduction, w: Words) -> Told:
    deadly = d.deadly
    assert deadly
    if len({*deadly.pairs}) == 1:
        text = _("If {cells} held only {symbols}, those could be swapped for a second solution.")
        text = text.format(cells=some(deadly.cells), symbols=w.all_of(deadly.pairs[0]))
    else:
        text = _(
            "But for {guardians}, each empty cell has two candidates, and each symbol two places "
            "in a unit. A solution among those alone could be swapped for a second one."
        ).format(guardians=listed(map(w.short, deadly.guardians)))
    needed = _("This puzzle is proved to have only one, which means that {guardians}.")
    text += " " + needed.format(guardians=either(map(w.short, deadly.guardians)))
    yield " ".join([text, *_consequence(d, w)])


def _consequence(d: Deduction, w: Words) -> Told:
    options, (kind,) = d.options, d.details
    if kind == 2:
        yield _("A cell that sees each of those can't have that symbol.")
    elif kind == 3 and options[0].unit:
        yield _(
            "Then at most one of those cells has one of {symbols}, and {in_unit} "
            "the rest of these symbols fill all their other places."
        ).format(symbols=w.all_of(values_in(options)), in_unit=place_of(options[0]))
    elif kind == 3:
        assert d.deadly
        values = {*values_in(options), *(value for _cell, value in d.deadly.guardians)}
        text = _("Together with {cells}, that takes up all of {symbols}.")
        yield text.format(cells=listed(cells_of(options)), symbols=w.all_of(sorted(values)))
    elif kind > 3:
        yield w.facts(options)
        text = _("With {candidates}, that would fill the pattern with just its two symbols.")
        yield text.format(candidates=either(map(w.short, d.remove)))
