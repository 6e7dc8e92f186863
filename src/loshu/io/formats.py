"""What a family's tables of readers and writers are made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from loshu.core.credits import Credits
from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError, unknown_name
from loshu.core.grounds import Subject, is_in_doubt, with_unread
from loshu.io.source import Source

P = TypeVar("P")  # a puzzle
H = TypeVar("H")  # what the user says about it, beside the file

Located = tuple[int, P | LoshuError]
"""A record's first line, and its puzzle or the reason why it has none."""


@dataclass(frozen=True)
class Reader(Generic[P, H]):
    names: tuple[str, ...]
    detect: Callable[[Source, H], bool]
    read: Callable[[Source, H], Iterable[Located[P]]]


@dataclass(frozen=True)
class Writer(Generic[P]):
    """A file is `head` of the first item, the items with `between` them, and `tail`."""

    names: tuple[str, ...]  # its own, then other names and extensions that mean it
    write: Callable[[P], str]
    holds: frozenset[str] = frozenset()  # beyond a plain puzzle's clues
    head: Callable[[P], str] = lambda first: ""
    between: str = ""
    tail: str = ""
    many: bool = True

    def of(self, part: Callable[[H], P]) -> "Writer[H]":
        """For values that hold one of its items."""
        return Writer(
            self.names,
            lambda whole: self.write(part(whole)),
            self.holds,
            lambda whole: self.head(part(whole)),
            self.between,
            self.tail,
            self.many,
        )

    def document(self, items: Sequence[P]) -> str:
        if len(items) > 1 and not self.many:
            raise too_many(self.names[0])
        if not items:
            return ""
        return self.head(items[0]) + self.between.join(map(self.write, items)) + self.tail


def whole_record(puzzle: Any) -> dict[str, Any]:
    """The stored puzzle, with the facts that its file gave."""
    own: dict[str, Any] = puzzle.to_json()
    return own | {key: fact for key, fact in puzzle.credits.facts.items() if key not in own}


def with_level(puzzle: P, writer: Writer[P]) -> P:
    """Its grade, or else its rating, stands as its level in a format that has no other place."""
    credits: Credits = puzzle.credits  # type: ignore[attr-defined]
    facts = dict(credits.facts)
    key = next((key for key in ("grade", "difficulty", "rating") if key in facts), None)
    is_taken = credits.level not in ("", facts.get("rating"))
    if not key or is_taken or "level" not in writer.holds or "json" in writer.names:
        return puzzle
    vars(changed := copy(puzzle))["credits"] = replace(
        credits, level=str(facts.pop(key)), facts=facts
    )
    return changed


def converted(
    puzzles: list[P], writer: Writer[P], left_out: Callable[[P, Writer[P]], list[str]]
) -> str:
    puzzles = [with_level(puzzle, writer) for puzzle in puzzles]
    for puzzle in puzzles:
        left_out(puzzle, writer)  # which refuses one that would become another
    return writer.document(puzzles)


def require_read(puzzle: Subject, writer: Writer[Any], is_unique: Callable[[], bool]) -> None:
    """Refuses to drop unread input, unless the puzzle has one solution without it."""
    if "json" not in writer.names and is_in_doubt(puzzle) and not is_unique():
        raise UnsupportedError(
            f"the {writer.names[0]} format would drop what was not read, which may be a rule, "
            "since the puzzle is not unique without it; use json, or --ignore-unread"
        )


def too_many(format: str) -> LoshuError:
    return UnsupportedError(f"a file in the {format} format holds only one puzzle")


Named = TypeVar("Named", bound="Reader | Writer")  # type: ignore[type-arg]


def find_format(table: Sequence[Named], name: str) -> Named:
    for entry in table:
        if name.lower().lstrip(".") in entry.names:
            return entry
    raise unknown_name("format", name, [entry.names[0] for entry in table if entry.names])


def attempt(line: int, build: Callable[..., P], *arguments: object) -> Located[P]:
    """Builds one record, so that its fault costs no other."""
    try:
        return line, build(*arguments)
    except LoshuError as error:
        return line, error


def read_records(
    source: Source, readers: Sequence[Reader[P, H]], hints: H, name: str | None = None
) -> Iterator[Located[P]]:
    """Every record of the source, at least one. Faults come as records, with their places."""
    forced = find_format(readers, name) if name else None
    empty = True
    try:
        reader = forced or next(reader for reader in readers if reader.detect(source, hints))
        for line, record in reader.read(source, hints):
            empty = False
            yield line, record.at(source.name, line) if isinstance(record, LoshuError) else record
        if empty:
            yield 1, UnreadableError("there is no puzzle in it", source.name, 1)
    except LoshuError as error:
        yield source.line, error.at(source.name, source.line)
    finally:
        source.close()


def ignoring(records: Iterable[Located[P]], ignore_unread: bool) -> Iterator[Located[P]]:
    """The records, with what was not read marked as no reason to withhold a verdict."""
    for line, record in records:
        unread = getattr(record, "unread", ()) if ignore_unread else ()
        yield line, with_unread(record, unread, ignored=True) if unread else record


def good(records: Iterable[Located[P]], ignore_unread: bool = False) -> Iterator[P]:
    """The puzzles, up to the first fault, which it raises."""
    for _, record in ignoring(records, ignore_unread):
        if isinstance(record, LoshuError):
            raise record
        yield record


def only(records: Iterable[Located[P]], file: str | None = None, ignore_unread: bool = False) -> P:
    puzzles = good(records, ignore_unread)
    first = next(puzzles)
    if next(puzzles, None):
        raise UnreadableError("there are several puzzles here, and one is wanted", file)
    return first
