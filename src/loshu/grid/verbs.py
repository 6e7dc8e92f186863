"""How the commands show a full square of numbers."""

from collections.abc import Callable
from typing import Any

from loshu.grid.square import Square
from loshu.io.puzzle import marks_in_line
from loshu.io.square_writers import OF_MARKS
from loshu.verbs.verb import Display


def square_display(square_of: Callable[[Any], Square] = lambda square: square) -> Display[Any]:
    """Return the Display for answers that are, or that hold, a full square of numbers."""

    def marks(answer: object) -> list[list[str]]:
        return [list(map(str, row)) for row in square_of(answer).grid]

    return Display(
        line=lambda answer: marks_in_line(marks(answer)), writers=[w.of(marks) for w in OF_MARKS]
    )
