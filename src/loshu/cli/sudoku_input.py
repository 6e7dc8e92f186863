"""How `loshu sudoku` reads its input, and the rules that go beside it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from loshu import sudoku
from loshu.cli import batch, duplicates, teaching
from loshu.cli.inputs import Inputs, Read, is_path
from loshu.cli.options import (
    Input,
    Output,
    option,
)
from loshu.cli.status import Status
from loshu.cli.verb import Verb, style_of
from loshu.core.errors import LoshuError
from loshu.io.formats import find_format
from loshu.io.source import Source
from loshu.sudoku import Puzzle, formats, kernel
from loshu.sudoku.formats.hints import Hints, parse_regions
from loshu.sudoku.formats.table import field_of

_rule = partial(option, panel="Input")


@dataclass(frozen=True)
class Rules:
    box: Annotated[
        str | None, _rule("--box", metavar="ROWSxCOLUMNS", help="The boxes' shape, such as 3x4.")
    ] = None
    diagonal: Annotated[
        bool, _rule("--diagonal", help="Both long diagonals hold each symbol once.")
    ] = False
    regions: Annotated[
        str | None,
        _rule(
            "--regions", metavar="MAP", help="Jigsaw regions: a label a cell, as text or a file."
        ),
    ] = None
    symbols: Annotated[
        str | None,
        _rule("--symbols", metavar="SYMBOLS", help="In order, such as 0-F, WORD or 10,20,30,40."),
    ] = None

    def region_map(self) -> tuple[tuple[int, ...], ...] | None:
        return None if self.regions is None else _regions(self.regions)

    def hints(self, format: str | None) -> Hints:
        if format:
            find_format(formats.READERS, format)
        return Hints.of(
            box=self.box,
            diagonal=self.diagonal,
            regions=self.region_map(),
            symbols=self.symbols,
            format=format,
        )


def _regions(argument: str) -> tuple[tuple[int, ...], ...]:
    in_file = is_path(argument)
    try:
        return parse_regions(Source.from_path(argument).text() if in_file else argument).grid
    except LoshuError as error:
        raise error.at(argument if in_file else "--regions") from None


def run(
    verb: Verb[Puzzle, Any],
    source: Input,
    rules: Rules,
    output: Output,
    jobs: int | None = 1,
    packing: batch.Packing | None = None,
    answer: str | None = None,
    *,
    saved_steps: bool = False,
    finds_duplicates: bool = False,
    is_stage: bool = True,
) -> Status:
    kernel.name()  # refuses a bad LOSHU_KERNEL once, not for each puzzle
    if columns := verb.columns:  # with the puzzle, so that the table can be read back
        verb = replace(
            verb, columns=lambda p, r: {"puzzle": field_of(p.givens, p.symbols)} | columns(p, r)
        )
    verb = duplicates.reporting(verb) if finds_duplicates else verb
    style, inputs = style_of(verb, output), Inputs(source.inputs, [rules.regions, answer])
    packs = bool(packing) and not style.writer and not style.file_a_puzzle
    hints = replace(rules.hints(source.format), packs=packs)
    read: Read = partial(formats.records, hints=hints)
    items = inputs.records(
        teaching.with_saved_steps(read) if saved_steps else read, source.ignore_unread
    )
    if finds_duplicates:
        items = duplicates.identified(items, sudoku.puzzle_id)
    return batch.run(style, inputs, items, jobs, packing, is_stage=is_stage)
