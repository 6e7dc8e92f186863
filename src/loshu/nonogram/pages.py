"""What a book prints for nonograms."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.nonogram import picture
from loshu.nonogram.puzzle import Puzzle
from loshu.verbs.family import Pages


def how_to_play(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    yield _(
        "Shade cells to uncover a hidden picture. The numbers beside each row and above each "
        "column give the lengths of its runs of shaded cells, in order. At least one blank cell "
        "stands between two runs."
    )
    if any(puzzle.colours > 1 for puzzle in puzzles):
        yield _(
            "In a colour puzzle, each run has the colour behind its number. Runs of different "
            "colours may touch."
        )
    if any(puzzle.givens for puzzle in puzzles):
        yield _("Some puzzles give you a start: a few cells are shaded, or crossed as blank.")
    yield _(
        "Begin with the largest numbers. In the example, each 5 fills its whole row. A run that "
        "is longer than half its line covers the middle, wherever it lies. Put a dot in each cell "
        "that must stay blank, and go back and forth between the rows and the columns."
    )


_CAT = """
#...#.....
##.##.....
#####...##
#.#.#....#
#####....#
.###.....#
.#####..##
.######.#.
.########.
########..
"""
_BOAT = """
....#.....
....##....
....###...
....####..
....#####.
....#.....
##########
.#.##.###.
.########.
..######..
"""
_MUSHROOM = """
...####...
.###.####.
.######.#.
##.#######
#####.####
##########
....##....
....##....
...####...
...####...
"""

PAGES = Pages[Puzzle](
    heading=lambda: _("Nonograms"),
    example=".#.#.\n#####\n#####\n.###.\n..#..",
    posters=(_CAT, _BOAT, _MUSHROOM),
    symbols=lambda puzzle: puzzle.palette,
    options_like=lambda puzzle: {
        "size": f"{puzzle.width}x{puzzle.height}",
        "colours": puzzle.colours,
    },
    how_to_play=how_to_play,
    answer=picture.alone,
    is_picture=True,
)
