"""The keys that list clues, each with how an entry is read and written. A new one is a row."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, product
from typing import Any, NamedTuple

from loshu.core.cell import Cell
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.grid import rules
from loshu.grid.formats.fpuzzles.entry import Entry, name_of, names_of
from loshu.grid.markings import Cells, Track, before
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import Frame

_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_XV = {"X": 10, "V": 5}


class Key(NamedTuple):
    """A key. `write` only proposes an entry, which is used if `read` gives the same rule back."""

    name: str
    kind: type[Rule]
    read: Callable[[Entry], Iterable[Rule]]
    write: Callable[[Any, Frame], Record]
    # If the sites don't draw it: its name in the setters' plug-in, which tags its drawings so.
    drawn_as: str = ""


def _ray(start: Cell, step: tuple[int, int], frame: Frame) -> Cells:
    """Return the cells from `start` to the far edge. It may be just outside the grid."""
    (row, column), (down, across) = start, step
    ahead = [Cell(row + n * down, column + n * across) for n in range(frame.size + 1)]
    if not any(map(frame.has, ahead[:2])):
        cause = _("the clue at {cell} points at no line of the grid")
        raise UnreadableError(cause.format(cell=name_of(start)))
    return tuple(filter(frame.has, ahead))


def _require_distinct(*groups: Sequence[Cell]) -> None:
    """Refuse a line that meets itself where programs differ on whether the cell counts twice."""
    for cells in groups:
        if len({*cells}) < len(cells):
            twice = Counter(cells).most_common(1)[0][0]
            cause = _("a line that comes back to {cell} is not supported")
            raise UnsupportedError(cause.format(cell=twice))


def _cage(entry: Entry) -> Iterator[Rule]:
    cells, total, size = entry.cells(), entry.number(0), entry.frame.size
    if len(cells) == size and total not in (0, size * (size + 1) // 2):  # which is passed over
        cause = _("{total} can't be the sum of a cage of all {size} values")
        raise UnsupportedError(cause.format(total=total, size=size))
    yield from [rules.Cage(cells, total or None)] if cells else []


def _extra_region(entry: Entry) -> Iterator[Rule]:
    if cells := entry.cells():
        yield rules.Cage(cells) if len(cells) < entry.frame.size else rules.ExtraRegion(cells)


def _little_killer(entry: Entry) -> Iterator[Rule]:
    if (direction := str(entry.get("direction"))) not in _DIRECTIONS:
        cause = _("the direction is {direction}, not UL, UR, DL or DR")
        raise UnreadableError(cause.format(direction=quoted(direction)))
    cells = _ray(entry.cell(), _DIRECTIONS[direction], entry.frame)
    if entry.get("cells") and {*entry.cells()} != {*cells}:
        cause = _("`cells` is not the diagonal from {cell}")
        raise UnsupportedError(cause.format(cell=name_of(entry.cell())))
    if total := entry.outside_clue():
        yield rules.Total(cells, total)
    elif total == 0:
        entry.skip(f"the clue '0' at {name_of(entry.cell())}")


def _little_killer_entry(rule: rules.Total, frame: Frame) -> Record:
    step = rule.diagonal_step(frame)
    direction = next((name for name, own in _DIRECTIONS.items() if own == step), None)
    place = name_of(before(rule.cells[0], step or (0, 0)))
    return {"cell": place, "direction": direction} | _cells_entry(rule, rule.sum)


def _arrow(entry: Entry) -> Iterator[Rule]:
    bulb, shafts = entry.cells(), [line[1:] for line in entry.lines() if line[1:]]
    _require_distinct(*(bulb + shaft for shaft in shafts))
    if bulb and not shafts:
        entry.skip(f"the circle with no arrow at {name_of(bulb[0])}")
    return (rules.Arrow(bulb, shaft) for shaft in shafts)


def _arrow_entry(rule: rules.Arrow, frame: Frame) -> Record:
    lines = [names_of(each.cells) for each in rule.drawing(frame) if isinstance(each, Track)]
    return {"lines": lines, "cells": names_of(rule.bulb)}


def _whispers(entry: Entry) -> Iterator[Rule]:
    size = entry.frame.size
    if not 0 < (difference := entry.number((size + 1) // 2)) < size:
        cause = _("the difference is {difference}, not from 1 to {most}")
        raise UnsupportedError(cause.format(difference=difference, most=size - 1))
    return (rules.Whisper(line, difference) for line in entry.lines())


def _thermo(slow: bool, line: Cells, frame: Frame) -> Rule:
    return rules.Thermo(line, slow)


def _simple(kind: Callable[[Cells], Rule], line: Cells, frame: Frame) -> Rule:
    _require_distinct(line)
    return kind(line)


def _mirrored(kind: Callable[[Cells], Rule], line: Cells, frame: Frame) -> Rule:
    _require_distinct(*zip(line[: len(line) // 2], reversed(line), strict=False))
    return kind(line)


def _region_sum(line: Cells, frame: Frame) -> Rule:
    (rule := rules.RegionSum(line)).require_fit(frame)
    partition: Any = frame.rules[0]
    _require_distinct(*([*stretch] for _label, stretch in groupby(line, partition.label)))
    return rule


def _one_of_each(kind: type[rules.Entropic | rules.Modular], line: Cells, frame: Frame) -> Rule:
    """Return the line's rule. On a line of two cells, their classes only have to differ."""
    _require_distinct(*(line[at : at + 3] for at in range(len(line))))
    if len(line) > 2:
        return kind(line)
    classes, values = kind(line * 2).classes(frame.size), range(1, frame.size + 1)
    pairs = tuple((a, b) for a, b in product(values, values) if classes[a - 1] != classes[b - 1])
    groups = (", ".join(str(v) for v in values if classes[v - 1] == own) for own in range(3))
    text = _("The two cells hold numbers from different groups: {groups}.")
    return rules.Table(line, pairs, text.format(groups=" / ".join(sorted(groups))))


