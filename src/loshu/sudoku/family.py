"""Sudoku as a Family: its formats, its pages in a book, and its commands."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from loshu import _native, sudoku
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _
from loshu.core.options import Keywords, Timeout
from loshu.core.stored import to_line
from loshu.core.verdict import Verdict
from loshu.grid.solver import Method, Result
from loshu.io.tables import csv_line
from loshu.io.writer import Writer
from loshu.sudoku.formats import FORMATS, table
from loshu.sudoku.pack import Pack, repack
from loshu.sudoku.pages import PAGES
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs import solving
from loshu.verbs.family import Family
from loshu.verbs.verb import Bulk, Verb, Written


def _verbs(family: Family[Puzzle]) -> Iterator[Verb]:
    csv = Writer(("csv",), _csv_row, head=lambda first: "puzzle,solution,verdict\n")
    summary = "Show the integer program's branch and bound, node by node."
    steps = Verb("steps", summary, "", _tree, prepare=_require_ip)
    yield replace(solving.solve(family, writers=[csv]), modes=[steps], bulk=_solving_packs)
    yield from (verb(family) for verb in (solving.check, solving.count))
    from loshu.sudoku.explaining import verbs as explaining

    yield from explaining.verbs(family)
    yield from (verb(family) for verb in (solving.show, solving.convert))
    summary = "Read a photograph or a screenshot, and say which cells are doubtful."
    yield solving.from_image(family, "from-image", summary, sudoku.from_image)
    from loshu.verbs import teaching

    yield teaching.lesson(sudoku.lesson, "x-wing")
    from loshu.sudoku.generating import verbs as generating

    yield from generating.verbs(family)
    from loshu.sudoku.maths.verbs import VERBS

    yield from VERBS
    yield solving.model(family, sudoku.model, ("lp",), ("mps",), ("dimacs", "cnf"))


def _tree(puzzle: Puzzle, *, method: Method = "auto", timeout: Timeout = None) -> object:
    return sudoku.branch_and_bound(puzzle, timeout=timeout)


def _require_ip(verb: Verb, given: Keywords) -> Verb:
    if given.get("method", "ip").lower() not in ("auto", "ip"):
        raise UnsupportedError(_("--steps shows the integer program, so it needs --method ip"))
    return verb


def _csv_row(result: Result) -> str:
    solution = table.field_of(result.solution, result.puzzle.symbols)
    return csv_line([table.with_rules(result.puzzle), solution, result.verdict])


def _solving_packs(given: Keywords) -> Bulk | None:
    """Return the fast path of `solve`, unless the options ask for a particular method."""

    def answer(pack: Pack, first_index: int, as_json: bool) -> Written | Iterable[Result]:
        solved = pack.solve(given.get("timeout"))
        if pack.unread and solved.tally().keys() != {Verdict.UNIQUE}:  # a verdict is withheld
            return (solved.result(at, pack[at]) for at in range(len(pack)))
        lines = _native.sudoku_write_results(as_json, first_index, *solved)
        if pack.unread and as_json:
            lines = lines.replace(b"}\n", f',"unread":{to_line(pack.unread)}}}\n'.encode())
        return Written(lines, solved.tally())

    if given.get("method", "auto").lower() != "auto":
        return None
    return Bulk(answer, lambda items, is_resumable: repack(items) if is_resumable else items)


def _is_typical(puzzle: Puzzle) -> bool:
    """Return False for a picture, a Calcudoku, and a Latin square, which clashes in boxes alone."""
    if any(rule.type == "arithmetic" for rule in puzzle.rules):
        return False
    kinds = [clash.unit.kind for clash in puzzle.board.geometry.clashes(puzzle.board.givens)]
    return puzzle.board.has_few_clashes() and not (len(kinds) > 1 and {*kinds} == {"box"})


FAMILY = Family[Puzzle](
    summary="Solve, check, explain, rate and make Sudoku, from 4x4 to 36x36.",
    sample="puzzle.sdk",
    library=sudoku,
    teacher=sudoku,
    formats=FORMATS,
    pages=PAGES,
    verbs=_verbs,
    extensions=(".sdk", ".sdm", ".sdx", ".ss", ".opensudoku"),
    is_typical=_is_typical,
)
