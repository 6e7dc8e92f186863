"""Building squares, and what only magic squares have."""

from typing import Any

from loshu import magic
from loshu.core.cell import names
from loshu.core.stored import Record
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.magic import progress as standing
from loshu.web.bodies import Body, OnePuzzle, require_side, within_limits


def build(family: AnyFamily, body: Body, **options: Any) -> Record:
    """A full square as a stored `puzzle`: the classic one or, with a seed, a random one."""
    require_side(family, options["size"])
    library: Any = family.library
    return _stored(family, family.formats.as_puzzle(library.build(**options)))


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


def progress(family: AnyFamily, body: OnePuzzle) -> Record:
    """The `target` sum, each line's `sums`, the cells with `clashes`, the `unused` numbers, and
    whether it is `solved`."""
    found = standing.progress(puzzle := body.of(family))
    solved = puzzle.is_full and puzzle.accepts(puzzle.cells())
    sums = [line._asdict() for line in found.sums]
    return found._asdict() | {"sums": sums, "clashes": names(found.clashes), "solved": solved}
