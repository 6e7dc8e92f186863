"""What a book prints for magic squares."""

from collections.abc import Iterator, Sequence

from loshu.core.errors import UnsupportedError
from loshu.core.messages import _, listed
from loshu.core.options import Keywords
from loshu.draw.number_squares import panel
from loshu.magic.puzzle import Puzzle
from loshu.verbs.family import Pages


def how_to_play(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    yield _(
        "Fill in the grid so that each row, each column and both long diagonals add up to the "
        "same sum. The note under the grid says which numbers to use. Where it lists them, use "
        "each once."
    )
    yield _("The example uses 1 to 9, and its sum is 15.")
    yield _(
        "Look for a line with one empty cell. The top row of the example has 8 and 6, so it needs "
        "a 1 to reach 15. Keep a list of the numbers that are left. Where a line has two empty "
        "cells, see which pairs from the list make up its sum."
    )


def notes(puzzle: Puzzle) -> Iterator[str]:
    """Yield the rules that a book prints under a puzzle."""
    if (total := puzzle.total()) is not None:
        yield _("The sum is {sum}.").format(sum=total)
    if puzzle.notation and not puzzle.numbers:
        yield _("Any numbers may be used, whole or not.")
    elif (allowed := puzzle.allowed_numbers()) is None:
        cells = [value or 0 for row in puzzle.solution or [[0]] for value in row]
        if min(cells) > 0 and len({*cells}) == len(cells):  # as a solver would expect
            yield _("Use any whole numbers.")
        else:
            yield _("Any whole numbers may be used, negative and repeated ones too.")
    elif not puzzle.notation and list(allowed) == [allowed[0] + k for k in range(len(allowed))]:
        yield _("Use {first} to {last}.").format(first=allowed[0], last=allowed[-1])
    else:
        yield _("Use {symbols}.").format(symbols=listed(allowed))
    if puzzle.kind == "semi-magic":
        yield _("The diagonals need not have that sum.")
    if puzzle.kind in ("pandiagonal", "ultramagic", "most-perfect"):
        yield _("Diagonals that wrap round the edges have the same sum.")
    if puzzle.kind in ("associative", "ultramagic"):
        yield _("All pairs of cells that face each other across the centre have equal totals.")
    if puzzle.kind == "most-perfect":
        yield _(
            "All 2×2 blocks have equal totals, even across the edges. "
            "So do all pairs of cells that are half a diagonal apart."
        )


def options_like(puzzle: Puzzle) -> Keywords:
    if puzzle.kind != "magic" or puzzle.sum == "any":
        cause = _("squares of this kind can't be generated, so there is one version")
        raise UnsupportedError(cause)
    stated = {"numbers": puzzle.numbers and list(puzzle.numbers), "sum": puzzle.sum}
    return stated | {"size": puzzle.size, "clues": len(puzzle.clues())}


PAGES = Pages[Puzzle](
    heading=lambda: _("Magic squares"),
    example="8 . 6 / . 5 . / 4 . .",
    defaults=lambda options: {"repeats": options.get("size") == 3},  # few are inequivalent
    options_like=options_like,
    how_to_play=how_to_play,
    answer=lambda puzzle, solution: panel(solution, puzzle.givens),
    notes=notes,
)
