"""Building squares, and what only magic squares have."""

from typing import Any

from loshu import magic
from loshu.core.cell import names
from loshu.core.stored import Record
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.magic import progress as standing
from loshu.web.bodies import Body, OnePuzzle, require_side, within_limits
from loshu.web.routes.teaching import hint_record


def build(family: AnyFamily, body: Body, **options: Any) -> Record:
    """A full square as a stored `puzzle`: the classic one or, with a seed, a random one. With
    `orthogonal` it is the first of the `grids`, and the command's other fields come too."""
    require_side(family, options["size"])
    library: Any = family.library
    built = library.build(**options)
    square, more = (built.grids[0], built.to_json()) if "orthogonal" in options else (built, {})
    return more | _stored(family, family.formats.as_puzzle(square))


def transform(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """As the command `transform`. Gives the stored `puzzle`."""
    puzzle = body.of(family)
    library: Any = family.library
    image = library.transform(puzzle, **options)
    return _stored(family, image if isinstance(image, BasePuzzle) else puzzle.filled(image.grid))


def _stored(family: AnyFamily, puzzle: BasePuzzle) -> Record:
    return {"puzzle": within_limits(family, puzzle).to_json()}


def walk(family: AnyFamily, body: Body, **options: Any) -> Record:
    """The Siamese method, as the command `magic build --steps` gives it."""
    require_side(family, options["size"])
    found = magic.walk(**options)
    return found.to_json() | {"text": list(found.square.sentences())}


def hint(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """As for Sudoku. The player's square is the option `entries`, and `after` has that field."""
    return hint_record(family, magic.hint(body.of(family), timeout=body.timeout, **options))


def progress(family: AnyFamily, body: OnePuzzle) -> Record:
    """The `target` sum, each line's `sums`, the cells with `clashes`, the `unused` numbers, and
    whether it is `solved`."""
    found = standing.progress(puzzle := body.of(family))
    solved = puzzle.is_full and puzzle.accepts(puzzle.cells())
    sums = [line._asdict() for line in found.sums]
    return found._asdict() | {"sums": sums, "clashes": names(found.clashes), "solved": solved}
