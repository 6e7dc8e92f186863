"""A folder stands for the files in it, apart from the books that were made there."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from loshu.book.recipe import File
from loshu.core.errors import UnreadableError

_LITTER = ("thumbs.db", "desktop.ini")  # Windows leaves these among pictures
_LIST = ".puzzles.jsonl"


def list_beside(pdf: Path) -> Path:
    return pdf.parent / f"{pdf.stem}{_LIST}"


def list_mark(data: bytes) -> str:
    """A book's PDF holds this, so that its own untouched list of puzzles can be told."""
    return f"puzzles {hashlib.sha256(data).hexdigest()[:32]}"


def is_list_of(file: Path, pdf: Path) -> bool:
    is_pair = file.suffix.lower() == ".jsonl" and file.is_file() and pdf.is_file()
    return is_pair and list_mark(file.read_bytes()).encode() in pdf.read_bytes()


def files_in(paths: Iterable[File], *, with_lists: bool = False) -> Iterator[Path]:
    """`with_lists` keeps the books' lists of puzzles, which are what the next volume excludes."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
        elif files := _sorted_out(path, with_lists)[0]:
            yield from files
        else:
            cause = "the folder has no files; subfolders, books and recipes in it don't count"
            raise UnreadableError(cause, str(path))


def passed_over(paths: Iterable[File], *, with_lists: bool = False) -> Iterator[Path]:
    for folder in filter(Path.is_dir, map(Path, paths)):
        yield from _sorted_out(folder, with_lists)[1]


def _sorted_out(folder: Path, with_lists: bool) -> tuple[list[Path], list[Path]]:
    try:
        found = sorted((path for path in folder.iterdir() if not _is_litter(path)), key=_place)
        pdfs = [path for path in found if path.suffix.lower() == ".pdf"]
        others = {p for p in found if not p.is_file() or p.suffix.lower() in (".pdf", ".toml")}
        lists = {
            path
            for path in found
            if path.name.endswith(_LIST) or any(is_list_of(path, pdf) for pdf in pdfs)
        }
        if not with_lists and {*found} - others - lists:  # lists alone are an omnibus
            others |= lists
    except OSError as error:
        raise UnreadableError(f"can't read it: {error.strerror}", str(folder)) from None
    return [path for path in found if path not in others], sorted(others, key=_place)


def _is_litter(file: Path) -> bool:
    return file.name.startswith(".") or file.name.lower() in _LITTER


def _place(file: Path) -> tuple[str, str]:
    """2 comes before 10, on every platform."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.name.lower()), file.name
