"""Loshu's own JSON, which holds everything. A bare grid is a goal picture."""

from collections.abc import Iterator

from loshu.core import stored
from loshu.core.errors import LoshuError, UnreadableError
from loshu.io import json_stream
from loshu.io.formats import Located, attempt
from loshu.io.source import Source
from loshu.nonogram.puzzle import Puzzle


def read(source: Source, hints: None) -> Iterator[Located[Puzzle]]:
    for line, value in json_stream.values(source):
        yield attempt(line, _puzzle, value)


def _puzzle(value: object) -> Puzzle:
    if isinstance(value, LoshuError):
        raise value
    if isinstance(value, list):
        return Puzzle.from_picture(value)
    if not isinstance(value, dict):
        raise UnreadableError("a stored puzzle is a JSON object")
    return Puzzle.from_json(value)


def write(puzzle: Puzzle) -> str:
    return stored.to_line(puzzle.to_json()) + "\n"
