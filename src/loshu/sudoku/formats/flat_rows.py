"""A workbook with a 9×9 puzzle in each row, a cell in each of its first 81 columns."""

from collections.abc import Iterable, Iterator

from loshu.core.formats import Located, attempt
from loshu.core.tables import Row, cell_value, refuse_uncomputed
from loshu.sudoku.formats import cells
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.formats.layout import has_word
from loshu.sudoku.kernel import CELLS
from loshu.sudoku.puzzle import Puzzle


def _marks(row: Row) -> list[str]:
    marks = [cell_value(field) for field in row.fields]
    while marks and not marks[-1]:
        marks.pop()
    return marks


def detect(head: list[Row]) -> bool:
    """A workbook does not record a row's last empty cells, but some clue is in the last nine."""
    rows = [marks for marks in map(_marks, head) if marks]
    are_grids_abreast = len(rows) >= 9 and not any(any(marks[9::10]) for marks in rows)
    return CELLS - 9 < max(map(len, rows), default=0) <= CELLS and not are_grids_abreast


def read(rows: Iterable[Row], hints: Hints) -> Iterator[Located[Puzzle]]:
    started = False
    for row in rows:
        marks = _marks(row)
        if marks and (started or not _is_heading(marks)):
            started = True
            yield attempt(row.line, _puzzle, marks, hints)


def _is_heading(marks: list[str]) -> bool:
    """A title, or a different name for each column."""
    return len({*marks}) == CELLS or (len(marks) <= 3 and any(map(has_word, marks)))


def _puzzle(marks: list[str], hints: Hints) -> Puzzle:
    for mark in marks:
        refuse_uncomputed(mark)
    return cells.build(marks + [""] * (CELLS - len(marks)), hints)
