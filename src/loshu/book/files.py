"""A book's input files, and the puzzles in them.

A folder stands for the files in it, apart from the books that were made there. A book's list is the
.jsonl file of its puzzles, which is saved beside its PDF.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from loshu.book.kinds import GAME, Kind, kind_named
from loshu.core import stored
from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.messages import _
from loshu.draw.look import File
from loshu.families import family_of, stated_family
from loshu.io.puzzle import BasePuzzle
from loshu.io.records import json_reader, reading
from loshu.io.source import HeldFile, Source
from loshu.verbs.sequence import PATIENCE_SECONDS

_LITTER = ("thumbs.db", "desktop.ini")  # Windows leaves these among pictures
_LIST = ".puzzles.jsonl"

Found = tuple[Kind, int, BasePuzzle | LoshuError]
"""A puzzle's kind, its line, and the puzzle or the reason why there is none."""


def puzzles_in(
    path: File, kind: Kind | None = None, likely: Iterable[Kind] = ()
) -> Iterator[Found]:
    """Yield a file's puzzles. Stored ones name their own kinds; `kind` is for the others."""
    from loshu.games import files as game_files
    from loshu.games.exercises import Exercise
    from loshu.games.setup import Start

    reopen, own = partial(Source.from_path, path), kind or kind_named("sudoku")

    def build(record: object, hints: None) -> BasePuzzle:
        nonlocal own
        if not isinstance(record, dict):
            raise UnreadableError(_("a stored puzzle is a JSON object"))
        own = kind_named(stored.family_of(record) or own.name)
        try:
            if own.family:
                return own.family.formats.as_puzzle(record)
            return Exercise.of(*Start.read(game_files.stated_in(record)), PATIENCE_SECONDS)
        except LoshuError as error:
            raise error.unplaced() from None  # its line is not the file's

    if stated_family(reopen()):
        for line, puzzle in reading([json_reader(build)], None)(reopen()):
            yield own, line, puzzle
        return
    try:
        families = [each.family for each in likely if each.family]
        is_game = not kind and game_files.has_positions(reopen())
        own = kind or kind_named(GAME if is_game else family_of(reopen, likely=families).name)
    except LoshuError as error:
        raise error.advising(_("say which it is with --family, or `family`")) from None
    if own.family:
        yield from ((own, *each) for each in own.family.formats.reader()(reopen()))
        return
    for line, found in game_files.positions(reopen()):
        yield (
            own,
            line,
            found if isinstance(found, LoshuError) else Exercise.of(*found, PATIENCE_SECONDS),
        )


def list_beside(pdf: Path) -> Path:
    return pdf.parent / f"{pdf.stem}{_LIST}"


def list_checksum(data: bytes) -> str:
    """Return the text that a book's PDF holds, by which its own unedited list is recognised."""
    return f"puzzles {hashlib.sha256(data).hexdigest()[:32]}"


def is_list_of(file: Path, pdf: Path) -> bool:
    """Return True if the file is the unedited list of this PDF."""
    is_pair = file.suffix.lower() == ".jsonl" and file.is_file() and pdf.is_file()
    return is_pair and list_checksum(file.read_bytes()).encode() in pdf.read_bytes()


def files_in(paths: Iterable[File], *, with_lists: bool = False) -> Iterator[Path | HeldFile]:
    """Yield the files, and those in the folders. Books' lists count if `with_lists` is set."""
    for path in (each if isinstance(each, HeldFile) else Path(each) for each in paths):
        if isinstance(path, HeldFile) or not path.is_dir():
            yield path
        elif files := _split_folder(path, with_lists)[0]:
            yield from files
        else:
            cause = _("the folder has no files; subfolders, books and recipes in it don't count")
            raise UnreadableError(cause, str(path))


def passed_over(paths: Iterable[File], *, with_lists: bool = False) -> Iterator[Path]:
    """Yield what `files_in` leaves out of the folders."""
    for folder in filter(Path.is_dir, on_disk(paths)):
        yield from _split_folder(folder, with_lists)[1]


def on_disk(files: Iterable[File]) -> Iterator[Path]:
    return (Path(each) for each in files if not isinstance(each, HeldFile))


def _split_folder(folder: Path, with_lists: bool) -> tuple[list[Path], list[Path]]:
    """Return the folder's input files, and the rest of its contents."""
    try:
        found = sorted(
            (path for path in folder.iterdir() if not _is_litter(path)), key=_natural_order
        )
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
        cause = _("can't read it: {reason}")
        raise UnreadableError(cause.format(reason=error.strerror), str(folder)) from None
    return [path for path in found if path not in others], sorted(others, key=_natural_order)


def _is_litter(file: Path) -> bool:
    return file.name.startswith(".") or file.name.lower() in _LITTER


def _natural_order(file: Path) -> tuple[str, str]:
    """Return a key by which 2 sorts before 10, on every platform."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.name.lower()), file.name
