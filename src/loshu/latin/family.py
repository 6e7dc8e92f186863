"""Latin squares as a Family: their formats, their pages in a book, and their commands."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from loshu import latin
from loshu.core.options import Keywords
from loshu.core.stored import Record, renamed
from loshu.draw.scene import Figure
from loshu.grid import picture
from loshu.grid.puzzle import Puzzle
from loshu.grid.verbs import square_display
from loshu.io.square_writers import OF_MARKS
from loshu.io.writer import Writer
from loshu.latin.formats import FORMATS
from loshu.latin.maths.transform import CONJUGATES
from loshu.latin.pages import PAGES
from loshu.verbs import solving
from loshu.verbs.family import Family
from loshu.verbs.verb import Display, Purpose, Verb, census


def _verbs(family: Family[Puzzle]) -> Iterator[Verb]:
    yield from solving.verbs(family)
    from loshu.grid.explaining import verbs as explaining

    yield from explaining.verbs(family)
    from loshu.verbs import making, teaching

    yield teaching.lesson(latin.lesson, "naked-pair")
    yield making.generate(family)
    summary = "Construct the cyclic square, a uniformly random one, or orthogonal ones."
    build = Verb("build", summary, "8 --seed 1", latin.build, square_display())
    yield replace(build, purpose=Purpose.MAKE, prepare=_for_orthogonal)
    display = Display[Puzzle](
        json=_as_grid,
        line=lambda puzzle: puzzle.in_line(puzzle.givens),
        writers=FORMATS.writers_of(lambda puzzle: puzzle),
    )
    example = '"2 3 1 / 1 2 3 / 3 1 2" --reduced'
    yield solving.transform(example, latin.transform, display, prepare=_for_all_conjugates)
    full = '"1 2 3 / 2 3 1 / 3 1 2"'
    summary = "Count the transversals of a full square."
    yield Verb("transversals", summary, full, latin.transversals)
    summary = "Find a square that is orthogonal to a full one, or prove that there is none."
    yield Verb("mate", summary, full, latin.mate)
    yield census("Count the Latin squares of an order up to 9.", "9", latin.census)
    yield solving.model(family, latin.model, ("lp",), ("mps",), ("dimacs", "cnf"))


def _for_orthogonal(verb: Verb, given: Keywords) -> Verb:
    """Prepare `build`. With --orthogonal, its answer is several squares."""

    def of_all(writer: Writer[Any]) -> Writer[Any]:
        def text(found: Any) -> str:
            return writer.document([[list(map(str, row)) for row in g] for g in found.grids])

        return Writer(writer.names, text, many=False)

    display = Display[Any](writers=list(map(of_all, OF_MARKS)))
    return verb if given.get("orthogonal") is None else replace(verb, display=display)


def _as_grid(puzzle: Puzzle) -> Record:
    """Return the stored puzzle, with its cells under the key `grid`."""
    return renamed(puzzle.to_json(), "grid", "puzzle")


def _for_all_conjugates(verb: Verb, given: Keywords) -> Verb:
    """Prepare `transform`. With `--conjugate all`, it gives all six conjugates together."""

    def run(puzzle: Puzzle, **others: Any) -> dict[str, Puzzle]:
        return {name: latin.transform(puzzle, conjugate=name, **others) for name in CONJUGATES}

    display = Display[dict[str, Puzzle]](
        json=lambda images: (
            _as_grid(images["rcs"]) | {"conjugates": {k: p.givens for k, p in images.items()}}
        ),
        figure=lambda images: Figure(tuple(picture.scene(p, label=k) for k, p in images.items())),
    )
    if given.get("conjugate", "").lower() == "all":
        del given["conjugate"]
        verb = replace(verb, run=run, display=display, more_options=[*verb.own_options().values()])
    return solving.seeded(verb, given)


def _is_typical(puzzle: Puzzle) -> bool:
    """Return False for a picture, and for a magic square, whose numbers pass its order."""
    numbers = [int(symbol) for symbol in puzzle.symbols if symbol.isdecimal()]
    return puzzle.board.has_few_clashes() and max(numbers, default=0) <= puzzle.size


FAMILY = Family[Puzzle](
    summary="Solve, explain, make and count Latin squares, Calcudoku and their kin.",
    sample='"1 2 . / . . 1 / . . ."',
    library=latin,
    teacher=latin,
    formats=FORMATS,
    pages=PAGES,
    verbs=_verbs,
    is_typical=_is_typical,
)
