"""The pages of words: title, copyright, contents, dividers, how to play and notes."""

from collections.abc import Iterable, Iterator, Sequence

from loshu.book.design import LEADING, THIN, BookPage, Design
from loshu.book.diagrams import Diagram, diagrams_of
from loshu.book.entries import Entry
from loshu.book.flow import Flow, Span
from loshu.book.kinds import Kind
from loshu.book.markdown import Markdown
from loshu.book.printer import bare_isbn
from loshu.book.recipe import Recipe
from loshu.book.trim import INCH, MM
from loshu.core.messages import _
from loshu.draw import icons
from loshu.draw.page import INK, Box, Dots, Strokes
from loshu.io.puzzle import BasePuzzle
from loshu.steps.rating import Grade
from loshu.verbs.family import Illustrated
from loshu.verbs.solving import only_solution

_RULING = 8 * MM  # between the lines of a page for notes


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


def copyright_pages(
    design: Design, recipe: Recipe, title: str, promise: str, credits: Iterable[str]
) -> list[BookPage]:
    """Set the notice at the foot of a page. It has no year or owner that the recipe lacks."""
    notice = recipe.copyright or (f"© {recipe.author}" if recipe.author else "")
    isbn = recipe.isbn and "ISBN " + bare_isbn(recipe.isbn)
    texts = [*notice.splitlines(), recipe.publisher, isbn, promise, *credits]
    if recipe.is_random:
        texts.append(_("Made from the seed {seed}.").format(seed=recipe.seed))

    def flow_from(top: float) -> Flow:
        flow = Flow(design)
        flow.size, flow.left, flow.y = design.size(8.5), 0, top
        flow.subheading(title)
        for text in filter(None, texts):
            flow.paragraph(text)
        return flow

    trial = flow_from(0)
    top = design.height - trial.y - 2 * trial.size  # with the room that a heading asks for
    return (trial if trial.pages[1:] or top < 0 else flow_from(top)).pages


def credits_for(design: Design, entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a credit for each set of icons that the puzzles' pictures or symbols are from."""
    symbols = (each for e in entries for each in e.kind.pages.symbols(e.puzzle))
    pictures = (icons.credit_for(entry.puzzle.credits.copyright) for entry in entries)
    yield from filter(None, sorted({*pictures, *design.fonts.credits(symbols)}))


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


def notes_page(design: Design) -> BookPage:
    """Set a ruled page, for a solver's notes."""
    page, step = BookPage(design, _("Notes")), _RULING * design.size(12) / 12
    ys = (step * line for line in range(1, int(design.height / step) + 1))
    page.shapes.append(Strokes([(0, y, design.width, y) for y in ys], "#999999", THIN))
    return page


def how_to_play(
    design: Design, kind: Kind, puzzles: Sequence[BasePuzzle], own: Markdown | None
) -> list[BookPage]:
    """Set a family's rules, or the publisher's `own`, with an example and any further rules."""
    flow, (*rules, start) = Flow(design, _("How to play")), kind.pages.how_to_play(puzzles)
    flow.heading(kind.pages.heading())
    if own:
        own.set_in(flow)
        _example(flow, kind, puzzles)
    else:
        flow.subheading(_("The rules"))
        for text in rules:
            flow.paragraph(text)
        _example(flow, kind, puzzles)
        flow.subheading(_("Where to start"))
        flow.paragraph(start)
    if further := list(kind.pages.further_rules(puzzles)):
        flow.need(10 * flow.size)  # so that the first rule follows its heading
        flow.subheading(_("Further rules"))
        for entry in further:
            flow.paragraph(entry) if isinstance(entry, str) else _illustrated(flow, entry)
    return flow.pages


def _illustrated(flow: Flow, entry: Illustrated) -> None:
    """Set a rule's name and words, with its picture to their left."""
    scene, top = entry.scene, 0.3 * flow.size
    diagram, column = Diagram(scene, (), 0, False, False), min(7.6 * flow.size, 0.3 * flow.width)
    cell = max(column / max(3, scene.full_width), diagram.least_cell)
    column = max(column, cell * scene.full_width)
    words = [Span(f"{entry.name}\n", bold=True), Span(entry.text)]
    lines = flow.lines(words, flow.width - column - flow.size)
    flow.need(max(len(lines) * LEADING * flow.size, top + cell * scene.full_height))
    flow.page.grid(flow.left + column - cell * scene.full_width, flow.y + top, diagram, cell)
    bottom = flow.y + top + cell * scene.full_height + 0.8 * flow.size
    flow.paragraph(words, column + flow.size)
    flow.y = max(flow.y, bottom)


def _example(flow: Flow, kind: Kind, puzzles: Sequence[BasePuzzle]) -> None:
    """Draw a small puzzle beside its solution."""
    if not (family := kind.family):
        return
    puzzle = kind.pages.like(family.formats.parse(kind.pages.example), puzzles)
    before, after = diagrams_of(kind.pages, puzzle, only_solution(family.library.solve(puzzle)))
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
