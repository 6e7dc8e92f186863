"""Builds a puzzle from the marks that a file has for each cell."""

import math
from collections.abc import Sequence

from loshu.core.cell import cell_at, in_rows
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.grid.alphabet import alphabet_of
from loshu.grid.rules import Allowed
from loshu.io.cells import BLANKS
from loshu.io.grids import miscounted
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.puzzle import Puzzle, require_size

_ENTRY = regex(r"[uU]\d")  # SudoCue's mark for a player's digit


def size_of(marks: Sequence[str], hints: ReadOptions) -> int:
    """Return the size of the Sudoku that has these cells."""
    size = hints.size or math.isqrt(len(marks))
    if size * size != len(marks):
        raise miscounted(marks, hints.size)
    require_size(size)
    return size


def build(
    marks: Sequence[str],
    hints: ReadOptions,
    credits: Credits | None = None,
    solution: Sequence[str] = (),
) -> Puzzle:
    """Return the puzzle. `marks` and `solution` have a string for each cell, row by row."""
    size = size_of(marks, hints)
    if _has_candidates(marks, size, hints):
        return with_candidates(marks, hints, credits)
    if solution and len(solution) != len(marks):
        cause = _("the solution has {n} cells, not {wanted}")
        raise IllegalError(cause.format(n=len(solution), wanted=len(marks)))
    stated = hints.symbols
    if solution and not stated and len({*solution} - BLANKS - {"0"}) == size:
        symbols = alphabet_of(solution, size, None).symbols  # with any that the clues lack
        stated = symbols if {*marks} - BLANKS - {"0"} <= {*symbols} else None
    alphabet = alphabet_of(marks, size, stated)
    solved = solution and alphabet_of(solution, size, alphabet.symbols).read(solution)
    givens, answer = in_rows(alphabet.read(marks), size), in_rows(solved, size) if solved else None
    return Puzzle(givens, hints.rules, symbols=alphabet.symbols, solution=answer, credits=credits)


def _has_candidates(marks: Sequence[str], size: int, hints: ReadOptions) -> bool:
    """Return True for a grid of candidates. It has no empty cell, so beside one `12` is a slip."""
    if isinstance(marks, str) or not (long := [mark for mark in marks if len(mark) > 1]):
        return False
    if BLANKS & {*marks} or any(len(symbol) > 1 for symbol in hints.symbols or ()):
        return False
    if size > 9 and not hints.symbols:
        return any(mark.isalnum() and not mark.isdecimal() for mark in long) and len(long) > 1
    return bool(hints.symbols) or not any(mark.startswith("0") for mark in marks)


def with_candidates(
    cells: Sequence[str], hints: ReadOptions, credits: Credits | None = None
) -> Puzzle:
    """Return the puzzle whose cells are strings of candidates. A lone one is a clue.

    A saved game (.sdx) tells its clues from its player's work. Any other grid of candidates is
    itself the puzzle, so its marks bind.
    """
    size = size_of(cells, hints)
    entered = [size <= 9 and bool(_ENTRY.fullmatch(cell)) for cell in cells]
    cells = [cell[is_entry:] for cell, is_entry in zip(cells, entered, strict=True)]
    alphabet = alphabet_of("".join(cells), size, hints.symbols)
    givens: list[int | None] = [None] * len(cells)
    entries = givens.copy()
    marks: list[list[int] | None] = [None] * len(cells)
    for index, cell in enumerate(cells):
        if unknown := [mark for mark in cell if not alphabet.values.get(mark)]:
            cause = _(
                "the candidates of {cell} have {mark}, "
                "which is neither empty nor one of the symbols {symbols}"
            )
            raise alphabet.stray_mark(unknown[0], cell_at(index, size), cause)
        values = [alphabet.values[mark] or 0 for mark in cell]
        if len(values) == 1:
            (entries if entered[index] else givens)[index] = values[0]
        else:
            marks[index] = values
    marks_bind = not any(entered) and hints.format != "sdx" and marks.count(None) < len(marks)
    return Puzzle(
        in_rows(givens, size),
        [*hints.rules, Allowed(in_rows(marks, size))] if marks_bind else hints.rules,
        symbols=alphabet.symbols,
        entries=in_rows(entries, size),
        candidates=in_rows(marks, size),
        credits=credits,
    )
