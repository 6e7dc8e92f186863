"""Loshu's own JSON, which holds everything. Bare grids and f-puzzles' JSON are read too."""

from collections.abc import Iterator
from dataclasses import replace

from loshu.core import stored
from loshu.core.cell import in_rows
from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.formats import Located, attempt
from loshu.core.source import Source
from loshu.sudoku.formats import cells, fpuzzles, line
from loshu.sudoku.formats.alphabet import alphabet_of
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle


def detect(source: Source, hints: Hints) -> bool:
    return stored.is_json(source)


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    for number, value in stored.values(source):
        yield attempt(number, _puzzle, value, hints)


def _puzzle(value: object, hints: Hints) -> Puzzle:
    if isinstance(value, LoshuError):
        raise value
    if isinstance(value, str):
        return line.parse(value, hints)
    record = {"puzzle": value} if isinstance(value, list) else value
    if not isinstance(record, dict):
        raise UnreadableError("a stored puzzle is a JSON object")
    if "grid" in record and "size" in record and "puzzle" not in record:
        return fpuzzles.from_record(record, hints)
    if "error" in record and "puzzle" not in record:
        raise UnreadableError("the record is the note of an earlier error, not a puzzle")
    for key in ("puzzle", "solution"):
        if isinstance(text := record.get(key), str):
            record |= _from_text(key, text, record, hints)
    if hints.rules and isinstance(rules := record.get("rules") or [], list) and not rules:
        record["rules"] = [rule.to_json() for rule in hints.rules]  # a prime size needs them now
    return hints.apply(Puzzle.from_json(record))


def _from_text(key: str, text: str, record: stored.Record, hints: Hints) -> stored.Record:
    """People and other programs write a grid as one string."""
    marks = line.split(text).marks
    if isinstance(symbols := record.get("symbols"), str | list):
        hints = replace(hints, symbols=Hints.of(symbols=symbols).symbols)
    size = cells.size_of(marks, hints, f"`{key}`")
    alphabet = alphabet_of(marks, size, hints.symbols)
    return {key: in_rows(alphabet.read(marks), size), "symbols": alphabet.symbols}


def write(puzzle: Puzzle) -> str:
    return stored.to_line(puzzle.to_json()) + "\n"
