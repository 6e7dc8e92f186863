"""Tells the drawings that picture a key's rule from those that may state another rule."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from loshu.core.cell import Cell
from loshu.core.errors import LoshuError, UnsupportedError, quoted
from loshu.core.limits import MAX_RULES
from loshu.core.messages import _
from loshu.core.stored import Record, whole
from loshu.grid import rules
from loshu.grid.formats.fpuzzles.entry import Entry
from loshu.grid.formats.fpuzzles.keys import KEYS
from loshu.grid.markings import Cells, Outside, before
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import SIDE_STEPS, Frame

DRAWINGS = ("line", "cage", "circle", "rectangle", "text")

Stated = Mapping[str, Sequence[Rule]]
"""The rules that each key states."""


def unread(record: Record, stated: Stated, frame: Frame) -> Iterator[str]:
    """Yield a note for each kind of drawing that does more than picture the stated rules."""
    for cage in cages if isinstance(cages := record.get("cage"), list) else []:
        if isinstance(cage, dict) and re.search(r"DR\d", value := str(cage.get("value"))):
            cause = _("the digital root cage {value} is not supported")
            raise UnsupportedError(cause.format(value=quoted(value)))
    present = [key for key in DRAWINGS if record.get(key)]
    subjects = _Subjects(stated if present else {}, frame)
    for key in present:
        is_list = isinstance(drawings := record[key], list) and len(drawings) <= MAX_RULES
        if not (is_list and all(subjects.are_pictured_by(key, each) for each in drawings)):
            yield f"the drawings under {key!r}"


class _Subjects:
    """What a drawing may picture.

    Unless it is tagged with its rule, that is nearly always a rule which the sites don't draw. A
    line over a thermometer, or a second line over a renban, is likely to mean something more.
    """

    def __init__(self, stated: Stated, frame: Frame) -> None:
        self.frame = frame
        self.cells: dict[str, set[Cell]] = {}  # of each key that the sites don't draw
        self.lines = Counter[Cells]()  # those that no drawing has pictured yet
        self.labels: set[tuple[frozenset[Cell], str]] = set()  # of cages, and of outside clues
        for key in (key for key in KEYS if key.drawn_as):
            cells = self.cells[key.name] = set()
            for rule in stated.get(key.name, ()):
                cells.update(own := tuple(rule.named_cells()))
                if isinstance(rule, rules.XSum | rules.Skyscraper):
                    cells.add(place := before(own[0], rule.step))
                    clues = (m.text for m in rule.drawing(frame) if isinstance(m, Outside))
                    self.labels.update((frozenset([place]), text) for text in clues)
                elif isinstance(rule, rules.Index):
                    self.labels.add((frozenset(own), ""))
                else:
                    self.lines[min(own, own[::-1])] += 1
        for rule in stated.get("killercage", ()):
            self.labels.add((frozenset(rule.named_cells()), str(vars(rule)["sum"] or "")))
        self.bulbs = {rule.named_cells()[0] for rule in stated.get("slowthermometer", ())}
        self.thermos = {tuple(rule.named_cells()) for rule in stated.get("thermometer", ())}

    def are_pictured_by(self, key: str, drawing: object) -> bool:
        with suppress(LoshuError):
            entry = Entry(drawing, self.frame)
            parts = entry.lines() if key == "line" else [entry.cells()]
            if tag := str(entry.get("fromConstraint") or "").lower().replace(" ", ""):
                own = self.cells.get("whispers" if tag.endswith("whispers") else tag, set())
                return all(map(own.issuperset, parts))
            if key == "line":
                return all(map(self._take_line, parts))
            cells, text = parts[0], entry.text()
            if key == "circle":
                return len(cells) == 1 and cells[0] in self.bulbs and not text
            return (frozenset(cells), text) in self.labels or self._is_sign(entry)
        return False

    def _take_line(self, cells: Cells) -> bool:
        self.lines[line := min(cells, cells[::-1])] -= 1
        return self.lines[line] >= 0

    def _is_sign(self, entry: Entry) -> bool:
        """Return True for a > or a < that points at the bulb of a thermometer of two cells."""
        cells, angle = entry.cells(), whole(entry.get("angle") or 0)
        if entry.text() not in ("<", ">") or len(cells) != 2 or angle is None or angle % 90:
            return False
        step = SIDE_STEPS[(angle // 90 + 2 * (entry.text() == "<")) % 4]
        return any(
            pair in self.thermos and before(pair[0], step) == pair[1]
            for pair in (cells, cells[::-1])
        )
