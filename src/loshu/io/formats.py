"""A family's formats, and what every family does with them: read, parse and convert."""

import inspect
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import wraps
from numbers import Number
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from loshu.core.deadline import Deadline
from loshu.core.errors import LoshuError, UnsupportedError
from loshu.core.frozen import frozen
from loshu.core.grounds import Grounded, is_in_doubt
from loshu.core.messages import _
from loshu.core.stored import to_line
from loshu.core.verdict import Verdict, judge
from loshu.io.puzzle import BasePuzzle, P, PuzzleLike
from loshu.io.records import Read, find_format, good, only
from loshu.io.source import Source, Text, as_source
from loshu.io.writer import Writer

R = TypeVar("R")
Options = ParamSpec("Options")
_PROOF_SECONDS = 10
_ONE = (BasePuzzle, dict, bytes, Text)  # these are never a list of puzzles

JSON: Writer[Any] = Writer(("json", "jsonl"), lambda puzzle: to_line(puzzle.to_json()) + "\n")
"""The stored puzzle, which has room for everything."""


@frozen(kw_only=True)
class Formats(Generic[P]):
    """A family's readers and writers, and the conversions that are built on them."""

    puzzle: type[P]
    reader: Callable[..., Read[P]]  # its signature declares the family's options for input
    writers: Sequence[Writer[P]]  # with JSON last
    from_rows: Callable[..., P]  # for lists and arrays; it takes the options that text would
    solutions: Callable[[P, int, Deadline], Iterable[object]]  # up to a limit
    takes_any_square: bool = False  # whether another family's square is just its numbers
    in_field: Callable[[P], str] | None = None  # a puzzle in one field of a table, if it fits
    require_room: Callable[[P, Writer[P]], None] = lambda puzzle, writer: None
    """Raises UnsupportedError if the puzzle would become another one in that format."""

    def read(
        self, path: str | os.PathLike[str], ignore_unread: bool = False, **options: Any
    ) -> Iterator[P]:
        """Yield the puzzles in a file, and raise an error at the first bad one."""
        return good(self.reader(**options)(Source.from_path(path)), ignore_unread)

    def parse(self, text: Text, ignore_unread: bool = False, **options: Any) -> P:
        """Return the one puzzle in a text."""
        read, source = self.reader(**options), as_source(text)
        try:
            return only(read(source), source.name, ignore_unread)
        except LoshuError as error:
            if isinstance(text, str) and re.fullmatch(r"[^\n]*[^.\s]\.[a-z]{1,10}", text):
                error.advising(_("if this is the name of a file, pass a Path or use `read`"))
            raise

    def as_puzzle(self, value: object, **options: Any) -> P:
        """Return a Puzzle of this family, from anything that a verb takes."""
        if isinstance(value, self.puzzle):
            return value
        is_array = hasattr(value, "__array__")
        if isinstance(value, BasePuzzle) and not (is_array and self.takes_any_square):
            cause = _("this is a {family} puzzle; use loshu.{family}, not loshu.{other}")
            raise UnsupportedError(cause.format(family=value.family, other=self.puzzle.family))
        if isinstance(value, dict):
            value = json.dumps(value, default=_in_json)
        if isinstance(value, bytes):
            value = Source(io.BytesIO(value), None, len(value))
        if isinstance(value, Text):
            return self.parse(value, **options)
        if hasattr(value, "puzzle") or not (is_array or isinstance(value, Iterable)):
            fix = "pass its `.puzzle`" if hasattr(value, "puzzle") else "give text, rows or a Path"
            raise TypeError(f"a Puzzle is needed, not {type(value).__name__}; {fix}")
        return self.from_rows(unframed(value), **options)

    def each_in(self, values: Any) -> Iterator[P]:
        """Yield each value as a puzzle. A Path stands for all the puzzles in its file."""
        for value in [values] if isinstance(values, _ONE) else values:
            yield from (
                self.read(value) if isinstance(value, os.PathLike) else [self.as_puzzle(value)]
            )

    def takes_puzzle(
        self, verb: Callable[Concatenate[P, Options], R]
    ) -> Callable[Concatenate[PuzzleLike, Options], R]:
        """Decorate a verb, so that its first argument may be anything that `as_puzzle` takes.

        An answer with a verdict then also states what it rests on, or is withheld.
        """
        name = next(iter(inspect.signature(verb).parameters))

        @wraps(verb)
        def run(*arguments: Any, **options: Any) -> Any:
            given = arguments or ([options.pop(name)] if name in options else [])
            puzzles: list[Any] = [self.as_puzzle(value) for value in given[:1]]
            answer = verb(*puzzles, *arguments[1:], **options)
            return answer.with_grounds(puzzles[0]) if isinstance(answer, Grounded) else answer

        return run

    def convert(self, puzzles: PuzzleLike | Iterable[PuzzleLike], to: str) -> str:
        """Return one puzzle or several as the text of a file in the format `to`."""
        writer = find_format(self.writers, to)
        items = [with_level(each, writer) for each in self._one_or_many(puzzles)]
        return writer.document([self.fitting(puzzle, writer) for puzzle in items])

    def fitting(self, puzzle: P, writer: Writer[P]) -> P:
        """Return the puzzle. Raise if the format would drop a rule, or input that may be one."""
        if writer is not JSON:
            self.require_room(puzzle, writer)
            if (
                is_in_doubt(puzzle)
                and puzzle.unread != puzzle.doubtful
                and self.verdict(puzzle, Deadline(_PROOF_SECONDS)) is not Verdict.UNIQUE
            ):
                cause = _(
                    "the {format} format would drop what was not read, which may be a rule, "
                    "since the puzzle is not unique without it"
                )
                raise UnsupportedError(cause.format(format=writer.name)).advising(
                    _("use json, or --ignore-unread")
                )
        return puzzle

    def left_out(self, puzzle: P, writer: Writer[P]) -> list[str]:
        """Return the names of the puzzle's parts that the format has no room for."""
        if writer is JSON:
            return []
        parts = [*self.fitting(puzzle, writer).extras(), *puzzle.credits.stated()]
        return [*(part for part in parts if part not in writer.holds), *puzzle.credits.facts]

    def writers_of(self, puzzle_of: Callable[[R], P]) -> list[Writer[R]]:
        """Return the formats other than JSON, for answers that hold a puzzle."""

        def adapted(writer: Writer[P]) -> Writer[R]:
            return writer.of(lambda answer: self.fitting(puzzle_of(answer), writer))

        return [adapted(writer) for writer in self.writers if writer is not JSON]

    def verdict(self, puzzle: P, deadline: Deadline) -> Verdict:
        """Return the verdict under the rules that were read."""
        return judge(self.solutions(puzzle, 2, deadline), lambda solution: True)[0]

    def _one_or_many(self, value: Any) -> Iterable[P]:
        """Return the puzzles in a value. A list that reads as the rows of one puzzle is one."""
        if not isinstance(value, _ONE):
            value = list(value) if isinstance(value, Iterator) else unframed(value)
            if not _is_whole_puzzle(next(iter(value), None), value):
                with suppress(LoshuError):
                    return [self.as_puzzle(value)]
        return self.each_in(value)


