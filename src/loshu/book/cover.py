"""The cover: the back, the spine and the front on one sheet, with bleed all round."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from loshu.book import printer
from loshu.book.artwork import Artwork, Placement, artwork_in
from loshu.book.design import BookPage, Design
from loshu.book.diagrams import Diagram
from loshu.book.flow import Flow
from loshu.book.markdown import Markdown
from loshu.book.plan import Plan
from loshu.book.printer import BARCODE, BLEED, FOLD, LEAST_MARGIN, LEAST_TYPE
from loshu.book.recipe import Recipe
from loshu.book.samples import samples_of
from loshu.book.sheet import Layer
from loshu.book.trim import INCH, Trim
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, UnreadableError
from loshu.core.messages import _
from loshu.draw.look import File
from loshu.draw.page import BLACK, PAPER, Box, Shape, Strokes
from loshu.draw.scene import Caption, Text, brightness

_MARGIN = 0.5 * INCH
_ACCENT = "#ffc845"
_SPINE_TYPE = 16
# For each number of cards, each one's centre and side against the largest's, and its turn.
_CARDS: dict[int, list[tuple[float, float, float, float]]] = {
    1: [(0, 0, 1.2, -2)],
    2: [(-0.3, -0.05, 1, -4), (0.5, 0.2, 0.62, 6)],
    3: [(-0.3, 0, 1, -4), (0.5, -0.31, 0.6, 6), (0.5, 0.33, 0.6, -3)],
}
_MOST_LISTED = 8  # sections, on the back
# In the width of a finished design. A front may have bleed on every side, or none.
_WRAP_TOLERANCE, _FRONT_TOLERANCE = 0.03 * INCH, 1.5 * BLEED


class Materials(NamedTuple):
    """What the publisher gave for the cover."""

    art: Artwork | None
    design: Artwork | None
    blurb: Markdown | None


def materials_of(recipe: Recipe) -> Materials:
    """Read the recipe's files and words for the cover."""

    def first_page(path: File | None) -> Artwork | None:
        if not path:
            return None
        if not (pages := artwork_in(path, with_bleed=True, ground=recipe.cover_colour)):
            raise UnreadableError(_("a cover's artwork is an image or a PDF"), str(path))
        return pages[0]

    blurb = Markdown(recipe.blurb) if recipe.blurb else None
    found = Materials(first_page(recipe.cover_art), first_page(recipe.cover_design), blurb)
    if found.design and (found.art or (blurb and _is_wrap(found.design, recipe))):
        unused = "`cover_art`" if found.art else "`blurb`"
        cause = _("nothing is drawn over `cover_design`, so leave out {unused}")
        raise IllegalError(cause.format(unused=unused))
    return found


def _is_wrap(design: Artwork, recipe: Recipe) -> bool:
    """Return True if it is shaped more like the whole cover than like the front."""
    trim = recipe.page_size
    return design.width / design.height > 1.5 * trim.width / trim.height


