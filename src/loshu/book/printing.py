"""A plan as PDF: its grids and captions, the running heads and page numbers, and its cover."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from loshu.book.artwork import Placement, with_artwork
from loshu.book.cover import Cover
from loshu.book.design import LEADING, BookPage, Design, Slot, printable
from loshu.book.diagrams import Diagram
from loshu.book.entries import Entry
from loshu.book.measures import Measures
from loshu.book.plan import Plan
from loshu.book.printer import BLEED
from loshu.book.sheet import Layer, OnSheet, Sheet
from loshu.book.trim import Trim
from loshu.core.messages import _, language_code
from loshu.draw.page import Anchor
from loshu.draw.pdf import Document
from loshu.steps.rating import Grade

Caption = tuple[str, Grade | None]  # beside a diagram's number

_SPACE = 5


def interior(plan: Plan, keywords: str, on_sheet: OnSheet) -> tuple[bytes, list[Measures]]:
    """Return the book's PDF, and the measures of each page."""
    design, document = plan.design, _document(plan, plan.design.trim)
    document.setKeywords(keywords)
    measures, placements = [], {}

    def caption(diagram: Diagram) -> Caption:
        if diagram.is_answer:
            return _("p. {page}").format(page=plan.puzzle_pages[diagram.number]), None
        return _level(plan.entries[diagram.number])

    for number, page in enumerate(plan.pages, 1):
        left, down = (0, 0) if page.is_whole else design.corner(number)
        top = design.trim.height - down
        body = _grid_page(design, page.slots, caption) if page.slots else page
        layers = [Layer(each, left, down) for each in (body, _margins(plan, page, number))]
        placements[number] = [
            Placement(art, (left + x, top - y - height, left + x + width, top - y))
            for art, x, y, width, height in page.artwork
        ]
        measures.append(_print(document, Sheet(design.trim, layers, placements[number]), on_sheet))
    return with_artwork(document.to_bytes(), placements), measures


def cover_pdf(plan: Plan, cover: Cover, on_sheet: OnSheet) -> tuple[bytes, Measures]:
    """Return the cover's PDF, and its measures."""
    document = _document(plan, cover.size)
    document.setTrimBox((BLEED, BLEED, cover.size.width - BLEED, cover.size.height - BLEED))
    sheet = Sheet(cover.size, cover.layers, cover.placements, is_cover=True)
    found = _print(document, sheet, on_sheet)
    return with_artwork(document.to_bytes(), {1: cover.placements}), found


def sheets(
    design: Design,
    title: str,
    lang: str,
    pages: Iterable[tuple[BookPage, float, list[Slot], Sequence[Entry]]],
    on_sheet: OnSheet,
) -> bytes:
    """Return a worksheet's PDF. Each page is a heading, its height, the slots and their puzzles."""
    document, margin = Document(design.trim, design.fonts, title, lang), design.margin or 0
    for heading, height, slots, entries in pages:
        levels = {s.diagram.number: _level(entries[s.diagram.number - 1]) for s in slots}
        grids = _grid_page(design, slots, partial(_sheet_caption, levels))
        layers = Layer(heading, margin, margin), Layer(grids, margin, margin + height)
        _print(document, Sheet(design.trim, layers), on_sheet)
    return document.to_bytes()


def _sheet_caption(levels: dict[int, Caption], diagram: Diagram) -> Caption:
    return ("", None) if diagram.is_answer else levels[diagram.number]


def _document(plan: Plan, size: Trim) -> Document:
    document = Document(size, plan.design.fonts, printable(plan.title), language_code())
    document.setAuthor(printable(plan.recipe.author or ""))
    document.setViewerPreference("PrintScaling", "None")
    return document


def _print(document: Document, sheet: Sheet, on_sheet: OnSheet) -> Measures:
    """Add a page to the PDF, without its artwork, and return its measures."""
    found, document.in_colour = Measures(), sheet.is_cover
    for page, x, y, turn in sheet.layers:
        if turn:
            document.saveState()
            document.translate(x, sheet.size.height - y)
            document.rotate(-turn)
            _draw(document, page, 0, 0, found)
            document.restoreState()
        else:
            _draw(document, page, x, sheet.size.height - y, found)
    document.showPage()
    for placement in sheet.placements:
        found.add_artwork(placement)
    if on_sheet:
        on_sheet(sheet)
    return found


