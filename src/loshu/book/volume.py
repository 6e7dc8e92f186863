"""A finished book, and `make`, which makes one from a recipe."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from loshu.book.diagrams import is_icon
from loshu.book.files import list_checksum, passed_over
from loshu.book.recipe import Recipe
from loshu.book.recipe_file import read_recipe
from loshu.book.saving import opened, writing
from loshu.book.selection import Chapter, Selector, select
from loshu.book.sheet import OnSheet
from loshu.book.trim import INCH
from loshu.core import stored
from loshu.core.chance import seed_or_random
from loshu.core.deadline import Deadline
from loshu.core.messages import language, reworded
from loshu.draw.look import File, Look


@dataclass(frozen=True)
class Book:
    """What `make` returns: the PDF, its cover and its list of puzzles.

    `preflight` names each of the printer's rules that the book breaks, and `warnings` each grid
    whose cells are too small.
    """

    recipe: Recipe
    chapters: tuple[Chapter, ...] = field(repr=False)
    pages: int
    gutter: float  # in inches
    warnings: tuple[str, ...]
    puzzles: tuple[stored.Record, ...] = field(repr=False)  # stored, each with its place
    listing: bytes = field(repr=False)  # `puzzles`, as a file
    pdf: bytes = field(repr=False)
    cover: bytes = field(repr=False)  # a PDF
    cover_size: tuple[float, float]  # in inches, with the bleed
    spine: float  # in inches
    preflight: tuple[str, ...]
    passed_over: tuple[Path, ...] = ()  # the subfolders and books in the folders that were read

    @property
    def seed(self) -> int | None:
        """The seed that makes the same book again, or None if nothing was generated."""
        return self.recipe.seed if self.recipe.is_random else None

    @property
    def unread(self) -> tuple[str, ...]:
        """What the files held that was not read, and so is not printed, each with its place."""
        entries = (entry for chapter in self.chapters for entry in chapter.entries)
        return tuple(filter(None, (entry.unread() for entry in entries)))

    @property
    def repaired(self) -> tuple[str, ...]:
        """The cells that were changed or given to make each picture valid, after its file."""
        entries = (entry for chapter in self.chapters for entry in chapter.entries)
        return tuple(filter(None, (entry.repaired() for entry in entries)))

    @property
    def repeated(self) -> tuple[str, ...]:
        """The titles of the generated pictures that come more than once."""
        puzzles = (entry.puzzle for chapter in self.chapters for entry in chapter.entries)
        titles = Counter(puzzle.credits.title for puzzle in puzzles if is_icon(puzzle))
        return tuple(title for title, times in titles.items() if times > 1)

    def save(self, path: File, puzzles: File | None = None, *, cover: File | None = None) -> None:
        """Write the PDF to `path`, and the list of its puzzles to `puzzles` or else beside it.

        The next volume can `exclude` that list. The cover is written only if `cover` is given.
        """
        with opened(self.recipe, path, puzzles, cover, self.listing) as files:
            for (name, file), data in zip(
                files, (self.pdf, self.listing, self.cover), strict=False
            ):
                with writing(name):
                    file.write(data)
            for name, file in files:
                with writing(name):
                    file.commit()


def make(
    recipe: Recipe | File,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    on_sheet: OnSheet = None,
) -> Book:
    """Make a print-ready book from a `Recipe`, or from the path of a recipe's file.

    Return a `Book`, which `save` writes. `jobs` is the number of cores that generate puzzles, and
    `timeout` is the seconds allowed for each puzzle. No puzzle is ever left out in silence: an
    invalid or repeated one raises `RefusedError`, and running out of time `UnfinishedError`.
    `on_sheet` is given each page and then the cover, as they are laid out, for a preview.

    >>> from loshu import book
    >>> section = book.Section(family="sudoku", grade="easy", count=2)
    >>> made = book.make(book.Recipe(title="Two Sudoku", seed=1, sections=[section]))
    >>> len(made.puzzles), made.pdf[:4]
    (2, b'%PDF')
    """
    from loshu.book import preflight, printing
    from loshu.book.cover import Cover, materials_of
    from loshu.book.own_pages import Matter
    from loshu.book.plan import Plan
    from loshu.draw.fonts import fonts_of

    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    Deadline(timeout)  # a bad timeout, font or file is refused before any work is spent
    fonts = fonts_of(Look(font=recipe.font, bold_font=recipe.bold_font))
    matter, materials = Matter.of(recipe), materials_of(recipe)
    if recipe.is_random:
        recipe = replace(recipe, seed=seed_or_random(recipe.seed))
    skipped = (*passed_over(recipe.sources()), *passed_over(recipe.exclude, with_lists=True))
    with language(recipe.lang) if recipe.lang else nullcontext(), reworded(recipe.words):
        chapters = tuple(select(recipe, Selector(recipe, timeout), jobs))
        plan = Plan(recipe, chapters, matter, fonts)
        records, cover = tuple(plan.records()), Cover(plan, materials)
        listing = "".join(stored.to_line(record) + "\n" for record in records).encode()
        pdf, pages = printing.interior(plan, list_checksum(listing), on_sheet)
        cover_pdf, of_cover = printing.cover_pdf(plan, cover, on_sheet)
        return Book(
            recipe,
            chapters,
            pages=len(plan.pages),
            gutter=plan.design.gutter / INCH,
            warnings=tuple(plan.warnings()),
            puzzles=records,
            listing=listing,
            pdf=pdf,
            cover=cover_pdf,
            cover_size=(round(cover.size.width / INCH, 4), round(cover.size.height / INCH, 4)),
            spine=round(cover.spine / INCH, 4),
            preflight=(*preflight.findings(plan, pages, of_cover), *cover.faults),
            passed_over=skipped,
        )
