"""Rules spelt out cell by cell, where a drawing of them is missing or could mislead."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from loshu.core.cell import names
from loshu.core.messages import _
from loshu.grid.drawing import plane, signs
from loshu.grid.geometry import Geometry
from loshu.grid.markings import Between, Chevron, Corner, Marking, Outline, Outside, Pill, Track
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import pieces


def scattered(geometry: Geometry) -> Iterator[str]:
    """Yield a line for each rule whose cells are not where its marking usually has them."""
    for rule in geometry.rules:
        markings = list(rule.drawing(geometry.frame))
        if any(map(_is_scattered, markings)):
            yield spelt_out(rule, markings)


def _is_scattered(marking: Marking) -> bool:
    if isinstance(marking, Between | Chevron | Corner):
        return not signs.is_in_place(marking)
    if isinstance(marking, Track):
        return any(plane.is_jump(*step) for step in pairwise(marking.cells))
    if isinstance(marking, Pill):  # its digits are read from the left, or from the top
        return not plane.is_straight(marking.cells) or marking.cells[0] > marking.cells[-1]
    return isinstance(marking, Outline) and len(pieces(marking.cells, diagonally=True)) > 1


def spelt_out(rule: Rule, markings: Sequence[Marking]) -> str:
    """Return the rule's name and its cells, as in "The cage of 9 at r1c1: r1c1 r5c5"."""
    name = rule.name()
    if (detail := _detail(markings[0])) and detail.strip("Σ") not in name.split():
        name += f" ({detail})"
    cells = " → ".join(" ".join(names(cells)) for cells in rule.cell_fields().values())
    is_whole = not cells or (len(rule.named_cells()) < 3 and {*cells.split()} <= {*name.split()})
    return name[:1].upper() + name[1:] + ("." if is_whole else f": {cells}")


def _detail(marking: Marking) -> str:
    """Return what a marking says that its rule's name may not."""
    if isinstance(marking, Track):
        return _("hollow bulb") if marking.start == "hollow-bulb" else marking.tag
    if isinstance(marking, Between | Outside):
        return marking.text
    return marking.label if isinstance(marking, Outline) else ""
