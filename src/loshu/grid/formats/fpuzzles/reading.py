"""Reads a puzzle from f-puzzles' JSON."""

import re
from collections.abc import Iterator
from typing import Any

from loshu.core.cell import in_rows
from loshu.core.credits import Credits
from loshu.core.errors import LimitError, LoshuError, UnsupportedError, quoted
from loshu.core.limits import MAX_RULES
from loshu.core.messages import _, grouped
from loshu.core.stored import Record
from loshu.grid.formats.fpuzzles import cells, pictured, seal, switches
from loshu.grid.formats.fpuzzles.entry import Entry, require_list
from loshu.grid.formats.fpuzzles.keys import FORTRESSES, KEYS, Key
from loshu.grid.puzzle import P
from loshu.grid.rules import Boxes, Regions, Rule
from loshu.grid.rules.frame import Frame
from loshu.io.description import is_stock, unread_field

_SETTINGS = ("highlightConflicts", "disabledlogic", "truecandidatesoptions")
_KNOWN = frozenset(
    {"size", "grid", "title", "ruleset", "solution", seal.KEY, *_SETTINGS, *pictured.DRAWINGS}
).union(switches.NAMES, (key.name for key in KEYS))
_NOTE = re.compile(r"(?is)(solution|title|author|rules|source|msg\w+):\s*(.*)")
_MOST_UNREAD = 10  # of one key's entries


def from_record(record: Record, kind: type[P]) -> P:
    """Return the puzzle, of this family's class. A rule that Loshu lacks is refused."""
    try:
        return _puzzle(record, kind)
    except RecursionError:  # in spelling out a value that was only just shallow enough to parse
        raise LimitError(_("the JSON nests too deeply")) from None


def _puzzle(record: Record, kind: type[P]) -> P:
    drawn, record = seal.drawn_rules(record), _with_notes(record)
    if typed := [k for k in record if k not in _KNOWN and unread_field("key", k, record[k])]:
        names = ", ".join(map(quoted, typed[:8]))
        cause = _("the puzzle has a rule that is not supported: {names}")
        raise UnsupportedError(cause.format(names=names))
    rows = cells.rows_in(record)
    size, regions = len(rows), _regions(rows, record, kind.family)
    bare, unread = Frame(size, tuple(regions)), list[str]()
    stated = {key.name: _rules_of(key, record.get(key.name), bare, unread) for key in KEYS}
    listed = [*regions, *(rule for own in stated.values() for rule in own), *(drawn or ())]
    frame = Frame(size, tuple(listed))
    unread += cells.unread(rows)
    words = str(record.get("ruleset") or "") if drawn is None else ""
    if drawn is None:
        unread = [*_unread_words(words), *unread, *pictured.unread(record, stated, bare)]
    title, author = (str(record.get(key) or "") for key in ("title", "author"))
    return kind(
        cells.values(rows, given=True),
        [*listed, *switches.read(record, frame), *cells.allowed(rows)],
        entries=cells.values(rows, given=False),
        **cells.pencil_marks(rows),
        solution=_solution(record.get("solution"), size),
        credits=Credits(title, author, description=words),
        unread=tuple(unread),
    )


def _regions(rows: cells.Rows, record: Record, family: str) -> list[Rule]:
    """Return the rules for the regions, as this family takes them."""
    regions = cells.regions_of(rows)
    is_divided = any(isinstance(rule, Boxes | Regions) for rule in regions)
    if family == "sudoku" and not is_divided:
        raise UnsupportedError(_("this is a Latin puzzle, not a Sudoku: it has cells in no region"))
    # Regions that are the rows stand for none, unless another rule speaks of them.
    is_idle = is_divided and not (record.get("regionsumline") or record.get("disjointgroups"))
    return [] if family == "latin" and is_idle and cells.is_latin(regions) else regions


def _rules_of(key: Key, entries: object, frame: Frame, unread: list[str]) -> list[Rule]:
    """Return the rules under one key, and add to `unread` what its entries leave."""
    entries = require_list(entries or [], key.name)
    found, notes = list[Rule](), dict[str, None]()
    if sum(map(_line_count, entries)) > MAX_RULES:
        cause = _("`{key}` has over {most} rules, which is the limit")
        raise LimitError(cause.format(key=key.name, most=grouped(MAX_RULES)))
    for number, record in enumerate(entries, 1):
        try:
            for rule in key.read(entry := Entry(record, frame)):
                rule.require_fit(frame)
                found.append(rule)
        except LoshuError as error:
            raise error.unplaced(
                _("entry {number} of {name}").format(number=number, name=repr(key.name))
            ) from None
        notes |= dict.fromkeys(f"{note} under {key.name!r}" for note in entry.unread())
    unread += list(notes)[:_MOST_UNREAD]
    if found and key.kind in FORTRESSES:
        whole: Any = key.kind
        return [whole(tuple(dict.fromkeys(rule.named_cells()[0] for rule in found)))]
    return found


def _line_count(entry: object) -> int:
    lines = entry.get("lines") if isinstance(entry, dict) else None
    return max(len(lines), 1) if isinstance(lines, list) else 1


def _solution(stated: object, size: int) -> Any:
    if isinstance(stated, str) and "," in stated:
        stated = stated.split(",")
    values = list(stated)[: size * size] if isinstance(stated, list | str) else []
    return in_rows(values, size) if {*map(str, values)} - {".", "0", ""} else None


def _with_notes(record: Record) -> Record:
    """Move into the record SudokuPad's notes, such as `solution: 1234...`.

    They stand under `metadata`, or in a cage with no cells.
    """
    texts, cages, others = [], [], {}
    for cage in stated if isinstance(stated := record.get("cage"), list) else [stated]:
        text = str(cage.get("value")) if isinstance(cage, dict) and not cage.get("cells") else ""
        texts.append(text) if _NOTE.match(text) else cages.extend([cage] * bool(cage))
    if isinstance(metadata := record.get("metadata"), dict):
        texts += [f"{key}: {value}" for key, value in metadata.items() if value]
        others["metadata"] = {k: v for k, v in metadata.items() if v and not _NOTE.match(f"{k}:")}
    notes, words = {}, [record.get("ruleset") or ""]
    for note in filter(None, map(_NOTE.fullmatch, texts)):
        if (key := note[1].lower()) == "rules":
            words.append(note[2])
        elif key in ("solution", "title", "author") and not record.get(key):
            notes[key] = note[2].strip()
    return record | notes | others | {"cage": cages, "ruleset": " ".join(map(str, words)).strip()}


def _unread_words(words: str) -> Iterator[str]:
    if not is_stock(words):
        yield f"the written rules, {quoted(' '.join(words.split()), 200)}"
