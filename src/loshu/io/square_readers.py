"""Magic and Latin squares from text, CSV, xlsx and JSON."""

from collections.abc import Callable, Iterator
from itertools import starmap
from typing import Annotated, Any, NamedTuple

from loshu.core.errors import UnreadableError
from loshu.core.grounds import with_unread
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.core.stored import Record, renamed
from loshu.io import fraction_marks, grids, pasted, workbook
from loshu.io.account import Part, accounted
from loshu.io.cells import Grid, Shape
from loshu.io.pasted import Piece
from loshu.io.records import Located, Reader, json_reader
from loshu.io.source import Source

Size = Annotated[
    int | None,
    Option("N", "The order, where a spreadsheet's empty edges hide it.", least=1, group="Input"),
]


class ReadOptions(NamedTuple):
    """What a family tells these readers."""

    shape: Shape
    build: Callable[[Grid, Record], Any]  # from the marks, and any JSON object around them
    # For a family's further forms: the puzzle on a line, such as a link, and in other JSON.
    on_line: Callable[[Piece], Piece | Part[Any]] = lambda piece: piece
    in_record: Callable[[Record], Any] = lambda record: None


def _read_grids(source: Source, hints: ReadOptions) -> Iterator[Located[Any]]:
    def build(grid: Grid) -> Any:
        return with_unread(hints.build(grid, {}), grid.unread)

    def parts() -> Iterator[Part[Any]]:
        if not workbook.is_workbook(source):
            lines = fraction_marks.marked(source.numbered(), hints.shape)
            pieces = map(hints.on_line, pasted.pieces(lines))
            yield from grids.find(pieces, hints.shape, build)
            return
        for sheet in workbook.sheets(source):
            yield from sheet.unread
            rows = fraction_marks.marked((p[:2] for p in workbook.pieces(sheet.rows)), hints.shape)
            yield from grids.find(starmap(Piece, rows), hints.shape, build, sheet.styles)

    return accounted(parts(), is_short=source.is_short, titled=False)


def _from_json(value: object, hints: ReadOptions) -> Any:
    record = value if isinstance(value, dict) else {"puzzle": value}
    if (puzzle := hints.in_record(record)) is not None:
        return puzzle
    record = renamed(record, "puzzle", "grid", "square")
    if not record.get("puzzle"):
        cause = _("a stored square is a list of rows, or has one as `puzzle` or `grid`")
        raise UnreadableError(cause)
    return hints.build(grids.in_value(record["puzzle"], hints.shape), record)


READERS: tuple[Reader[Any, ReadOptions], ...] = (
    Reader(("xlsx",), workbook.is_workbook, _read_grids),
    json_reader(_from_json),
    Reader(("text", "txt", "grid", "line", "csv", "tsv"), lambda source, hints: True, _read_grids),
)
