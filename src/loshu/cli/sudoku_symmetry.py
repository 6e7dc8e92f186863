"""`loshu sudoku transform`, `canonical`, `equivalent` and `automorphisms`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

import typer

from loshu import sudoku
from loshu.cli import batch, console, squares
from loshu.cli.inputs import source_of
from loshu.cli.options import Effort, Input, Output, Seed, Timeout, command, option
from loshu.cli.squares import Random
from loshu.cli.status import Status, of_timed
from loshu.cli.sudoku_input import Rules, run
from loshu.cli.verb import Piece, Style, Verb, style_of
from loshu.core.errors import LoshuError
from loshu.core.stored import Record
from loshu.draw.scene import Figure
from loshu.io.formats import Writer
from loshu.latin.alphabet import parse_symbols
from loshu.latin.puzzle import numbers
from loshu.sudoku import Puzzle, Symmetry, formats, least
from loshu.sudoku.batch import Pack
from loshu.sudoku.canonical import Automorphisms, Canonical, Equivalence
from loshu.sudoku.canonical_batch import CLASSIC
from loshu.sudoku.formats import line
from loshu.sudoku.plain import boxes_of
from loshu.sudoku.transform import symmetry_for

_DIGITS = bytes.maketrans(bytes(range(10)), b".123456789")


def add_commands(app: typer.Typer) -> None:
    command(app, "sudoku transform puzzle.txt --rotate 90 --relabel 987654321")(transform)
    command(app, "sudoku canonical puzzles.txt -o ids.jsonl")(canonical)
    command(app, "sudoku equivalent one.txt other.txt")(equivalent)
    command(app, "sudoku automorphisms grid.txt")(automorphisms)


class _Image(NamedTuple):
    puzzle: Puzzle
    symmetry: Symmetry

    def to_json(self) -> Record:
        """It is also a stored puzzle, so that other commands can read it."""
        moved = {"grid": self.puzzle.givens, "symmetry": self.symmetry.to_json()}
        return moved | self.puzzle.to_json()

    def figure(self) -> Figure:
        return replace(self.puzzle.figure(), notes=(self.symmetry.sentence(self.puzzle.symbols),))


def transform(
    source: Input,
    rules: Rules,
    output: Output,
    rotate: squares.Rotate = 0,
    reflect: squares.Reflect = None,
    transpose: Annotated[bool, option("--transpose", help="Swap rows with columns.")] = False,
    rows: Annotated[
        str | None,
        option("--rows", metavar="ORDER", help="The rows in their new order: 456123789."),
    ] = None,
    columns: Annotated[
        str | None, option("--columns", metavar="ORDER", help="The columns in their new order.")
    ] = None,
    relabel: Annotated[
        str | None, option("--relabel", metavar="SYMBOLS", help="What each symbol becomes.")
    ] = None,
    random: Random = False,
    seed: Seed = None,
    standard: Annotated[
        bool, option("--standard", help="Relabel so that the first box is in order.")
    ] = False,
) -> Status:
    """Make an equivalent puzzle or grid. The options apply in the order listed here."""
    choose = partial(
        symmetry_for,
        rotate=rotate,
        reflect=reflect,
        transpose=transpose,
        rows=_listed(rows, "--rows"),
        columns=_listed(columns, "--columns"),
        relabel=_listed(relabel, "--relabel"),
        seed=(seed := squares.seed_of(random, seed)),
        standard=standard,
    )

    def work(puzzle: Puzzle) -> _Image:
        return _Image((symmetry := choose(puzzle)).apply(puzzle), symmetry)

    verb = Verb(
        work,
        _Image.to_json,
        _Image.figure,
        lambda image: line.spell(image.puzzle.givens, image.puzzle.symbols),
        puzzle_writers(lambda image: image.puzzle),
    )
    return run(squares.seeded(verb, seed), source, rules, output)


def _listed(text: str | None, name: str) -> Any:
    try:
        return None if text is None else parse_symbols(text.strip(" []()"))
    except LoshuError as error:
        raise error.at(name) from None


def puzzle_writers(puzzle_of: Callable[[Any], Puzzle]) -> list[Writer[Any]]:
    """The puzzle formats, for answers that hold a puzzle."""

    def adapted(writer: Writer[Puzzle]) -> Writer[Any]:
        def checked(answer: object) -> Puzzle:
            formats.left_out(puzzle := puzzle_of(answer), writer)
            return puzzle

        return writer.of(checked)

    return [adapted(writer) for writer in formats.WRITERS if "json" not in writer.names]


def canonical(source: Input, rules: Rules, output: Output, effort: Effort) -> Status:
    """Give the least equivalent form, and an id that equivalent puzzles share."""
    verb = Verb(
        partial(sudoku.canonical, timeout=effort.timeout),
        Canonical.to_json,
        Canonical.figure,
        lambda answer: f"{_form(answer).replace(' ', ',')} {answer.id or ''}".rstrip(),
        [Writer(("line", "sdm"), lambda answer: "# " * answer.timed_out + _form(answer) + "\n")],
        status=of_timed,
    )
    packing = batch.Packing(_answer_pack, lambda pack: pack.puzzle(0))
    return run(verb, source, rules, output, effort.jobs, packing)


def _form(answer: Canonical) -> str:
    return line.spell(answer.grid, numbers(len(answer.grid))) if answer.grid else "unknown"


def _answer_pack(pack: Pack, first_index: int, style: Style[Any, Any]) -> Piece:
    """Plain 9×9 lines, with no Puzzle for each. None takes over milliseconds."""
    found = least.least_of_each(CLASSIC, pack.cells)
    if style.name == "json":
        texts = [_json(index, each) for index, each in enumerate(found, first_index)]
    else:
        texts = [
            b"%s %s" % (each.form.translate(_DIGITS), least.id_of(CLASSIC, each.form).encode())
            for each in found
        ]
    if style.in_array:
        return Piece(style.frame().between.join(texts), b"[\n")
    return Piece(b"\n".join([*texts, b""]))


def _template(text: str) -> bytes:
    return text.replace("#", "[" + ",".join(["%c"] * 9) + "]").encode()


_GRID = _template(",".join("#" * 9))
_RECORD = _template(
    '{"index":%d,"grid":[%s],"id":"%s",'
    '"symmetry":{"transpose":%s,"rows":#,"columns":#,"relabel":#},"automorphisms":"%d",'
    '"timed_out":false}'
)


def _json(index: int, found: least.Least) -> bytes:
    return _RECORD % (
        index,
        (_GRID % tuple(found.form.translate(_DIGITS))).replace(b".", b"null"),
        least.id_of(CLASSIC, found.form).encode(),
        b"true" if found.moves[0] else b"false",
        *found.moves[1:].translate(_DIGITS),
        least.count_automorphisms(CLASSIC, found),
    )


def equivalent(
    first: Annotated[str, typer.Argument(metavar="FIRST", help="A file, - or a puzzle as text.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="Another.")],
    rules: Rules,
    output: Output,
    timeout: Timeout = None,
) -> Status:
    """Say whether a symmetry takes one puzzle to another, and which."""

    def read(argument: str, name: str) -> Puzzle:
        source = source_of(argument, name)
        try:
            boxes_of(puzzle := formats.only_puzzle(source, rules.hints(None)))
        except LoshuError as error:
            raise error.at(source.name) from None
        if puzzle.unread:
            console.complain(LoshuError(f"not read: {'; '.join(puzzle.unread)}", source.name))
        return puzzle

    verb: Verb[None, Equivalence] = Verb(
        lambda _: sudoku.equivalent(
            read(first, "input 1"), read(second, "input 2"), timeout=timeout
        ),
        Equivalence.to_json,
        Equivalence.figure,
        status=of_timed,
    )
    return batch.answer(style_of(verb, output), None, first, second)


def automorphisms(source: Input, rules: Rules, output: Output, effort: Effort) -> Status:
    """List the symmetries that leave a puzzle or a grid as it is."""
    verb = Verb(
        partial(sudoku.automorphisms, timeout=effort.timeout),
        Automorphisms.to_json,
        Automorphisms.figure,
        lambda found: str(found.count or "unknown"),
        status=of_timed,
    )
    return run(verb, source, rules, output, effort.jobs)