def _pair(entry: Entry) -> Cells:
    if len(cells := entry.cells()) != 2 or cells[1] not in entry.frame.neighbours(cells[0]):
        cause = _("{cells} are not side-by-side cells")
        raise UnsupportedError(cause.format(cells=quoted(" ".join(names_of(cells)))))
    return cells


def _xv(entry: Entry) -> Iterator[Rule]:
    cells, letter = _pair(entry), entry.text().upper()
    if letter and letter not in _XV:
        cause = _("the value {text} is neither X nor V")
        raise UnsupportedError(cause.format(text=quoted(entry.text())))
    yield from [rules.Xv(cells, _XV[letter])] if letter else []


def _clone(entry: Entry) -> Iterator[Rule]:
    cells, copy = entry.cells(), entry.cells("cloneCells")
    if cells != copy:  # a clone that was never dragged lies on itself
        yield rules.Clone(cells, copy)


def _quadruple(entry: Entry) -> Iterator[Rule]:
    cells, values = entry.cells(), entry.get("values") and entry.items("values")
    yield from [rules.Quadruple(cells, tuple(values))] if values else []


def _cells_entry(rule: Any, value: object = None) -> Record:
    return {"cells": names_of(rule.cells)} | ({} if value is None else {"value": str(value)})


def _line_entry(rule: Any, frame: Frame) -> Record:
    return {"lines": [names_of(rule.cells)]}


def _line_key(
    name: str, kind: type[Rule], build: Callable[[Cells, Frame], Rule], drawn_as: str = ""
) -> Key:
    def read(entry: Entry) -> Iterator[Rule]:
        return (build(line, entry.frame) for line in entry.lines() if len(line) > 1)

    return Key(name, kind, read, _line_entry, drawn_as)


def _cell_key(name: str, kind: Any) -> Key:
    def write(rule: Any, frame: Frame) -> Record:
        return {"cell": name_of(rule.cells[0])}

    return Key(name, kind, lambda entry: [kind((entry.cell(),))], write)


