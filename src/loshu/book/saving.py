"""The files that a book or a worksheet is saved as. None may replace an input or another list."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, count
from os.path import lexists
from pathlib import Path

from loshu.book.files import files_in, is_list_of, list_beside, on_disk
from loshu.book.recipe import Recipe
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.files import SafeFile, require_not_among
from loshu.core.messages import _
from loshu.draw.look import File


def puzzles_path(path: File, puzzles: File | None) -> Path:
    """Return where the list of puzzles goes: the path given, or else beside the PDF."""
    return Path(puzzles) if puzzles else list_beside(Path(path))


def free_name(stem: str) -> str:
    """Return a name for a PDF, such that neither it nor the list beside it exists yet."""
    names = (Path(f"{stem}-{number}.pdf" if number > 1 else f"{stem}.pdf") for number in count(1))
    return str(next(pdf for pdf in names if not any(map(lexists, (pdf, list_beside(pdf))))))


def require_writable(recipe: Recipe, path: File, puzzles: File | None, cover: File | None) -> None:
    """Raise whatever `save` would, but before the work of making the book."""
    with opened(recipe, path, puzzles, cover):
        pass


@contextmanager
def opened(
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
    require_not_among(on_disk(inputs), target)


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
