"""The sentences of the techniques in `clues.py`."""

from functools import reduce
from operator import or_

from loshu.core.cell import Cell, cell_at
from loshu.core.messages import _, listed, ngettext, some
from loshu.grid.constraints import Sum, mask_of
from loshu.grid.explaining.techniques.deduction import Deduction, Ruled
from loshu.grid.explaining.techniques.layout import bit, values_of
from loshu.grid.explaining.techniques.parts import Masks, Part, combinations_for, narrowed
from loshu.grid.explaining.techniques.words import (
    Paragraphs,
    Words,
    either,
    equation,
    in_units,
    name_of,
)

_MOST_LISTED = 8  # combinations or fillings


def describe(d: Deduction, w: Words) -> Paragraphs:
    """Say what a clue asks, and then what that leaves."""
    assert d.ruled
    part, before = d.ruled
    after = narrowed(part, before) or before
    sentences = list(_demand(d.ruled))
    if d.place and not sentences and (len(before) > 2 or part.kind == "bounds"):
        ((cell, value),), text = d.place, _("Every way to fill {rule} has {symbol} in {cell}.")
        sentences = [text.format(rule=_subject(part), symbol=w.symbol(value), cell=cell)]
    elif not d.place or not sentences:
        sentences += _outcome(part, before, after, w, is_named=bool(sentences))
    insight = "" if part.units is not None else part.sources[0].rule.insight(part.geometry.frame)
    yield " ".join([insight, *sentences]).lstrip()


def _subject(part: Part) -> str:
    """Name a part as a thing to fill. Where its rule does not list its cells, they are said too."""
    if part.units is not None:
        return listed(part.named_cells)
    if {*part.named_cells} <= {*part.sources[0].rule.named_cells()}:
        return name_of(part)
    return f"{listed(part.named_cells)} ({name_of(part)})"


def _demand(premise: Ruled) -> Paragraphs:
    """Yield the sentences that lead to a sum's equation. Other parts have none."""
    part, masks = premise
    if not isinstance(part.constraint, Sum):
        return
    stated = equation(part, masks)
    if part.units is None:
        yield _("For {rule}, {equation}.").format(rule=name_of(part), equation=stated)
        return
    size = part.geometry.size
    if part.units:
        text = _("The numbers {in_units} add up to {total}.")
        yield text.format(
            in_units=in_units(part.units), total=len(part.units) * size * (size + 1) // 2
        )
    sums = sorted(
        (min(each.cells), each.total) for _rule, each in part.sources if isinstance(each, Sum)
    )
    totals = [total for _cell, total in sums]
    added = " + ".join(map(str, totals)) + f" = {sum(totals)}" * (len(totals) > 1)
    if all(rule.type in ("cage", "arithmetic") for rule, _each in part.sources):
        text = ngettext(
            "The cage at {cells} makes {total}.", "The cages at {cells} make {total}.", len(sums)
        )
    else:
        text = ngettext(
            "The sum at {cells} makes {total}.", "The sums at {cells} make {total}.", len(sums)
        )
    yield text.format(cells=some([cell_at(cell, size) for cell, _total in sums]), total=added)
    area = {cell for unit in part.units for cell in unit.cells}
    innies, outies = (
        [cell_at(c, size) for c in part.cells if (c in area) == side] for side in (True, False)
    )
    if innies:
        yield ngettext("The innie is {cells}.", "The innies are {cells}.", len(innies)).format(
            cells=some(innies)
        )
    if outies and area:
        yield ngettext("The outie is {cells}.", "The outies are {cells}.", len(outies)).format(
            cells=some(outies)
        )
    if len(part.cells) > 1:
        yield _("That gives {equation}.").format(equation=stated)


