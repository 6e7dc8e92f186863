"""Worksheets for a class: a page of puzzles with a line for a name, and the key on its own page."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from loshu.book.design import BookPage, Design, Slot, printable
from loshu.book.diagrams import Diagram, diagrams_of
from loshu.book.entries import Entry
from loshu.book.flow import Flow
from loshu.book.markdown import Markdown
from loshu.book.prose_pages import credits_for
from loshu.book.recipe import Recipe
from loshu.book.recipe_file import read_recipe
from loshu.book.saving import require_no_input, writing
from loshu.book.sheet import OnSheet
from loshu.book.slots import arranged
from loshu.book.trim import INCH, MM
from loshu.book.versions import select_versions
from loshu.core.chance import seed_or_random
from loshu.core.errors import IllegalError
from loshu.core.files import SafeFile
from loshu.core.messages import _, language, language_code, reworded
from loshu.core.numbers import require_whole
from loshu.core.stored import Record
from loshu.draw.look import File, Look

_MARGIN = 0.55 * INCH
_A_PAGE = 6, 4, 2, 1
_OF_BOOKS = "front", "back", "blurb", "cover_art", "cover_design", "isbn"


@dataclass(frozen=True)
class Worksheet:
    """What `worksheet` returns. Each of the `puzzles` is stored, with its `sheet` and `number`."""

    recipe: Recipe
    pages: int
    seed: int | None  # that makes the same sheets again, if any puzzle was generated
    puzzles: tuple[Record, ...] = field(repr=False)
    pdf: bytes = field(repr=False)
    unread: tuple[str, ...] = ()  # what the files held that was not read, and so is not printed
    repaired: tuple[str, ...] = ()  # the cells that were changed or given in each picture

    def save(self, path: File) -> None:
        """Write the PDF."""
        require_no_input(self.recipe, Path(path), ".pdf")
        with writing(Path(path)):
            SafeFile(Path(path)).write_whole(self.pdf)


def worksheet(
    recipe: Recipe | File,
    *,
    versions: int = 1,
    jobs: int | None = None,
    timeout: float | None = None,
    on_sheet: OnSheet = None,
) -> Worksheet:
    """Make a worksheet from a `Recipe`, or from the path of a recipe's file.

    With several `versions`, the first has the recipe's puzzles. Each further one has new puzzles
    of the same kinds and grades, which need the same hardest techniques. The keys follow all the
    sheets. The other options are as in `make`.

    >>> from loshu import book
    >>> section = book.Section(family="sudoku", grade="easy", count=6)
    >>> book.worksheet(book.Recipe(sections=[section], seed=1), versions=3).pages
    6
    """
    from loshu.book.printing import sheets
    from loshu.draw.fonts import fonts_of

    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    require_whole(versions, _("the number of versions"), 1)
    if any(getattr(recipe, key) for key in _OF_BOOKS) or any(s.pages for s in recipe.sections):
        raise IllegalError(_("a worksheet has no cover, ISBN or pages of your own; leave them out"))
    fonts = fonts_of(Look(font=recipe.font, bold_font=recipe.bold_font))
    is_random = recipe.is_random or versions > 1
    recipe = replace(recipe, seed=seed_or_random(recipe.seed) if is_random else recipe.seed)
    design = Design(recipe.page_size, 0, fonts, recipe.large_print, margin=_MARGIN)
    with language(recipe.lang) if recipe.lang else nullcontext(), reworded(recipe.words):
        title = recipe.title or _("Worksheet")
        sets = select_versions(recipe, versions, jobs, timeout)
        names = [f"{title} {n}" if versions > 1 else title for n in range(1, versions + 1)]
        pages = [
            (*page, entries)
            for is_key in (False, True)
            for name, entries in zip(names, sets, strict=True)
            for page in _pages(design, recipe, name, entries, is_key)
        ]
        pdf = sheets(design, printable(title), language_code(), pages, on_sheet)
    records = (
        entry.record() | {"sheet": sheet, "number": number}
        for sheet, entries in enumerate(sets, 1)
        for number, entry in enumerate(entries, 1)
    )
    unread = tuple(filter(None, (entry.unread() for entry in sets[0])))
    repaired = tuple(filter(None, (entry.repaired() for entry in sets[0])))
    seed = recipe.seed if is_random else None
    return Worksheet(recipe, len(pages), seed, tuple(records), pdf, unread, repaired)


def _pages(
    design: Design, recipe: Recipe, name: str, entries: Sequence[Entry], is_key: bool
) -> Iterator[tuple[BookPage, float, list[Slot]]]:
    """Yield the pages of one sheet or of its key: the heading, its height, and the grids below."""
    numbered = enumerate(entries, 1)
    left = [diagrams_of(e.kind.pages, e.puzzle, e.solution, n)[is_key] for n, e in numbered]
    stated = recipe.answers_per_page if is_key else recipe.per_page
    while left:
        for count in [stated] if stated else _A_PAGE:
            shown = [entries[diagram.number - 1] for diagram in left[:count]]
            heading = _heading(design, recipe, name, shown, is_key)
            room = replace(design, trim=design.trim._replace(height=design.trim.height - heading.y))
            diagrams = left[:count] if is_key else _without_rules(left[:count], heading)
            slots = arranged(room, diagrams, count if entries[count:] else len(diagrams))
            if all(slot.cell >= _least_cell(design, slot.diagram) for slot in slots):
                break
        if heading.pages[1:] or min(slot.cell for slot in slots) < MM / 2:
            raise IllegalError(
                _("there is no room for the puzzles; put fewer on a page, or choose a larger trim")
            )
        yield heading.page, heading.y, slots
        left = left[len(slots) :]


def _least_cell(design: Design, diagram: Diagram) -> float:
    cells = diagram.cells
    return max(diagram.least_cell, MM * (cells.large if design.is_large else 1.2 * cells.least))


def _without_rules(diagrams: list[Diagram], heading: Flow) -> list[Diagram]:
    """Drop the notes that the heading has said already."""
    said = " ".join(label.text for _x, _y, part in heading.page.parts for label in part.labels())
    return [replace(d, notes=tuple(note for note in d.notes if note not in said)) for d in diagrams]


def _heading(design: Design, recipe: Recipe, name: str, entries: list[Entry], is_key: bool) -> Flow:
    """Set the title, and on a pupil's page the line for a name and the rules."""
    flow, size = Flow(design), design.size(15)
    flow.size, flow.left, flow.width = design.size(9.5), 0, design.width
    title = _("Answers: {title}").format(title=name) if is_key else name
    flow.y = -0.3 * size
    if not is_key:
        start, label = 0.55 * design.width, _("Name:")
        flow.page.write(start, size, label, flow.size)
        flow.page.rule(
            start + design.fonts.regular.width(f"{label} ", flow.size), design.width, size + 2
        )
        flow.width = start - size
    flow.subheading(title, size / flow.size)
    flow.width = design.width
    if recipe.subtitle:
        flow.paragraph(recipe.subtitle, gap=0.3)
    kinds = dict.fromkeys(entry.kind for entry in entries)
    for kind in () if is_key else kinds:
        puzzles = [entry.puzzle for entry in entries if entry.kind == kind]
        if own := {k.lower(): text for k, text in recipe.instructions.items()}.get(kind.name):
            Markdown(own).set_in(flow)
        else:
            heading = [f"{kind.pages.heading()}:"] * (len(kinds) > 1)
            flow.paragraph(" ".join([*heading, *kind.pages.brief_rules(puzzles)]), gap=0.3)
    for credit in credits_for(design, entries):
        flow.size = design.size(7)
        flow.paragraph(credit, gap=0)
    flow.y += 8
    return flow
