"""How `loshu sudoku` presents solutions."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, cast

from loshu.cli import verbs
from loshu.cli.batch import Packing
from loshu.cli.inputs import Item
from loshu.cli.status import worst
from loshu.cli.verb import Piece, Style, Verb
from loshu.core.cell import in_rows
from loshu.core.verdict import Verdict
from loshu.io.formats import Writer
from loshu.io.tables import csv_line
from loshu.sudoku import Puzzle, Result, formats
from loshu.sudoku.batch import SHARD_PUZZLES, Pack
from loshu.sudoku.formats import line, table
from loshu.sudoku.kernel import CELLS, VERDICTS


def _line(result: Result) -> str:
    symbols = result.puzzle.symbols
    grids = () if result.verdict is Verdict.UNKNOWN else result.solutions
    spelt = [line.spell(grid, symbols).replace(" ", ",") for grid in grids]
    return " ".join([result.verdict, *spelt])


def _csv_row(result: Result) -> str:
    grids = (result.puzzle.givens, result.solution)
    return csv_line([*(table.field_of(g, result.puzzle.symbols) for g in grids), result.verdict])


def _solved(result: Result, writer: Writer[Puzzle]) -> Puzzle:
    assert isinstance(result.puzzle, Puzzle)
    assert result.solution
    solved = result.puzzle.filled(result.solution)
    formats.left_out(solved, replace(writer, holds=writer.holds | formats.RULE_TYPES))
    return solved


def solving(work: Callable[[Puzzle], Result]) -> Verb[Puzzle, Result]:
    csv = Writer(("csv",), _csv_row, head=lambda first: "puzzle,solution,verdict\n")
    others = (verbs.of_solutions(w, _solved) for w in formats.WRITERS if w.names != csv.names)
    return verbs.solving(work, _line, [csv, *others])


def packing(timeout: float | None) -> Packing:
    """Runs of plain 9×9 lines are solved and written natively."""
    templates: dict[tuple[str, ...], list[Piece]] = {}

    def answer(pack: Pack, first_index: int, style: Style[Any, Any]) -> Piece:
        if not (pieces := templates.get(pack.unread)):
            pieces = templates[pack.unread] = [_template(v, pack, style) for v in VERDICTS]
        between = style.frame().between
        solved = pack.solve(timeout)
        texts = [(t.data + between).decode() for t in pieces if isinstance(t.data, bytes)]
        lines = solved.lines(texts, first_index)
        del lines[len(lines) - len(between) :]
        used = [(p, n) for p, n in zip(pieces, solved.tally().values(), strict=True) if n]
        return Piece(
            lines,
            pieces[0].head,
            worst(piece.status for piece, _n in used),
            sum((Counter(dict.fromkeys(piece.verdicts, n)) for piece, n in used), Counter[str]()),
            [remark for piece, _n in used for remark in piece.remarks],
        )

    return Packing(answer, lambda pack: pack.puzzle(0), evenly)


def evenly(items: Iterable[Item[Any]], puzzles: int = SHARD_PUZZLES) -> Iterator[Item[Any]]:
    """A pack ends wherever a read did, so a pipe would give a resumed job other shards."""
    size = CELLS * puzzles
    for unread, run in groupby(items, lambda i: i[2].unread if isinstance(i[2], Pack) else None):
        if unread is None:
            yield from run
            continue
        cells = bytearray()
        for _file, _line, pack in run:
            cells += cast(Pack, pack).cells
            while len(cells) >= size:
                yield None, 0, Pack(cells[:size], unread)
                del cells[:size]
        if cells:
            yield None, 0, Pack(cells, unread)


def _template(verdict: Verdict, pack: Pack, style: Style[Any, Any]) -> Piece:
    """The ordinary output, with placeholders where it changes with the index or with the cells."""

    def output(index: int, value: int) -> Piece:
        grid = in_rows([value] * CELLS, 9)
        grids = (grid,) * {Verdict.UNIQUE: 1, Verdict.MULTIPLE: 2}.get(verdict, 0)
        puzzle = Puzzle(grid, unread=pack.unread)
        return style.piece(index, Result(puzzle, verdict, grids).about(puzzle))

    piece, other = output(1, 2), output(3, 4)
    pairs = zip(cast(bytes, piece.data), cast(bytes, other.data), strict=True)
    return piece._replace(data=bytes(a if a == b else a - ord("0") for a, b in pairs))
