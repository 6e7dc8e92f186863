"""Ratings, hints and explanations."""

import threading
from typing import Any, cast

from pydantic import Field

from loshu.core.stored import Record
from loshu.draw.scene import Ring, Scene, Shade
from loshu.families import AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.nonogram.explaining.step_picture import WHOLE_SIDE
from loshu.steps.hint import WHOLE
from loshu.verbs.family import Teacher
from loshu.web import pictures
from loshu.web.bodies import OnePuzzle

_EXPLANATIONS_KEPT = 8

# A step's picture is drawn when it is looked at: a large nonogram's would come to many megabytes.
_explanations: dict[object, Any] = {}
_lock = threading.Lock()


def _teacher(family: AnyFamily) -> Teacher[BasePuzzle]:
    return cast(Teacher[BasePuzzle], family.library)  # magic squares have all but `rate`


def rate(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """As the command `rate`, with a sentence in `text` and the techniques' `names`."""
    rating = _teacher(family).rate(body.of(family), timeout=body.timeout, **options)
    names = [use.technique.name() for use in rating.uses]
    return dict(rating.to_json(), text=[rating.sentence()], names=names)


def hint(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """As the command `hint`, with the cells that are `shaded` and `ringed`. At strength 3 it has
    `pictures` in SVG, and the stored puzzle `after` following the hint."""
    found = _teacher(family).hint(body.of(family), timeout=body.timeout, **options)
    return hint_record(family, found)


def hint_record(family: AnyFamily, found: Any) -> Record:
    record = dict(found.to_json(), text=list(found.sentences()), shaded=[], ringed=[])
    if found.mistakes or found.steps:
        scene = found.mistake_scene() if found.mistakes else found.steps[0].where_scene()
        record |= {"shaded": pictures.marked(scene, Shade), "ringed": pictures.marked(scene, Ring)}
        if found.strength == WHOLE:
            scenes = [] if found.mistakes else _scenes(family, found.puzzle, found.steps[0])
            record |= {"pictures": _drawn(family, scenes), "after": found.after()}
    return record


def explain(family: AnyFamily, body: OnePuzzle) -> Record:
    """As the command `explain`, with the sentences of the `ending`, the `key` and the `legend`."""
    found = _explanation(family, body, afresh=True)
    words = {"ending": list(found.ending()), "key": found.key(), "legend": found.legend()}
    return dict(found.to_json()) | words


class Number(OnePuzzle):
    number: int = Field(ge=1, description="One more than the last step gives the end.")


def step(family: AnyFamily, body: Number) -> Record:
    """The `pictures` of one step of the explanation, in SVG."""
    found = _explanation(family, body, afresh=False)
    if body.number == len(found) + 1:
        return {"pictures": _drawn(family, [found.scene()])}
    return {"pictures": _drawn(family, _scenes(family, found.puzzle, found.step(body.number)))}


def _explanation(family: AnyFamily, body: OnePuzzle, afresh: bool) -> Any:
    """Return the puzzle's explanation, from the cache. `afresh` retries one that timed out."""
    puzzle = body.of(family)
    found = _explanations.get(key := (puzzle, puzzle.unread))
    if found is None or (afresh and found.timed_out):
        found = _teacher(family).explain(puzzle, timeout=body.timeout)
        with _lock:
            _explanations[key] = found
            if len(_explanations) > _EXPLANATIONS_KEPT:
                del _explanations[next(iter(_explanations))]
    return found


def _scenes(family: AnyFamily, puzzle: Any, step: Any) -> list[Scene]:
    """Return a step's pictures. A large nonogram's shows only one line, so the grid is added."""
    is_large = family.pages.is_picture and puzzle.size > WHOLE_SIDE
    return [*step.scenes(), *([step.where_scene()] if is_large else [])]


def _drawn(family: AnyFamily, scenes: list[Scene]) -> list[str]:
    return [pictures.svg(scene, themed=not family.pages.is_picture) for scene in scenes]
