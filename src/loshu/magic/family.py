"""Magic squares as a Family: their formats, their pages in a book, and their commands."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from loshu import magic
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _
from loshu.core.options import Order
from loshu.core.outcome import Outcome
from loshu.core.verdict import Verdict
from loshu.draw.scene import Figure, Table
from loshu.grid.square import Square
from loshu.grid.verbs import square_display
from loshu.magic.formats import FORMATS
from loshu.magic.lines import require_kind, why_none
from loshu.magic.options import Kind
from loshu.magic.pages import PAGES
from loshu.magic.puzzle import Puzzle
from loshu.verbs import solving
from loshu.verbs.family import Family
from loshu.verbs.verb import Display, Ending, Purpose, Verb, census, percent_done


def _verbs(family: Family[Puzzle]) -> Iterator[Verb]:
    yield from solving.verbs(family, advice=_advice_on_numbers)
    yield from _teaching(family)
    from loshu.verbs import making

    yield making.generate(family)
    summary = "Show the Siamese walk, for an odd order."
    steps = Verb("steps", summary, "", _walk, square_display(lambda walk: walk.square))
    yield Verb(
        "build",
        "Construct a normal magic square.",
        "8 --kind pandiagonal --seed 1",
        magic.build,
        square_display(),
        purpose=Purpose.MAKE,
        modes=[steps],
    )
    example = '"8 1 6 / 3 5 7 / 4 9 2" --rotate 90 --times 2 --plus 1'
    yield solving.transform(
        example, magic.transform, square_display(), "a new square from an old one"
    )
    summary = "Sample instead, with a standard error, up to order 8."
    modes = [
        Verb("estimate", summary, "", magic.estimate, Display(progress=percent_done)),
        Verb("list", "Give the squares, up to order 4.", "", _squares, square_display()),
    ]
    summary = "Count the normal magic squares of an order."
    yield census(summary, "4 --list -o squares.txt", magic.census, modes=modes)
    yield solving.model(family, magic.model, ("lp",), ("mps",))


def _teaching(family: Family[Puzzle]) -> Iterator[Verb]:
    """Yield explain, hint and techniques. The family has no `teacher`, since it has no ratings."""
    from loshu.magic.explaining.ladder import TECHNIQUES
    from loshu.verbs import teaching

    def advice(answer: Any) -> str:
        return _advice_on_numbers(answer) if hasattr(answer, "puzzle") else ""

    teacher: Any = magic
    for verb in islice(teaching.verbs(replace(family, teacher=teacher), TECHNIQUES), 2):
        yield replace(verb, display=replace(verb.display, advice=advice))
    listing = Display[Any](
        json=lambda rows: {"techniques": [{"id": t.id, "name": t.name()} for t in rows]},
        figure=lambda rows: Figure(
            (Table((), tuple((t.id, t.name()) for t in rows), names=2, in_words=True),)
        ),
    )
    summary = "List the techniques, in the order in which they are tried."
    yield Verb("techniques", summary, "", lambda: TECHNIQUES, listing, purpose=Purpose.EXPLAIN)


def _advice_on_numbers(result: Outcome[Puzzle]) -> str:
    """Advise on other numbers, if a puzzle fails because its clues are not among 1 to n²."""
    puzzle = result.puzzle
    is_usual = puzzle.numbers is None and puzzle.allowed_numbers() is not None
    is_named = getattr(result, "properties", None)  # a full square's report says what it is
    if result.verdict is Verdict.NONE and is_usual and not (is_named or _has_normal_clues(puzzle)):
        return _("For other numbers, use --numbers or --sum.")
    return ""


def _has_normal_clues(puzzle: Puzzle) -> bool:
    """Return True if the clues are different numbers from 1 to n²."""
    clues = [value for value in puzzle.cells() if value is not None]
    return len({value for value in clues if 0 < value <= puzzle.size**2}) == len(clues)


def _walk(size: Order, *, kind: Kind = "magic") -> object:
    if require_kind(kind) not in ("magic", "associative"):
        cause = _("--steps shows the Siamese walk, which is not {kind}")
        raise UnsupportedError(cause.format(kind=kind))
    return magic.walk(size)


def _squares(size: Order, *, kind: Kind = "magic") -> Iterator[Square]:
    if not (found := list(magic.squares(size, kind=kind))):
        raise Ending(why_none(size, require_kind(kind)) or _("There are none."))
    yield from found


def _is_typical(puzzle: Puzzle) -> bool:
    """Return False for what looks like a Latin square, which repeats a few small numbers."""
    clues = [value for value in puzzle.cells() if value is not None]
    return bool(puzzle.notation) or len({*clues}) == len(clues) or len({*clues}) > puzzle.size + 1


FAMILY = Family[Puzzle](
    summary="Build, check, complete, explain and count magic squares.",
    sample='"8 . . / . . . / . 9 ."',
    library=magic,
    formats=FORMATS,
    pages=PAGES,
    verbs=_verbs,
    is_typical=_is_typical,
)
