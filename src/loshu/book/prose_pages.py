"""The pages of words: title, copyright, contents, dividers and how to play."""

from collections.abc import Sequence

from loshu.book.design import LEADING, BookPage, Design
from loshu.book.diagrams import Diagram, diagrams_of
from loshu.book.recipe import Recipe
from loshu.book.trim import INCH, MM
from loshu.core.messages import _
from loshu.draw.page import INK, Box, Dots, Strokes
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.steps.rating import Grade
from loshu.verbs.family import Illustrated
from loshu.verbs.solving import only_solution

_LONGEST_LINE = 40  # times the size of the type


class Flow:
    """Text that runs down a column, and on to further pages."""

    def __init__(self, design: Design, head: str | None = None) -> None:
        self.design, self.size = design, design.size(12 if design.width > 6 * INCH else 10.5)
        self.width = min(design.width, _LONGEST_LINE * self.size)
        self.left = (design.width - self.width) / 2
        self.pages = [BookPage(design, head)]
        self.y = 0.0

    @property
    def page(self) -> BookPage:
        return self.pages[-1]

    def need(self, height: float) -> None:
        """Start a new page unless this much height is left."""
        if self.y and self.y + height > self.design.height:
            self.pages.append(BookPage(self.design, self.page.head))
            self.y = 0

    def heading(self, text: str) -> None:
        self.y = self.page.centre(0.02 * self.design.height, text, self.design.size(20), True) + 6
        self.page.rule(self.left, self.left + self.width, self.y, 1)
        self.y += 1.4 * self.size

    def paragraph(self, text: str, bold: bool = False) -> None:
        lines, step = self.design.wrapped(text, self.size, self.width, bold), LEADING * self.size
        self.need(step * (3.5 if bold else min(len(lines), 2)))  # no heading or line is left alone
        for place, line in enumerate(lines):
            self.need(step * (2 if place == len(lines) - 2 else 1))
            self.y += step
            self.page.write(self.left, self.y - 0.3 * self.size, line, self.size, bold=bold)
        self.y += self.size * (0.3 if bold else 0.8)

    def add(self, entry: str | Illustrated) -> None:
        """Add a paragraph, or a rule's name and words with its picture to their left."""
        if isinstance(entry, str):
            self.paragraph(entry)
            return
        scene, step = entry.scene, LEADING * self.size
        column = min(6.2 * self.size, 0.3 * self.width)
        cell, indent = column / max(3, scene.full_width), column + self.size
        lines = [
            (line, bold)
            for text, bold in ((entry.name, True), (entry.text, False))
            for line in self.design.wrapped(text, self.size, self.width - indent, bold)
        ]
        self.need(height := max(len(lines) * step, cell * scene.full_height + 0.3 * self.size))
        left = self.left + column - cell * scene.full_width
        self.page.grid(left, self.y + 0.3 * self.size, Diagram(scene, (), 0, False, False), cell)
        for number, (line, bold) in enumerate(lines, 1):
            y = self.y + number * step - 0.3 * self.size
            self.page.write(self.left + indent, y, line, self.size, bold=bold)
        self.y += height + 0.8 * self.size


def title_page(design: Design, recipe: Recipe, title: str, subtitle: str) -> BookPage:
    page, scale = BookPage(design), min(design.width / (5 * INCH), design.height / (7 * INCH), 1.4)
    side = min(54 * scale, design.height / 9)
    _emblem(page, 0.1 * design.height, side)
    y = page.centre(0.14 * design.height + side, title, design.size(30) * scale, True) + 12 * scale
    page.rule(0.35 * design.width, 0.65 * design.width, y, 1.5)
    y = page.centre(y + 14 * scale, subtitle, design.size(13 * scale))
    if recipe.author:
        page.centre(max(y + 12, 0.66 * design.height), recipe.author, design.size(15 * scale), True)
    if recipe.publisher:
        lines = design.wrapped(recipe.publisher, size := design.size(11), design.width)
        page.centre(design.height - 1.25 * size * len(lines), recipe.publisher, size)
    return page


