"""What is printed of a puzzle and of its answer: a grid, and the lines under it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from loshu.book.entry import Entry
from loshu.book.families import MAGIC, NONOGRAM, Family
from loshu.core.cell import Grid
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _, listed
from loshu.draw.scene import Line, Paint, Scene, Shade, Weight
from loshu.squares.picture import panel

_TINT = "#d4d4d4"


class Art(NamedTuple):
    scene: Scene
    notes: tuple[str, ...]
    is_picture: bool  # its cells are shaded, and so may be smaller than those that are written in
    is_answer: bool


def require_printable(entry: Entry) -> None:
    if entry.family is MAGIC and not isinstance(panel(entry.solution), Scene):
        raise UnsupportedError("the square is too large to print, or its numbers are too long")


def question(family: Family, puzzle: Any) -> Art:
    """A picture's title would give it away, so that waits for the answer."""
    figure = puzzle.figure()
    notes = () if family is NONOGRAM else (*_rules(family, puzzle, figure.notes),)
    return Art(_for_print(figure.panels[0]), notes, family is NONOGRAM, is_answer=False)


def answer(family: Family, puzzle: Any, solution: Grid) -> Art:
    credits = puzzle.credits
    scene: Any
    if family is NONOGRAM:
        from loshu.nonogram.picture import alone

        scene, notes = alone(puzzle, solution), [credits.heading() or credits.author]
    elif family is MAGIC:
        scene, notes = panel(solution, puzzle.givens), [credits.author]
    else:
        from loshu.latin import picture

        scene, notes = picture.scene(puzzle, solution), [credits.author]
    notes.append(" · ".join(filter(None, (credits.copyright, credits.licence))))
    return Art(_for_print(scene), tuple(filter(None, notes)), family is NONOGRAM, is_answer=True)


def _for_print(scene: Scene) -> Scene:
    """In solid ink, a diagonal's dashes would strike out its digits. A deeper tint shows it."""
    if not any(isinstance(item, Shade) for item in scene.items):
        return scene
    items = (
        Paint(item.row, item.column, 1, _TINT, "", is_tint=True)
        if isinstance(item, Shade)
        else item
        for item in scene.items
        if not (isinstance(item, Line) and item.weight is Weight.GUIDE)
    )
    return replace(scene, items=tuple(items))


def _rules(family: Family, puzzle: Any, stated: tuple[str, ...]) -> Iterator[str]:
    """Whatever the solver must know, beyond the page that says how to play."""
    if family is MAGIC:
        yield from _magic_rules(puzzle)
        return
    yield from stated
    if puzzle.symbols != tuple(str(n + 1) for n in range(puzzle.size)):
        yield _("Use {symbols}.").format(symbols=" ".join(puzzle.symbols))
    if any(rule.type == "allowed" for rule in puzzle.rules):
        yield _("A cell with small symbols takes one of them.")


def _magic_rules(puzzle: Any) -> Iterator[str]:
    if (stock := puzzle.stock()) is None:
        numbers = _("Any whole numbers may be used, negative and repeated ones too.")
    elif list(stock) == list(range(stock[0], stock[0] + len(stock))):
        numbers = _("Use {first} to {last}.").format(first=stock[0], last=stock[-1])
    else:
        numbers = _("Use {symbols}.").format(symbols=listed(stock))
    yield numbers
    if (total := puzzle.total()) is not None:
        yield _("The sum is {sum}.").format(sum=total)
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
