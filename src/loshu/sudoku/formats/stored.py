"""Loshu's own JSON, which holds everything. Bare grids and f-puzzles' JSON are read too."""

from dataclasses import replace

from loshu.core import stored
from loshu.core.cell import in_rows
from loshu.core.errors import UnreadableError
from loshu.core.messages import _
from loshu.grid.alphabet import alphabet_of
from loshu.grid.formats import from_fpuzzles, is_fpuzzles
from loshu.sudoku.formats import cells, line
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle


def from_json(value: object, hints: ReadOptions) -> Puzzle:
    """Return the puzzle in a JSON value: a stored puzzle, f-puzzles' record, or a bare grid."""
    record = value if isinstance(value, dict) else {"puzzle": value}
    if is_fpuzzles(record):
        return hints.apply(from_fpuzzles(record, Puzzle))
    stored.read_header(record, Puzzle.family)  # before another family's fields can mislead
    record = stored.renamed(record, "puzzle", "grid", "board", "givens", "quiz", "question")
    if "error" in record and "puzzle" not in record:
        raise UnreadableError(_("the record is the note of an earlier error, not a puzzle"))
    own = hints
    if isinstance(symbols := record.get("symbols"), str | list):
        own = replace(hints, symbols=ReadOptions.of(symbols=symbols).symbols)
    for key in ("puzzle", "solution"):  # people write a grid as one string, or a string a row
        if (grid := record.get(key)) and not (isinstance(grid, list) and isinstance(grid[0], list)):
            size = cells.size_of(marks := line.marks_in(grid, own), own)
            alphabet = alphabet_of(marks, size, own.symbols)
            record |= {key: in_rows(alphabet.read(marks), size), "symbols": alphabet.symbols}
            own = replace(own, symbols=alphabet.symbols)
    if hints.rules and isinstance(rules := record.get("rules") or [], list) and not rules:
        record["rules"] = [rule.to_json() for rule in hints.rules]  # a prime size needs them now
    return hints.apply(Puzzle.from_json(record))
