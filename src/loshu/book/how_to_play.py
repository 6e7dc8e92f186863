"""The rules of each family, with a small example that the solver completes."""

from collections.abc import Sequence

from loshu.book import artwork
from loshu.book.design import Design, Leaf
from loshu.book.prose_pages import Flow
from loshu.book.trim import MM
from loshu.core.messages import _
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.verbs.solving import only_solution


def how_to_play(design: Design, family: AnyFamily, puzzles: Sequence[BasePuzzle]) -> list[Leaf]:
    """It tells only of the variants that are among `puzzles`."""
    flow, (*rules, start) = Flow(design), family.pages.how_to_play(puzzles)
    flow.heading(family.pages.heading())
    flow.paragraph(_("The rules"), bold=True)
    for text in rules:
        flow.paragraph(text)
    _example(flow, family)
    flow.paragraph(_("Where to start"), bold=True)
    flow.paragraph(start)
    return flow.leaves


def _example(flow: Flow, family: AnyFamily) -> None:
    puzzle = family.formats.parse(family.pages.example)
    before = artwork.question(family, puzzle)
    after = artwork.answer(family, puzzle, only_solution(family.library.solve(puzzle)))
    size, largest = flow.design.size(8.5), MM * (7 if before.is_picture else 11)
    cell = min(largest * min(flow.size / 10.5, 1.15), 0.42 * flow.width / before.scene.width)
    height = cell * before.scene.height
    flow.need(height + 3 * size)
    bottom = flow.y + 0.6 * size + height
    for art, words, share in ((before, _("Example"), 0.27), (after, _("Solution"), 0.73)):
        middle, scene = flow.left + share * flow.width, art.scene
        flow.leaf.grid(middle - cell * scene.width / 2, bottom - cell * scene.height, art, cell)
        flow.leaf.write(middle + cell * scene.left / 2, bottom + 1.6 * size, words, size, "middle")
    flow.y = bottom + 3.2 * size
