"""The pages of words: title, copyright, contents and dividers."""

from collections.abc import Sequence

from loshu.book.design import LEADING, Design, Leaf
from loshu.book.recipe import Recipe
from loshu.book.trim import INCH
from loshu.core.messages import _
from loshu.draw.page import INK, Box, Dots, Strokes
from loshu.steps.rating import Grade

_LONGEST_LINE = 40  # times the size of the type
_EMBLEM = ("#.#", ".#.", "#.#")


class Flow:
    """Text that runs down a column, and on to further pages."""

    def __init__(self, design: Design) -> None:
        self.design, self.size = design, design.size(12 if design.width > 6 * INCH else 10.5)
        self.width = min(design.width, _LONGEST_LINE * self.size)
        self.left = (design.width - self.width) / 2
        self.leaves = [Leaf(design)]
        self.y = 0.0

    @property
    def leaf(self) -> Leaf:
        return self.leaves[-1]

    def need(self, height: float) -> None:
        if self.y and self.y + height > self.design.height:
            self.leaves.append(Leaf(self.design))
            self.y = 0

    def heading(self, text: str) -> None:
        self.y = self.leaf.centre(0.02 * self.design.height, text, self.design.size(20), True) + 6
        self.leaf.rule(self.left, self.left + self.width, self.y, 1)
        self.y += 1.4 * self.size

    def paragraph(self, text: str, bold: bool = False) -> None:
        lines, step = self.design.wrapped(text, self.size, self.width, bold), LEADING * self.size
        self.need(step * (3.5 if bold else min(len(lines), 2)))  # no heading or line is left alone
        for place, line in enumerate(lines):
            self.need(step * (2 if place == len(lines) - 2 else 1))
            self.y += step
            self.leaf.write(self.left, self.y - 0.3 * self.size, line, self.size, bold=bold)
        self.y += self.size * (0.3 if bold else 0.8)


def title_page(design: Design, recipe: Recipe, title: str, subtitle: str) -> Leaf:
    leaf, scale = Leaf(design), min(design.width / (5 * INCH), design.height / (7 * INCH), 1.4)
    side = min(54 * scale, design.height / 9)
    _emblem(leaf, 0.1 * design.height, side)
    y = leaf.centre(0.14 * design.height + side, title, design.size(30) * scale, True) + 12 * scale
    leaf.rule(0.35 * design.width, 0.65 * design.width, y, 1.5)
    y = leaf.centre(y + 14 * scale, subtitle, design.size(13 * scale))
    if recipe.author:
        leaf.centre(max(y + 12, 0.66 * design.height), recipe.author, design.size(15 * scale), True)
    if recipe.publisher:
        lines = design.wrapped(recipe.publisher, size := design.size(11), design.width)
        leaf.centre(design.height - 1.25 * size * len(lines), recipe.publisher, size)
    return leaf


def _emblem(leaf: Leaf, top: float, side: float) -> None:
    left, cell = (leaf.design.width - side) / 2, side / len(_EMBLEM)
    for r, row in enumerate(_EMBLEM):
        for c in (c for c, mark in enumerate(row) if mark == "#"):
            leaf.add(Box(left + c * cell, top + r * cell, cell, cell, INK))
    steps = [step * cell for step in range(len(_EMBLEM) + 1)]
    lines = [(left, top + step, left + side, top + step) for step in steps]
    lines += [(left + step, top, left + step, top + side) for step in steps]
    leaf.add(Strokes(lines, INK, 1, has_corners=True))


def copyright_pages(design: Design, recipe: Recipe, title: str) -> list[Leaf]:
    """It states no year and no owner that the publisher did not give."""
    notice = recipe.copyright or (f"© {recipe.author}" if recipe.author else "")
    isbn = recipe.isbn and "ISBN " + recipe.isbn.removeprefix("ISBN").lstrip(": ")
    promise = _("Every puzzle in this book has exactly one solution.")
    texts = [*notice.splitlines(), recipe.publisher, isbn, promise]
    if recipe.is_random:
        texts.append(_("Made from the seed {seed}.").format(seed=recipe.seed))

    def flow_from(top: float) -> Flow:
        flow = Flow(design)
        flow.size, flow.left, flow.y = design.size(8.5), 0, top
        flow.paragraph(title, bold=True)
        for text in filter(None, texts):
            flow.paragraph(text)
        return flow

    trial = flow_from(0)
    top = design.height - trial.y - 2 * trial.size  # with the room that a heading asks for
    return (trial if trial.leaves[1:] or top < 0 else flow_from(top)).leaves


def contents(design: Design, rows: Sequence[tuple[str, int]]) -> list[Leaf]:
    flow = Flow(design)
    flow.heading(_("Contents"))
    size, font, right = design.size(11.5), design.font(), flow.left + flow.width
    numbers = font.width("0000", size)
    for name, page in rows:
        lines = design.wrapped(name, size, flow.width - numbers - size) or [""]
        flow.need(LEADING * size * len(lines))
        for line in lines:
            flow.y += LEADING * size
            flow.leaf.write(flow.left, flow.y, line, size)
        start = flow.left + font.width(lines[-1], size) + size / 2
        steps = range(int((right - numbers - start) / (size / 2)) + 1)
        flow.leaf.add(
            Dots([(right - numbers - n * size / 2, flow.y) for n in steps], size / 10, INK)
        )
        flow.leaf.write(right, flow.y, str(page), size, "end")
        flow.y += 0.7 * size
    return flow.leaves


def divider(design: Design, name: str, lines: Sequence[str], grade: Grade | None) -> Leaf:
    leaf = Leaf(design)
    y = leaf.centre(0.3 * design.height, name, design.size(26), bold=True) + 12
    leaf.rule(0.35 * design.width, 0.65 * design.width, y, 1.5)
    y += 14
    for line in lines:
        y = leaf.centre(y, line, design.size(12)) + 4
    if grade:
        step = design.size(15)
        leaf.pips((design.width - len(Grade) * step) / 2, y + 1.2 * step, grade, step)
    return leaf