def _dot_key(kind: type[rules.Difference | rules.Ratio], usual: int) -> Key:
    def write(rule: Any, frame: Frame) -> Record:
        return _cells_entry(rule, None if rule.value == usual else rule.value)

    return Key(kind.type, kind, lambda entry: [kind(_pair(entry), entry.number(usual))], write)


def _index_key(of: Any) -> Key:
    def read(entry: Entry) -> list[Rule]:
        return [rules.Index(cells, of)] if (cells := tuple(dict.fromkeys(entry.cells()))) else []

    drawn_as = f"{of.title()} Indexer"
    return Key(f"{of}indexer", rules.Index, read, lambda rule, frame: _cells_entry(rule), drawn_as)


def _outside_key(name: str, kind: Any, field: str, drawn_as: str = "") -> Key:
    def read(entry: Entry) -> Iterator[Rule]:
        place, size = entry.cell(), entry.frame.size
        down, across = ((at < 0) - (at >= size) for at in place)
        if bool(down) == bool(across):
            cause = _("{cell} is not beside a row or a column")
            raise UnreadableError(cause.format(cell=name_of(place)))
        if (clue := entry.outside_clue()) is not None:
            yield kind(_ray(place, (down, across), entry.frame), clue)

    def write(rule: Any, frame: Frame) -> Record:
        return {"cell": name_of(before(rule.cells[0], rule.step)), "value": str(vars(rule)[field])}

    return Key(name, kind, read, write, drawn_as)


KEYS = (
    Key("killercage", rules.Cage, _cage, lambda rule, frame: _cells_entry(rule, rule.sum)),
    Key("extraregion", rules.ExtraRegion, _extra_region, lambda rule, frame: _cells_entry(rule)),
    Key("littlekillersum", rules.Total, _little_killer, _little_killer_entry),
    Key("arrow", rules.Arrow, _arrow, _arrow_entry),
    _line_key("thermometer", rules.Thermo, partial(_thermo, False)),
    _line_key("slowthermometer", rules.Thermo, partial(_thermo, True), "Slow Thermometer"),
    Key(
        "whispers",
        rules.Whisper,
        _whispers,
        lambda rule, frame: _line_entry(rule, frame) | {"value": str(rule.difference)},
        "German Whispers",
    ),
    _line_key("renban", rules.Renban, partial(_simple, rules.Renban), "Renban"),
    _line_key("palindrome", rules.Palindrome, partial(_mirrored, rules.Palindrome)),
    _line_key("betweenline", rules.Between, partial(_simple, rules.Between)),
    _line_key("zipperline", rules.Zipper, partial(_mirrored, rules.Zipper), "Zipper Line"),
    _line_key("regionsumline", rules.RegionSum, _region_sum, "Region Sum Line"),
    _line_key(
        "entropicline", rules.Entropic, partial(_one_of_each, rules.Entropic), "Entropic Line"
    ),
    _line_key("modularline", rules.Modular, partial(_one_of_each, rules.Modular), "Modular Line"),
    _dot_key(rules.Difference, 1),
    _dot_key(rules.Ratio, 2),
    Key("xv", rules.Xv, _xv, lambda rule, frame: _cells_entry(rule, "XV"[rule.sum == 5])),
    _cell_key("odd", rules.Odd),
    _cell_key("even", rules.Even),
    _cell_key("minimum", rules.Minimum),
    _cell_key("maximum", rules.Maximum),
    Key(
        "clone",
        rules.Clone,
        _clone,
        lambda rule, frame: _cells_entry(rule) | {"cloneCells": names_of(rule.copy)},
    ),
    Key(
        "quadruple",
        rules.Quadruple,
        _quadruple,
        lambda rule, frame: _cells_entry(rule) | {"values": list(rule.values)},
    ),
    _outside_key("sandwichsum", rules.Sandwich, "sum"),
    _outside_key("xsum", rules.XSum, "sum", "X Sum"),
    _outside_key("skyscraper", rules.Skyscraper, "count", "Skyscraper"),
    _index_key("row"),
    _index_key("column"),
)

FORTRESSES = rules.Minimum, rules.Maximum
"""Their entries are a cell each, but all the cells of one key make one rule."""
