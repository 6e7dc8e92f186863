"""A plan as PDF: its grids and their captions, the running heads, page numbers and bookmarks."""

from collections.abc import Sequence

from loshu.book.design import LEADING, BookPage, Slot, printable
from loshu.book.plan import Plan
from loshu.core.messages import _, language_code
from loshu.draw.page import Anchor
from loshu.draw.pdf import Document
from loshu.steps.rating import Grade

_SPACE = 5


def printed(plan: Plan, keywords: str) -> bytes:
    """Return the book's PDF."""
    design, headings = plan.design, {number: name for name, number in plan.headings}
    document = Document(design.trim, design.fonts, printable(plan.title), language_code())
    document.setAuthor(printable(plan.recipe.author or ""))
    document.setKeywords(keywords)
    document.setViewerPreference("PrintScaling", "None")
    for number, page in enumerate(plan.pages, 1):
        left, top = design.corner(number)
        body = _grid_page(plan, page.slots) if page.slots else page
        for x, y, part in (*body.parts, *_margins(plan, page, number).parts):
            design.fonts.require(part, "give another with --font")
            document.place(part, left + x, design.trim.height - top - y)
        if number in headings:
            document.bookmarkPage(str(number))
            document.addOutlineEntry(printable(headings[number]), str(number))
        document.showPage()
    return document.to_bytes()


def _grid_page(plan: Plan, slots: Sequence[Slot]) -> BookPage:
    """Draw each diagram, with its caption above and its notes below."""
    page = BookPage(plan.design)
    for slot in slots:
        diagram, entry = slot.diagram, plan.entries[slot.diagram.number]
        page.grid(slot.x, slot.y, diagram, slot.cell)
        if diagram.is_answer:
            _caption(page, slot, _("p. {page}").format(page=plan.puzzle_pages[diagram.number]))
        else:
            words = entry.grade.word() if entry.grade else entry.sides()
            _caption(page, slot, words[:1].upper() + words[1:], entry.grade)
        size, scene = plan.design.note_size(diagram), diagram.scene
        x, y = slot.x + scene.full_width * slot.cell / 2, slot.y + scene.full_height * slot.cell
        for note in diagram.notes:
            for line in plan.design.wrapped(note, size, slot.room):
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
