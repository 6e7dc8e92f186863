"""The puzzles in a book's files, each with its family."""

from collections.abc import Container, Iterator
from functools import partial
from pathlib import Path

from loshu.core import stored
from loshu.core.errors import LoshuError, UnreadableError
from loshu.families import AnyFamily, family_named, family_of, stated_family
from loshu.io.puzzle import BasePuzzle
from loshu.io.records import json_reader, reading
from loshu.io.source import Source

Found = tuple[AnyFamily, int, BasePuzzle | LoshuError]
"""A puzzle's family, its line, and the puzzle or the reason why there is none."""


def puzzles_in(
    path: Path, family: AnyFamily | None = None, likely: Container[AnyFamily] = ()
) -> Iterator[Found]:
    """Stored puzzles name their own families, and may mix them. `family` is for other files."""
    reopen, own = partial(Source.from_path, path), family or family_named("sudoku")

    def build(record: object, hints: None) -> BasePuzzle:
        nonlocal own
        if not isinstance(record, dict):
            raise UnreadableError("a stored puzzle is a JSON object")
        own = family_named(stored.family_of(record) or own.name)
        try:
            return own.formats.as_puzzle(record)
        except LoshuError as error:
            raise error.unplaced() from None  # its line is not the file's

    is_stored = stated_family(reopen())
    try:
        own = own if family or is_stored else family_of(reopen, likely=likely)
    except LoshuError as error:
        raise error.advising("say which it is with --family, or `family`") from None
    read = reading([json_reader(build)], None) if is_stored else own.formats.reader()
    for line, puzzle in read(reopen()):
        yield own, line, puzzle