def _draw(document: Document, page: BookPage, left: float, top: float, found: Measures) -> None:
    for x, y, part in page.parts:
        document.fonts.require(part, _("give another with --font"))
        document.place(part, left + x, top - y)
        found.add_shapes(part)


def _level(entry: Entry) -> Caption:
    words = entry.grade.word() if entry.grade else entry.sides()
    return words[:1].upper() + words[1:], entry.grade


def _grid_page(
    design: Design, slots: Sequence[Slot], caption: Callable[[Diagram], Caption]
) -> BookPage:
    """Draw each diagram, with its caption above and its notes below."""
    page = BookPage(design)
    for slot in slots:
        diagram = slot.diagram
        page.grid(slot.x, slot.y, diagram, slot.cell)
        _caption(page, slot, *caption(diagram))
        size, scene = design.note_size(diagram), diagram.scene
        x, y = slot.x + scene.full_width * slot.cell / 2, slot.y + scene.full_height * slot.cell
        for note in diagram.notes:
            for line in design.wrapped(note, size, slot.room):
                y += LEADING * size
                page.write(x, y, line, size, "middle")
    return page


def _caption(page: BookPage, slot: Slot, words: str, grade: Grade | None = None) -> None:
    """Write the number on the left and the words on the right, as wide as the grid if they fit."""
    fonts, number = page.design.fonts, str(slot.diagram.number)
    size, small = page.design.caption_size(slot.diagram), page.design.note_size(slot.diagram)
    y, width = slot.y - 0.45 * size, slot.diagram.scene.full_width * slot.cell
    needed = fonts.bold.width(number, size) + fonts.regular.width(words, small) + 2 * _SPACE
    if needed > slot.room:
        size, small, needed = size * slot.room / needed, small * slot.room / needed, slot.room
    spill = max(0, needed - width) / 2
    left, right, step = slot.x - spill, slot.x + width + spill, 0.8 * small
    page.write(left, y, number, size, bold=True)
    if grade and needed + len(Grade) * step + _SPACE <= width:
        page.grade_dots(right - len(Grade) * step, y - 0.35 * small, grade, step)
        right -= len(Grade) * step + _SPACE
    page.write(right, y, words, small, "end")


def _margins(plan: Plan, page: BookPage, number: int) -> BookPage:
    """Draw the running head and the page number at the outer edge, where a thumb finds them."""
    design, margins = plan.design, BookPage(plan.design)
    if page.head is None:
        return margins
    size, bottom = design.size(8.5), design.height + design.band - 0.25 * design.size(8.5)
    edges: list[tuple[float, Anchor]] = [(0, "start"), (design.width, "end")]
    inner, outer = edges if number % 2 else reversed(edges)
    head = design.fonts.bold.shortened(printable(page.head), size, design.width)
    margins.write(outer[0], size - design.band, head, size, outer[1], bold=True)
    room = design.width - design.fonts.bold.width(head, size) - 2 * size
    if design.fonts.regular.width(printable(plan.title), size) <= room:
        margins.write(inner[0], size - design.band, plan.title, size, inner[1])
    margins.rule(0, design.width, 1.5 * size - design.band)
    margins.write(outer[0], bottom, str(number), size, outer[1], bold=True)
    if page.slots and not page.slots[0].diagram.is_answer:
        margins.write(inner[0], bottom, _where_answers_are(plan, page.slots), size, inner[1])
    return margins


def _where_answers_are(plan: Plan, slots: Sequence[Slot]) -> str:
    first, last = (plan.answer_pages[slots[end].diagram.number] for end in (0, -1))
    if first != last:
        return _("Answers: pp. {first}–{last}").format(first=first, last=last)
    text = _("Answers: p. {page}") if slots[1:] else _("Answer: p. {page}")
    return text.format(page=first)
