"""A finished book, and the files that it is saved as."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain, count
from os.path import lexists
from pathlib import Path

from loshu.book.diagrams import is_icon
from loshu.book.files import files_in, is_list_of, list_beside, list_checksum, on_disk, passed_over
from loshu.book.recipe import Recipe
from loshu.book.recipe_file import read_recipe
from loshu.book.selection import Chapter, select
from loshu.book.sheet import OnSheet
from loshu.book.trim import INCH
from loshu.core import stored
from loshu.core.chance import seed_or_random
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.files import SafeFile
from loshu.core.messages import _, language, reworded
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
    def repeated(self) -> tuple[str, ...]:
        """The titles of the generated pictures that come more than once."""
        puzzles = (entry.puzzle for chapter in self.chapters for entry in chapter.entries)
        titles = Counter(puzzle.credits.title for puzzle in puzzles if is_icon(puzzle))
        return tuple(title for title, times in titles.items() if times > 1)

    def save(self, path: File, puzzles: File | None = None, *, cover: File | None = None) -> None:
        """Write the PDF to `path`, and the list of its puzzles to `puzzles` or else beside it.

        The next volume can `exclude` that list. The cover is written only if `cover` is given.
        """
        with _opened(self.recipe, path, puzzles, cover, self.listing) as files:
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
        chapters = tuple(select(recipe, jobs, timeout))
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


def puzzles_path(path: File, puzzles: File | None) -> Path:
    """Return where the list of puzzles goes: the path given, or else beside the PDF."""
    return Path(puzzles) if puzzles else list_beside(Path(path))


def free_name(stem: str) -> str:
    """Return a name for a PDF, such that neither it nor the list beside it exists yet."""
    names = (Path(f"{stem}-{number}.pdf" if number > 1 else f"{stem}.pdf") for number in count(1))
    return str(next(pdf for pdf in names if not any(map(lexists, (pdf, list_beside(pdf))))))


def require_writable(recipe: Recipe, path: File, puzzles: File | None, cover: File | None) -> None:
    """Raise whatever `save` would, but before the work of making the book."""
    with _opened(recipe, path, puzzles, cover):
        pass


@contextmanager
def _opened(
    recipe: Recipe,
    path: File,
    puzzles: File | None,
    cover: File | None,
    listing: bytes | None = None,
) -> Iterator[list[tuple[Path, SafeFile]]]:
    """Open the PDF, the list and any cover, unless that would overwrite what must be kept."""
    targets = [Path(path), puzzles_path(path, puzzles), *([Path(cover)] if cover else [])]
    if cover and str(targets[0].resolve()).lower() == str(targets[2].resolve()).lower():
        raise IllegalError(_("the cover needs a file of its own"), str(cover))
    for target, extension in zip(targets, (".pdf", ".jsonl", ".pdf"), strict=False):
        require_no_input(recipe, target, extension)
    if not puzzles and lexists(targets[1]):
        may_repeat = recipe.seed is not None or not recipe.is_random
        _require_own_list(targets[0], targets[1], listing, may_repeat=may_repeat)
    with ExitStack() as stack:
        files = []
        for target in targets:
            with writing(target):
                files.append((target, file := SafeFile(target)))
            stack.callback(file.discard)
        yield files


def require_no_input(recipe: Recipe, target: Path, extension: str) -> None:
    """Raise unless the file to be written has this extension, and is none of the recipe's own."""
    if target.suffix.lower() != extension:
        cause = _("the name must end in {extension}")
        raise IllegalError(cause.format(extension=extension), str(target))
    inputs = chain(files_in(recipe.inputs()), files_in(recipe.exclude, with_lists=True))
    if target.exists() and any(each.exists() and each.samefile(target) for each in on_disk(inputs)):
        raise IllegalError(_("this is also an input; write to another file"), str(target))


def _require_own_list(pdf: Path, old: Path, new: bytes | None, *, may_repeat: bool) -> None:
    """Raise unless the `old` list belongs to the PDF being replaced, or would not change."""
    with writing(old):
        if is_list_of(old, pdf) or (may_repeat if new is None else old.read_bytes() == new):
            return
    cause = _(
        "this lists another book than {name}, so it stays; move it, or name it with --puzzles"
    )
    raise IllegalError(cause.format(name=pdf.name), str(old))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _("can't write it: {reason}")
        raise LoshuError(cause.format(reason=error.strerror), str(path)) from None
