"""A plan as PDF, with the running heads, page numbers and bookmarks."""

import io

from loshu.book.design import Anchor, Leaf, printable
from loshu.book.plan import Plan, Sheet
from loshu.core.messages import _, language_code
from loshu.draw import pdf


def printed(plan: Plan, keywords: str) -> bytes:
    out, design, headings = io.BytesIO(), plan.design, {n: name for name, n in plan.headings}
    canvas = pdf.new_canvas(out, design.trim, design.fonts, printable(plan.title), language_code())
    canvas.setAuthor(printable(plan.recipe.author or ""))
    canvas.setKeywords(keywords)
    canvas.setViewerPreference("PrintScaling", "None")
    for number, sheet in enumerate(plan.sheets, 1):
        left, top = design.corner(number)
        for x, y, page in (*sheet.leaf().pieces(), *_margins(plan, sheet, number).pieces()):
            design.fonts.require(page, "give another with --font")
            pdf.place(canvas, page, design.fonts, left + x, design.trim.height - top - y)
        if number in headings:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(printable(headings[number]), str(number))
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def _margins(plan: Plan, sheet: Sheet, number: int) -> Leaf:
    """The head and the page number are at the outer edge, where a thumb finds them."""
    design, leaf = plan.design, Leaf(plan.design)
    if sheet.head is None:
        return leaf
    size, bottom = design.size(8.5), design.height + design.band - 0.25 * design.size(8.5)
    outer: tuple[float, Anchor] = (design.width, "end") if number % 2 else (0, "start")
    inner: tuple[float, Anchor] = (0, "start") if number % 2 else (design.width, "end")
    head = design.font(True).shortened(printable(sheet.head), size, design.width)
    leaf.write(outer[0], size - design.band, head, size, outer[1], bold=True)
    room = design.width - design.font(True).width(head, size) - 2 * size
    if design.font().width(printable(plan.title), size) <= room:
        leaf.write(inner[0], size - design.band, plan.title, size, inner[1])
    leaf.rule(0, design.width, 1.5 * size - design.band)
    leaf.write(outer[0], bottom, str(number), size, outer[1], bold=True)
    if sheet.slots:
        leaf.write(inner[0], bottom, _pointer(plan, sheet), size, inner[1])
    return leaf


def _pointer(plan: Plan, sheet: Sheet) -> str:
    first, last = (plan.answer_pages[sheet.slots[end].puzzle] for end in (0, -1))
    if first != last:
        return _("Answers: pp. {first}–{last}").format(first=first, last=last)
    text = _("Answers: p. {page}") if sheet.slots[1:] else _("Answer: p. {page}")
    return text.format(page=first)
