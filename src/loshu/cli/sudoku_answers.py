"""How `loshu sudoku` presents verdicts and reports."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from loshu.cli.batch import Packing
from loshu.cli.status import Status
from loshu.cli.verb import Piece, Style, Verb
from loshu.core.cell import in_rows
from loshu.core.errors import UnsupportedError
from loshu.core.formats import Writer
from loshu.core.tables import csv_line
from loshu.core.verdict import Verdict
from loshu.sudoku import Puzzle, Report, Result, Tree, formats
from loshu.sudoku.batch import Pack
from loshu.sudoku.formats import line, table
from loshu.sudoku.kernel import VERDICTS


def _status(verdict: Verdict) -> Status:
    return Status.OUT_OF_TIME if verdict is Verdict.UNKNOWN else Status.ANSWERED


def _line(result: Result) -> str:
    symbols = result.puzzle.symbols
    grids = () if result.verdict is Verdict.UNKNOWN else result.solutions
    spelt = [line.spell(grid, symbols).replace(" ", ",") for grid in grids]
    return " ".join([result.verdict, *spelt])


def _csv_row(result: Result) -> str:
    grids = (result.puzzle.givens, result.solution)
    return csv_line([*(table.field_of(g, result.puzzle.symbols) for g in grids), result.verdict])


def _solved(result: Result, writer: Writer[Puzzle]) -> Puzzle:
    if result.solution is None:
        raise UnsupportedError(f"the verdict is {result.verdict}, so there is no one grid to write")
    assert isinstance(result.puzzle, Puzzle)
    solved = result.puzzle.filled(result.solution)
    formats.left_out(solved, replace(writer, holds=writer.holds | formats.RULE_TYPES))
    return solved


def _of_solutions(writer: Writer[Puzzle]) -> Writer[Result]:
    return Writer(
        writer.names,
        lambda result: writer.write(_solved(result, writer)),
        head=lambda result: writer.head(_solved(result, writer)),
        between=writer.between,
        tail=writer.tail,
        many=writer.many,
    )


def solving(work: Callable[[Puzzle], Result]) -> Verb[Puzzle, Result]:
    csv = Writer(("csv",), _csv_row, head=lambda first: "puzzle,solution,verdict\n")
    return Verb(
        work,
        json=Result.to_json,
        figure=Result.figure,
        line=_line,
        writers=[csv, *(_of_solutions(w) for w in formats.WRITERS if w.names != csv.names)],
        verdict=lambda result: result.verdict,
        status=lambda result: _status(result.verdict),
    )


def stepping(work: Callable[[Puzzle], Tree]) -> Verb[Puzzle, Tree]:
    return Verb(
        work,
        json=Tree.to_json,
        figure=Tree.figure,
        verdict=lambda tree: tree.result.verdict,
        status=lambda tree: _status(tree.result.verdict),
    )


def checking(work: Callable[[Puzzle], Report]) -> Verb[Puzzle, Report]:
    def status(report: Report) -> Status:
        if not report.complete:
            return Status.OUT_OF_TIME
        return Status.ANSWERED if report.ok else Status.INVALID

    return Verb(
        work,
        json=Report.to_json,
        figure=Report.figure,
        line=lambda report: f"{report.verdict:8} {' '.join(list(report.sentences())[1:])}".rstrip(),
        verdict=lambda report: report.verdict,
        status=status,
    )


def losses(puzzle: Puzzle, writer: Writer[Puzzle]) -> list[str]:
    lost = ", ".join(formats.left_out(puzzle, writer))
    return [f"the {writer.names[0]} format has no room for: {lost}"] if lost else []


def packing(timeout: float | None) -> Packing:
    """Runs of plain 9×9 lines are solved and written natively."""
    templates: list[Piece] = []

    def answer(pack: Pack, first_index: int, style: Style[Any, Any]) -> Piece:
        if not templates:
            templates[:] = [_template(verdict, style) for verdict in VERDICTS]
        between = style.frame().between
        solved = pack.solve(timeout)
        texts = [(t.data + between).decode() for t in templates if isinstance(t.data, bytes)]
        verdicts = solved.tally()
        lines = solved.lines(texts, first_index)
        del lines[len(lines) - len(between) :]
        return Piece(
            lines,
            templates[0].head,
            Status.OUT_OF_TIME if verdicts[Verdict.UNKNOWN] else Status.ANSWERED,
            verdicts,
        )

    return Packing(answer, lambda pack: pack.puzzle(0))


def _template(verdict: Verdict, style: Style[Any, Any]) -> Piece:
    """The ordinary output for index 1 and grids of 2s, with those digits made placeholders."""
    twos = in_rows([2] * 81, 9)
    grids = (twos,) * {Verdict.UNIQUE: 1, Verdict.MULTIPLE: 2}.get(verdict, 0)
    piece = style.piece(1, Result(Puzzle(twos), verdict, grids))
    assert isinstance(piece.data, bytes)
    return piece._replace(data=piece.data.translate(bytes.maketrans(b"12", b"\1\2")))