def _outcome(part: Part, before: Masks, after: Masks, w: Words, is_named: bool) -> Paragraphs:
    """List the combinations or fillings that are left if they are few, or else what cells keep."""
    places = [at for at, mask in enumerate(before) if mask.bit_count() > 1]
    cells = part.named_cells
    changed = [at for at in places if before[at] != after[at]]
    if part.is_cage and isinstance(part.constraint, Sum) and len(places) > 1:
        total = part.constraint.total - sum(
            mask.bit_length() for mask in before if mask.bit_count() == 1
        )
        if len(sets := combinations_for(tuple(after[at] for at in places), total)) <= _MOST_LISTED:
            yield ngettext(
                "The only combination that fits is {sets}.",
                "The combinations that fit are {sets}.",
                len(sets),
            ).format(sets=listed("+".join(map(str, each)) for each in sets))
            used = mask_of(value for each in sets for value in each)
            if not (changed := [at for at in changed if after[at] != before[at] & used]):
                return
    elif (
        part.kind != "bounds"
        and len(part.cells) > 1
        and 0 < len(found := part.fillings(after) or []) <= _MOST_LISTED
    ):
        shown = places if is_named else range(len(cells))
        fillings = either("-".join(w.symbol(each[at]) for at in shown) for each in found)
        text = (
            _("In that order, {cells} can only be {fillings}.")
            if is_named
            else _("For {rule}, {cells} can only be {fillings}, in that order.")
        )
        yield text.format(
            rule=name_of(part), cells=listed(cells[at] for at in shown), fillings=fillings
        )
        return
    alike: dict[int, list[Cell]] = {}
    for at in changed or range(len(cells)):
        alike.setdefault(after[at], []).append(cells[at])
    kept = "; ".join(_kept(group, mask, w) for mask, group in alike.items())
    if len(cells) == 2 and len(changed) == 1 and not is_named:  # the other cell is the reason
        other = 1 - changed[0]
        reason = _kept([cells[other]], before[other], w)
        kept = _("{reason}, so {clause}").format(reason=reason, clause=kept)
    elif changed and any(set(unit.cells) == set(part.cells) for unit in part.geometry.units):
        lost = values_of(reduce(or_, (before[at] ^ after[at] for at in changed)))
        kept = min(kept, "; ".join(_places(value, part, after, w) for value in lost), key=len)
    text = _("To fit the other cells, {clauses}.") if is_named else _("For {rule}, {clauses}.")
    yield text.format(rule=name_of(part), clauses=kept)


def _kept(cells: list[Cell], mask: int, w: Words) -> str:
    values = values_of(mask)
    cell = _("each of {cells}").format(cells=listed(cells)) if cells[1:] else cells[0]
    if len(values) > 2 and values[-1] - values[0] < len(values):
        text = _("{cell} is from {least} to {greatest}")
        return text.format(cell=cell, least=w.symbol(values[0]), greatest=w.symbol(values[-1]))
    return _("{cell} is {symbols}").format(cell=cell, symbols=w.any_of(values))


def _places(value: int, part: Part, masks: Masks, w: Words) -> str:
    text = _("{symbol} can only go in {cells}")
    return text.format(symbol=w.symbol(value), cells=_either_place(value, part, masks))


def _either_place(value: int, part: Part, masks: Masks) -> str:
    """Name the part's cells that have this candidate, as in "r1c1 or r1c2"."""
    pairs = zip(part.named_cells, masks, strict=True)
    return either(cell for cell, mask in pairs if mask & bit(value))


def describe_required(d: Deduction, w: Words) -> Paragraphs:
    assert d.ruled
    (part, masks), (value,) = d.ruled, d.details
    places = _either_place(value, part, masks)
    text = _(
        "Every way to fill {rule} has {symbol}, in {cells}. "
        "A cell that sees each of those can't have it."
    )
    said = text.format(rule=_subject(part), symbol=w.symbol(value), cells=places)
    yield " ".join([*_demand(d.ruled), said])


def describe_claimed(d: Deduction, w: Words) -> Paragraphs:
    assert d.ruled
    part, text = d.ruled.part, _("Only the ways to fill {rule} that have {symbol} there are left.")
    said = text.format(rule=_subject(part), symbol=w.all_of(d.options[0].values))
    yield " ".join([*_demand(d.ruled), w.facts(d.options), said])


def describe_seen_by_all(d: Deduction, w: Words) -> Paragraphs:
    yield w.facts(d.options) + " " + _("A cell that sees each of those can't have that symbol.")


def describe_clash(premise: Ruled) -> str:
    """Say why a part can't be filled."""
    text = _("No way to fill {rule} is left.").format(rule=name_of(premise.part))
    return " ".join([*_demand(premise), text])
