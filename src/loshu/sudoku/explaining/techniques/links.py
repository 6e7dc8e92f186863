"""Strong links, which are premises of two options, and how a chain of them is told."""

from typing import NamedTuple

from loshu.core.messages import _, listed
from loshu.sudoku.explaining.techniques.deduction import Deduction, Options
from loshu.sudoku.explaining.techniques.layout import House, members
from loshu.sudoku.explaining.techniques.position import Position
from loshu.sudoku.explaining.techniques.words import Told, Words


class Pair(NamedTuple):
    """A value's only two places in a house."""

    house: House
    near: int
    far: int

    def options(self, p: Position, value: int) -> Options:
        return p.among((self.near, self.far), self.house, value)


def conjugate_pairs(p: Position) -> list[list[Pair]]:
    """For each value, both ways round."""
    pairs: list[list[Pair]] = [[] for _value in p.places]
    for value, places in enumerate(p.places):
        for house in p.layout.lines + p.layout.boxes:
            if (spots := places & house.bits).bit_count() == 2:
                first, second = members(spots)
                pairs[value] += Pair(house, first, second), Pair(house, second, first)
    return pairs


def reason(options: Options, w: Words) -> str:
    """Why the last of the options is true, once the others are false."""
    if not options.unit:
        return _("its last candidate")
    text = _("the last place for {symbol} {in_unit}")
    return text.format(symbol=w.all_of(options.values), in_unit=options.unit.where())


def tell_chain(d: Deduction, w: Words) -> Told:
    start, end = d.options[0].candidates()[0], d.options[-1].candidates()[1]
    yield _("Suppose that {clause}.").format(clause=w.clause(start, holds=False))
    for index, options in enumerate(d.options):
        false, true = options.candidates()
        text = _("Then {gone}, so {clause}: {reason}.") if index else _("Then {clause}: {reason}.")
        fields = {"gone": w.clause(false, holds=False), "reason": reason(options, w)}
        yield "  " + text.format(clause=w.clause(true), **fields)
    text = _("At least one of {first} and {last} is true, so whatever clashes with both is false.")
    yield text.format(first=w.short(start), last=w.short(end))


def tell_cycle(d: Deduction, w: Words) -> Told:
    firsts, seconds = zip(*(options.candidates() for options in d.options), strict=True)
    yield w.facts(d.options)
    yield _(
        "These pairs form a loop, in which the second of each rules out the first of the next. "
        "Either {firsts} are all true, or {seconds} are, so whatever clashes with both is false."
    ).format(firsts=listed(map(w.short, firsts)), seconds=listed(map(w.short, seconds)))
