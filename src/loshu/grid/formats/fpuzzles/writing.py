"""Writes a puzzle as a link to f-puzzles or SudokuPad.

A rule goes under its key where that means exactly the same. Any other is given as drawings and
words, and is stored under the seal. One that a player could not follow from those is refused.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from loshu.core.errors import LimitError, LoshuError, UnsupportedError
from loshu.core.limits import MAX_LINK_CHARACTERS
from loshu.core.messages import _, grouped
from loshu.core.stored import Record, to_line
from loshu.grid import markings, rules
from loshu.grid.formats import lzstring
from loshu.grid.formats.fpuzzles import cells, drawings, seal, switches
from loshu.grid.formats.fpuzzles.entry import Entry
from loshu.grid.formats.fpuzzles.keys import FORTRESSES, KEYS, Key
from loshu.grid.formats.fpuzzles.words import rules_in_words
from loshu.grid.markings import Marking
from loshu.grid.puzzle import Puzzle
from loshu.grid.rules import Boxes, Regions, Rule
from loshu.grid.rules.frame import Frame, is_connected

_FPUZZLES_SIZES = range(3, 17)
_MOST_TUPLES = 60  # that a table's sentence lists in full


def link(puzzle: Puzzle, site: str) -> str:
    """Return the puzzle's link to "fpuzzles" or "sudokupad"."""
    if site == "fpuzzles" and puzzle.size not in _FPUZZLES_SIZES:
        cause = _("f-puzzles has grids from 3x3 to 16x16, not of size {size}")
        raise UnsupportedError(cause.format(size=puzzle.size))
    if len(text := to_line(to_record(puzzle))) > MAX_LINK_CHARACTERS:
        cause = _("the link would hold over {most} characters, which is the limit; use json")
        raise LimitError(cause.format(most=grouped(MAX_LINK_CHARACTERS)))
    if site == "fpuzzles":
        return f"https://www.f-puzzles.com/?load={lzstring.pack(text)}"
    return f"https://sudokupad.app/fpuzzles{quote(lzstring.pack(text), safe='')}"


def to_record(puzzle: Puzzle) -> Record:
    """Return the puzzle as f-puzzles' JSON."""
    frame = puzzle.board.geometry.frame
    partitions = [rule for rule in puzzle.rules if isinstance(rule, Boxes | Regions)]
    if partitions[1:]:
        raise _no_room(partitions[1], _("a cell has only one region there"))
    partition = next(iter(partitions), None)
    marked = {rule: list(rule.drawing(frame)) for rule in puzzle.rules if rule != partition}
    record: Record = {"size": puzzle.size}
    record |= {key: text for key in ("title", "author") if (text := vars(puzzle.credits)[key])}
    record |= {"ruleset": rules_in_words(frame, marked), "grid": cells.write(puzzle, partition)}
    drawn = []
    for rule, own in marked.items():
        _require_drawable(rule, own)
        if isinstance(rule, rules.Allowed):
            _add_pencil_marks(record, rule, puzzle)
        elif not (switches.write(rule, frame, record) or _add_entries(record, rule, own, frame)):
            if not rule.sentence(frame) or not all(map(drawings.can_draw, own)):
                raise _no_room(rule, _("no key there means the same"))
            _add(record, (drawing for marking in own for drawing in drawings.whole(marking)))
            drawn.append(rule)
    if puzzle.solution:
        record["solution"] = [value or "." for row in puzzle.solution for value in row]
    return seal.sealed(record, drawn)


def _no_room(rule: Rule, why: str) -> LoshuError:
    cause = _("a link can't hold {rule}: {why}; use json")
    return UnsupportedError(cause.format(rule=rule.called(), why=why))


def _add(record: Record, entries: Iterable[tuple[str, Record]]) -> None:
    for key, entry in entries:
        record.setdefault(key, []).append(entry)


def _require_drawable(rule: Rule, own: Sequence[Marking]) -> None:
    """Raise if the rule's drawing and sentence would mislead a player, or leave something out."""
    if isinstance(rule, rules.Table) and not rule.text and len(rule.tuples) > _MOST_TUPLES:
        raise _no_room(rule, _("it has too many tuples to list, and no `text` that states it"))
    for marking in own:
        if isinstance(marking, markings.Between | markings.Corner | markings.Chevron):
            around = marking if isinstance(marking, markings.Chevron) else marking.cells
            spans = (max(places) - min(places) for places in zip(*around, strict=True))
            if max(spans) > 1 or not is_connected(around):
                raise _no_room(rule, _("its cells are not side by side"))


def _add_pencil_marks(record: Record, rule: Rule, puzzle: Puzzle) -> None:
    for cell, values in cells.allowed_values(puzzle).items():
        given = puzzle.givens[cell.row][cell.column]
        if not values or (given and given not in values):
            raise _no_room(rule, _("it leaves {cell} no value").format(cell=cell))
        _add(record, [] if given else [drawings.pencil_marks(cell, values)])


def _add_entries(record: Record, rule: Rule, own: Sequence[Marking], frame: Frame) -> bool:
    """Put the rule under its key, with what the sites don't draw. Return False if no key fits."""
    for key in KEYS:
        if type(rule) is key.kind and (entries := _entries(key, rule, frame)):
            _add(record, ((key.name, entry) for entry in entries))
            draw = drawings.whole if key.drawn_as else drawings.tags
            tag = {"fromConstraint": key.drawn_as} if key.drawn_as else {}
            _add(record, ((name, entry | tag) for each in own for name, entry in draw(each)))
            return True
    return False


def _entries(key: Key, rule: Rule, frame: Frame) -> list[Record]:
    """Return the rule's entries under this key, or none if they would not mean the same."""
    parts = [rule]
    if isinstance(rule, (rules.Odd, rules.Even, *FORTRESSES)):
        parts = [replace(rule, cells=(cell,)) for cell in rule.cells]
    if isinstance(rule, FORTRESSES):  # two that touch would be read as one
        near = {cell for own in rule.cells for cell in (own, *frame.neighbours(own))}
        if any(near & {*other.cells} for other in frame.each(type(rule)) if other != rule):
            return []
    with suppress(LoshuError):
        entries = [key.write(part, frame) for part in parts]
        if [again for entry in entries for again in key.read(Entry(entry, frame))] == parts:
            return entries
    return []