def _emblem(page: BookPage, top: float, side: float) -> None:
    """Draw a small chequered square."""
    left, cell = (page.design.width - side) / 2, side / 3
    for row, column in (0, 0), (0, 2), (1, 1), (2, 0), (2, 2):
        page.shapes.append(Box(left + column * cell, top + row * cell, cell, cell, INK))
    steps = [step * cell for step in range(4)]
    lines = [(left, top + step, left + side, top + step) for step in steps]
    lines += [(left + step, top, left + step, top + side) for step in steps]
    page.shapes.append(Strokes(lines, INK, 1, has_corners=True))


def copyright_pages(design: Design, recipe: Recipe, title: str) -> list[BookPage]:
    """Set the notice at the foot of a page. It has no year or owner that the recipe lacks."""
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
    return (trial if trial.pages[1:] or top < 0 else flow_from(top)).pages


def contents(design: Design, rows: Sequence[tuple[str, int]]) -> list[BookPage]:
    """Set the table of contents, from each heading and its page number."""
    flow = Flow(design)
    flow.heading(_("Contents"))
    size, font, right = design.size(11.5), design.fonts.regular, flow.left + flow.width
    numbers = font.width("0000", size)
    for name, number in rows:
        lines = design.wrapped(name, size, flow.width - numbers - size) or [""]
        flow.need(LEADING * size * len(lines))
        for line in lines:
            flow.y += LEADING * size
            flow.page.write(flow.left, flow.y, line, size)
        start = flow.left + font.width(lines[-1], size) + size / 2
        steps = range(int((right - numbers - start) / (size / 2)) + 1)
        leader = [(right - numbers - n * size / 2, flow.y) for n in steps]
        flow.page.shapes.append(Dots(leader, size / 10, INK))
        flow.page.write(right, flow.y, str(number), size, "end")
        flow.y += 0.7 * size
    return flow.pages


def divider(design: Design, name: str, line: str, grade: Grade | None = None) -> BookPage:
    """Set the page that opens a chapter."""
    page = BookPage(design)
    y = page.centre(0.3 * design.height, name, design.size(26), bold=True) + 12
    page.rule(0.35 * design.width, 0.65 * design.width, y, 1.5)
    y = page.centre(y + 14, line, design.size(12)) + 4
    if grade:
        step = design.size(15)
        page.grade_dots((design.width - len(Grade) * step) / 2, y + 1.2 * step, grade, step)
    return page


def how_to_play(design: Design, family: AnyFamily, puzzles: Sequence[BasePuzzle]) -> list[BookPage]:
    """Set a family's rules, with an example. Only the variants among `puzzles` are covered."""
    flow, (*rules, start) = Flow(design, _("How to play")), family.pages.how_to_play(puzzles)
    flow.heading(family.pages.heading())
    flow.paragraph(_("The rules"), bold=True)
    for text in rules:
        flow.paragraph(text)
    _example(flow, family)
    flow.paragraph(_("Where to start"), bold=True)
    flow.paragraph(start)
    if further := list(family.pages.further_rules(puzzles)):
        flow.need(10 * flow.size)  # so that the first rule follows its heading
        flow.paragraph(_("Further rules"), bold=True)
        for entry in further:
            flow.add(entry)
    return flow.pages


def _example(flow: Flow, family: AnyFamily) -> None:
    """Draw a small puzzle beside its solution."""
    puzzle = family.formats.parse(family.pages.example)
    before, after = diagrams_of(family, puzzle, only_solution(family.library.solve(puzzle)))
    size, largest = flow.design.size(8.5), MM * (7 if before.is_picture else 11)
    cell = min(largest * min(flow.size / 10.5, 1.15), 0.42 * flow.width / before.scene.width)
    height = cell * before.scene.height
    flow.need(height + 3 * size)
    bottom = flow.y + 0.6 * size + height
    for diagram, words, share in ((before, _("Example"), 0.27), (after, _("Solution"), 0.73)):
        middle, scene = flow.left + share * flow.width, diagram.scene
        flow.page.grid(middle - cell * scene.width / 2, bottom - cell * scene.height, diagram, cell)
        flow.page.write(middle + cell * scene.left / 2, bottom + 1.6 * size, words, size, "middle")
    flow.y = bottom + 3.2 * size
