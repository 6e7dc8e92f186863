"""The rules in words, for the player of a link."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from loshu.core.cell import Cell, names
from loshu.core.messages import _
from loshu.grid import markings, rules
from loshu.grid.markings import Marking, before
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import KING_STEPS, Frame, is_connected


def rules_in_words(frame: Frame, marked: Mapping[Rule, Sequence[Marking]]) -> str:
    """Return a sentence for each kind of rule, and the cells of each that its drawing hides."""
    if frame.each(rules.Boxes):
        first = _("Put the numbers from 1 to {n} once in each row, column and box.")
    elif frame.each(rules.Regions):
        first = _("Put the numbers from 1 to {n} once in each row, column and region.")
    else:
        first = _("Put the numbers from 1 to {n} once in each row and column.")
    sentences = [first.format(n=frame.size), *(rule.sentence(frame) for rule in marked)]
    crowds = Counter(place for own in marked.values() for each in own for place in _places(each))
    for rule, own in marked.items():
        is_crowded = any(crowds[place] > 1 for each in own for place in _places(each))
        if is_crowded or not all(_shows_its_cells(rule, each, frame) for each in own):
            cells = " → ".join(", ".join(names(group)) for group in rule.cell_fields().values())
            sentences.append(f"{rule.name()[:1].upper()}{rule.name()[1:]}: {cells}.")
    return "\n".join(filter(None, dict.fromkeys(sentences)))


def _places(marking: Marking) -> Iterator[Cell]:
    """Yield the places where the sites would draw a second such marking on top of this one."""
    if isinstance(marking, markings.Outline):
        yield from marking.cells
    elif isinstance(marking, markings.Outside):
        yield before(marking.cell, marking.step)


def _shows_its_cells(rule: Rule, marking: Marking, frame: Frame) -> bool:
    """Return False for a cage in pieces, a line that jumps, or an order that can't be seen."""
    if isinstance(marking, markings.Track):
        return all(b in frame.neighbours(a, KING_STEPS) for a, b in pairwise(marking.cells))
    if isinstance(marking, markings.Outline | markings.Pill):
        is_in_order = rule.order == "any" or [*marking.cells] == sorted(marking.cells)
        return is_in_order and is_connected(marking.cells)
    return True
