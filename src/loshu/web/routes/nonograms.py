"""What only nonograms have."""

from pathlib import PurePosixPath
from typing import Any

from loshu import nonogram
from loshu.core.cell import names
from loshu.core.deadline import OutOfTime
from loshu.core.stored import Record
from loshu.families import AnyFamily
from loshu.nonogram import progress as standing
from loshu.nonogram.generating.repair import Repaired
from loshu.web.bodies import Body, OnePuzzle, Upload, require_side, within_limits


def progress(family: AnyFamily, body: OnePuzzle) -> Record:
    """Whether each run of the `rows` and `columns` is finished; the `broken` lines; `solved`."""
    found = standing.progress(body.of(family))
    return found._asdict() | {"broken": names(found.broken)}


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
