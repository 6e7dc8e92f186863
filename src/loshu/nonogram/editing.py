"""An author's edits to a puzzle: its clues typed anew, and colours added or removed."""

import string
from collections.abc import Sequence
from itertools import chain

from loshu.core.cell import Grid
from loshu.core.errors import IllegalError, LimitError, LoshuError, UnreadableError, quoted
from loshu.core.limits import MAX_TYPED_CLUE
from loshu.core.messages import _
from loshu.nonogram.clues import Clue, Line, Run
from loshu.nonogram.formats import draft, labelled
from loshu.nonogram.palette import FILLED, LETTERS, colour_of_letter, unused_colour
from loshu.nonogram.puzzle import Puzzle, require_colours

_SYMBOLS = FILLED + string.ascii_letters


def retyped(
    puzzle: Puzzle, rows: Sequence[str] | None, columns: Sequence[str] | None
) -> tuple[Puzzle, dict[Line, str]]:
    """Return the puzzle with these texts as its clues, and the fault of each that can't be read.

    A line with a fault keeps its clue. A new letter adds a colour, which goes again with its last
    run, unless it has been given another shade.
    """
    clues, faults = [*puzzle.rows, *puzzle.columns], {}
    palette = dict(zip(puzzle.symbols, puzzle.palette, strict=True))
    for texts, first, count in ((rows, 0, puzzle.height), (columns, puzzle.height, puzzle.width)):
        if texts is not None and len(texts) != count:
            cause = _("the puzzle has {lines} lines on that side, and {texts} clues were given")
            raise IllegalError(cause.format(lines=count, texts=len(texts)))
        for line, text in enumerate(texts or (), first):
            try:
                clues[line], palette = _read(text, palette)
            except LoshuError as error:
                faults[puzzle.board.line(line)] = error.cause
    made = puzzle.changed(
        rows=clues[: puzzle.height],
        columns=clues[puzzle.height :],
        palette=palette.values(),
        symbols=palette.keys(),
    )
    for colour in sorted(_used(puzzle) - _used(made), reverse=True):
        others = made.palette[:colour] + made.palette[colour + 1 :]
        # A lone colour has no letter, so the last but one stays while the last needs its own.
        is_spare = made.colours > 2 or (FILLED in made.symbols and made.symbols[colour] != FILLED)
        if is_spare and made.palette[colour] == _shade(made.symbols[colour], others):
            made = without_colour(made, colour)
    return made, faults


def _read(text: str, palette: dict[str, str]) -> tuple[Clue, dict[str, str]]:
    """Return a line's clue, and the palette with any new colours. Its keys are the symbols."""
    if len(text) > MAX_TYPED_CLUE:
        raise LimitError(_("a clue may have up to {n} characters").format(n=MAX_TYPED_CLUE))
    palette, runs = dict(palette), []
    for length, letter in draft.clue_from(0, labelled.unnumbered(text)):
        if (symbol := letter or FILLED) not in _SYMBOLS:
            raise UnreadableError(_("{mark} is not a colour's letter").format(mark=quoted(letter)))
        if symbol not in palette:
            require_colours(len(palette))
            palette[symbol] = _shade(symbol, [*palette.values()])
        runs.append(Run(length, [*palette].index(symbol)))
    return tuple(runs), palette


def _shade(symbol: str, taken: Sequence[str]) -> str:
    return colour_of_letter(symbol, taken) or unused_colour(taken)


def _used(puzzle: Puzzle) -> set[int]:
    """Return the colours that some clue or cell has."""
    rows = chain(puzzle.givens or (), puzzle.entries or (), puzzle.solution or ())
    painted = {value for row in rows for value in row if value}
    return painted | {run.colour for clue in puzzle.rows + puzzle.columns for run in clue}


def with_new_colour(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with one more colour: if it can be, one that its letter suggests."""
    apt = (letter for letter in LETTERS if colour_of_letter(letter, puzzle.palette))
    symbol = next(s for s in chain(apt, string.ascii_letters) if s not in puzzle.symbols)
    palette = *puzzle.palette, _shade(symbol, puzzle.palette)
    return puzzle.changed(palette=palette, symbols=(*puzzle.symbols, symbol))


def without_colour(puzzle: Puzzle, colour: int) -> Puzzle:
    """Return the puzzle without a colour that nothing uses. Those after it move down a place."""
    if colour > puzzle.colours:
        raise IllegalError(_("the palette has no colour {n}").format(n=colour))
    if puzzle.colours == 1:
        raise IllegalError(_("a nonogram needs at least one colour"))
    if colour in _used(puzzle):
        cause = _("colour {symbol} is still in use, in a clue or a cell")
        raise IllegalError(cause.format(symbol=puzzle.symbols[colour]))

    def clues(side: Sequence[Clue]) -> list[list[Run]]:
        return [[Run(length, c - (c > colour)) for length, c in clue] for clue in side]

    def cells(grid: Grid | None) -> Grid | None:
        return grid and tuple(tuple(c and c - (c > colour) for c in row) for row in grid)

    return puzzle.changed(
        rows=clues(puzzle.rows),
        columns=clues(puzzle.columns),
        palette=puzzle.palette[:colour] + puzzle.palette[colour + 1 :],
        symbols=puzzle.symbols[:colour] + puzzle.symbols[colour + 1 :],
        givens=cells(puzzle.givens),
        entries=cells(puzzle.entries),
        solution=cells(puzzle.solution),
    )
