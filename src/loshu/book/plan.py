"""Which page holds what. The grids are drawn later, when every page has its number."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from loshu.book import prose_pages
from loshu.book.design import BookPage, Design
from loshu.book.diagrams import Diagram, diagrams_of
from loshu.book.own_pages import Insert, Matter
from loshu.book.recipe import Recipe
from loshu.book.selection import Chapter
from loshu.book.slots import ROOMINESS, paginate
from loshu.book.trim import MM, gutter_for
from loshu.core.errors import IllegalError
from loshu.core.messages import _, ngettext
from loshu.core.stored import Record
from loshu.draw.fonts import Fonts

_MOST_NOTES = 2  # pages, before grids are spread out instead
_SMALLEST_GRID = 8 * MM
_LARGER = 1.6  # what large print asks of the least cell


class Plan:
    """A book's pages, in order. Puzzles and pages are numbered from 1."""

    def __init__(
        self, recipe: Recipe, chapters: Sequence[Chapter], matter: Matter, fonts: Fonts
    ) -> None:
        self.recipe, self.chapters, self._matter = recipe, chapters, matter
        self.entries = dict(enumerate((e for chapter in chapters for e in chapter.entries), 1))
        self.title = recipe.title or _("Puzzles")
        self.subtitle = self.tally() if recipe.subtitle is None else recipe.subtitle
        pairs = (
            diagrams_of(e.kind.pages, e.puzzle, e.solution, n) for n, e in self.entries.items()
        )
        self._puzzles, self._answers = map(list, zip(*pairs, strict=True))
        self.design = Design(
            recipe.page_size, gutter_for(recipe.min_pages), fonts, recipe.large_print
        )
        # A thin book gets larger grids first, and only then pages for notes.
        for roominess in ROOMINESS:
            self._roominess = roominess
            self._lay_out()
            if len(self.pages) + _MOST_NOTES >= recipe.min_pages:
                break
        # A wider gutter may cost pages, and so call for a wider one still.
        while (gutter := gutter_for(len(self.pages))) > self.design.gutter:
            self.design = replace(self.design, gutter=gutter)
            self._lay_out()
        self.pages += [prose_pages.notes_page(self.design)] * (recipe.min_pages - len(self.pages))
        self._to_right_hand_page()

    def tally(self) -> str:
        count = len(self.entries)
        return ngettext("{n} puzzle, with its answer", "{n} puzzles, with answers", count).format(
            n=count
        )

    def promise(self) -> str:
        """Return what the book can promise. A game may have several winning moves."""
        is_true = all(entry.kind.family for entry in self.entries.values())
        return _("Every puzzle in this book has exactly one solution.") * is_true

    def records(self) -> Iterator[Record]:
        """Yield each puzzle as stored JSON, with its answer and its place in the book."""
        for number, entry in self.entries.items():
            yield entry.record() | {
                "number": number,
                "section": self.pages[self.puzzle_pages[number] - 1].head,
                "page": self.puzzle_pages[number],
                "answer_page": self.answer_pages[number],
                **({"seed": self.recipe.seed} if self.recipe.is_random else {}),
            }

    def warnings(self) -> Iterator[str]:
        """Yield a sentence for each grid whose cells are too small."""
        for slot in (slot for page in self.pages for slot in page.slots):
            diagram, side = slot.diagram, round(slot.cell / MM, 1)
            least = round(diagram.cells.least * (_LARGER if self.design.is_large else 1), 1)
            if side < least:
                entry = self.entries[diagram.number]
                origin = ", ".join(filter(None, (entry.puzzle.credits.title, entry.sides())))
                text = _too_small(diagram)
                yield text.format(n=diagram.number, origin=origin, side=side, least=least)

    def _lay_out(self) -> None:
        self.pages: list[BookPage] = []
        self.headings: list[tuple[str, int]] = []  # each with its page
        self.puzzle_pages: dict[int, int] = {}  # by the puzzle's number
        self.answer_pages: dict[int, int] = {}
        self._add_front()
        parts: list[tuple[int, Chapter | Insert]] = [(each.section, each) for each in self.chapters]
        parts += [(n, each) for n, inserts in self._matter.sections.items() for each in inserts]
        body = [part for _n, part in sorted(parts, key=lambda part: part[0])]
        # The contents take as many pages without their numbers as with them.
        names = [
            _("How to play"),
            _("Answers"),
            *(part.name for part in (*body, *self._matter.back)),
        ]
        start = len(self.pages)
        self.pages += prose_pages.contents(self.design, [(name, 0) for name in names if name])
        contents = slice(start, len(self.pages))
        self._add_heading(_("How to play"))
        for family in dict.fromkeys(entry.kind for entry in self.entries.values()):
            puzzles = [entry.puzzle for entry in self.entries.values() if entry.kind == family]
            own = self._matter.instructions.get(family)
            self.pages += prose_pages.how_to_play(self.design, family, puzzles, own)
        for part in body:
            self._add_chapter(part) if isinstance(part, Chapter) else self._add_insert(part)
        line = _("Beside each answer's number is the page of its puzzle.")
        self._add_heading(_("Answers"), prose_pages.divider(self.design, _("Answers"), line))
        for _is_picture, group in groupby(self._answers, lambda diagram: diagram.is_picture):
            self._add_grids(list(group), self.recipe.answers_per_page, _("Answers"))
        for insert in self._matter.back:
            self._add_insert(insert)
        self.pages[contents] = prose_pages.contents(self.design, self.headings)

    def _add_front(self) -> None:
        """Add all that comes before the table of contents."""
        self.pages.append(
            prose_pages.title_page(self.design, self.recipe, self.title, self.subtitle)
        )
        self.pages += prose_pages.copyright_pages(
            self.design,
            self.recipe,
            self.title,
            self.promise(),
            prose_pages.credits_for(self.design, list(self.entries.values())),
        )
        self._to_right_hand_page()
        for insert in self._matter.front:
            self.pages += insert.pages(self.design, is_numbered=False)
        self._to_right_hand_page()

    def _add_insert(self, insert: Insert) -> None:
        if insert.name:
            self._add_heading(insert.name)
        self.pages += insert.pages(self.design)

    def _add_chapter(self, chapter: Chapter) -> None:
        before, count = len(self.puzzle_pages), len(chapter.entries)
        span = ngettext("Puzzle {first}", "Puzzles {first} to {last}", count)
        grades = {entry.grade for entry in chapter.entries}
        line = span.format(first=before + 1, last=before + count)
        grade = grades.pop() if len(grades) == 1 else None
        self._add_heading(chapter.name, prose_pages.divider(self.design, chapter.name, line, grade))
        self._add_grids(self._puzzles[before : before + count], chapter.per_page, chapter.name)

    def _add_grids(self, diagrams: list[Diagram], per_page: int | None, head: str) -> None:
        for slots in paginate(self.design, diagrams, per_page, self._roominess):
            self.pages.append(BookPage(self.design, head, slots))
            for slot in slots:
                scene, number = slot.diagram.scene, slot.diagram.number
                if slot.cell * max(scene.width, scene.height) < _SMALLEST_GRID:
                    cause = _(
                        "there is no room for puzzle {number} and its notes; put fewer on a page, "
                        "or choose a larger trim"
                    )
                    raise IllegalError(cause.format(number=number))
                index = self.answer_pages if slot.diagram.is_answer else self.puzzle_pages
                index[number] = len(self.pages)

    def _add_heading(self, name: str, divider: BookPage | None = None) -> None:
        """List the next page in the contents. A divider starts on a right-hand page."""
        dividers = [divider] if divider and self.recipe.dividers else []
        if dividers:
            self._to_right_hand_page()
        self.headings.append((name, len(self.pages) + 1))
        self.pages += dividers

    def _to_right_hand_page(self) -> None:
        self.pages += [BookPage(self.design)] * (len(self.pages) % 2)


def _too_small(diagram: Diagram) -> str:
    if diagram.is_answer:
        return _("The answer to puzzle {n} ({origin}) has cells of {side} mm, too small to read.")
    return _("Puzzle {n} ({origin}) has cells of {side} mm. Under {least} mm is hard to write in.")
