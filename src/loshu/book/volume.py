"""A finished book, and the two files that it is saved as."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain, count
from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING

from loshu.book.entry import Chapter
from loshu.book.folders import files_in, is_list_of, list_beside, list_mark, passed_over
from loshu.book.gathering import gather
from loshu.book.recipe import File, Recipe
from loshu.book.recipe_file import read_recipe
from loshu.book.trim import INCH, MM
from loshu.core import stored
from loshu.core.chance import settled
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.files import SafeFile
from loshu.core.messages import _, language
from loshu.draw.look import Look

if TYPE_CHECKING:
    from loshu.book.plan import Plan

_LARGER = 1.6  # what large print asks of the least cell


@dataclass(frozen=True)
class Book:
    recipe: Recipe
    chapters: tuple[Chapter, ...] = field(repr=False)
    pages: int
    gutter: float  # in inches
    warnings: tuple[str, ...]
    puzzles: tuple[stored.Record, ...] = field(repr=False)  # stored, each with its place
    pdf: bytes = field(repr=False)
    passed_over: tuple[Path, ...] = ()  # the subfolders and books in the folders that were read

    @property
    def seed(self) -> int | None:
        """It makes the same book again. None if nothing was generated."""
        return self.recipe.seed if self.recipe.is_random else None

    @property
    def listing(self) -> bytes:
        """`puzzles`, as a file."""
        return _listing(self.puzzles)

    @property
    def unread(self) -> tuple[str, ...]:
        """What the files held that was not read, and so is not printed, each after its place."""
        entries = (entry for chapter in self.chapters for entry in chapter.entries)
        return tuple(
            f"{e.origin}: {'; '.join(e.puzzle.unread)}" for e in entries if e.puzzle.unread
        )

    def save(self, path: File, puzzles: File | None = None) -> None:
        """The PDF, and the puzzles for the next volume to exclude: by default, beside it."""
        listing = self.listing
        with _opened(self.recipe, path, puzzles, listing) as files:
            for (name, file), data in zip(files, (self.pdf, listing), strict=True):
                with _writing(name):
                    file.write(data)
            for name, file in files:
                with _writing(name):
                    file.commit()


def make(recipe: Recipe | File, *, jobs: int | None = None, timeout: float | None = None) -> Book:
    """`timeout` is for each puzzle. Raises rather than leave one out."""
    from loshu.book.plan import Plan
    from loshu.book.printing import printed
    from loshu.draw.fonts import fonts_of

    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    Deadline(timeout)  # a bad timeout or font is refused before any work is spent
    fonts = fonts_of(Look(font=recipe.font, bold_font=recipe.bold_font))
    if recipe.is_random:
        recipe = replace(recipe, seed=settled(recipe.seed))
    skipped = (*passed_over(recipe.sources()), *passed_over(recipe.exclude, with_lists=True))
    with language(recipe.lang) if recipe.lang else nullcontext():
        chapters = tuple(gather(recipe, jobs, timeout))
        plan = Plan(recipe, chapters, fonts)
        size = len(plan.sheets), plan.design.gutter / INCH
        records = tuple(_records(plan))
        pdf = printed(plan, list_mark(_listing(records)))
        return Book(recipe, chapters, *size, tuple(_warnings(plan)), records, pdf, skipped)


def _listing(records: Iterable[stored.Record]) -> bytes:
    return "".join(stored.to_line(record) + "\n" for record in records).encode()


def puzzles_path(path: File, puzzles: File | None) -> Path:
    return Path(puzzles) if puzzles else list_beside(Path(path))


def free_name(stem: str) -> str:
    """For a PDF that the user did not name: neither it nor the list beside it is there yet."""
    names = (Path(f"{stem}-{number}.pdf" if number > 1 else f"{stem}.pdf") for number in count(1))
    return str(next(pdf for pdf in names if not any(map(lexists, (pdf, list_beside(pdf))))))


def require_writable(recipe: Recipe, path: File, puzzles: File | None) -> None:
    """Fails as `save` would, but before the work."""
    with _opened(recipe, path, puzzles):
        pass


@contextmanager
def _opened(
    recipe: Recipe, path: File, puzzles: File | None, listing: bytes | None = None
) -> Iterator[list[tuple[Path, SafeFile]]]:
    targets = Path(path), puzzles_path(path, puzzles)
    for target, extension in zip(targets, (".pdf", ".jsonl"), strict=True):
        if target.suffix.lower() != extension:
            raise IllegalError(f"the name must end in {extension}", str(target))
        inputs = chain(files_in(recipe.inputs()), files_in(recipe.exclude, with_lists=True))
        if _is_among(target, inputs):
            raise IllegalError("this is also an input; write to another file", str(target))
    if not puzzles and lexists(targets[1]):
        _require_own_list(
            *targets, listing, may_repeat=recipe.seed is not None or not recipe.is_random
        )
    with ExitStack() as stack:
        files = []
        for target in targets:
            with _writing(target):
                files.append((target, file := SafeFile(target)))
            stack.callback(file.discard)
        yield files


def _require_own_list(pdf: Path, old: Path, new: bytes | None, *, may_repeat: bool) -> None:
    """A list that was not named may be replaced with its PDF, or by the very same bytes."""
    with _writing(old):
        if is_list_of(old, pdf) or (may_repeat if new is None else old.read_bytes() == new):
            return
    cause = (
        f"this lists another book than {pdf.name}, so it stays; move it, or name it with --puzzles"
    )
    raise IllegalError(cause, str(old))


def _is_among(target: Path, paths: Iterable[Path]) -> bool:
    return target.exists() and any(path.exists() and path.samefile(target) for path in paths)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LoshuError(f"can't write it: {error.strerror}", str(path)) from None


def _records(plan: "Plan") -> Iterator[stored.Record]:
    names = [chapter.name for chapter in plan.chapters for _entry in chapter.entries]
    for index, entry in enumerate(plan.entries):
        yield entry.puzzle.to_json() | {
            "solution": entry.solution,
            "id": entry.id,
            "rating": entry.rating,
            "grade": entry.grade,
            "number": index + 1,
            "section": names[index],
            "page": plan.puzzle_pages[index],
            "answer_page": plan.answer_pages[index],
            **({"seed": plan.recipe.seed} if plan.recipe.is_random else {}),
        }


def _warnings(plan: "Plan") -> Iterator[str]:
    from loshu.book.slots import CELLS

    small = _("Puzzle {n} ({origin}) has cells of {side} mm. Under {least} mm is hard to write in.")
    faint = _("The answer to puzzle {n} ({origin}) has cells of {side} mm, too small to read.")
    kinds = (plan.puzzle_slots, plan.questions, small), (plan.answer_slots, plan.answers, faint)
    for slots, arts, text in kinds:
        for slot in slots:
            art, entry = arts[slot.puzzle], plan.entries[slot.puzzle]
            origin = ", ".join(filter(None, (entry.puzzle.credits.title, entry.sides())))
            least = CELLS[art.is_picture, art.is_answer].least
            least = round(least * (_LARGER if plan.design.is_large else 1), 1)
            if (side := round(slot.cell / MM, 1)) < least:
                yield text.format(n=slot.puzzle + 1, origin=origin, side=side, least=least)
