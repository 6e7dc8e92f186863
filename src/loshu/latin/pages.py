"""What a book prints for Latin squares."""

from collections.abc import Iterator, Sequence

from loshu.core.messages import _
from loshu.grid import pages, picture
from loshu.grid.puzzle import Puzzle
from loshu.verbs.family import Pages


def how_to_play(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    yield _(
        "Fill in the grid so that each row and each column holds every number once. The numbers "
        "run from 1 to the length of a row, unless other symbols are listed under the grid."
    )
    yield _(
        "Look for a row or a column that is nearly full. The top row of the example lacks only a "
        "3. Where a row lacks several numbers, the columns that cross it tell you which goes where."
    )


PAGES = Pages[Puzzle](
    heading=lambda: _("Latin squares"),
    example="1 2 . 4 / . . 4 . / 3 . . . / . 1 . 3",
    how_to_play=how_to_play,
    answer=picture.scene,
    notes=pages.notes,
)
