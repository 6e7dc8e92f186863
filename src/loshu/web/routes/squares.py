"""Building squares, and what only magic squares have."""

from dataclasses import replace

from pydantic import Field

from loshu import magic
from loshu.book.families import Family
from loshu.core.cell import names
from loshu.core.stored import Record
from loshu.magic import progress as standing
from loshu.web.bodies import Body, Name, OnePuzzle, Seed, require_side


class Order(Body):
    size: int = Field(ge=1)


class Construction(Order):
    seed: Seed = None


def build(family: Family, body: Construction) -> Record:
    """A full square as a stored `puzzle`: the classic one or, with a seed, a random one."""
    require_side(family, body.size)
    square = family.verbs.build(body.size, seed=body.seed)
    return {"puzzle": family.verbs.Puzzle(square.grid).to_json()}


def walk(family: Family, body: Order) -> Record:
    """The Siamese method, as the command `magic build --steps` gives it."""
    require_side(family, body.size)
    found = magic.walk(body.size)
    return found.to_json() | {"text": list(found.square.sentences())}


def progress(family: Family, body: OnePuzzle) -> Record:
    """The `target` sum, each line's `sums`, the cells with `clashes`, the `unused` numbers, and
    whether it is `solved`."""
    found = standing.progress(puzzle := body.of(family))
    solved = puzzle.is_full and puzzle.accepts(puzzle.cells())
    sums = [line._asdict() for line in found.sums]
    return found._asdict() | {"sums": sums, "clashes": names(found.clashes), "solved": solved}


class Symmetry(OnePuzzle):
    rotate: int | None = None
    reflect: Name | None = None
    complement: bool | None = None
    standard: bool | None = None


def transform(family: Family, body: Symmetry) -> Record:
    """As the command `transform`, for a full square. Gives the stored `puzzle`."""
    puzzle = body.of(family)
    square = magic.transform(puzzle, **body.stated("puzzle"))
    return {"puzzle": replace(puzzle, givens=square.grid).to_json()}
