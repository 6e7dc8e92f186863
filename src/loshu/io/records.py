"""Reads a source as a stream of *records*: each is a puzzle, or the error that took its place.

Errors are yielded and not raised, so that one bad puzzle does not end a file of many.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from loshu.core.errors import LoshuError, UnreadableError, unknown_name
from loshu.core.frozen import frozen
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.core.stored import Record, to_line
from loshu.io import json_stream
from loshu.io.source import Source
from loshu.io.writer import Writer

P = TypeVar("P")  # a puzzle
H = TypeVar("H")  # the user's options for reading it

Located = tuple[int, P | LoshuError]
"""A record's first line, and its puzzle or the reason why it has none."""

Item = tuple[str | None, int, P | LoshuError]
"""A record with its place: the name of its file, its first line, and its puzzle or error."""

Read = Callable[[Source], Iterable[Located[P]]]
Format = Annotated[
    str | None,
    Option("FORMAT", "The format, if the content does not tell.", flags=("--from",), group="Input"),
]


@frozen()
class Reader(Generic[P, H]):
    """A format that can be read. `detect` and `read` also take the user's options for input."""

    names: tuple[str, ...]
    detect: Callable[[Source, H], bool]
    read: Callable[[Source, H], Iterable[Located[P]]]


def json_reader(build: Callable[[object, H], P]) -> Reader[P, H]:
    """Return the reader of JSON and JSON Lines. `build` makes a puzzle of each value."""

    def read(source: Source, hints: H) -> Iterator[Located[P]]:
        for line, value in json_stream.values(source):
            if isinstance(value, LoshuError):
                yield line, value
            else:
                yield attempt(line, build, value, hints)

    return Reader(("json", "jsonl"), json_stream.is_json, read)


Named = TypeVar("Named", bound="Reader | Writer")  # type: ignore[type-arg]


def find_format(table: Sequence[Named], name: str) -> Named:
    """Return the reader or the writer that has this name or extension."""
    for entry in table:
        if name.lower().lstrip(".") in entry.names:
            return entry
    raise unknown_name(_("format"), name, [entry.names[0] for entry in table if entry.names])


def attempt(line: int, build: Callable[..., P], *arguments: object) -> Located[P]:
    """Call `build` for one record, and return its line with the puzzle or the error."""
    try:
        return line, build(*arguments)
    except LoshuError as error:
        return line, error


def reading(readers: Sequence[Reader[P, H]], hints: H, format: str | None = None) -> Read[P]:
    """Return a function that reads in the named format, or else in the first that is detected."""
    return partial(_records, readers, hints, find_format(readers, format) if format else None)


def _records(
    readers: Sequence[Reader[P, H]], hints: H, forced: Reader[P, H] | None, source: Source
) -> Iterator[Located[P]]:
    """Yield every record of the source, at least one. Faults come as records, with their places."""
    empty = True
    try:
        reader = forced or next(reader for reader in readers if reader.detect(source, hints))
        for line, record in reader.read(source, hints):
            empty = False
            yield line, record.at(source.name, line) if isinstance(record, LoshuError) else record
        if empty:
            yield (1, UnreadableError(_("there is no puzzle in it"), source.name, 1))
    except LoshuError as error:
        yield source.line, error.at(source.name, source.line)
    finally:
        source.close()


def with_special_objects(
    read: Read[P], is_special: Callable[[Record], bool], *, keep: bool
) -> Read[Any]:
    """Wrap `read`, so that the JSON objects that are `is_special` are not read as puzzles.

    With `keep` they are yielded as dictionaries, and without it they are skipped.
    """

    def objects(source: Source, hints: None) -> Iterator[Located[Any]]:
        for line, value in json_stream.values(source):
            if isinstance(value, LoshuError):
                yield line, value
            elif isinstance(value, dict) and is_special(value):
                yield line, value if keep else None
            else:
                for _line, item in read(Source.from_text(to_line(value))):
                    yield line, item.unplaced() if isinstance(item, LoshuError) else item

    readers: list[Reader[Any, None]] = [
        Reader((), lambda source, hints: json_stream.has_objects(source), objects),
        Reader((), lambda source, hints: True, lambda source, hints: read(source)),
    ]
    return lambda source: (each for each in reading(readers, None)(source) if each[1] is not None)


def ignoring(records: Iterable[Located[P]], ignore_unread: bool) -> Iterator[Located[P]]:
    """Yield the records. With `ignore_unread`, their unread input withholds no verdict."""
    for line, record in records:
        unread = getattr(record, "unread", ()) if ignore_unread else ()
        yield line, with_unread(record, unread, ignored=True) if unread else record


def good(records: Iterable[Located[P]], ignore_unread: bool = False) -> Iterator[P]:
    """Yield the puzzles, and raise the first error among the records."""
    for _line, record in ignoring(records, ignore_unread):
        if isinstance(record, LoshuError):
            raise record
        yield record


def only(records: Iterable[Located[P]], file: str | None = None, ignore_unread: bool = False) -> P:
    """Return the one puzzle in the records, and raise an error if there are more."""
    puzzles = good(records, ignore_unread)
    first = next(puzzles)
    if next(puzzles, None):
        raise UnreadableError(_("there are several puzzles here, and one is wanted"), file)
    return first
