"""Magic and Latin squares from text, CSV, xlsx and JSON."""

from collections.abc import Callable, Iterator
from typing import Annotated

from loshu.core.errors import UnreadableError
from loshu.core.grounds import with_unread
from loshu.core.options import Option
from loshu.core.stored import Record, renamed
from loshu.io import grids, pasted, workbook
from loshu.io.account import Part, accounted
from loshu.io.cells import Grid, Shape
from loshu.io.records import Located, P, Read, Reader, json_reader, reading
from loshu.io.source import Source

Size = Annotated[
    int | None,
    Option("N", "The order, where a spreadsheet's empty edges hide it.", least=1, group="Input"),
]


def reader(shape: Shape, build: Callable[[Grid, Record], P], format: str | None) -> Read[P]:
    """Return a family's reader. `build` takes a grid's marks, and any JSON object around them."""

    def from_grid(grid: Grid) -> P:
        return with_unread(build(grid, {}), grid.unread)

    def parts(source: Source) -> Iterator[Part[P]]:
        if not workbook.is_workbook(source):
            yield from grids.find(pasted.pieces(source.numbered()), shape, from_grid)
            return
        for sheet in workbook.sheets(source):
            yield from sheet.unread
            yield from grids.find(workbook.pieces(sheet.rows), shape, from_grid, sheet.styles)

    def read_grids(source: Source, hints: None) -> Iterator[Located[P]]:
        return accounted(parts(source), is_short=source.is_short, titled=False)

    def from_json(value: object, hints: None) -> P:
        record = value if isinstance(value, dict) else {"puzzle": value}
        record = renamed(record, "puzzle", "grid", "square")
        if not record.get("puzzle"):
            cause = "a stored square is a list of rows, or has one as `puzzle` or `grid`"
            raise UnreadableError(cause)
        return build(grids.in_value(record["puzzle"], shape), record)

    readers = (
        Reader(("xlsx",), workbook.is_workbook, read_grids),
        json_reader(from_json),
        Reader(("text", "txt", "grid", "line", "csv", "tsv"), lambda source, _: True, read_grids),
    )
    return reading(readers, None, format)