class Cover:
    """The cover of a book that has been laid out. `layers` and then `placements` draw it."""

    def __init__(self, plan: Plan, materials: Materials) -> None:
        self._plan, self._recipe, self._trim = plan, plan.recipe, plan.design.trim
        self.spine = INCH * printer.paper_named(plan.recipe.paper).thickness * len(plan.pages)
        width, height = self._trim
        self.size = Trim(2 * (width + BLEED) + self.spine, height + 2 * BLEED)
        self._front = BLEED + width + self.spine  # its left edge
        self._colour = plan.recipe.cover_colour.lower()
        self._ink = PAPER if brightness(self._colour) < 140 else BLACK
        self._accent = _ACCENT if self._ink == PAPER else BLACK
        # A design whose type area is the front or the back, within the margin.
        self._design = Design(self._trim, 0, plan.design.fonts, False, margin=_MARGIN)
        self.layers: list[Layer] = []
        self.placements: list[Placement] = []
        self.faults: list[str] = []
        art, design, blurb = materials
        if design and _is_wrap(design, plan.recipe):
            self._use_design(design, 0, _WRAP_TOLERANCE)
            return
        ground = self._page(*self._ground(is_plain=art is not None))
        self.layers += [Layer(ground), *self._spine(), *self._back(blurb)]
        if design:
            self._use_design(design, self._front, _FRONT_TOLERANCE)
        else:
            self.layers += self._front_layers(art)

    def _use_design(self, design: Artwork, left: float, tolerance: float) -> None:
        """Fill the cover from `left` onwards with the publisher's design."""
        self.placements.append(Placement(design, (left, 0, *self.size)))
        width, height = self.size.width - left, self.size.height
        if abs(design.width * height / design.height - width) > tolerance:
            text = _("The cover: the design does not have the shape of {size} in, so it was cut.")
            self.faults.append(text.format(size=f"{width / INCH:.3f} × {height / INCH:.3f}"))

    def _page(self, *shapes: Shape, ink: str | None = None) -> BookPage:
        page = BookPage(self._design, ink=ink or self._ink)
        page.shapes += shapes
        return page

    def _ground(self, is_plain: bool) -> Iterator[Shape]:
        """Yield the background: a faint grid, with some of its cells filled."""
        width, height = self.size
        yield Box(0, 0, width, height, self._colour)
        if is_plain:  # so that artwork with a transparent background shows no edge
            return
        cell, chance, tint = self._trim.width / 9, Chance(len(self._plan.entries)), self._tint(0.05)
        # No line lies on a fold or a trimmed edge, where it would show any slip.
        xs = [self._front + cell * (n + 0.5) for n in range(-int(self._front / cell) - 2, 10)]
        ys = [BLEED + cell * (n - 0.5) for n in range(int(height / cell) + 2)]
        yield from (Box(x, y, cell, cell, tint) for y in ys for x in xs if chance.below(4) == 0)
        lines = [(x, 0.0, x, height) for x in xs] + [(0.0, y, width, y) for y in ys]
        yield Strokes(lines, self._tint(0.08), 1)

    def _tint(self, share: float) -> str:
        """Mix so much of the text's colour into the background's."""
        pairs = zip(bytes.fromhex(self._colour[1:]), bytes.fromhex(self._ink[1:]), strict=True)
        return "#" + bytes(round(ground + share * (ink - ground)) for ground, ink in pairs).hex()

    def _front_layers(self, art: Artwork | None) -> Iterator[Layer]:
        """Yield the title above, the author below, and the artwork or some puzzles between."""
        design, plan, page = self._design, self._plan, self._page()
        scale = min(design.width / (5 * INCH), design.height / (8 * INCH))
        y = page.centre(6 * scale, plan.title, 44 * scale, bold=True, leading=1.12) + 12 * scale
        page.shapes.append(Box(0.4 * design.width, y, 0.2 * design.width, 4 * scale, self._accent))
        y = page.centre(y + 14 * scale, plan.subtitle, max(15 * scale, 8)) + 12 * scale
        bottom, size = design.height, max(17 * scale, 8)
        if words := self._recipe.author or plan.tally() * (plan.tally() != plan.subtitle):
            foot = self._page(ink=BLACK if self._ink == PAPER else PAPER)
            height = foot.centre(0, words, size, bold=True)
            bottom -= height + 34 * scale
            band = Box(0, -8 * scale, design.width, height + 16 * scale, self._accent)
            foot.shapes.insert(0, band)
            yield Layer(foot, self._front + _MARGIN, BLEED + _MARGIN + design.height - band.height)
        yield Layer(page, self._front + _MARGIN, BLEED + _MARGIN)
        middle = self._front + self._trim.width / 2, BLEED + _MARGIN + (y + bottom) / 2
        if art:
            width, height = art.fitted(design.width, max(bottom - y, 1))
            left, lower = middle[0] - width / 2, self.size.height - middle[1] - height / 2
            self.placements.append(Placement(art, (left, lower, left + width, lower + height)))
        elif (side := min(0.62 * design.width, 0.8 * (bottom - y))) > INCH:
            yield from self._cards(*middle, side)

    def _cards(self, x: float, y: float, side: float) -> Iterator[Layer]:
        """Yield up to three samples of the book, on cards that lie about this point."""
        samples = samples_of(list(self._plan.entries.values()))[:3]
        if _cell(samples[0].diagram, side) < samples[0].diagram.least_cell:  # it needs all the room
            samples = samples[:1]
        cards = zip(samples, _CARDS[len(samples)], strict=True)
        for (best, others), (across, down, share, turn) in reversed(list(cards)):
            width, choices = share * side, chain([best], others)
            legible = (each for each in choices if _cell(each, width) >= each.least_cell)
            diagram = next(legible, None) or _without_type(best)
            shadow = Box(3 - width / 2, 4 - width / 2, width, width, _darker(self._colour))
            card = self._page(shadow, Box(-width / 2, -width / 2, width, width, PAPER))
            cell, scene = _cell(diagram, width), diagram.scene
            card.grid(-cell * scene.full_width / 2, -cell * scene.full_height / 2, diagram, cell)
            yield Layer(card, x + across * side, y + down * side, turn)

    def _spine(self) -> Iterator[Layer]:
        """Yield the title and the author, reading downwards, if the spine is wide enough."""
        size, fonts = min(self.spine - 2 * FOLD, _SPINE_TYPE), self._design.fonts
        if len(self._plan.pages) < printer.LEAST_PAGES_FOR_SPINE_TEXT or size < LEAST_TYPE:
            return
        title, length = self._plan.title, self._design.height
        for author in (self._recipe.author or "", ""):
            width = fonts.bold.width(title, 1) + fonts.regular.width(author, 1) + 2 * bool(author)
            if (fitting := min(size, length / width)) >= LEAST_TYPE:
                page, baseline = self._page(), 0.26 * fitting  # centres ascenders and descenders
                page.write(
                    0 if author else length / 2,
                    baseline,
                    title,
                    fitting,
                    "start" if author else "middle",
                    True,
                )
                page.write(length, baseline, author, fitting, "end")
                yield Layer(page, self._front - self.spine / 2, BLEED + _MARGIN, 90)
                return

    def _back(self, blurb: Markdown | None) -> Iterator[Layer]:
        """Yield the blurb, as large as fits above the barcode, and the white room for that."""
        width, height = self._trim
        left, top = (
            BLEED + side - LEAST_MARGIN - own for side, own in zip(self._trim, BARCODE, strict=True)
        )
        yield Layer(self._page(Box(left, top, *BARCODE, PAPER)))
        room = top - BLEED - _MARGIN - LEAST_MARGIN
        for size in range(round(min(width / 30, height / 42)), LEAST_TYPE - 1, -1):
            flow = Flow(self._design, ink=self._ink)
            flow.size, flow.width = size, min(self._design.width, 25 * size if size > 10 else width)
            flow.left = (self._design.width - flow.width) / 2
            blurb.set_in(flow) if blurb else self._usual_blurb(flow)
            if not flow.pages[1:] and flow.y <= room:
                yield Layer(flow.page, BLEED + _MARGIN, BLEED + _MARGIN + 0.35 * (room - flow.y))
                break
        else:
            if blurb:
                cause = _("the blurb does not fit the back cover, even at {least} pt")
                raise IllegalError(cause.format(least=LEAST_TYPE))
        page, size = self._page(), 10
        lines = self._design.wrapped(
            self._recipe.publisher or "", size, max(left - 3 * _MARGIN / 2, size), True
        )
        for number, line in enumerate(reversed(lines[:4])):
            page.write(0, -1.3 * size * number, line, size, bold=True)
        yield Layer(page, BLEED + _MARGIN, BLEED + height - _MARGIN)

    def _usual_blurb(self, flow: Flow) -> None:
        """List what the book holds."""
        plan = self._plan
        flow.subheading(plan.title, 1.6)
        flow.paragraph(plan.tally())
        for chapter in plan.chapters if 1 < len(plan.chapters) <= _MOST_LISTED else ():
            flow.paragraph(
                f"{chapter.name} ({len(chapter.entries)})", 1.2 * flow.size, "•", gap=0.2
            )
        flow.y += 0.6 * flow.size
        flow.paragraph(plan.promise())
        if plan.recipe.large_print:
            flow.subheading(_("Large print"))


def _darker(colour: str) -> str:
    return "#" + bytes(round(0.7 * level) for level in bytes.fromhex(colour[1:])).hex()


def _cell(diagram: Diagram, card: float) -> float:
    """Return the side of a diagram's cells, on a card of this side."""
    return 0.9 * card / max(diagram.scene.full_width, diagram.scene.full_height)


def _without_type(diagram: Diagram) -> Diagram:
    items = tuple(item for item in diagram.scene.items if not isinstance(item, Caption | Text))
    return replace(diagram, scene=replace(diagram.scene, items=items))
