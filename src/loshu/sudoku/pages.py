"""What a book prints for Sudoku."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.grid import pages, picture
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.family import Pages


def how_to_play(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    yield _(
        "Fill in the grid so that each row, each column and each box holds every number once. "
        "A box is a group of cells inside a heavy line."
    )
    if any(map(pages.variant_rules, puzzles)):
        yield _(
            "The numbers run from 1 to the length of a row: 1 to 9 in the classic grid, and 1 to 4 "
            "in the small one below."
        )
    else:
        yield _(
            "The numbers run from 1 to the length of a row: 1 to 9 in the classic grid, and 1 to 4 "
            "in the small one below. There is nothing to add up."
        )
    if any(rule.type == "regions" for puzzle in puzzles for rule in puzzle.rules):
        yield _("In some puzzles the boxes have uneven shapes. The rule is the same.")
    if any(rule.type == "diagonals" for puzzle in puzzles for rule in puzzle.rules):
        yield _("Where a diagonal is shaded, it too holds every number once.")
    start = _(
        "Look for a row, a column or a box that is nearly full. The top row of the example lacks "
        "only a 3. Then take one number at a time, and ask where it can still go in each box. "
        "When that runs dry, pencil in what each cell could hold, and cross out as you learn more."
    )
    yield pages.with_advice(start, puzzles)


def variant(puzzle: Puzzle) -> str:
    names = {
        "killer": _("Killer Sudoku"),
        "thermo": _("Thermo Sudoku"),
        "arrow": _("Arrow Sudoku"),
        "kropki": _("Kropki Sudoku"),
        "xv": _("XV Sudoku"),
        "sandwich": _("Sandwich Sudoku"),
        "odd-even": _("Odd-even Sudoku"),
        "windoku": _("Sudoku with extra regions"),
        "anti-knight": _("Anti-knight Sudoku"),
    }
    return pages.variant_name(puzzle, names, _("Variant Sudoku"))


PAGES = Pages[Puzzle](
    heading=lambda: _("Sudoku"),
    variant=variant,
    example="12.4\n.4..\n..4.\n4..1",
    how_to_play=how_to_play,
    further_rules=pages.further_rules,
    answer=picture.scene,
    notes=pages.notes,
)
