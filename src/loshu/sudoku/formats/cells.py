"""From the marks that a file has for each cell to a puzzle, and back."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from loshu.core.cell import Grid, cell_at, in_rows
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, UnreadableError
from loshu.grid.alphabet import alphabet_of
from loshu.grid.rules import Allowed, Rule
from loshu.io.cells import BLANKS
from loshu.io.grids import miscounted
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle, require_size

_ENTRY = re.compile(r"[uU]\d")  # SudoCue's mark for a player's digit


@contextmanager
def placed_on(lines: Sequence[int]) -> Iterator[None]:
    """Gives an error that names a cell the line of that cell's row."""
    try:
        yield
    except UnreadableError as error:
        place = re.match(r"(?:the candidates of )?r(\d+)c\d", error.cause)
        raise error.at(line=lines[int(place[1]) - 1] if place else None) from None


def size_of(marks: Sequence[str], hints: Hints) -> int:
    size = hints.size or math.isqrt(len(marks))
    if size * size != len(marks):
        raise miscounted(marks, hints.size)
    require_size(size)
    return size


def build(
    marks: Sequence[str],
    hints: Hints,
    credits: Credits | None = None,
    rules: Iterable[Rule] = (),
    solution: Sequence[str] = (),
) -> Puzzle:
    """`marks` and `solution` have a string for each cell, row by row."""
    size = size_of(marks, hints)
    if _has_candidates(marks, size, hints):
        return with_candidates(marks, hints, credits, rules)
    if solution and len(solution) != len(marks):
        raise IllegalError(f"the solution has {len(solution)} cells, not {len(marks)}")
    stated = hints.symbols
    if solution and not stated and len({*solution} - BLANKS - {"0"}) == size:
        stated = _symbols_of_solution(marks, solution, size)
    alphabet = alphabet_of(marks, size, stated)
    solved = solution and alphabet_of(solution, size, alphabet.symbols).read(solution)
    return Puzzle(
        in_rows(alphabet.read(marks), size),
        hints.with_rules(rules),
        symbols=alphabet.symbols,
        solution=in_rows(solved, size) if solved else None,
        credits=credits,
    )


def _symbols_of_solution(
    marks: Sequence[str], solution: Sequence[str], size: int
) -> tuple[str, ...] | None:
    """A solution shows the symbol that the clues may lack."""
    symbols = alphabet_of(solution, size, None).symbols
    return symbols if {*marks} - BLANKS - {"0"} <= {*symbols} else None


def _has_candidates(marks: Sequence[str], size: int, hints: Hints) -> bool:
    """A grid of candidates has no empty cell, so beside one, `12` in a 9×9 is a slip."""
    if isinstance(marks, str) or not (long := [mark for mark in marks if len(mark) > 1]):
        return False
    if BLANKS & {*marks} or any(len(symbol) > 1 for symbol in hints.symbols or ()):
        return False
    if size > 9 and not hints.symbols:
        return any(mark.isalnum() and not mark.isdecimal() for mark in long) and len(long) > 1
    return bool(hints.symbols) or not any(mark.startswith("0") for mark in marks)


def with_candidates(
    cells: Sequence[str],
    hints: Hints,
    credits: Credits | None = None,
    rules: Iterable[Rule] = (),
) -> Puzzle:
    """Each cell is a string of symbols, and a lone one is a clue.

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
        if strangers := [mark for mark in cell if not alphabet.values.get(mark)]:
            raise alphabet.stranger(strangers[0], f"the candidates of {cell_at(index, size)} have")
        values = [alphabet.values[mark] or 0 for mark in cell]
        if len(values) == 1:
            (entries if entered[index] else givens)[index] = values[0]
        else:
            marks[index] = values
    if not any(entered) and hints.format != "sdx" and marks.count(None) < len(marks):
        rules = [*rules, Allowed(in_rows(marks, size))]
    return Puzzle(
        in_rows(givens, size),
        hints.with_rules(rules),
        symbols=alphabet.symbols,
        entries=in_rows(entries, size),
        candidates=in_rows(marks, size),
        credits=credits,
    )


def spelt(grid: Grid, symbols: Sequence[str], empty: str = ".") -> list[list[str]]:
    return [[symbols[value - 1] if value else empty for value in row] for row in grid]


def joint_for(symbols: Sequence[str]) -> str:
    """What must stand between two cells."""
    return "" if all(len(symbol) == 1 for symbol in symbols) else " "