def _in_json(value: Any) -> object:
    """Return an array as lists, and a Fraction or a Decimal as text."""
    return (
        str(value) if isinstance(value, Number) and not hasattr(value, "tolist") else value.tolist()
    )


def _is_whole_puzzle(first: object, items: object) -> bool:
    """Return True if the first of the items can't be a mere row, or if there is none."""
    if isinstance(first, str):
        return "/" in first or "\n" in first
    if isinstance(first, list) and isinstance(items, list):
        return bool(first) and isinstance(first[0], list)
    return isinstance(first, BasePuzzle | dict | os.PathLike | None)


def unframed(value: Any) -> Any:
    """Return a data frame's cells as an array, with None where one is missing."""
    return value.to_numpy(object, na_value=None) if hasattr(value, "to_numpy") else value


def with_level(puzzle: P, writer: Writer[P]) -> P:
    """Return the puzzle with its grade or rating as its `level`, if the format has that field."""
    credits, facts = puzzle.credits, dict(puzzle.credits.facts)
    key = next((key for key in ("grade", "difficulty", "rating") if key in facts), None)
    if not key or credits.level not in ("", facts.get("rating")) or "level" not in writer.holds:
        return puzzle
    level = str(facts.pop(key))
    vars(changed := copy(puzzle))["credits"] = replace(credits, level=level, facts=facts)
    return changed


def part_name(key: str) -> str:
    """Return one of the names that `left_out` gives, in the current language."""
    return {
        "entries": _("entries"),
        "candidates": _("candidates"),
        "corner_marks": _("corner marks"),
        "highlights": _("highlights"),
        "solution": _("solution"),
        "symbols": _("symbols"),
        "palette": _("palette"),
        "title": _("title"),
        "author": _("author"),
        "copyright": _("copyright"),
        "licence": _("licence"),
        "description": _("description"),
        "comment": _("comment"),
        "date": _("date"),
        "source": _("source"),
        "level": _("level"),
        "unread": _("unread"),
    }.get(key, key)
