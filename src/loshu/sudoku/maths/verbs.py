"""The commands for the mathematics of Sudoku."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

from loshu import sudoku
from loshu.core.options import Order, options_of
from loshu.core.stored import Record
from loshu.draw.scene import Figure
from loshu.grid.puzzle import numbers
from loshu.io import columns
from loshu.io.writer import Writer
from loshu.sudoku import minlex
from loshu.sudoku.formats import FORMATS, line
from loshu.sudoku.maths.canonical import Automorphisms, Canonical
from loshu.sudoku.maths.search import Found
from loshu.sudoku.maths.symmetry import Symmetry
from loshu.sudoku.maths.transform import Parts, symmetry_for
from loshu.sudoku.maths.unavoidable import CellSet, Unavoidable
from loshu.sudoku.pack import Pack
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs import solving
from loshu.verbs.verb import Bulk, Display, Ending, Verb, Written, census, percent_done


class _Transformed(NamedTuple):
    """A transformed puzzle, with the symmetry that made it."""

    puzzle: Puzzle
    symmetry: Symmetry

    def to_json(self) -> Record:
        """Return a stored puzzle, which other commands can read, with the symmetry added."""
        moved = {"grid": self.puzzle.givens, "symmetry": self.symmetry.to_json()}
        return moved | self.puzzle.to_json()

    def figure(self) -> Figure:
        return replace(self.puzzle.figure(), notes=(self.symmetry.sentence(self.puzzle.symbols),))


def _transform(puzzle: Puzzle, **parts: Unpack[Parts]) -> _Transformed:
    return _Transformed((symmetry := symmetry_for(puzzle, **parts)).apply(puzzle), symmetry)


def _form(answer: Canonical) -> str:
    return line.spell(answer.grid, numbers(len(answer.grid))) if answer.grid else "unknown"


def _write_forms(pack: Pack, first_index: int, as_json: bool) -> Written:
    """Write the minlex forms of a pack of classic puzzles, without a `Canonical` for each.

    None of them takes more than milliseconds, so there is no timeout.
    """
    found = list(minlex.of_each(pack.cells))
    ids = [each.id for each in found]
    if not as_json:
        forms = (each.form.translate(columns.DIGITS).decode() for each in found)
        return Written("".join(map("{} {}\n".format, forms, ids)).encode())
    symmetry = {"transpose": columns.of_values(bool(each.moves[0]) for each in found)}
    for start, key in ((1, "rows"), (10, "columns"), (19, "relabel")):
        symmetry[key] = columns.of_digits(b"".join([f.moves[start : start + 9] for f in found]), 9)
    counts = (str(each.count_automorphisms()) for each in found)
    fields = {
        "grid": columns.of_digits(b"".join([each.form for each in found]), 9, 9),
        "id": columns.of_values(ids),
        "symmetry": columns.of_objects(symmetry),
        "automorphisms": columns.of_values(counts),
        "timed_out": False,
    }
    return Written(columns.json_lines(first_index, len(pack), fields))


def _sizes(found: Unavoidable) -> str:
    """Write the number of sets, and then `size:count` for each size."""
    sizes = (f"{size}:{count}" for size, count in found.by_size().items())
    return "unknown" if found.timed_out else " ".join([str(found.count), *sizes])


def _each_set(grid: Puzzle, **given: Any) -> Iterator[CellSet]:
    if not (found := sudoku.unavoidable(grid, **given)).sets:
        raise Ending(found.figure().notes[0], timed_out=found.timed_out)
    yield from found.sets


def _distinct_grids(size: Order, **given: object) -> Iterator[Puzzle]:
    yield from sudoku.distinct_grids(size)


def _lines(found: Found) -> str:
    """Write a line for each puzzle or else a comment, so that an older file is still replaced."""
    return "".join(map(line.write, found.puzzles)) or f"# {found.sentence()}\n"


_DEGREE = Display[CellSet](
    json=lambda found: {"sets": [found.to_json()]} | found.to_json(),
    line=lambda found: "unknown" if found.timed_out else str(found.degree),
)
_GRIDS = Display[Puzzle](
    json=lambda grid: {"grid": grid.givens} | grid.to_json(),
    line=line.spell_clues,
    writers=FORMATS.writers_of(lambda grid: grid),
    has_summary=False,
)
_LIST = Verb(
    "list",
    "Give the essentially different grids, up to order 6.",
    "",
    _distinct_grids,
    _GRIDS,
    more_options=[option for option in options_of(sudoku.census) if option.name == "distinct"],
)
_EACH = Verb(
    "each",
    "Draw every set of one grid, each on its own.",
    "",
    _each_set,
    more_options=options_of(sudoku.unavoidable),
)
VERBS = (
    solving.transform(
        "puzzle.txt --rotate 90 --relabel 987654321",
        _transform,
        Display[_Transformed](
            line=lambda image: line.spell_or_link(image.puzzle),
            writers=FORMATS.writers_of(lambda image: image.puzzle),
        ),
    ),
    Verb(
        "canonical",
        "Give the minlex form, and an id that equivalent puzzles share.",
        "puzzles.txt -o ids.jsonl",
        sudoku.canonical,
        Display[Canonical](
            line=lambda answer: f"{_form(answer).replace(' ', ',')} {answer.id or ''}".rstrip(),
            writers=[Writer(("line", "sdm"), lambda it: "# " * it.timed_out + _form(it) + "\n")],
        ),
        bulk=lambda given: Bulk(_write_forms),
    ),
    Verb(
        "equivalent",
        "Say whether a symmetry takes one puzzle to another, and which.",
        "one.txt other.txt",
        sudoku.equivalent,
    ),
    Verb(
        "automorphisms",
        "List the symmetries that leave a puzzle or a grid as it is.",
        "grid.txt",
        sudoku.automorphisms,
        Display[Automorphisms](line=lambda found: str(found.count or "unknown")),
    ),
    census(
        "Count the grids of order 4, 6 or 9.", "9 --distinct --tables", sudoku.census, modes=[_LIST]
    ),
    Verb(
        "unavoidable",
        "Find a grid's minimal unavoidable sets, or the degree of any set of its cells.",
        "grid.txt --size 8 --each -o set-{index}.svg",
        sudoku.unavoidable,
        Display(line=_sizes),
        modes=[Verb("cells", "", "", sudoku.degree_of, _DEGREE), _EACH],
    ),
    Verb(
        "search",
        "Find all of a grid's puzzles with a number of clues.",
        "grid.txt --clues 17",
        sudoku.search,
        Display[Found](
            line=lambda found: str(len(found.puzzles)) + "+" * (not found.exact),
            writers=[Writer(("line", "sdm"), _lines)],
            remarks=lambda found, writer: [] if found.exact or not writer else [found.sentence()],
            progress=percent_done,
        ),
    ),
    Verb(
        "minimum",
        "Prove the fewest clues that a puzzle of order 4 or 6 can have.",
        "6",
        sudoku.minimum,
        Display(progress=percent_done),
    ),
)
