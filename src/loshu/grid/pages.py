"""What a book prints for any square of symbols."""

from collections.abc import Iterator

from loshu.core.messages import _
from loshu.grid.puzzle import Puzzle, numbers


def notes(puzzle: Puzzle) -> Iterator[str]:
    """Yield whatever the solver must know, beyond the page that says how to play."""
    yield from puzzle.figure().notes
    if puzzle.symbols != numbers(puzzle.size):
        yield _("Use {symbols}.").format(symbols=" ".join(puzzle.symbols))
    if puzzle.board.allowed:
        yield _("A cell with small symbols takes one of them.")
