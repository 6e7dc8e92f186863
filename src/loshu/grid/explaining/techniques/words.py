"""The phrases of which the techniques' sentences are made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from loshu.core.cell import Cell
from loshu.core.messages import _, listed, some
from loshu.grid.constraints import Sum, Unit, set_of
from loshu.grid.explaining.techniques.deduction import Claim, Deduction, Options, Ruled
from loshu.grid.explaining.techniques.layout import Layout
from loshu.grid.explaining.techniques.parts import Masks, Part
from loshu.steps.step import Candidate

Paragraphs = Iterator[str]
"""What a `describe` function yields: one string for each paragraph of a step's text.

Start a paragraph with two spaces if it holds only under an assumption ("Suppose that...").
"""


def either(items: Iterable[object]) -> str:
    """Join the items as in "a, b or c"."""
    *most, last = map(str, items)
    return _("{items} or {last}").format(items=", ".join(most), last=last) if most else last


def in_lines(kind: str, numbers: Iterable[int]) -> str:
    """Name rows or columns, as in "in rows 2 and 5"."""
    text = _("in rows {numbers}") if kind == "row" else _("in columns {numbers}")
    return text.format(numbers=listed(sorted(set(numbers))))


def in_units(units: Sequence[Unit]) -> str:
    """Name any units, as in "in row 2 and in box 3"."""
    if len(units) > 1 and {unit.kind for unit in units} in ({"row"}, {"column"}):
        return in_lines(units[0].kind, (unit.number for unit in units))
    return listed(unit.where() for unit in units)


def equation(part: Part, masks: Masks = ()) -> str:
    """Write a sum as "r1c1 + r1c2 = r1c3 + 4". A cell that `masks` solve shows its value."""
    own = part.constraint
    assert isinstance(own, Sum)
    known = dict(zip(part.cells, masks, strict=False))
    known = {cell: mask.bit_length() for cell, mask in known.items() if mask.bit_count() == 1}
    known = known if len(known) < len(part.cells) else {}
    total, sides = own.total, (list[str](), list[str]())
    for cell, name, weight in zip(own.cells, part.named_cells, own.weights, strict=True):
        if weight:
            term = str(known.get(cell, name))
            sides[weight < 0].append(f"{abs(weight)}×" * (abs(weight) > 1) + term)
    if total:
        sides[total > 0].append(str(abs(total)))
    return " = ".join(" + ".join(side) or "0" for side in sides[:: 1 if sides[0] else -1])


def name_of(part: Part) -> str:
    """Name a part's rule, or a leftover's equation."""
    if part.units is None:
        return part.sources[0].rule.name()
    if not part.units:
        return _("the joint sum {equation}").format(equation=equation(part))
    text = _("the leftover {equation} {in_units}")
    return text.format(equation=equation(part), in_units=in_units(part.units))


@dataclass(frozen=True)
class Words:
    """Makes translated phrases, with a puzzle's own symbols for its values."""

    symbols: Sequence[str]
    layout: Layout
    describer: Callable[[str], Callable[[Deduction, "Words"], Paragraphs]]  # by a technique's id

    def symbol(self, value: int) -> str:
        return self.symbols[value - 1]

    def all_of(self, values: Iterable[int]) -> str:
        """List the values' symbols, as in "1, 2 and 3"."""
        return listed(map(self.symbol, values))

    def any_of(self, values: Iterable[int]) -> str:
        """List the values' symbols as alternatives, as in "1, 2 or 3"."""
        return either(map(self.symbol, values))

    def short(self, candidate: Candidate, holds: bool = True) -> str:
        """Write a candidate as "r1c2=3" or, if it is false, as "r1c2≠3"."""
        return f"{candidate.cell}{'=' if holds else '≠'}{self.symbol(candidate.value)}"

    def claims(self, claims: Iterable[Claim]) -> str:
        return listed(self.short(*claim) for claim in claims)

    def clause(self, candidate: Candidate, holds: bool = True) -> str:
        """Write a candidate as "r1c2 is 3" or, if it is false, as "r1c2 is not 3"."""
        text = _("{cell} is {symbol}") if holds else _("{cell} is not {symbol}")
        return text.format(cell=candidate.cell, symbol=self.symbol(candidate.value))

    def options(self, options: Options) -> str:
        """State a premise, as in "r1c2 is 3 or 4" or "the 3 in row 1 goes in r1c2 or r1c5"."""
        symbols, cells = self.any_of(options.values), either(options.cells)
        if not options.unit:
            return _("{cell} is {symbols}").format(cell=cells, symbols=symbols)
        text = _("the {symbol} {in_unit} goes in {cells}")
        return text.format(symbol=symbols, in_unit=options.where(), cells=cells)

    def facts(self, premises: Iterable[Options]) -> str:
        """Return one sentence that states all these premises."""
        text = "; ".join(map(self.options, premises)) + "."
        is_cell = text[0] == "r" and text[1].isdigit()
        return text if is_cell else text[0].upper() + text[1:]

    def last_option(self, options: Options) -> str:
        """Say why a single is forced: "its last candidate", or "the last place for 3 in row 1"."""
        if not options.unit:
            return _("its last candidate")
        text = _("the last place for {symbol} {in_unit}")
        return text.format(symbol=self.all_of(options.values), in_unit=options.where())

    def suppose(self, candidate: Candidate, holds: bool = True) -> str:
        return _("Suppose that {clause}.").format(clause=self.clause(candidate, holds))

    def contradiction(self, clash: Options | Ruled) -> str:
        """Word a dead end: "r1c2 has no candidate left", or "3 has no place left in row 1"."""
        if isinstance(clash, Ruled):
            return _("no way to fill {rule} is left").format(rule=name_of(clash.part))
        if not clash.unit:
            return _("{cell} has no candidate left").format(cell=clash.cells[0])
        text = _("{symbol} has no place left {in_unit}")
        return text.format(symbol=self.all_of(clash.values), in_unit=clash.where())

    def sees(self, first: Cell, second: Cell) -> bool:
        return bool(self.layout.peers[self.layout.index(first)] >> self.layout.index(second) & 1)

    def where_both(self, first: Cell, second: Cell, which: int = 0) -> str:
        """Say how two cells see each other, as in "in row 3". They may share several units."""
        units = self.shared_units([first, second])
        return units[which].where() if units else _("in cells that must differ")

    def shared_units(self, cells: Iterable[Cell]) -> list[Unit]:
        """Return the units that hold all of these cells."""
        houses = self.layout.holding(set_of(map(self.layout.index, cells)))
        return [house.unit for house in houses]

    def conclusion(self, deduction: Deduction) -> str:
        """Return the sentence that says what to place or to remove."""
        if deduction.place:
            return _("So {clause}.").format(clause=listed(map(self.clause, deduction.place)))
        return _("So remove {candidates}.").format(candidates=self.removals(deduction.remove))

    def removals(self, candidates: Iterable[Candidate]) -> str:
        """List candidates, as in "1 and 2 from r1c1; 3 from r1c2"."""
        by_value: dict[int, list[Cell]] = {}
        for cell, value in sorted(candidates):
            by_value.setdefault(value, []).append(cell)
        by_cells: dict[tuple[Cell, ...], list[int]] = {}
        for value, cells in sorted(by_value.items()):
            by_cells.setdefault(tuple(cells), []).append(value)
        parts = (
            _("{symbols} from {cells}").format(symbols=self.all_of(values), cells=some(cells))
            for cells, values in by_cells.items()
        )
        return "; ".join(parts)

    def describe(self, technique: str, deduction: Deduction) -> Paragraphs:
        """Yield a technique's paragraphs about a deduction, and add the conclusion."""
        *most, last = self.describer(technique)(deduction, self)
        yield from most
        if last.startswith(" "):
            yield from (last, self.conclusion(deduction))
        else:
            yield f"{last} {self.conclusion(deduction)}"
