"""What only nonograms have."""

from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import Field

from loshu import nonogram
from loshu.core.cell import names
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.limits import MAX_NONOGRAM_COLOURS, MAX_WORKBENCH_SIDES
from loshu.core.stored import Record, as_json
from loshu.families import AnyFamily
from loshu.nonogram import editing, progress as standing
from loshu.nonogram.clues import room_needed, totals
from loshu.nonogram.generating.repair import Repaired
from loshu.nonogram.generating.suggestions import helpful_changes
from loshu.web.bodies import Body, OnePuzzle, Upload, require_side, within_limits


def progress(family: AnyFamily, body: OnePuzzle) -> Record:
    """Whether each run of the `rows` and `columns` is finished; the `broken` lines; `solved`."""
    found = standing.progress(body.of(family))
    return found._asdict() | {"broken": names(found.broken)}


Texts = Annotated[list[str], Field(max_length=MAX_WORKBENCH_SIDES["nonogram"])]


class Typed(OnePuzzle):
    rows: Texts | None = Field(None, description="A new clue for each row, as typed: `2 1r`.")
    columns: Texts | None = Field(None, description="The same for each column.")


def clues(family: AnyFamily, body: Typed) -> Record:
    """The `puzzle` with the typed clues, the cells that each line `needs`, and the `totals`.

    `faults` says why a line can't be read. Such a line keeps the clue that it had.
    """
    puzzle, faults = editing.retyped(body.of(family), body.rows, body.columns)
    across, down = totals(puzzle.rows), totals(puzzle.columns)
    return {
        "puzzle": puzzle.to_json(),
        "faults": {str(line): cause for line, cause in faults.items()},
        "needs": {
            "rows": [room_needed(clue) for clue in puzzle.rows],
            "columns": [room_needed(clue) for clue in puzzle.columns],
        },
        "totals": [
            {"colour": colour, "rows": across[colour], "columns": down[colour]}
            for colour in range(1, len(puzzle.palette))
        ],
    }


class Colours(OnePuzzle):
    remove: int | None = Field(None, ge=1, description="An unused colour's place in the palette.")
    add: int = Field(0, ge=0, le=MAX_NONOGRAM_COLOURS, description="How many colours to add.")


def colours(family: AnyFamily, body: Colours) -> Record:
    """The `puzzle` with a colour removed from its palette, or with more added."""
    puzzle = body.of(family)
    if body.remove:
        puzzle = editing.without_colour(puzzle, body.remove)
    for _each in range(body.add):
        puzzle = editing.with_new_colour(puzzle)
    return {"puzzle": puzzle.to_json()}


def changes(family: AnyFamily, body: OnePuzzle) -> Record:
    """The `changes` of one `cell` of the goal to a `colour` that leave fewer cells `stalled`."""
    return {"changes": as_json(helpful_changes(body.of(family), Deadline(body.timeout)))}


def repair(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """The stored `puzzle` made unique, with the cells that were `changed` or given as `hints`."""
    return _repaired(nonogram.repair(body.of(family), timeout=body.timeout, **options))


class Image(Body):
    file: Upload


def from_image(family: AnyFamily, body: Image, **options: Any) -> Record:
    """As `repair`, from an image."""
    title = PurePosixPath(body.file.name).stem.replace("_", " ")
    usual: dict[str, Any] = {"size": 20, "title": title}
    require_side(family, options.get("size"))
    made = nonogram.from_image(body.file.content(), timeout=body.timeout, **usual | options)
    within_limits(family, made.puzzle)
    return _repaired(made)


def _repaired(made: Repaired) -> Record:
    if made.timed_out:
        raise OutOfTime
    cells = {"changed": names(made.changed), "hints": names(made.hints)}
    return {"puzzle": made.puzzle.to_json(), "text": [made.sentence()]} | cells


ROUTES = (progress, clues, colours, changes, repair, from_image)
