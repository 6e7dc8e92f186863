"""Magic and Latin squares from text, CSV, xlsx and JSON."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from loshu.core import stored
from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.grounds import with_unread
from loshu.io import grids, json_stream, workbook
from loshu.io.account import accounted
from loshu.io.cells import Shape
from loshu.io.formats import Located, Reader, attempt
from loshu.io.grids import Grid
from loshu.io.source import Source


class Hints(NamedTuple):
    shape: Shape
    build: Callable[[Grid, stored.Record], Any]  # from the marks, and any JSON object around them


def _read_grids(source: Source, hints: Hints) -> Iterator[Located[Any]]:
    def build(grid: Grid) -> Any:
        return with_unread(hints.build(grid, {}), grid.unread)

    return accounted(grids.read(source, hints.shape, build), is_short=source.is_short, titled=False)


def _read_json(source: Source, hints: Hints) -> Iterator[Located[Any]]:
    def build(value: object) -> Any:
        if isinstance(value, LoshuError):
            raise value
        record = value if isinstance(value, dict) else {"puzzle": value}
        record = stored.renamed(record, "puzzle", "grid", "square")
        if not record.get("puzzle"):
            raise UnreadableError(
                "a stored square is a list of rows, or has one as `puzzle` or `grid`"
            )
        return hints.build(grids.in_value(record["puzzle"], hints.shape), record)

    return (attempt(line, build, value) for line, value in json_stream.values(source))


READERS: tuple[Reader[Any, Hints], ...] = (
    Reader(("xlsx",), workbook.is_workbook, _read_grids),
    Reader(("json", "jsonl"), json_stream.is_json, _read_json),
    Reader(("text", "txt", "grid", "line", "csv", "tsv"), lambda source, hints: True, _read_grids),
)
